"""The addresses of the screens of play, served beside Streamlit's."""

import asyncio
import secrets
from hashlib import sha256
from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from starlette.websockets import WebSocket

from meld_lab.paths import PACKAGE
from meld_lab.ui import context

if TYPE_CHECKING:
    from meld_lab.screens.hub import Hub

_PHONE_COOKIE = "meld_phone"
_MONTH = 30 * 24 * 3600


class _AlwaysChecked(StaticFiles):
    """Browsers must ask whether their copy is current, or an upgrade would meet an old script."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def routes(lan: bool) -> list[BaseRoute]:
    always: list[BaseRoute] = [
        Mount("/screens/static", _AlwaysChecked(directory=PACKAGE / "screens" / "static")),
        Route("/screen", lambda request: _page("screen")),
        WebSocketRoute("/screens/socket/{viewer}", _laptop_socket),
    ]
    return always + ([Route("/join", _join), WebSocketRoute("/screens/phone", _phone_socket)] if lan else [])


def _page(viewer: str) -> Response:
    from meld_lab.screens.screen import TEMPLATES

    return HTMLResponse(
        TEMPLATES.get_template("page.html").render(viewer=viewer), headers={"Cache-Control": "no-store"}
    )


def _join(request: Request) -> Response:
    response = _page("phone")
    secret = request.cookies.get(_PHONE_COOKIE) or secrets.token_urlsafe(16)
    response.set_cookie(_PHONE_COOKIE, secret, max_age=_MONTH, httponly=True, samesite="lax")
    return response


async def _hub() -> "Hub":
    return await asyncio.to_thread(context.opened_hub.result)


async def _laptop_socket(socket: WebSocket) -> None:
    hub = await _hub()
    from meld_lab.screens.viewers import Laptop

    await hub.serve(socket, Laptop(hub.rooms, context.join_url(), controls=socket.path_params["viewer"] == "laptop"))


async def _phone_socket(socket: WebSocket) -> None:
    hub = await _hub()
    from meld_lab.screens.viewers import Phone

    if secret := socket.cookies.get(_PHONE_COOKIE):
        address = socket.client.host if socket.client else ""
        await hub.serve(socket, Phone(hub.rooms, context.join_url(), sha256(secret.encode()).hexdigest()[:32], address))
    else:
        await socket.close()
