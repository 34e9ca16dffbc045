"""Turns a command into events."""

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine import rounds, slips, turns
from meld_engine.errors import IllegalMove, MeldError
from meld_engine.evolve import evolve
from meld_engine.move import Move
from meld_engine.registry import checked_settings, rules_for, rules_of, toggles_on
from meld_engine.settings import Settings
from meld_engine.state import State
from meld_engine.supply import Supply
from meld_engine.undo import undo

_WHILE_PAUSED = (c.Resume, c.End, c.Leave, c.Void, c.AllowRetype, c.Interrupt, c.Overrule, c.Uphold, c.Undo)


def decide(state: State | None, command: c.Command, supply: Supply) -> list[e.Event]:
    """The events that the command leads to. Raises MeldError, and decides nothing, if it cannot be carried out."""
    return play(state, command, supply)[1]


def play(state: State | None, command: c.Command, supply: Supply) -> tuple[State, list[e.Event]]:
    """`decide` and `evolve` in one go: the new state, and the events that lead to it."""
    if state is None:
        if not isinstance(command, c.Start):
            raise IllegalMove("The game has not started.")
        move = _start(command, supply)
    elif state.result and not isinstance(command, c.Undo):
        raise IllegalMove("The game is over.")
    elif state.paused and not isinstance(command, _WHILE_PAUSED):
        raise IllegalMove("The game is paused. Resume it first.")
    else:
        move = Move(state, supply)
        _carry_out(move, command)
    return move.state, move.events


def check_theme(settings: Settings, supply: Supply) -> None:
    """Raise MeldError if the Theme check needs a list that the Theme lacks."""
    theme = settings.get("theme")
    if isinstance(theme, str) and settings.get("theme_check") == "list" and not supply.has_list(theme):
        raise MeldError(f"The Theme {theme!r} has no list of words. Pick a Theme that has, or another Theme check.")


def _start(start: c.Start, supply: Supply) -> Move:
    players = len(start.players)
    settings = checked_settings(start.mode, players, start.settings)
    if len(set(start.players)) < players:
        raise MeldError("A player cannot take two seats. Give every player a different name.")
    if start.venue == "slips" and (obstacle := slips.obstacle(start.mode)):
        raise MeldError(obstacle)
    check_theme(settings, supply)
    toggles = toggles_on(settings)
    rules = rules_for(start.mode, toggles)
    started = e.GameStarted(
        mode=start.mode,
        players=start.players,
        settings=settings,
        lanes=rules.lanes(players),
        sides=rules.sides(players, settings),
        venue=start.venue,
        toggles=toggles,
        proposal=rules.proposal,
        ai=start.ai,
        hide_reveals=start.hide_reveals and start.venue == "hot_seat",
        follows=start.follows,
        follows_as=start.follows_as,
    )
    move = Move(evolve(None, started), supply)
    move.events.append(started)
    for kind, words in start.lists.items():
        move.emit(e.ListChosen(kind, words))
    rules.begin(move)
    return move


def _carry_out(move: Move, command: c.Command) -> None:
    state, rules = move.state, rules_of(move.state)
    match command:
        case c.Submit():
            turns.submit(move, rules, command.seat, command.text, command.ms)
        case c.Open() | c.Reveal() | c.Void() if command.lane not in range(len(state.lanes)):
            raise IllegalMove(f"This game has no lane {command.lane}.")
        case c.Open():
            rounds.open_round(move, rules, command.lane)
        case c.Reveal():
            if state.setup.venue == "slips" and slips.contenders(state, move.supply, command.order):
                raise IllegalMove("First-to-Type decides this Round. Give the order in which the slips came down.")
            rounds.reveal(move, rules, command.lane, command.waited_ms, command.order)
        case c.AllIn():
            slips.all_in(move, rules, command.ms)
        case c.Buzzer():
            slips.buzzer(move, rules)
        case c.Void():
            move.emit(e.RoundVoided(rounds.current_round(state, command.lane).id, "facilitator"))
        case c.Miss():
            turns.miss(move, rules, command.seat)
        case c.StartTurn():
            turns.start_turn(move, command.seat)
        case c.Interrupt():
            turns.interrupt(move, command.seat, command.reason, command.ms)
        case c.MarkAway():
            turns.mark_away(move, command.seat)
        case c.Appeal():
            turns.appeal(move, command.seat, command.ms)
        case c.Uphold():
            turns.uphold(move, command.seat)
        case c.Undo():
            undo(move)
        case c.Overrule():
            turns.overrule(move, rules, command.seat)
        case c.AllowRetype():
            turns.allow_retype(move, command.seat)
        case c.Pause():
            move.emit(e.GamePaused(command.reason))
        case c.Resume() if state.paused:
            move.emit(e.GameResumed())
        case c.Leave() if command.seat not in state.left:
            move.emit(e.PlayerLeft(command.seat))
            rules.leave(move, command.seat)
        case c.End():
            rules.stop(move, "facilitator", "The game was ended early.")
        case c.Start() | c.Resume() | c.Leave():
            raise IllegalMove("That has already been done.")
        case _:
            rules.carry_out(move, command)
