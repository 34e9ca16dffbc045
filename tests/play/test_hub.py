import asyncio
import errno
import json
import re

import pytest

from meld_engine.commands import Open
from meld_engine.decide import decide
from meld_engine.errors import MeldError
from meld_lab.play.desk import EVERYONE, LAPTOP, GameSetup
from meld_lab.screens.hub import MAX_MESSAGE, Hub
from meld_lab.screens.screen import Screen
from meld_lab.store import log
from meld_lab.store.connection import storage_errors
from meld_lab.store.word_filter import change_filter


class Socket:
    """Answers each update with the next of `actions` on the screen that it last saw, then hangs up."""

    def __init__(self, *actions, key=None, sender="page", value="Noted"):
        self.key, self.sender, self.value = key, sender, value
        self.actions, self.updates, self.answered = list(actions), [], asyncio.Event()

    async def accept(self):
        pass

    async def send_text(self, text):
        self.updates.append(json.loads(text))
        self.answered.set()

    async def receive(self):
        await self.answered.wait()
        self.answered.clear()
        if not self.actions:
            return {"type": "websocket.disconnect"}
        key = self.key or [update["key"] for update in self.updates if "key" in update][-1]
        message = {
            "id": len(self.updates),
            "sender": self.sender,
            "key": key,
            "action": self.actions.pop(0),
            "values": {"value": self.value},
        }
        return {"type": "websocket.receive", "text": json.dumps(message)}


def test_a_failed_commit_is_explained_changes_nothing_and_can_be_tried_again(lab, monkeypatch):
    def full_once(*arguments):
        monkeypatch.undo()
        raise MeldError("The disk is full.")

    game, socket = lab.start("classic_pair", 2), Socket("next", "next")
    monkeypatch.setattr(log, "append", full_once)
    asyncio.run(Hub(lab.rooms).serve(socket, lab.laptop.viewer))
    assert socket.updates[1].pop("warning").endswith("The disk is full.") and socket.updates[2]["warning"] == ""
    assert socket.updates[1] == {"ack": 1, "error": "The disk is full."}
    assert "Pass the laptop" in socket.updates[2]["html"] and game.state.opened == 1


def test_a_note_that_is_sent_again_is_stored_once_and_one_that_is_typed_again_twice(lab):
    lab.start("classic_pair", 2)
    hub = Hub(lab.rooms)
    for actions in (["note"], ["note"], ["note", "next", "note"]):  # Each connection begins with the same message.
        asyncio.run(hub.serve(Socket(*actions), lab.laptop.viewer))
    assert lab.store.cursor().sql("SELECT text FROM notes").fetchall() == [("Noted",)] * 2


def test_a_move_in_a_room_has_each_screen_look_again_once(lab):
    room = lab.rooms.host(GameSetup("classic_pair"))
    ana, _ = (lab.phone(name).do("join", name=name, code=room.code) for name in ("Ana", "Bo"))
    lab.rooms.start(room)
    lab.wait(4)
    hub, topics = Hub(lab.rooms), []
    lab.desk.announce = topics.append
    asyncio.run(hub.serve(Socket("word"), ana.viewer))
    assert topics == [room.code, LAPTOP]


def test_the_facilitators_note_is_stored_as_typed_whatever_the_word_filter_says(lab):
    change_filter(lab.store, ["zorblax"], [])
    lab.start("classic_pair", 2)
    lab.laptop.do("note", "Ana tried zorblax")
    assert lab.store.cursor().sql("SELECT text FROM notes").fetchall() == [("Ana tried zorblax",)]


def test_a_note_outlives_its_screen_and_is_never_lost_in_silence(lab):
    game, hub = lab.start("classic_pair", 2), Hub(lab.rooms)
    asyncio.run(hub.serve(Socket("note", "next", key="an earlier screen"), lab.laptop.viewer))
    assert lab.store.cursor().sql("SELECT text FROM notes").fetchall() == [("Noted",)]
    assert game.state.opened == 0
    lab.rooms.desk.show(None)
    asyncio.run(hub.serve(late := Socket("note", sender="another"), lab.laptop.viewer))
    assert "before your note arrived" in late.updates[-1]["error"]


def test_a_note_sent_after_a_reload_is_new_although_its_id_and_text_are_not(lab):
    lab.start("classic_pair", 2)
    for page in ("before", "after"):
        asyncio.run(lab.hub.serve(Socket("note", sender=page), lab.laptop.viewer))
    assert lab.store.cursor().sql("SELECT text FROM notes").fetchall() == [("Noted",)] * 2


def test_any_action_that_is_sent_again_is_carried_out_once(lab):
    game, _ = lab.host("points", 3)
    asyncio.run(lab.hub.serve(Socket("pause"), lab.laptop.viewer))
    lab.laptop.do("resume")
    asyncio.run(lab.hub.serve(again := Socket("pause"), lab.laptop.viewer))
    assert again.updates[-1] == {"ack": 1} and not game.state.paused


def test_a_join_is_announced_once(lab):
    room, _ = lab.room("points", 1)
    lab.wait(1)
    topics = []
    lab.desk.announce = topics.append
    lab.phone("Bo").do("join", name="Bo", code=room.code)
    lab.wait(1)
    assert topics == [room.code, LAPTOP]


def test_a_heartbeat_is_answered_without_drawing_a_screen(lab, monkeypatch):
    _, (ana,) = lab.room("points", 1)
    lab.wait(10, silent=["Ana"])
    drawn = []
    monkeypatch.setattr(Screen, "html", lambda screen: drawn.append(screen.template) or "")
    asyncio.run(lab.hub.serve(socket := Socket("", "", ""), ana.viewer))
    assert (drawn, [update.get("ack") for update in socket.updates]) == (["lobby"], [None, 1, 2, 3])
    assert not lab.rooms.away(ana.viewer.room())


@pytest.mark.parametrize("length", [5001, MAX_MESSAGE, 2_000_000])
def test_an_oversized_message_is_refused_with_an_answer(lab, length):
    lab.start("classic_pair", 2)
    asyncio.run(lab.hub.serve(socket := Socket("note", value="x" * length), lab.laptop.viewer))
    answer = socket.updates[-1]
    assert (answer["ack"], answer["refused"]) == (1, True) and "too long" in answer["error"]


def test_drawing_a_screen_never_commits(lab):
    game = lab.start("classic_pair", 1, ai=1)
    log.append(lab.store, game.row.key, game.logged, decide(game.state, Open(), game.supply))
    lab.restart()
    revision = lab.store.revision
    assert [seat.screen.template for seat in (lab.laptop, lab.window)] == ["hand_over"] * 2
    assert lab.store.revision == revision


def test_the_laptop_alone_is_told_that_the_database_file_was_replaced(lab):
    _, (ana,) = lab.room("points", 1)
    lab.hub.tick()
    lab.wait(1)
    topics, lab.store.warning = [], "The database file was replaced."
    lab.desk.announce = topics.append
    lab.hub.tick()
    told = []
    for seat in (lab.laptop, lab.window, ana):
        asyncio.run(lab.hub.serve(socket := Socket(), seat.viewer))
        told.append(socket.updates[0].get("warning"))
    assert (topics, told) == ([EVERYONE], [lab.store.warning, None, None])


def test_a_phone_is_not_told_where_the_database_is(lab, monkeypatch):
    def full(store, *_):
        with storage_errors(store.path):
            raise OSError(errno.ENOSPC, "No space left on device")

    _, (phone, *_) = lab.host("points", 3)
    monkeypatch.setattr(log, "append", full)
    asyncio.run(Hub(lab.rooms).serve(socket := Socket("word", value="apple"), phone.viewer))
    assert "could not save" in socket.updates[1]["error"] and lab.store.path.name not in str(socket.updates)
    assert lab.store.path.name in lab.laptop.viewer.warning()


def test_voiding_a_round_takes_a_second_press(lab):
    lab.host("points", 3)
    assert re.search(r'<button[^>]*data-action="void"[^>]*data-confirm=', lab.laptop.screen.html())
