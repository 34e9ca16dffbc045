"""From the command to a usable Play page, in a browser with an empty cache."""

import time
from statistics import median

from tests.benchmarks.bench import PlainStreamlit, beside
from tests.support.app import MELD, App

RUNS = 9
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

    database, ours, theirs = bench.database(), [], []
    for _ in range(RUNS):
        ours.append(until(App(database, command=MELD), PLAY_PAGE))
        empty = PlainStreamlit(database.parent, "import streamlit as st\nst.empty()")
        theirs.append(until(empty, '[data-testid="stEmpty"]'))
    print(f"To a usable Play page, beside an empty Streamlit page (≤ 2x): {beside(median(ours), median(theirs), 2)}")
