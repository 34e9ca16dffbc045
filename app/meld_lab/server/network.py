"""Where the app listens, and the address at which phones find it. Nothing here sends a packet."""

import errno
import os
import re
import socket
from ipaddress import ip_address
from typing import Any

import psutil

from meld_engine.errors import MeldError
from meld_lab.play.addresses import is_loopback

LOOPBACK = "127.0.0.1"
SERVER_OPTIONS: dict[str, Any] = {
    "log_level": "warning",
    "access_log": False,
    "proxy_headers": False,
    "ws_per_message_deflate": False,
    "timeout_graceful_shutdown": 3,
    # On Windows the default loop closes its listening socket when one connection is aborted (CPython issue 93821).
    "loop": "asyncio:SelectorEventLoop",
}
"""For uvicorn."""
LARGEST_PHONE_MESSAGE, LARGEST_LAN_MESSAGE, LARGEST_OWN_MESSAGE = 2**17, 2**21, 2**24
"""The bytes that are read before a socket is closed. With --lan, phones share the port on which lists are pasted."""
MOST_CONNECTIONS, MOST_FROM_ONE_ADDRESS = 400, 150
"""For a port. On Windows the loop can watch 512 sockets in all."""
_EVERYWHERE = ("0.0.0.0", "::")
_PORTS = range(8501, 8601)
_LAST_PORT = 65535
# What containers, virtual machines and VPNs call their adapters on Linux, macOS and Windows.
_VIRTUAL_NAME = re.compile(
    r"docker|podman|br-|bridge|veth|virbr|lx[cd]br|vbox|virtualbox|vmnet|vmware|vnic"
    r"|u?tun|tap|wg|tailscale|zt|zerotier|hamachi|.*vpn",
    re.IGNORECASE,
)
# The hardware addresses of VirtualBox, VMware, Hyper-V and Parallels, whose adapters Windows may call "Ethernet 2".
_VIRTUAL_HARDWARE = re.compile(r"0[8a]:00:27|00:50:56|00:15:5d|00:1c:42", re.IGNORECASE)


class _Listener(socket.socket):
    """It hangs up on connections above the limits. uvicorn's own limit counts neither idle ones nor WebSockets."""

    def __init__(self, family: socket.AddressFamily) -> None:
        # Unless the protocol is named, asyncio leaves Nagle's algorithm on, which delays small answers by some 40 ms.
        super().__init__(family, proto=socket.IPPROTO_TCP)
        self._open: dict[socket.socket, str] = {}

    def accept(self) -> tuple[socket.socket, Any]:
        while True:  # The loop has made it non-blocking, so this ends with BlockingIOError.
            accepted, peer = super().accept()
            self._open = {each: host for each, host in self._open.items() if each.fileno() >= 0}
            if len(self._open) < MOST_CONNECTIONS and [*self._open.values()].count(peer[0]) < MOST_FROM_ONE_ADDRESS:
                self._open[accepted] = peer[0]
                return accepted, peer
            accepted.close()


def listening_address(lan: bool, host: str | None) -> str:
    if host and not lan and not is_loopback(host):
        raise MeldError(
            f"Other machines could reach {host}. Add --lan, which protects the facilitator's pages with a key."
        )
    return host or (_EVERYWHERE[0] if lan else LOOPBACK)


def bind_free_port(address: str, wanted: int | None) -> socket.socket:
    for port in [wanted] if wanted else _PORTS:
        try:
            return _bound(address, port)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise MeldError(
                    f"Cannot listen on {address}: {error.strerror}. Give --host an address of this machine."
                ) from error
    raise MeldError(f"Port {port} is taken, perhaps by another copy of this app. Choose another with --port.")


def listen_beside(address: str, own_port: int, last_port: int) -> socket.socket:
    """A socket for phones, on the port that they last used or else the first free one after the app's own."""
    reason = "no port is left"
    for port in (last_port, *range(own_port + 1, min(own_port + len(_PORTS), _LAST_PORT) + 1)):
        if port not in (0, own_port):
            try:
                return _bound(address, port, listen=True)
            except OSError as error:
                reason = error.strerror or reason
    raise MeldError(
        f"Phones cannot be let in: none of the ports after {own_port} could be opened ({reason}). "
        "Start the app again with --lan, which needs no second port."
    )


def _bound(address: str, port: int, listen: bool = False) -> socket.socket:
    if address in _EVERYWHERE:  # Windows and macOS allow that beside another program on loopback.
        _bound(LOOPBACK, port).close()
    bound = _Listener(socket.AF_INET6 if ":" in address else socket.AF_INET)
    try:
        if os.name != "nt":  # There it would let two programs share the port.
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if address == "::":
            bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        bound.bind((address, port))
        if listen:
            bound.listen()
    except OSError:
        bound.close()
        raise
    return bound


def own_url(address: str, port: int) -> str:
    return _url(LOOPBACK if address in _EVERYWHERE else address, port)


def phone_urls(address: str, port: int) -> list[str]:
    """Every address at which phones might join, the likeliest first."""
    own = _adapter_addresses() if address in _EVERYWHERE else [address]
    return [_url(each, port) + "/join" for each in own or [LOOPBACK]]


def _adapter_addresses() -> list[str]:
    """The IPv4 addresses of connected adapters: real ones before virtual ones, and then the busiest first.

    The default route would mislead: under a VPN it leads to the tunnel, and a hotspot with no internet may set none.
    """
    states, traffic = psutil.net_if_stats(), psutil.net_io_counters(pernic=True)
    ranked = []
    for name, entries in psutil.net_if_addrs().items():
        if name in states and not states[name].isup:
            continue
        hardware = next((entry.address for entry in entries if entry.family == psutil.AF_LINK), "")
        # A tunnel has no hardware address.
        virtual = not hardware or bool(_VIRTUAL_NAME.match(name) or _VIRTUAL_HARDWARE.match(hardware.replace("-", ":")))
        received = traffic[name].bytes_recv if name in traffic else 0
        for own in (ip_address(entry.address) for entry in entries if entry.family == socket.AF_INET):
            if not (own.is_loopback or own.is_link_local):
                ranked.append((virtual, -received, str(own)))
    return [own for *_, own in sorted(ranked)]


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
