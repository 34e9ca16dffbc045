"""A screen: what one viewer sees now, and all that they can do. Every screen is composed here."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import asdict

from meld_lab.play.live import LiveGame
from meld_lab.play.room import Room
from meld_lab.play.rooms import Rooms
from meld_lab.screens import host, hot_seat, next_game, phone, ratings, room_game, side_by_side
from meld_lab.screens.controls import Controls, controls_for
from meld_lab.screens.lobby import lobby
from meld_lab.screens.parts import Actions, Body, GameOver, Idle, Message, Part, Revealed, Timer
from meld_lab.templating import templates_of

TEMPLATES = templates_of("meld_lab.screens")
TEMPLATES.globals["part"] = TEMPLATES.get_template("parts.html").module


@dataclass(frozen=True)
class Screen:
    body: Body
    controls: Controls | None = None
    status: room_game.Status | None = None
    hosting: host.Hosting | None = None
    asking: ratings.Asking | None = None
    plan: next_game.UpNext | None = None
    moves: Part | None = None
    """Actions that need nothing shown but their buttons."""
    read_only: bool = False
    moment: str = ""
    """Ends the key, where a body stays the same across moves."""

    @property
    def key(self) -> str:
        return (self.body.key or self.template) + self.moment

    @property
    def template(self) -> str:
        return self.body.template

    @property
    def timer(self) -> Timer | None:
        return self.body.timer

    @cached_property
    def _parts(self) -> list[Part]:
        parts = self.body, self.status, self.moves, self.asking, self.plan, self.controls, self.hosting
        return [part for part in parts if part and not self.read_only]

    @cached_property
    def actions(self) -> Actions:
        return {name: action for part in self._parts for name, action in part.actions.items()}

    def accepts(self, message: Message) -> bool:
        start = next((part.lasting[message.action] for part in self._parts if message.action in part.lasting), None)
        current = message.key == self.key if start is None else message.key.startswith(start)
        return current and message.action in self.actions

    def html(self) -> str:
        template = TEMPLATES.get_template(f"{self.template}.html")
        return template.render(vars(self) | asdict(self.body), offered=self.actions)


def laptop_screen(rooms: Rooms, room: Room | None, read_only: bool) -> Screen:
    """The Play page; or `read_only`, the room's window, which never has a prompt or a hand."""
    if game := rooms.desk.shown_game():
        return Screen(hot_seat.public_body(game), read_only=True) if read_only else _one_keyboard(rooms, game)
    return _hosted(rooms, room, read_only) if room else Screen(Idle())


def _one_keyboard(rooms: Rooms, game: LiveGame) -> Screen:
    desk, asking, plan = rooms.desk, None, None
    body: Body = hot_seat.private_body(game) or hot_seat.public_body(game)
    if isinstance(body, GameOver) and not game.practice:
        if question := ratings.question_on_one_keyboard(desk, game):
            body = question
        else:
            asking = ratings.on_one_keyboard(desk, game)
            plan = next_game.offer(rooms, asking)
    moves = hot_seat.moves(desk, game, body, planned=bool(plan and plan.games))
    return Screen(body, controls_for(game, body), asking=asking, plan=plan, moves=moves, moment=f":{game.logged}")


def _hosted(rooms: Rooms, room: Room, read_only: bool) -> Screen:
    """These go on a projector, so they are the room's view, with controls."""
    game, body, asking = rooms.game_of(room), Body(), None
    if game:
        body = room_game.body(room, game, None)
        asking = ratings.progress(rooms, room) if isinstance(body, GameOver) else None
    elif len(rooms.with_tables(room)) > 1:
        body, asking = side_by_side.overview(rooms, room), side_by_side.asking(rooms, room)
    else:
        body, asking = lobby(rooms, room), ratings.progress(rooms, room)
    in_lobby = not game and len(rooms.with_tables(room)) == 1
    plan = next_game.offer(rooms, asking, in_lobby) if asking and not read_only else None
    hosting = host.hosting(rooms, room, seats_people=in_lobby and not (plan and plan.seats_people))
    if game is None:
        return Screen(body, hosting=hosting, asking=asking, plan=plan, read_only=read_only)
    status = room_game.status(rooms, room, game, None)
    return Screen(body, controls_for(game, body), status, hosting, asking, plan, read_only=read_only)


def phone_screen(rooms: Rooms, phone_id: str, address: str) -> Screen:
    """A question takes the place of any body but those of a game that the phone is playing."""
    room = rooms.room_of(phone_id)
    member = room.member(phone_id) if room else None
    if room is None or member is None:
        return Screen(phone.home(rooms, phone_id, address))
    game, asking = rooms.game_of(room), None
    body = room_game.body(room, game, rooms.seat_of(room, member)) if game else lobby(rooms, room, member)
    status = room_game.status(rooms, room, game, member) if game else None
    playing = rooms.is_playing(room, member)
    if not (playing or (game and game.state.result and isinstance(body, Revealed))):
        if question := ratings.question_on_a_phone(rooms, room, member):
            body, status = question, None
        else:
            asking = ratings.on_a_phone(rooms, room, member, at_end=isinstance(body, GameOver))
    return Screen(body, status=status, asking=asking, moves=phone.moves(rooms, room, member, address, body))
