"""Starts the app."""

import gc
import secrets
import signal
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import click

from meld_lab.branding import TITLE
from meld_lab.exchange import limits
from meld_lab.play.addresses import out_of_reach
from meld_lab.server import network
from meld_lab.store.backups import keep_backups
from meld_lab.store.claim import claim
from meld_lab.store.connection import Connection
from meld_lab.ui import context

if TYPE_CHECKING:
    from meld_lab.store.database import Store

_PATIENCE_SECONDS = 2
"""For a command or a notebook that is just then using the database."""
_SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0005
"""Far below Python's default, so that a thread that is computing barely delays one that serves a browser.

Windows rounds the wait down to whole milliseconds, and with none a waiting thread would spin.
"""
_WARM_UP_SECONDS = 1.5
_OPTIONS: dict[str, object] = {
    "server.headless": True,  # Else Streamlit asks for an e-mail address.
    "server.fileWatcherType": "none",
    "server.maxUploadSize": limits.COPY_BYTES // limits.MB,  # The server ignores an uploader's own, higher limit.
    "browser.gatherUsageStats": False,
    "logger.hideWelcomeMessage": True,  # Printing it looks up this machine's public address.
    "client.toolbarMode": "viewer",
    "client.showErrorLinks": "false",
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,  # A full collection after every run triples the time of a small one.
    "theme.light.primaryColor": "#5b3fd6",
    "theme.dark.primaryColor": "#8a70f5",
    "theme.paddingTop": "0.75rem",
    "theme.paddingBottom": "1rem",
}


def launch(database: Path, port: int | None, browser: bool, lan: bool, host: str | None) -> None:
    address = network.listening_address(lan, host)
    gc.disable()  # Importing makes much that lasts and little garbage. `_open` turns collection on again.
    sys.setswitchinterval(_SWITCH_SECONDS)
    claimed = claim(database, _PATIENCE_SECONDS)
    port = network.free_port(address, port)

    import streamlit as st
    from starlette.middleware import Middleware

    from meld_lab.server.entry import main
    from meld_lab.server.gate import Gate
    from meld_lab.server.routes import routes
    from meld_lab.server.tuning import tune_streamlit

    tune_streamlit()
    serving, stop, key = threading.Event(), threading.Event(), None
    if lan:  # The key is in the database. Without one, the lab can load while the browser does.
        _open(database, claimed)
        key = _key(context.store())
    url = network.own_url(address, port) + (f"/?key={key}" if key else "")
    phones = network.phone_urls(address, port) if lan else []
    context.phone_address.set_result(phones[0] if phones else "")

    def run_the_lab() -> None:
        if not lan:
            _open(database, claimed)
        if context.opened_hub.exception():
            signal.raise_signal(signal.SIGINT)  # Stops the server, after which the error is reported.
        else:
            _keep_house(stop)

    @asynccontextmanager
    async def lifespan(_: st.App) -> AsyncIterator[None]:
        joining = [line for phone in phones for line in (f"Phones join at: {phone}", out_of_reach(phone))]
        lines = [f"{TITLE}: {url}", *filter(None, joining), f"Database: {database}", "Stop with Ctrl+C."]
        click.echo("\n".join(lines), err=True)
        if browser:
            _in_background(webbrowser.open, url)
        _in_background(run_the_lab)
        serving.set()
        yield

    app = st.App(main, routes=routes(lan), middleware=[Middleware(Gate, key=key)], lifespan=lifespan)
    with suppress(KeyboardInterrupt):
        _stop_as_on_ctrl_c()
        app.run(config={**_OPTIONS, "server.address": address, "server.port": port})
    stop.set()
    if lan or serving.is_set():  # Otherwise nothing is opening the lab, and the wait for it would never end.
        with context.store().bulk_lock, context.rooms().desk.lock:
            context.store().close()


def _stop_as_on_ctrl_c() -> None:
    """These signals would end the process with the database open, and its latest games in the .wal file alone."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda *_: signal.raise_signal(signal.SIGINT))


def _open(database: Path, claimed: Connection) -> None:
    try:
        from meld_lab.play.desk import Desk
        from meld_lab.play.rooms import Rooms
        from meld_lab.screens.hub import Hub
        from meld_lab.store.database import Store
        from meld_lab.store.roster import current_playtest, roster

        import_module("meld_lab.ui.set_up")
        store = Store(database, claimed)
        roster(store, current_playtest(store).id)  # The first queries are slow to compile.
        context.opened_hub.set_result(Hub(Rooms(Desk(store))))
    except Exception as error:
        context.opened_hub.set_exception(error)
    gc.freeze()
    gc.enable()


def _keep_house(stop: threading.Event) -> None:
    from meld_lab import jobs

    _in_background(context.opened_hub.result().keep_time, stop)
    _in_background(jobs.serve, context.store(), stop)
    _in_background(keep_backups, context.store(), stop)
    if not stop.wait(_WARM_UP_SECONDS):
        _warm_up()


def _warm_up() -> None:
    """Load what other pages need while the facilitator is still typing names, so that they open at once."""
    import_module("meld_lab.simulation.series")
    context.simulator_loaded.set()
    for module in ("meld_lab.ui.reports", "scipy.special"):
        import_module(module)

    import altair

    from meld_lab.catalogue import reports

    reports()
    altair.Chart().mark_point().to_dict()
    gc.freeze()  # All this lasts too, and would make each full collection a pause that can be felt.


def _key(store: "Store") -> str:
    """It stays the same for a database, so that open windows go on working after a restart."""
    if not store.preference("key"):
        store.set_preference("key", secrets.token_hex(8))
    return str(store.preference("key"))


def _in_background(work: Callable[..., object], *arguments: object) -> None:
    threading.Thread(target=work, args=arguments, daemon=True).start()
