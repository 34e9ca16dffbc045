"""The agenda during an evening: what is next for the people who are there, and starting it. Hold the desk's lock."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from msgspec.structs import replace

from meld_engine.errors import MeldError
from meld_engine.registry import defaults_of
from meld_engine.wording import count
from meld_lab.decisions.planning import agenda as agendas
from meld_lab.decisions.planning.agenda import Agenda, People
from meld_lab.decisions.planning.games import BREAK_MINUTES, PlannedGame
from meld_lab.decisions.planning.questions import fingerprint
from meld_lab.play.desk import GameSetup, Showing, leavers_of
from meld_lab.play.parallel_games import ParallelGame, start_all
from meld_lab.play.rooms import Rooms
from meld_lab.store import roster, roster_records
from meld_lab.store.connection import sql
from meld_lab.store.database import Store
from meld_lab.store.evenings import tonight

_LATE_MINUTES, _SPARE_MINUTES = 5, 20
NO_PHONES = "This plan is for phones, which cannot join yet. Press Use phones, on Plan or in Play's set-up."


def current(rooms: Rooms) -> Agenda | None:
    """The stored agenda, for the people who are there. It writes nothing."""
    desk = rooms.desk
    if (agenda := stored(desk.store, desk.clock.wall())) is None:
        return None
    if not agenda.on_phones:
        for game_id in agenda.last_games:
            with suppress(MeldError):  # The game has been deleted.
                leavers = roster.person_ids(desk.store, leavers_of(desk.game(game_id)))
                agenda = replace(agenda, left=tuple(dict.fromkeys([*agenda.left, *leavers])))
    return agendas.for_people(agenda, present(rooms, agenda))


def stored(store: Store, now: float) -> Agenda | None:
    """As it stands on the evening that is on. A slot whose game was stored just before a kill counts as started."""
    agenda = agendas.load(store)
    if agenda and agenda.starting and (slot := agenda.next_slot):
        (key, time), first = agenda.starting, slot.games[0]
        games = store.fetch(sql("planning/games_after"), {"key": key, "most": len(slot.games)})
        if games and (games[0][1], tuple(games[0][2][: first.people])) == (first.mode, first.seats):
            agenda = agendas.started(agenda, time, [game_id for game_id, *_ in games])
    return agenda and agendas.as_of(agenda, tonight(store, now))


def ready(rooms: Rooms) -> Agenda | None:
    """As `current`, but on phones for just those who have joined."""
    agenda = current(rooms)
    if agenda is None or not agenda.on_phones:
        return agenda
    return agendas.for_people(agenda, expected(rooms.desk.store, agenda, _on_phones(rooms, agenda)))


def planned_again(rooms: Rooms, agenda: Agenda) -> Agenda:
    """At the facilitator's request: for the time that is left by the clock."""
    minute = agenda.minute(rooms.desk.clock.wall())
    agenda = replace(agenda, resumes=max(minute, agenda.resumes) if rooms.laptop_in_play() else minute)
    return agendas.replanned(agenda, present(rooms, agenda))


def fitted(rooms: Rooms, agenda: Agenda) -> Agenda:
    """As `planned_again`, and this evening's games are chosen anew even if the designer has changed them."""
    return planned_again(rooms, replace(agenda, edited=tuple(each for each in agenda.edited if each != agenda.evening)))


def drift(agenda: Agenda, now: float) -> str:
    """What to say if the rest of this evening no longer suits the time that is left."""
    left, planned = agenda.minutes_left(now), sum(slot.minutes for slot in agenda.slots_of(agenda.evening))
    late = _LATE_MINUTES + BREAK_MINUTES * agenda.break_first  # The break may be going on.
    if not agenda.began or -_SPARE_MINUTES < planned - left < late:
        return ""
    if planned > left:
        return f"The plan runs {count(planned - left, 'minute')} over."
    spare = f"The plan leaves {count(left - planned, 'minute')} to spare."
    return f"{spare} If it has reached its limit of games, use Add a game on Plan."


def has_news(store: Store, agenda: Agenda) -> bool:
    """Whether games, ratings, aims, decisions or comparisons have changed since it was planned."""
    with store.cursor() as cursor:
        return agenda.briefing.evidence != fingerprint(cursor)


def names_in(store: Store, agenda: Agenda) -> dict[str, str]:
    went = agenda.change.went if agenda.change else ()
    return roster.names_by_id(store, {*agenda.people.tonight, *agenda.people.later, *went})


def present(rooms: Rooms, agenda: Agenda) -> People:
    here = _on_phones(rooms, agenda) if agenda.began and agenda.on_phones else []
    return expected(rooms.desk.store, agenda, here if len(here) >= 2 else None)


def expected(store: Store, agenda: Agenda, here: Sequence[str] | None = None) -> People:
    """The roster, without those who are not coming. `here` is who has come this evening, if phones tell that."""
    listed = [person.id for person in roster.roster(store, roster.current_playtest_id(store))]
    absent, left = (set(roster.person_ids(store, each)) for each in (agenda.absent, agenda.left))
    coming = [person for person in listed if person not in absent]
    here = [person for person in coming if person not in left] if here is None else here
    newcomers = {*coming, *here} & roster_records.newcomers(store)
    return People(tuple(sorted(here)), tuple(sorted(coming)), tuple(sorted(newcomers)))


def _on_phones(rooms: Rooms, agenda: Agenda) -> list[str]:
    return [member.player_id for member in rooms.at_hand() if member.player_id not in agenda.left]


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
        return "This evening has no more games planned."
    return "This evening has no games. Add one on the Plan page."


def start_next(rooms: Rooms, after: int, wait_for_phones: bool = False) -> None:
    """Start the next slot, if `after` slots have been played: a second press finds one more, and does nothing.

    On phones it opens the room first, unless enough have joined. With `wait_for_phones`, an evening's first game
    needs everyone.
    """
    desk, planned, agenda = rooms.desk, current(rooms), ready(rooms)
    if planned is None or agenda is None or len(agenda.played) != after:
        return
    if agenda.on_phones:
        if not rooms.addresses.urls():
            raise MeldError(NO_PHONES)
        too_few = len(agenda.people.tonight) < 2 or (wait_for_phones and not agenda.began and awaited(rooms, agenda))
        if too_few and planned.next_slot:
            rooms.host(_setup(planned.next_slot.games[0]), planned=True)
            return
    if (slot := agenda.next_slot) is None:
        raise MeldError(why_no_game(agenda))
    [(last_key,)] = desk.store.fetch(sql("planning/last_key"))
    agendas.save(desk.store, replace(agenda, starting=(last_key, desk.clock.wall())))
    if agenda.on_phones:
        games = start_all(rooms, [ParallelGame(_setup(game), game.seats, game.rated) for game in slot.games])
        if agenda.began and (since := agendas.load(desk.store)):  # Sending has dropped those who had gone home.
            agenda = replace(agenda, left=since.left)
    else:
        games = [desk.start(_setup(slot.games[0]), slot.games[0].seats, agenda.venue)]
        desk.show(Showing("game", games[0].row.id))
    agendas.save(desk.store, agendas.started(agenda, desk.clock.wall(), [game.row.id for game in games]))


def _setup(game: PlannedGame) -> GameSetup:
    return GameSetup(game.mode, {**defaults_of(game.mode), **game.settings}, ai=game.ai, arm=game.arm)


def with_people(rooms: Rooms, agenda: Agenda, offered: Collection[str], ticked: Collection[str]) -> Agenda:
    """Of the people `offered`, those not ticked are not coming. One whose phone is still in the room has gone home."""
    unticked = [person for person in offered if person not in ticked]
    gone = {*agenda.left, *(member.player_id for member in rooms.at_hand())} if agenda.began else set()
    absent = [person for person in agenda.absent if person not in offered] + [p for p in unticked if p not in gone]
    left = tuple(person for person in unticked if person in gone)
    # Whoever left the last game and is ticked again is back.
    last_games = () if set(agenda.left) - set(left) else agenda.last_games
    return replace(agenda, absent=tuple(absent), left=left, last_games=last_games)
