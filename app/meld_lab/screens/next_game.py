"""Next game, on the laptop's screens between games."""

from meld_lab.decisions.planning import running
from meld_lab.decisions.planning.agenda import Agenda
from meld_lab.decisions.planning.games import PlannedGame
from meld_lab.decisions.planning.run_sheet import change_in_words
from meld_lab.play.rooms import Rooms
from meld_lab.screens import ratings
from meld_lab.screens.parts import Part
from meld_lab.store.roster import names_of


class UpNext(Part, frozen=True):
    agenda: Agenda
    minutes_left: int
    games: list[tuple[PlannedGame, list[str]]]
    """Each with its players' names."""
    why_none: str
    news: str
    """What has changed in the plan, and whether it still suits the time."""
    awaited: list[str]
    rate_first: bool
    seats_people: bool
    """Whether the plan, and not the host, chooses the game and the seats for those in the lobby."""


def offer(rooms: Rooms, asking: ratings.Asking, in_lobby: bool = False) -> UpNext | None:
    desk, main = rooms.desk, rooms.hosted()
    if desk.practice or (in_lobby and not (main and main.planned)):
        return None
    agenda, game = running.current(rooms), desk.shown_game()
    if agenda is None or not agenda.evenings or (main and rooms.in_play(main) and not game):
        return None
    on_phones = agenda.on_phones and not game
    awaited = names_of(desk.store, running.awaited(rooms, agenda)) if on_phones else []
    if on_phones and in_lobby:
        agenda = running.ready(rooms) or agenda
    slot, played = agenda.next_slot, len(agenda.played)
    joining = awaited and not (agenda.began and slot)
    change = None if joining else agenda.change  # Not for each phone while people are joining.
    changed = change_in_words(change, running.names_in(desk.store, agenda)) if change else ""
    too_few = joining and len(agenda.people.tonight) < 2
    why_none = "Waiting for players to join." if too_few else running.why_no_game(agenda)
    rate_first = False
    if slot and game and game.row.id in agenda.last_games and "ratings" in asking.actions:
        rate_first = agenda.played[-1].games[0].rated and not ratings.have_begun(game)
    return UpNext(
        agenda,
        agenda.minutes_left(desk.clock.wall()),
        [(each, names_of(desk.store, each.seats)) for each in slot.games] if slot else [],
        "" if slot else why_none,
        f"{changed} {running.drift(agenda, desk.clock.wall())}".strip(),
        awaited,
        rate_first,
        on_phones and in_lobby,
        actions={"next_game": lambda _: running.start_next(rooms, played)} if slot else {},
    )
