"""The listener that Use phones opens, on real sockets on loopback."""

import asyncio
import json
import socket
import time
from contextlib import ExitStack
from socket import create_connection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from meld_engine.errors import MeldError
from meld_lab.play.addresses import JoinAddresses
from meld_lab.server import network, phones
from tests.server import test_gate as gate
from tests.support.app import free_port
from tests.support.lab import Lab


def run_app(lab, use=lambda listener: None, host="127.0.0.1", lan=False):
    """Start the app's listener for phones, `use` it from another thread, and stop. Returns where phones joined."""
    lab.restart()
    lab.rooms.addresses = JoinAddresses(lambda: ["lan"] * lan)
    listener = phones.PhoneListener(lab.hub, host, free_port())

    async def run():
        async with listener.available():
            await asyncio.to_thread(use, listener)

    asyncio.run(run())
    return lab.rooms.addresses.url()


def test_it_serves_the_players_page_and_nothing_of_the_facilitators(store):
    lab = Lab(store)

    def use(listener):
        assert not lab.rooms.addresses.urls()
        listener.open()
        url = lab.rooms.addresses.url()
        listener.open()
        assert lab.rooms.addresses.urls() == [url]
        app = SimpleNamespace(port=urlsplit(url).port)
        cookie = {"Cookie": gate.get(app, "/join").getheader("Set-Cookie").split(";")[0]}
        with gate.socket(app, "/screens/phone", additional_headers=cookie) as phone:
            assert json.loads(phone.recv())["key"] == "home"
        assert gate.get(app, "/screens/static/screens.js").status == 200
        assert gate.get(app, "/").getheader("Location") == "/join"
        assert {gate.get(app, path).status for path in gate.FACILITATORS if path != "/"} == {404}
        for path, origin in [("/screens/phone", "http://meld.example"), *((path, None) for path in gate.SOCKETS)]:
            with pytest.raises(InvalidStatus, match="403"):
                gate.socket(app, path, origin=origin, additional_headers=cookie)

    port = urlsplit(run_app(lab, use)).port
    network.bind_free_port("127.0.0.1", port).close()


@pytest.mark.parametrize("limit", ["MOST_CONNECTIONS", "MOST_FROM_ONE_ADDRESS"])
def test_the_players_port_limits_messages_and_connections(store, monkeypatch, limit):
    monkeypatch.setattr(network, limit, 5)
    lab = Lab(store)

    def use(listener):
        listener.open()
        app = SimpleNamespace(port=urlsplit(lab.rooms.addresses.url()).port)
        with gate.socket(app, "/screens/phone", additional_headers={"Cookie": "meld_phone=a"}) as phone:
            phone.recv()
            with ExitStack() as stack:
                *_, extra = (stack.enter_context(create_connection(("127.0.0.1", app.port), 30)) for _ in range(5))
                assert extra.recv(1) == b""
                phone.send("x" * 30_000)
                assert json.loads(phone.recv())["refused"]
            with pytest.raises(ConnectionClosed) as closed:
                phone.send("x" * (network.LARGEST_PHONE_MESSAGE + 1))
                phone.recv()
            assert closed.value.rcvd.code == 1009
        assert gate.get(app, "/join").status == 200

    run_app(lab, use)


def test_only_a_restart_in_mid_evening_listens_again_and_at_the_same_address(store, monkeypatch):
    lab, now = Lab(store), time.time()

    def press(hours_ago=0):
        with monkeypatch.context() as patch:
            patch.setattr(phones, "time", SimpleNamespace(time=lambda: now - hours_ago * 3600))
            return run_app(lab, phones.PhoneListener.open)

    url = press()
    assert run_app(lab) == ""  # No room is open.
    assert press(hours_ago=5) == url
    lab.host("classic_pair", 2)
    assert run_app(lab) == url
    assert run_app(lab, host="localhost") == ""  # The press was for another address.
    press()
    assert [run_app(lab, lan=True), run_app(lab)] == ["lan", ""]
    press()
    monkeypatch.setattr(phones, "time", SimpleNamespace(time=lambda: now + 5 * 3600))
    assert run_app(lab) == ""


def test_a_taken_port_is_passed_over_and_the_lack_of_any_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        with network.listen_beside("127.0.0.1", taken - 1, taken) as listener:
            assert listener.getsockname()[1] > taken
        with pytest.raises(MeldError, match=r"Phones cannot be let in.*--lan"):
            network.listen_beside("127.0.0.1", 65535, taken)
