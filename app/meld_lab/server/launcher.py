"""Starts the app, and closes its database when it stops."""

import gc
import os
import secrets
import signal
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import click
import streamlit as st
import uvicorn
from starlette.middleware import Middleware

from meld_lab.branding import TITLE
from meld_lab.decisions.planning.agenda import note_arrival
from meld_lab.exchange import limits
from meld_lab.play.addresses import JoinAddresses, out_of_reach
from meld_lab.play.desk import Desk
from meld_lab.play.rooms import Rooms
from meld_lab.screens.hub import Hub
from meld_lab.server import background, network
from meld_lab.server.entry import main
from meld_lab.server.gate import Gate
from meld_lab.server.phones import PhoneListener
from meld_lab.server.preloading import PRELOADER
from meld_lab.server.routes import routes
from meld_lab.store.backups import back_up_changes
from meld_lab.store.claim import claim
from meld_lab.store.database import Store
from meld_lab.store.state import StateKey
from meld_lab.ui import context
from meld_lab.waiting import showing_progress

_KEY = StateKey("key", str, "")
_BUSY_DATABASE_SECONDS = 2
"""How long to wait for a command or a notebook that is just then using the database."""
_SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0005
"""Far below Python's default, so that a thread that is computing barely delays one that serves a browser.

Windows rounds the wait down to whole milliseconds, and with none a waiting thread would spin.
"""
_STREAMLIT_OPTIONS = {
    "SERVER_HEADLESS": "true",
    "SERVER_FILE_WATCHER_TYPE": "none",
    "SERVER_MAX_UPLOAD_SIZE": str(limits.COPY_BYTES // limits.MB),  # It overrides an uploader's own, higher limit.
    "LOGGER_LEVEL": "warning",  # Streamlit sets uvicorn's level too.
    "BROWSER_GATHER_USAGE_STATS": "false",
    "CLIENT_TOOLBAR_MODE": "viewer",
    "CLIENT_SHOW_ERROR_LINKS": "false",
    "RUNNER_MAGIC_ENABLED": "false",
    "RUNNER_POST_SCRIPT_GC": "false",  # A full collection after every run triples the time of a small one.
    "THEME_LIGHT_PRIMARY_COLOR": "#5b3fd6",
    "THEME_LIGHT_TEXT_COLOR": "#0e1117",  # Captions are paler than text, and need this for a contrast of 4.5 to 1.
    "THEME_DARK_PRIMARY_COLOR": "#8a70f5",
    "THEME_PADDING_TOP": "0.75rem",
    "THEME_PADDING_BOTTOM": "1rem",
}


def launch(database: Path, port: int | None, browser: bool, lan: bool, host: str | None) -> None:
    address = network.listening_address(lan, host)
    os.environ.update({f"STREAMLIT_{name}": value for name, value in _STREAMLIT_OPTIONS.items()})
    sys.setswitchinterval(_SWITCH_SECONDS)
    _treat_other_signals_as_ctrl_c()
    with showing_progress("Opening the database"):  # After an upgrade it is backed up first.
        store = Store(database, claim(database, _BUSY_DATABASE_SECONDS))
    with store:
        listener = network.bind_free_port(address, port)
        port = int(listener.getsockname()[1])
        key = _key(store) if lan else None
        url = network.own_url(address, port) + (f"/?key={key}" if key else "")
        addresses = JoinAddresses(lambda: network.phone_urls(address, port) if lan else [])
        hub, stop = Hub(Rooms(Desk(store), note_arrival, addresses)), threading.Event()
        preloading = threading.Thread(target=PRELOADER.run, args=(store, stop), daemon=True)
        phones = PhoneListener(hub, host, port)
        context.install(hub.rooms, phones.open)

        @asynccontextmanager
        async def lifespan(_: st.App) -> AsyncIterator[None]:
            async with phones.available():
                _print_addresses(url, addresses.urls(), database)
                _in_background(hub.keep_time, stop)
                background.start(store, stop)
                preloading.start()
                if browser:
                    _in_background(webbrowser.open, url)
                yield

        app = st.App(main, routes=routes(hub), middleware=[Middleware(Gate, key=key)], lifespan=lifespan)
        gc.freeze()  # What is loaded by now lasts, and would make each full collection a pause that can be felt.
        gc.enable()
        largest = network.LARGEST_LAN_MESSAGE if lan else network.LARGEST_OWN_MESSAGE
        with suppress(KeyboardInterrupt), listener:
            uvicorn.Server(uvicorn.Config(app, ws_max_size=largest, **network.SERVER_OPTIONS)).run([listener])
        stop.set()
        with hub.rooms.desk.lock:
            back_up_changes(store)
            if preloading.is_alive():  # Python may crash if it exits under a running query.
                preloading.join()
            store.close()


def _treat_other_signals_as_ctrl_c() -> None:
    """These signals would end the process with the database open, and its latest games in the .wal file alone."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda *_: signal.raise_signal(signal.SIGINT))


def _print_addresses(url: str, phone_urls: list[str], database: Path) -> None:
    joining = [line for phone in phone_urls for line in (f"Phones join at: {phone}", out_of_reach(phone)) if line]
    click.echo("\n".join([f"{TITLE}: {url}", *joining, f"Database: {database}", "Stop with Ctrl+C."]), err=True)


def _key(store: Store) -> str:
    """The facilitator's key stays the same for a database, so that open windows go on working after a restart."""
    if not store.get(_KEY):
        store.put(_KEY, secrets.token_hex(8))
    return store.get(_KEY)


def _in_background(work: Callable[..., object], *arguments: object) -> None:
    threading.Thread(target=work, args=arguments, daemon=True).start()
