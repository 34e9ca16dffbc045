"""Starts the app."""

import threading
from pathlib import Path

import streamlit as st

from meld_lab import jobs
from meld_lab.store.database import Store
from meld_lab.ui import context
from meld_lab.ui.entry import main


def launch(database: Path, port: int | None, browser: bool, lan: bool, host: str | None) -> None:
    store = Store(database)
    context.opened_store.set_result(store)
    threading.Thread(target=jobs.serve, args=(store, threading.Event()), daemon=True).start()
    config = {
        "server.address": host or "127.0.0.1",
        "server.port": port or 8501,
        "server.headless": True,
        "server.fileWatcherType": "none",
        "browser.gatherUsageStats": False,
        "client.toolbarMode": "viewer",
        "runner.magicEnabled": False,
        "runner.postScriptGC": False,
        "theme.primaryColor": "#6b4ce6",
    }
    st.App(main).run(config=config)
