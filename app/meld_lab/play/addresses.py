"""The address at which phones join, and whether they can reach it."""

from ipaddress import ip_address
from urllib.parse import urlsplit


def is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ip_address(name).is_loopback
    except ValueError:
        return False


def out_of_reach(url: str) -> str:
    """What to tell the facilitator if no phone can reach this address."""
    advice = "Phones cannot reach this address. Put this laptop on their network or hotspot, then start the app again."
    return advice if is_loopback(urlsplit(url).hostname or "") else ""
