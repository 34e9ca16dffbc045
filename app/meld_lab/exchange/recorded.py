"""Turns typed-up games into events. They are recorded as played: a word that breaks a rule is flagged, and stays."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from meld_engine import events as e
from meld_engine.evolve import evolve
from meld_engine.move import Move
from meld_engine.registry import checked_settings, mode_named, rules_of
from meld_engine.scoring import match_groups
from meld_engine.words import normalise, read_word
from meld_lab.exchange.earlier_ids import earlier_id
from meld_lab.exchange.new_games import NewGames, game_id
from meld_lab.exchange.typed_up import TypedGame, listed
from meld_lab.exchange.wrong_rows import TypedWord
from meld_lab.play.supply import WordSupply
from meld_lab.store.names import clean_name, name_key


def add_typed_up(typed: Iterable[TypedGame], games: NewGames) -> None:
    supply = WordSupply(word_filter=games.word_filter)
    openings = {2: _opening("classic_pair", supply), 3: _opening("triangles", supply)}
    nearly = []
    for game in typed:
        if _nearly_match(game.rounds[-1]):
            nearly.append(f'"{game.label}"')
        played = [[(answer.word, answer.ms) for answer in answers] for answers in game.rounds]
        new_id = game_id((normalise(game.label), [name_key(name) for name in game.names or ()], played[0]), played)
        if (old_id := earlier_id(game)) != new_id:
            games.earlier_ids[new_id] = old_id
        players = games.player_ids(new_id, game.names or [f"Player {seat + 1}" for seat in range(len(played[0]))])
        games.add(new_id, clean_name(game.label), _events(game, players, openings[len(players)], supply))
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


def _opening(mode: str, supply: WordSupply) -> Move:
    """A game up to its first Round. It is the same for every game of the mode, but for who plays."""
    rules = mode_named(mode)
    size = rules.players[0]
    settings = checked_settings(mode, size, {})
    started = e.GameStarted(mode, ("",) * size, settings, rules.lanes(size), rules.sides(size, settings), "recorded")
    move = Move(evolve(None, started), supply)
    rules.begin(move)
    return move


def _events(game: TypedGame, players: tuple[str, ...], opening: Move, supply: WordSupply) -> list[e.Event]:
    size, rules, move = len(players), rules_of(opening.state), Move(opening.state, supply)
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
    return [replace(opening.state.setup, players=players), *opening.events, *move.events]


def _turn(number: int, seat: int, answer: TypedWord, used: set[str], supply: WordSupply) -> e.Event:
    text, word = answer.text, answer.word
    if not word:
        return e.TurnMissed(number, seat, None)
    if supply.blocks(text) or supply.blocks(word):
        return e.WordAccepted(number, seat, "*" * len(text), "*" * len(word), answer.ms, "filtered")
    flag = "invalid" if read_word(text) is None else "repeat" if word in used else None
    return e.WordAccepted(number, seat, text, word, answer.ms, flag)
