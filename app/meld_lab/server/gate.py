"""Decides which requests reach the app at all."""

import secrets
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from meld_lab.paths import PACKAGE
from meld_lab.play.addresses import is_loopback

_PLAYERS_FILES = [f"/screens/static/{file.name}" for file in (PACKAGE / "screens" / "static").iterdir()]
_OPEN_PATHS = ("/join", "/screens/phone", "/_stcore/health", *_PLAYERS_FILES)
_YEAR = 365 * 24 * 3600
_LOCKED = """<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Key needed</title>
<body style="font: 18px system-ui; max-width: 26em; margin: 3em auto; padding: 0 1em">
<h1><a href="/join">Join a game</a></h1>
<form><p>The facilitator's pages need the key that the app printed when it started.</p>
<input name="key" aria-label="Key" autocapitalize="none" autocomplete="off"> <button>Open</button></form>"""


class OwnSiteOnly:
    """Turns other web sites away."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._instead(HTTPConnection(scope)) if scope["type"] in ("http", "websocket") else None
        if answer is None:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await answer(scope, receive, send)

    def _instead(self, request: HTTPConnection) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        # Checked here also because Streamlit would look up this machine's public address to judge a foreign origin.
        if origin and origin.partition("://")[2] != host:
            return PlainTextResponse("Other web sites may not use this app.", 403)
        return None


class Gate(OwnSiteOnly):
    """With a key, everything but the players' page needs it. Other web sites are always turned away."""

    def __init__(self, app: ASGIApp, key: str | None) -> None:
        super().__init__(app)
        self.key = key

    def _instead(self, request: HTTPConnection) -> Response | None:
        if refusal := super()._instead(request):
            return refusal
        host = request.headers.get("host", "")
        if self.key is None:  # A site can point its own name at 127.0.0.1, so the name must be ours.
            return None if _names_loopback(host) else PlainTextResponse("Open this app at 127.0.0.1.", 403)
        if request.scope["path"] in _OPEN_PATHS:
            return None
        key = self.key
        cookie = f"meld_key_{request.scope['server'][1]}"  # Cookies are shared between ports.
        if _same(request.query_params.get("key", "").strip(), key):
            url = request.url.remove_query_params("key")
            response = RedirectResponse(str(url), 303)
            response.set_cookie(cookie, key, max_age=_YEAR, httponly=True, samesite="lax")
            return response
        return None if _same(request.cookies.get(cookie, ""), key) else HTMLResponse(_LOCKED, 403)


def _names_loopback(host: str) -> bool:
    try:
        return is_loopback(urlsplit(f"//{host}").hostname or "")
    except ValueError:
        return False


def _same(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), key.encode())
