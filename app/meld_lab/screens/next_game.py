"""Next game, on the laptop's screens between games."""

from meld_lab.planning import running
from meld_lab.play.rooms import Rooms
from meld_lab.screens import ratings
from meld_lab.screens.screen import Screen
from meld_lab.store.roster import names_of


def offer(rooms: Rooms, screen: Screen) -> None:
    desk, main = rooms.desk, rooms.hosted()
    if screen.template not in ("end", "lobby", "tables") or desk.practice:
        return
    if screen.template == "lobby" and not (main and main.planned):
        return
    agenda, game = running.current(rooms), desk.shown_game()
    if agenda is None or not agenda.evenings or (main and rooms.in_play(main) and not game):
        return
    if not agenda.one_keyboard and not game:
        screen.context["awaited"] = names_of(desk.store, running.awaited(rooms, agenda))
        if screen.template == "lobby":  # The plan seats people, and chooses the game for those who have joined.
            agenda = running.ready(rooms) or agenda
            for action in ("start", "place", "practise"):
                screen.actions.pop(action, None)
    screen.context["plan"] = {"agenda": agenda, "minutes_left": agenda.minutes_left(desk.clock.wall())}
    if (slot := agenda.next_slot) is None:
        screen.context["no_next_game"] = running.why_no_game(agenda)
        return
    screen.actions["next_game"] = lambda _: running.start_next(rooms, len(agenda.played))
    screen.actions.pop("next_players", None)
    screen.context["next_games"] = [(each, names_of(desk.store, each.seats)) for each in slot.games]
    if game and game.row.id in agenda.last_games and "ratings" in screen.actions:
        screen.context["rate_first"] = agenda.played[-1].games[0].rated and not ratings.have_begun(game)
