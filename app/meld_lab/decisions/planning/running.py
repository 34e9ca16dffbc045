"""The agenda during an evening: what is next for the people who are there, and starting it. Hold the desk's lock."""

from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from meld_engine.errors import MeldError
from meld_engine.registry import defaults_of
from meld_lab.decisions.planning import agenda as agendas
from meld_lab.decisions.planning.agenda import Agenda
from meld_lab.decisions.planning.attendance import expected
from meld_lab.decisions.planning.games import PlannedGame
from meld_lab.play.desk import GameSetup, Showing, leavers_of
from meld_lab.play.parallel_games import ParallelGame, start_all
from meld_lab.play.rooms import Rooms
from meld_lab.store import roster
from meld_lab.store.evenings import tonight

NO_PHONES = "This plan is for phones, which cannot join yet. Press Use phones on Play, or plan for one keyboard."


def current(rooms: Rooms) -> Agenda | None:
    """The stored agenda, adapted to the people and the time. It writes nothing."""
    desk = rooms.desk
    if (agenda := agendas.load(desk.store)) is None:
        return None
    agenda = agendas.as_of(agenda, tonight(desk.store, desk.clock.wall()))
    if agenda.one_keyboard:
        for game_id in agenda.last_games:
            with suppress(MeldError):  # The game has been deleted.
                leavers = roster.person_ids(desk.store, leavers_of(desk.game(game_id)))
                agenda = replace(agenda, left=tuple(dict.fromkeys([*agenda.left, *leavers])))
    here = _on_phones(rooms, agenda) if agenda.began and not agenda.one_keyboard else []
    return _for(rooms, agenda, here if len(here) >= 2 else None)


def ready(rooms: Rooms) -> Agenda | None:
    """As `current`, but on phones for just those who have joined."""
    agenda = current(rooms)
    return agenda if agenda is None or agenda.one_keyboard else _for(rooms, agenda, _on_phones(rooms, agenda))


def _for(rooms: Rooms, agenda: Agenda, here: list[str] | None) -> Agenda:
    return agendas.adapted(agenda, expected(rooms.desk.store, agenda, here), rooms.desk.clock.wall())


def _on_phones(rooms: Rooms, agenda: Agenda) -> list[str]:
    """Before an evening's first game a silent phone is not here: the room may have been open since the last one."""
    here = [member for member in rooms.at_hand() if agenda.began or rooms.is_connected(member)]
    return [member.player_id for member in here if member.player_id not in agenda.left]


def awaited(rooms: Rooms, agenda: Agenda) -> list[str]:
    """Who is expected, and has neither a phone in the room nor gone home."""
    joined = roster.person_ids(rooms.desk.store, _on_phones(rooms, agenda))
    gone = [member.player_id for member in rooms.gone_home()] if agenda.began else []
    return [person for person in agenda.people.later if person not in (*joined, *agenda.left, *gone)]


def why_no_game(agenda: Agenda) -> str:
    if not agenda.evenings:
        return "The plan's evenings are over. Plan more on the Plan page."
    if len(agenda.people.tonight) < 2:
        return "The plan needs at least two people."
    if agenda.began or agenda.evening not in agenda.edited:
        return "This evening has no time left for another game."
    return "This evening has no games. Add one on the Plan page."


def start_next(rooms: Rooms, after: int, wait_for_phones: bool = False) -> None:
    """Start the next slot, if `after` slots have been played: a second press finds one more, and does nothing.

    On phones it opens the room first, unless enough have joined. With `wait_for_phones`, an evening's first game
    needs everyone.
    """
    desk, planned, agenda = rooms.desk, current(rooms), ready(rooms)
    if planned is None or agenda is None or len(agenda.played) != after:
        return
    if not agenda.one_keyboard:
        if not rooms.addresses.urls():
            raise MeldError(NO_PHONES)
        too_few = len(agenda.people.tonight) < 2 or (wait_for_phones and not agenda.began and awaited(rooms, agenda))
        if too_few and planned.next_slot:
            rooms.host(_setup(planned.next_slot.games[0]), planned=True)
            return
    if (slot := agenda.next_slot) is None:
        raise MeldError(why_no_game(agenda))
    if agenda.one_keyboard:
        games = [desk.start(_setup(slot.games[0]), slot.games[0].seats)]
        desk.show(Showing("game", games[0].row.id))
    else:
        games = start_all(rooms, [ParallelGame(_setup(game), game.seats, game.rated) for game in slot.games])
        if agenda.began and (stored := agendas.load(desk.store)):  # Sending has dropped those who had gone home.
            agenda = replace(agenda, left=stored.left)
    agenda = replace(agenda, played=(*agenda.played, slot), slots=agenda.slots[1:])
    began, game_ids = agenda.began or desk.clock.wall(), tuple(game.row.id for game in games)
    agendas.save(desk.store, replace(agenda, began=began, last_games=game_ids))


def _setup(game: PlannedGame) -> GameSetup:
    return GameSetup(game.mode, {**defaults_of(game.mode), **game.settings}, ai=game.ai)


def with_people(rooms: Rooms, agenda: Agenda, offered: Collection[str], ticked: Collection[str]) -> Agenda:
    """Of the people `offered`, those not ticked are not coming. One whose phone is still in the room has gone home."""
    unticked = [person for person in offered if person not in ticked]
    gone = {*agenda.left, *(member.player_id for member in rooms.at_hand())} if agenda.began else set()
    absent = [person for person in agenda.absent if person not in offered] + [p for p in unticked if p not in gone]
    left = tuple(person for person in unticked if person in gone)
    # Whoever left the last game and is ticked again is back.
    last_games = () if set(agenda.left) - set(left) else agenda.last_games
    return replace(agenda, absent=tuple(absent), left=left, last_games=last_games)
