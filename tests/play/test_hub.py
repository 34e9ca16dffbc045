import asyncio
import json

from meld_engine.errors import MeldError
from meld_lab.play.desk import LAPTOP, GameSetup
from meld_lab.screens.hub import Hub
from meld_lab.store import log


class Socket:
    """Answers each update with the next of `actions` on the screen that it last saw, then hangs up."""

    def __init__(self, *actions, key=None, sender="page"):
        self.key, self.sender = key, sender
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
            "values": {"value": "Noted"},
        }
        return {"type": "websocket.receive", "text": json.dumps(message)}


def test_a_failed_commit_is_explained_changes_nothing_and_can_be_tried_again(lab, monkeypatch):
    def full_once(*arguments):
        monkeypatch.undo()
        raise MeldError("The disk is full.")

    game, socket = lab.start("classic_pair", 2), Socket("next", "next")
    monkeypatch.setattr(log, "append", full_once)
    asyncio.run(Hub(lab.rooms).serve(socket, lab.laptop.viewer))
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
    lab.wait(4)
    hub, topics = Hub(lab.rooms), []
    lab.desk.announce = topics.append
    asyncio.run(hub.serve(Socket("word"), ana.viewer))
    assert topics == [room.code, LAPTOP]


def test_a_note_outlives_its_screen_and_is_never_lost_in_silence(lab):
    game, hub = lab.start("classic_pair", 2), Hub(lab.rooms)
    asyncio.run(hub.serve(Socket("note", "next", key="an earlier screen"), lab.laptop.viewer))
    assert lab.store.cursor().sql("SELECT text FROM notes").fetchall() == [("Noted",)]
    assert game.state.opened == 0
    lab.rooms.desk.show(None)
    asyncio.run(hub.serve(late := Socket("note", sender="another"), lab.laptop.viewer))
    assert "before your note arrived" in late.updates[-1]["error"]
