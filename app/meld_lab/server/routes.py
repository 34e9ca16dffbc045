"""The addresses of the screens of play, served beside Streamlit's."""

import secrets
from hashlib import sha256

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from starlette.websockets import WebSocket

from meld_lab.paths import PACKAGE
from meld_lab.screens.hub import Hub
from meld_lab.screens.parts import NoCookies
from meld_lab.screens.screen import TEMPLATES, Screen
from meld_lab.screens.viewers import Laptop, Phone

_PHONE_COOKIE = "meld_phone"
_MONTH = 30 * 24 * 3600
_DO_NOT_RECONNECT = 4000
"""The close code on which static/connection.js stops trying."""


class _AlwaysChecked(StaticFiles):
    """Browsers must ask whether their copy is current, or an upgrade would meet an old script."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def routes(hub: Hub) -> list[BaseRoute]:
    async def laptop_socket(socket: WebSocket) -> None:
        await hub.serve(socket, Laptop(hub.rooms, controls=socket.path_params["viewer"] == "laptop"))

    return [
        _files(),
        Route("/screen", lambda request: _page("screen")),
        WebSocketRoute("/screens/socket/{viewer}", laptop_socket),
        *(_phone_routes(hub) if hub.rooms.addresses.urls() else []),
    ]


def players_routes(hub: Hub) -> list[BaseRoute]:
    """All that the listener for phones serves."""
    return [_files(), Route("/", lambda request: RedirectResponse("/join")), *_phone_routes(hub)]


def _files() -> Mount:
    return Mount("/screens/static", _AlwaysChecked(directory=PACKAGE / "screens" / "static"))


def _phone_routes(hub: Hub) -> list[BaseRoute]:
    async def phone_socket(socket: WebSocket) -> None:
        if secret := socket.cookies.get(_PHONE_COOKIE):
            address = socket.client.host if socket.client else ""
            await hub.serve(socket, Phone(hub.rooms, phone_id(secret), address))
        else:
            await socket.accept()
            await socket.send_json({"key": "no_cookies", "html": Screen(NoCookies()).html()})
            await socket.close(_DO_NOT_RECONNECT)

    return [Route("/join", _join), WebSocketRoute("/screens/phone", phone_socket)]


def phone_id(secret: str) -> str:
    """Rooms are stored with this hash, so that a copy of the database gives no seat away."""
    return sha256(secret.encode()).hexdigest()[:32]


def _page(viewer: str) -> Response:
    return HTMLResponse(
        TEMPLATES.get_template("page.html").render(viewer=viewer), headers={"Cache-Control": "no-store"}
    )


def _join(request: Request) -> Response:
    response = _page("phone")
    secret = request.cookies.get(_PHONE_COOKIE) or secrets.token_urlsafe(16)
    response.set_cookie(_PHONE_COOKIE, secret, max_age=_MONTH, httponly=True, samesite="lax")
    return response
