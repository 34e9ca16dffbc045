"""Where the app listens, and the address at which phones find it. Nothing here sends a packet."""

import errno
import os
import socket
from ipaddress import ip_address

from meld_engine.errors import MeldError
from meld_lab.play.addresses import is_loopback

LOOPBACK = "127.0.0.1"
_EVERYWHERE = ("0.0.0.0", "::")
_PORTS = range(8501, 8601)


def listening_address(lan: bool, host: str | None) -> str:
    if host and not lan and not is_loopback(host):
        raise MeldError(
            f"Other machines could reach {host}. Add --lan, which protects the facilitator's pages with a key."
        )
    return host or (_EVERYWHERE[0] if lan else LOOPBACK)


def free_port(address: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else _PORTS:
        try:
            _try_to_bind(address, port)
            if address in _EVERYWHERE:  # Windows and macOS allow that beside another program on loopback.
                _try_to_bind(LOOPBACK, port)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise MeldError(
                    f"Cannot listen on {address}: {error.strerror}. Give --host an address of this machine."
                ) from error
        else:
            return port
    raise MeldError(f"Port {port} is taken, perhaps by another copy of this app. Choose another with --port.")


def _try_to_bind(address: str, port: int) -> None:
    with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
        if os.name != "nt":  # There it would let two programs share the port.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((address, port))


def own_url(address: str, port: int) -> str:
    return _url(LOOPBACK if address in _EVERYWHERE else address, port)


def phone_urls(address: str, port: int) -> list[str]:
    """The likeliest first: home networks are mostly 192.168.x.x, and containers 172.x.x.x."""
    if address not in _EVERYWHERE:
        return [_url(address, port) + "/join"]
    import ifaddr

    own = {ip_address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)}
    usable = [str(each) for each in own if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: (not each.startswith("192.168."), not each.startswith("10."), each))
    return [_url(each, port) + "/join" for each in usable or [LOOPBACK]]


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
