"""Who may reach what, tried against the real app on loopback."""

import http.client
import json

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from meld_engine.errors import MeldError
from meld_lab.paths import PAGES
from meld_lab.server import network
from tests.support.app import App, meld

FACILITATORS = ["/", "/screen", "/media/export.csv", "/_stcore/host-config", "/_stcore/upload_file/a/b", "/join/../"]
FACILITATORS += ["/screens/static/../templates/page.html", *(f"/{page.stem}" for page in PAGES.glob("*.py"))]
SOCKETS = ["/_stcore/stream", "/screens/socket/laptop", "/screens/socket/screen"]


def get(app, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", app.port, timeout=30)
    connection.request("GET", path, headers=headers)
    return connection.getresponse()


def socket(app, path, **options):
    return connect(f"ws://127.0.0.1:{app.port}{path}", proxy=None, **options)


@pytest.fixture(scope="module")
def lan(tmp_path_factory):
    with App(tmp_path_factory.mktemp("lan") / "lab.duckdb", "--lan") as app:
        yield app


def test_without_the_key_no_page_download_or_control_can_be_reached(lan):
    wrong = {"Cookie": f"meld_key_{lan.port}=wrong"}
    for path in FACILITATORS:
        assert [get(lan, path).status, get(lan, f"{path}?key=é".replace("é", "%C3%A9"), **wrong).status] == [403, 403]
    for path in SOCKETS:
        with pytest.raises(InvalidStatus, match="403"):
            socket(lan, path, additional_headers=wrong)


def test_the_printed_key_opens_them(lan):
    answer = get(lan, f"/?key={lan.key}")
    cookie = {"Cookie": answer.getheader("Set-Cookie").split(";")[0]}
    assert lan.output.read_text().endswith("Stop with Ctrl+C.\n")  # No request is logged, with its key.
    assert (answer.status, get(lan, "/screen", **cookie).status) == (303, 200)
    with socket(lan, "/screens/socket/laptop", additional_headers=cookie) as laptop:
        assert json.loads(laptop.recv())["key"] == "idle"


def test_a_phone_needs_no_key_and_can_do_only_what_its_screen_offers(lan):
    cookie = {"Cookie": get(lan, "/join").getheader("Set-Cookie").split(";")[0]}
    with socket(lan, "/screens/phone", additional_headers=cookie) as phone:
        assert json.loads(phone.recv())["key"] == "home"
        for nonsense in ("{", "[]", '{"ms": -1}', b"\xff"):
            phone.send(nonsense)
            assert json.loads(phone.recv())["refused"]
        phone.send(json.dumps({"id": 7, "key": "home", "action": "end"}))
        assert json.loads(phone.recv()) == {"ack": 7}


def test_without_lan_there_are_no_phones_and_other_sites_are_turned_away(database):
    with App(database) as app:
        assert get(app, "/").status == 200
        assert b"screens.js" not in get(app, "/join").read()
        assert get(app, "/", Host="meld.example").status == 403
        for path in SOCKETS:
            with pytest.raises(InvalidStatus, match="403"):
                socket(app, path, origin="http://meld.example")
        second = meld(database, "--no-browser")
        assert (
            second.returncode == 1 and "another copy of this app" in second.stderr and "Traceback" not in second.stderr
        )
        with pytest.raises(MeldError, match="is taken"):
            network.bind_free_port("127.0.0.1", app.port)


def test_the_app_listens_beyond_loopback_only_with_lan():
    assert [network.listening_address(lan, None) for lan in (False, True)] == ["127.0.0.1", "0.0.0.0"]
    with pytest.raises(MeldError, match="Add --lan"):
        network.listening_address(False, "0.0.0.0")
