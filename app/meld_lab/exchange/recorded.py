"""Turns typed-up games into events. They are recorded as played: a word that breaks a rule is flagged, and stays."""

import re
from collections.abc import Sequence
from hashlib import sha256

import polars as pl

from meld_engine import events as e
from meld_engine.evolve import evolve
from meld_engine.move import Move
from meld_engine.registry import checked_settings, mode_named
from meld_engine.scoring import match_groups
from meld_engine.words import normalise, read_word
from meld_lab.exchange.incoming import COLUMNS, Incoming
from meld_lab.exchange.typed_up import Answer, TypedGame
from meld_lab.play.supply import WordSupply
from meld_lab.store.bulk import as_frames
from meld_lab.store.tables import Game, Playtest, utc_now
from meld_lab.words.filter import WordFilter

STEM_LENGTH = 12
"""A typed-up game's id starts with this many characters that stay the same as more of its Rounds are typed."""
_SEAT_LABEL = re.compile(r"(?:player|p|seat)? ?[1-3a-c]")


def recorded(games: Sequence[TypedGame], playtest: Playtest, word_filter: WordFilter) -> Incoming:
    """Ids follow from the content, so a game has the same id in every file and on every laptop."""
    supply, now = WordSupply(word_filter=word_filter), utc_now()
    players: dict[str, tuple[str, str, str, None]] = {}
    logs: dict[str, tuple[Game, list[e.Event]]] = {}
    for game in games:
        names = [normalise(name) for name in game.names or ()]
        played = [[(answer.word, answer.ms) for answer in answers] for answers in game.rounds]
        stem = _id((normalise(game.label), names, played[0]), STEM_LENGTH)
        people = bool(names) and not all(map(_SEAT_LABEL.fullmatch, names))
        ids = [_id(names[seat] if people else (stem, seat), 16) for seat in range(len(played[0]))]
        for seat, player_id in enumerate(ids):
            name = game.names[seat] if game.names else f"Player {seat + 1}"
            players.setdefault(player_id, (player_id, name, "person" if people else "unnamed", None))
        row = Game(
            id=stem + _id(played, 8), source="imported", playtest_id=playtest.id, label=game.label, started_at=now
        )
        logs[row.id] = row, _events(game, tuple(ids), supply)
    rows, events = as_frames(list(logs.values()))
    tables = {
        "games": rows,
        "events": events,
        "players": pl.DataFrame(list(players.values()), COLUMNS["players"], orient="row"),
        "playtests": pl.DataFrame([playtest.model_dump()] * bool(logs), COLUMNS["playtests"]),
    }
    return Incoming(tables, typed_up=True)


def _id(content: object, length: int) -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    return "t" + sha256(ascii(content).encode()).hexdigest()[: length - 1]


def _events(game: TypedGame, players: tuple[str, ...], supply: WordSupply) -> list[e.Event]:
    size = len(players)
    rules = mode_named("classic_pair" if size == 2 else "triangles")
    settings = checked_settings(rules.name, size, {})
    started = e.GameStarted(rules.name, players, settings, rules.lanes(size), rules.sides(size, settings), "recorded")
    move = Move(evolve(None, started), supply)
    rules.begin(move)
    shown: e.Words = ()
    used: set[str] = set()
    for number, answers in enumerate(game.rounds, 1):
        clock_ms = move.state.lanes[0].clock_ms
        move.emit(e.RoundOpened(number, 0, number, "play", 1, number, clock_ms, dict.fromkeys(range(size), shown)))
        for seat, answer in enumerate(answers):
            move.emit(_turn(number, seat, answer, used, supply))
        words = {seat: word for seat, answer in enumerate(answers) if (word := answer.word)}
        current, groups = move.state.lanes[0].round, match_groups(words)
        assert current
        times = [answer.ms for answer in answers if answer.ms is not None]
        length_ms = max(times) if len(times) == size else None
        move.emit(e.RoundRevealed(number, length_ms, groups, why=rules.judge(move, current, groups).why))
        rules.proceed(move, 0, move.state.history[-1])
        shown = tuple(sorted(set(current.words.values())))
        used.update(words.values())
    if not move.state.result:
        move.end("unfinished", "record_ended", "The record ends without a match.")
    return [started, *move.events]


def _turn(number: int, seat: int, answer: Answer, used: set[str], supply: WordSupply) -> e.Event:
    text, word = answer.text, answer.word
    if not (text and word):
        return e.TurnMissed(number, seat, None)
    if supply.blocks(text) or supply.blocks(word):
        return e.WordAccepted(number, seat, "*" * len(text), "*" * len(word), answer.ms, "filtered")
    flag = "invalid" if read_word(text) is None else "repeat" if word in used else None
    return e.WordAccepted(number, seat, text, word, answer.ms, flag)
