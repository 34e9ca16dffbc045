"""Turns typed-up games into events. They are recorded as played: a word that breaks a rule is flagged, and stays."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from meld_engine import events as e
from meld_engine.evolve import evolve
from meld_engine.move import Move
from meld_engine.registry import checked_settings, mode_named
from meld_engine.rounds import current_round
from meld_engine.scoring import match_groups
from meld_engine.words import read_word
from meld_lab import progress
from meld_lab.exchange.new_games import NewGames
from meld_lab.exchange.typed_up import TypedGame, listed
from meld_lab.exchange.wrong_rows import TypedWord
from meld_lab.play.supply import WordSupply
from meld_lab.store.names import clean_name

Pattern = tuple[int | None, ...]
"""For each seat of a Round, the first seat that played its word; None for no word."""


def add_typed_up(typed: Sequence[TypedGame], games: NewGames) -> None:
    supply = WordSupply(word_filter=games.word_filter)
    nearly = []
    for done, game in enumerate(typed, 1):
        progress.report("Games read", done, len(typed))
        if _nearly_match(game.rounds[-1]):
            nearly.append(f'"{game.label}"')
        players = games.player_ids(game.names or [f"Player {seat + 1}" for seat in range(len(game.rounds[0]))])
        games.add(clean_name(game.label), _events(game, players, supply))
    if nearly:
        games.remarks.append(
            "The last words differ only in punctuation, spaces or the width of letters, and so are no match, in game "
            f"{listed(nearly)}. If they were one, spell them alike."
        )


def _nearly_match(answers: Sequence[TypedWord]) -> bool:
    words = {answer.word or "" for answer in answers}
    if len(words) == 1 or "" in words:
        return False
    return len({re.sub(r"[\s!-/:-@’…]", "", unicodedata.normalize("NFKC", word)) for word in words}) == 1


class _Decided(NamedTuple):
    """What the engine makes of a game, but for its players, words and times."""

    start: e.GameStarted
    opening: list[e.Event]
    reveals: list[e.RoundRevealed]
    ending: list[e.Event]


def _pattern(answers: Sequence[TypedWord]) -> Pattern:
    words = [answer.word for answer in answers]
    return tuple([words.index(word) if word else None for word in words])


@lru_cache(maxsize=1 << 10)
def _decided(patterns: tuple[Pattern, ...]) -> _Decided:
    """In Classic only who matches whom counts, so the engine plays each such course of a game once, with stand-ins."""
    size = len(patterns[0])
    rules = mode_named("classic_pair" if size == 2 else "triangles")
    settings = checked_settings(rules.name, size, {})
    start = e.GameStarted(
        rules.name, ("",) * size, settings, rules.lanes(size), rules.sides(size, settings), "recorded"
    )
    move = Move(evolve(None, start), WordSupply())
    rules.begin(move)
    opening = list(move.events)
    for number, pattern in enumerate(patterns, 1):
        move.emit(e.RoundOpened(number, 0, number, "play", 1, number, 0, dict.fromkeys(range(size), ())))
        for seat, like in enumerate(pattern):
            word = "" if like is None else "abc"[like]
            move.emit(e.WordAccepted(number, seat, word, word, None) if word else e.TurnMissed(number, seat, None))
        current = current_round(move.state, 0)
        groups = match_groups(current.words)
        move.emit(e.RoundRevealed(number, None, groups, why=rules.judge(move, current, groups).why))
        move.events.clear()
        rules.proceed(move, 0, move.state.history[-1])
    if not move.state.result:
        move.end("unfinished", "record_ended", "The record ends without a match.")
    return _Decided(start, opening, [played.reveal for played in move.state.history], move.events)


def _events(game: TypedGame, players: tuple[str, ...], supply: WordSupply) -> list[e.Event]:
    start, opening, reveals, ending = _decided(tuple(map(_pattern, game.rounds)))
    events = [replace(start, players=players), *opening]
    seats, clock_ms = range(len(players)), 0
    shown: e.Words = ()
    used: set[str | None] = set()
    for number, (answers, reveal) in enumerate(zip(game.rounds, reveals, strict=True), 1):
        turns = [_turn(number, seat, answer, used, supply) for seat, answer in enumerate(answers)]
        times = [answer.ms for answer in answers if answer.ms is not None]
        opened = e.RoundOpened(number, 0, number, "play", 1, number, clock_ms, dict.fromkeys(seats, shown))
        if len(times) == len(seats):
            reveal = replace(reveal, length_ms=max(times))
            clock_ms += max(times)
        events += opened, *turns, reveal
        shown = tuple(sorted({turn.word for turn in turns if isinstance(turn, e.WordAccepted)}))
        used.update([answer.word for answer in answers])
    return events + ending


def _turn(number: int, seat: int, answer: TypedWord, used: set[str | None], supply: WordSupply) -> e.Event:
    text, word = answer.text, answer.word
    if not word:
        return e.TurnMissed(number, seat, None)
    if supply.blocks(text) or (word != text and supply.blocks(word)):
        return e.WordAccepted(number, seat, "*" * len(text), "*" * len(word), answer.ms, "filtered")
    flag = "invalid" if read_word(text) is None else "repeat" if word in used else None
    return e.WordAccepted(number, seat, text, word, answer.ms, flag)
