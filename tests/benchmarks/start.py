"""From the command to a usable Play page, in a browser with an empty cache."""

import compileall
import time
from pathlib import Path
from statistics import median

import meld_engine
import meld_lab
from tests.benchmarks.bench import PlainStreamlit, row
from tests.support.app import App

RUNS = 21
PLAY_PAGE = (
    'body:has([data-testid="stBaseButton-primary"]):has(input[aria-label^="Players"]):has(input[aria-label="Theme"])'
)


def start(bench):
    def until(app, selector):
        page = bench.page()
        began = time.perf_counter()
        with app:
            page.goto(app.url, wait_until="commit")
            page.wait_for_function("selector => document.querySelector(selector)", arg=selector)
            took = time.perf_counter() - began
        page.context.close()
        return took

    for package in (meld_engine, meld_lab):  # As pip has done for Streamlit, and does for anyone who installs the lab.
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    database, ours, theirs = bench.database(), [], []
    for _ in range(RUNS):
        ours.append(until(App(database), PLAY_PAGE))
        empty = PlainStreamlit(database.parent, "import streamlit as st\nst.empty()")
        theirs.append(until(empty, '[data-testid="stEmpty"]'))
    row("start to a usable Play page; baseline: an empty Streamlit page", median(ours), median(theirs), "s", 2)
