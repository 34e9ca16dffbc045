"""Slips on one screen: everyone writes, then the facilitator types the words in and reveals them.

Between Rounds these games show the screens of hot_seat.py.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_engine.events import Seats
from meld_engine.slips import contenders
from meld_engine.state import Round
from meld_engine.undo import undoable
from meld_engine.views import Prompt, shared_prompts
from meld_lab.play.chat import words_in_chat
from meld_lab.play.live import LiveGame
from meld_lab.screens.display import Display
from meld_lab.screens.parts import Actions, GameBody, Message, ReadyToReveal, Timer

NO_SLIP = ("-", "–", "—")
_CORRECTING = "correcting"


class Bridge(NamedTuple):
    prompt: Prompt
    whose: Seats
    """The players whose Last words these are."""


class Writing(GameBody, frozen=True, kw_only=True):
    template = "slips_writing"
    bridges: Sequence[Bridge]
    """One for each player, or one for all if they bridge the same words."""


class Typing(Writing, frozen=True, kw_only=True):
    template = "slips_typing"
    seat: int
    turn: str
    refused: Seats
    """Whose words were refused. They come last, so that no refusal sends the next word to the wrong player."""
    refusal: str | None
    may_miss: bool


class Ordering(GameBody, frozen=True, kw_only=True):
    template = "slips_order"
    seats: Seats
    order: Seats


class Correcting(GameBody, frozen=True, kw_only=True):
    template = "slips_correct"
    seats: Seats


def body(game: LiveGame) -> GameBody | None:
    """None unless a Round of slips is open, or one is being corrected."""
    state, current = game.state, game.state.lanes[0].round
    if state.setup.venue != "slips" or state.paused:
        return None
    if game.bookmark == _CORRECTING and (seats := _correctable(game)):
        return _correcting(game, seats)
    if current is None:
        return None
    if current.written_ms is None:
        return _writing(game, current)
    return _typing(game, current) if current.waiting else _revealing(game)


def corrections(game: LiveGame) -> Actions:
    if not _correctable(game) or game.bookmark == _CORRECTING:
        return {}
    return {"correct": lambda _: setattr(game, "bookmark", _CORRECTING)}


def _bridges(game: LiveGame, current: Round) -> list[Bridge]:
    prompts, seats = shared_prompts(game.state), tuple(current.opened.references)
    if len(set(current.opened.references.values())) == 1:
        return [Bridge(prompts[0], ())]
    have_played = game.state.phase.last_words
    return [
        Bridge(prompt, tuple(seat for seat in game.rules.sources(prompt.seat, seats) if seat in have_played))
        for prompt in prompts
    ]


def _writing(game: LiveGame, current: Round) -> Writing:
    seat, limit = max(current.waiting, key=game.elapsed_ms), game.state.limit_ms
    if limit and (cut_off := game.rules.cut_off(game.state, 0)):
        limit = min(limit, cut_off[0] - current.opened.clock_ms)

    def time_out(_: Message) -> None:
        if limit and game.has_run_out(seat, limit):
            game.do(c.AllIn(limit))

    actions: Actions = {"all_in": lambda message: game.do(c.AllIn(game.elapsed_ms(seat, message.arrived)))}
    return Writing(
        Display(game),
        bridges=_bridges(game, current),
        key=f"{game.row.id}:writing",
        actions=actions | ({"time_out": time_out} if limit else {}),
        timer=Timer(game.clock_id(seat), game.elapsed_ms(seat), limit),
    )


def _typing(game: LiveGame, current: Round) -> Typing:
    refused = tuple(seat for seat in current.waiting if current.turns[seat].refusal)
    seat = next((seat for seat in current.waiting if seat not in refused), None)
    seat = refused[0] if seat is None else seat
    refusal, display = current.turns[seat].refusal, Display(game)
    actions: Actions = {"slip": lambda message: game.do(*_entered(game, current, seat, message.text()))}
    if refusal and refusal.reason == "off_theme":
        actions["allow"] = lambda _: game.do(c.Overrule(seat))
    key = f"{game.row.id}:{current.id}:typing"
    return Typing(
        display,
        bridges=_bridges(game, current),
        seat=seat,
        turn=key,
        refused=refused,
        refusal=display.why_refused(refusal.reason) if refusal else None,
        may_miss=game.rules.may_miss(game.state),
        key=key,
        actions=actions,
        lasting={"slip": key},  # A quick typist sends the next word before its screen has arrived.
    )


def _entered(game: LiveGame, current: Round, seat: int, text: str) -> list[c.Command]:
    """One player's word, or several players' from a chat."""
    chat, may_miss = words_in_chat(text, game.names), game.rules.may_miss(game.state)
    words = {seat: word for seat, word in chat.items() if seat in current.waiting}
    if not chat and not re.search(r"\n|: +\S", text.strip()):
        words = {seat: text}  # Even a wrong one takes its player's place, or those typed ahead would each move up one.
    if not words:
        raise MeldError(
            f"No line there is from a player who has yet to give a word. Paste lines such as "
            f"“{game.names[seat]}: kettle”, with the names used in this game, or type each word."
        )
    if not may_miss and current.waiting == (seat,) and words[seat].strip() in NO_SLIP:
        raise MeldError(f"{game.rules.title} has no Round Timer, so everyone gives a word. Wait for it, and type it.")
    missed = [seat for seat, word in words.items() if may_miss and word.strip() in NO_SLIP]
    return [c.Miss(seat) if seat in missed else c.Submit(seat, word, None) for seat, word in words.items()]


def _revealing(game: LiveGame) -> GameBody:
    order, key = game.slip_order, f"{game.row.id}:{game.slip_order}"
    actions: Actions = {"back": lambda _: setattr(game, "slip_order", order[:-1])} if order else {}
    if not (seats := contenders(game.state, game.supply, order)):
        actions["reveal"] = lambda _: game.do(c.Reveal(order=order))
        return ReadyToReveal(Display(game), key=key, actions=actions)
    actions["next_down"] = lambda message: setattr(game, "slip_order", (*order, _chosen(message, seats)))
    return Ordering(Display(game), seats=seats, order=order, key=key, actions=actions)


def _correctable(game: LiveGame) -> Seats:
    """Whose slips have been typed: in the open Round, or in the one just revealed."""
    state = game.state
    if state.setup.venue != "slips" or state.paused:
        return ()
    if current := state.lanes[0].round:
        return tuple(seat for seat in current.turns if seat not in current.waiting)
    latest = undoable(state)
    return tuple(state.history[-1].round.turns) if latest and latest.what == "reveal" else ()


def _correcting(game: LiveGame, seats: Seats) -> Correcting:
    reopen = () if game.state.lanes[0].round else (c.Undo(),)
    actions: Actions = {
        "mistyped": lambda message: game.do(*reopen, c.AllowRetype(_chosen(message, seats))),
        "back": lambda _: setattr(game, "bookmark", ""),
    }
    return Correcting(Display(game), seats=seats, key=f"{game.row.id}:correcting", actions=actions)


def _chosen(message: Message, seats: Seats) -> int:
    if message.number() not in seats:
        raise MeldError("That player is not one of those offered. Choose again.")
    return message.number()
