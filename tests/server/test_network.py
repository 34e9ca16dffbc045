"""Which address the QR code shows, on made-up network adapters."""

import socket
from types import SimpleNamespace as Facts

import psutil
import pytest

from meld_lab.play.addresses import JoinAddresses, out_of_reach
from meld_lab.server import network

# Name, hardware address, IP address, bytes received, and whether it is connected.
HOTSPOT = ("Wi-Fi", "A4-C3-F0-11-22-33", "172.20.10.2", 5_000, True)
HOME = ("en0", "3c:22:fb:11:22:33", "192.168.1.20", 9_000_000, True)
LOOPBACK = ("lo", "00:00:00:00:00:00", "127.0.0.1", 10**9, True)


@pytest.fixture
def adapters(monkeypatch):
    present = []

    def entries(hardware, ip):
        link = [Facts(family=psutil.AF_LINK, address=hardware)] if hardware else []
        return [*link, Facts(family=socket.AF_INET, address=ip), Facts(family=socket.AF_INET6, address="fe80::1%x")]

    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {each[0]: entries(*each[1:3]) for each in present})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {each[0]: Facts(isup=each[4]) for each in present})
    monkeypatch.setattr(
        psutil, "net_io_counters", lambda pernic: {each[0]: Facts(bytes_recv=each[3]) for each in present}
    )
    monkeypatch.setattr(socket, "socket", None)  # Finding the address must open no socket.
    return present


def urls():
    return network.phone_urls("0.0.0.0", 8501)


def url(adapter):
    return f"http://{adapter[2]}:8501/join"


@pytest.mark.parametrize(
    "other",
    [
        ("Ethernet 2", "0A-00-27-00-00-0C", "192.168.56.1", 10**9, True),
        ("VMware Network Adapter VMnet8", "00-50-56-C0-00-08", "192.168.80.1", 10**9, True),
        ("vEthernet (WSL)", "00-15-5D-01-02-03", "192.168.160.1", 10**9, True),
        ("bridge100", "3e:22:fb:00:00:64", "192.168.64.1", 10**9, True),
        ("docker0", "02:42:ac:11:00:01", "172.17.0.1", 10**9, True),
        ("Office tunnel", "", "10.8.0.2", 10**9, True),
        ("An adapter that nothing talks to", "d8:bb:c1:00:00:01", "192.168.0.1", 0, True),
    ],
    ids=lambda adapter: adapter[0],
)
def test_an_iphones_hotspot_comes_before_an_adapter_that_is_virtual_or_idle(adapters, other):
    adapters += [LOOPBACK, other, HOTSPOT]
    assert urls() == [url(HOTSPOT), url(other)]


def test_an_unplugged_or_self_assigned_address_is_not_offered(adapters):
    adapters += [(*HOME[:4], False), ("en5", "3c:22:fb:00:00:05", "169.254.3.4", 10**9, True), HOTSPOT]
    assert urls() == [url(HOTSPOT)]
    assert network.phone_urls("10.0.0.7", 8600) == ["http://10.0.0.7:8600/join"]


def test_a_laptop_on_no_network_says_so_and_shows_the_hotspot_once_it_has_joined(adapters):
    adapters.append(LOOPBACK)
    now = [0]
    addresses = JoinAddresses(urls, lambda: now[0])
    assert "network or hotspot" in out_of_reach(addresses.url())
    adapters.append(HOTSPOT)
    now[0] += 5
    assert (addresses.url(), out_of_reach(addresses.url())) == (url(HOTSPOT), "")


def test_the_shown_address_stays_put_until_it_is_switched_or_gone(adapters):
    adapters += [HOME, HOTSPOT]
    now = [0]
    addresses = JoinAddresses(urls, lambda: now[0])
    adapters[1] = (*HOTSPOT[:3], 10**9, True)
    now[0] += 5
    assert addresses.url() == url(HOME)
    addresses.choose(url(HOTSPOT))
    assert addresses.url() == url(HOTSPOT)
    del adapters[1]
    now[0] += 5
    assert addresses.urls() == [addresses.url()] == [url(HOME)]
