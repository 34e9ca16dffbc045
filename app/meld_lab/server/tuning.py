"""Delays inside Streamlit that it has no option for. The mends use its private names: check them on an upgrade."""

import socket

from streamlit import delta_generator
from streamlit.components.v2 import manifest_scanner
from streamlit.web.server.starlette import starlette_server

_bind_socket = starlette_server._bind_socket


def tune_streamlit() -> None:
    starlette_server._bind_socket = _bind_without_delay
    # Else the first element looks up the file of every loaded module, to see whether this is a Python prompt.
    delta_generator._use_warning_has_been_displayed = True
    # It would read every installed package's metadata in search of components. The stage is defined inline.
    manifest_scanner.scan_component_manifests = lambda max_workers=None: []


def _bind_without_delay(address: str, port: int, backlog: int) -> socket.socket:
    """With Nagle's algorithm on, the second of two small writes waits some 40 ms for an acknowledgement.

    asyncio turns it off only for sockets made with IPPROTO_TCP, which Streamlit's is not. Connections inherit this.
    """
    listener = _bind_socket(address, port, backlog)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
