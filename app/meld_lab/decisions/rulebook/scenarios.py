"""The games that are played for the rulebook's worked examples and for the programmers' test suite.

Each is played to its end, under whatever was decided. It changes only settings that a host may choose.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from meld_engine.registry import MODES
from meld_engine.settings import Settings, Value
from meld_engine.sudden_death import SUDDEN_DEATH
from meld_engine.text.clauses import ARENA, CLASSIC, SCORED, TEAMS, THEMED, WORD_GAMES
from meld_lab.decisions.rulebook.rehearsal import Rehearsal
from meld_lab.decisions.rulebook.ruleset import Ruleset

Direction = Callable[[Rehearsal], None]
_PLAIN: Settings = {"chain_reaction": False, "odd_one_out": "off"}
_UNSCRIPTED = ("medium", "daily")
"""A script can hold neither cards nor the day's Seed."""


class Scenario(NamedTuple):
    name: str
    about: str
    direct: Direction
    modes: tuple[str, ...]
    players: int
    """As near as the mode allows."""
    changes: Settings
    once: bool
    """Only in the first of its modes that the game has."""
    example: bool
    needs: str
    """The word knowledge that a referee must have."""


SCENARIOS: list[Scenario] = []


def rehearsals(ruleset: Ruleset, examples: bool = False) -> Iterator[tuple[Scenario, Rehearsal]]:
    """The worked examples, or else all that a script can hold."""
    for each in (each for each in SCENARIOS if each.example or not examples):
        toggles = {name for name in ("blackout", "chain_reaction") if each.changes.get(name)}
        modes = [mode for mode in ruleset.modes if mode in each.modes and toggles <= set(ruleset.toggles(mode))]
        for mode in [mode for mode in modes if examples or mode not in _UNSCRIPTED][: 1 if each.once else None]:
            players = min(MODES[mode].players, key=lambda size: abs(size - each.players))
            game = Rehearsal(ruleset, mode, players, each.changes)
            each.direct(game)
            if not examples:
                game.finish()
            yield each, game


def _scenario(
    about: str,
    modes: tuple[str, ...],
    players: int = 4,
    *,
    once: bool = False,
    example: bool = False,
    as_decided: bool = False,
    needs: str = "",
    name: str = "",
    **changes: Value,
) -> Callable[[Direction], Direction]:
    """Unless it is `as_decided`, it is played without Odd One Out and Chain Reaction, which change the aim."""

    def add(direct: Direction) -> Direction:
        given = changes if as_decided else _PLAIN | changes
        called = name or direct.__name__.strip("_").replace("_", "-")
        SCENARIOS.append(Scenario(called, about, direct, modes, players, given, once, example, needs))
        return direct

    return add


# Each mode's usual game


@_scenario("From the Seed to a match", CLASSIC, example=True, as_decided=True)
def _path(game: Rehearsal) -> None:
    game.begin_example()
    for pattern in ("abc", "abb", "aaa"):
        game.play(pattern)
    game.end_example()


@_scenario("From the first Stage to the Final", ("elimination",), 5, example=True, as_decided=True)
def _stages(game: Rehearsal) -> None:
    game.begin_example()
    game.play("abacd", 3.4, 2.2, 2.9, 4.1, 3.7)
    while game.phase == "stage":
        game.play("aaabb", 3.8, 2.5, 3.1, 4.4, 4.7)
    game.play("ab")
    game.play("aa", 3.6, 2.8)
    game.end_example()


@_scenario("The first Rounds", ("points",), 5, example=True, as_decided=True)
def _groups(game: Rehearsal) -> None:
    game.begin_example()
    for pattern in ("aabbc", "abcde", "abaa-"):
        game.play(pattern)
    game.end_example()


@_scenario("The first Rounds", TEAMS, example=True, as_decided=True)
def _teams(game: Rehearsal) -> None:
    game.begin_example()
    game.play_teams("abcc", 2.4, 3.1, 4.2, 2.7)
    game.play_teams("aabc", 1.9, 2.6, 3.5, 4.4)
    game.end_example()


@_scenario("The first two turns", ("medium",), example=True, as_decided=True)
def _turns(game: Rehearsal) -> None:
    game.begin_example()
    for pattern in ("ab", "aa", "aa"):
        game.play(pattern)
    game.end_example()


# Words


def _words(name: str, about: str, *rounds: list[list[str]], needs: str = "") -> None:
    @_scenario(about, WORD_GAMES, 3, once=True, needs=needs, name=name)
    def direct(game: Rehearsal) -> None:
        for tries in rounds:
            game.attempt(*tries)


_words("invalid", "Texts that are no word", [["r2d2", "two words", "-ish", "rock'n'roll", "o'clock"], ["well-known"]])
_words("capitals", "Capitals and outer spaces", [[" Water"], ["WATER "]])
_words("apostrophes", "A curly and a plain apostrophe", [["o’clock"], ["o'clock"]])
_words("accents", "One word with and without its accent", [["café"], ["cafe"]])
_words("synonyms", "Two words with one meaning", [["sofa"], ["couch"]])
_words(
    "long-words",
    "Words that differ only after 24 letters",
    [["antidisestablishmentarianism"], ["antidisestablishmentarian"]],
)
_words("plurals", "A word and its plural in one Round", [["wave"], ["waves"]], needs="forms")
_words("later-plural", "A used word's plural", [["wave"], ["sand"]], [["waves"], ["shell"]], needs="forms")
_words("offensive", "An obscenity, and a harmless word with one inside", [["fuck"], ["cocktail"]], needs="filter")


@_scenario("The Seed, and words of an earlier Round", WORD_GAMES)
def _repeats(game: Rehearsal) -> None:
    for _ in range(2 * len(game.state.lanes)):
        game.attempt(["{seed}", "lantern"], ["pebble"], ["lantern"], ["feather"])


@_scenario("A word that does not fit the Theme", THEMED, needs="theme", theme="food")
def _theme(game: Rehearsal) -> None:
    game.attempt(["parliament", "butter"], ["{seed}", "soup"], ["rice"])


@_scenario("A blacked-out word", WORD_GAMES, once=True, example=True, needs="bridges", blackout=True)
def _blackout(game: Rehearsal) -> None:
    game.begin_example()
    game.attempt(["{blocked}"], [])
    game.end_example()


# Classic


@_scenario("Many Rounds without a match", CLASSIC)
def _long_game(game: Rehearsal) -> None:
    for _ in range(max(game.state.number("round_cap"), game.state.number("rescue_after") + 1, 12)):
        game.play("abb")


@_scenario("Two links of a chain", CLASSIC, once=True, example=True, chain_reaction=True)
def _chain(game: Rehearsal) -> None:
    game.begin_example()
    for pattern in ("aaa", "abc", "aaa"):
        game.play(pattern)
    game.end_example()


# Arena


@_scenario("The smallest room", ARENA, 2, name="smallest-room")
@_scenario("The largest room", ARENA, 10, name="largest-room")
def _two_matches(game: Rehearsal) -> None:
    game.play("abcdefghij")
    game.play("aaaabbcd-e")


@_scenario("Three players' references, where one has no Last word", ("elimination", "points"), 3)
def _last_words(game: Rehearsal) -> None:
    for pattern in ("ab-", "a-b", "abc"):
        game.play(pattern)


@_scenario("A word just before the Round Timer ends, and one on the stroke", ARENA)
def _round_timer(game: Rehearsal) -> None:
    game.play_teams("aabb", 1, game.limit - 0.001, 1, game.limit)


@_scenario("Equal Timestamps for the last spot, for no spot, and in the Final", ("elimination",))
def _dead_heats(game: Rehearsal) -> None:
    game.play("aaaa", 2, 2, 2, 2)
    game.play("aaaa", 1, 1, 2, 3)
    while game.phase == "stage":
        game.play("aaaa")
    game.play("aa", 2, 2)


@_scenario("A Stage reaches the stalemate cap", ("elimination",), 6)
def _stalled_stage(game: Rehearsal) -> None:
    for _ in range(game.state.number("stalemate_cap") - 1):
        game.play("abcdef")
    game.play("-aabcd", 1, 4, 4.5, 3, 1, 2)


@_scenario("Lots decide among those who missed the Round at the cap", ("elimination",), 6)
def _lots(game: Rehearsal) -> None:
    for _ in range(game.state.number("stalemate_cap")):
        game.play("-----a")


@_scenario("Two players pass the Target in one Round", ("points",), ending="target")
def _target(game: Rehearsal) -> None:
    game.play("a-a-")
    while game.state.scores[0] < game.state.number("target") - 1:
        game.play("aa--")
    game.play("aa-a")


@_scenario("Timer and Target, and someone scores in every Round", SCORED, ending="both")
def _both_endings(game: Rehearsal) -> None:
    while game.phase not in ("", SUDDEN_DEATH):
        game.play_teams("aa--" if MODES[game.state.setup.mode].teams else "aaab", 1, 1.5, 2, 2.5)


@_scenario("A Reveal that falls exactly on the buzzer", SCORED, ending="timer")
def _buzzer(game: Rehearsal) -> None:
    """Equal Rounds lead up to one that opens 2 seconds before it, and that alone would break the tie."""
    pause, lead_up = game.state.number("reveal_seconds") * 1000, game.state.number("game_minutes") * 60_000 - 2000
    rounds = math.ceil(lead_up / (game.limit * 1000 - 1 + pause))
    for number in range(rounds):
        length = lead_up * (number + 1) // rounds - lead_up * number // rounds - pause
        game.play_teams("aaaa", *[length / 1000] * 4)
    game.play_teams("abcc", 1, 2, 1, 2)


def _tie(game: Rehearsal, pattern: str) -> None:
    while game.phase not in ("", SUDDEN_DEATH):
        game.play_teams(pattern, *[2] * 6)


@_scenario("Sudden death, where the fastest word matches nobody", ("points",), example=True, ending="target")
def _sudden_death(game: Rehearsal) -> None:
    _tie(game, "aaa-")
    game.begin_example()
    game.play("abb", 1.8, 3.9, 3.2)
    game.end_example()


@_scenario("A dead heat at the Target, and another in sudden death", SCORED, 6, ending="target")
def _dead_heat(game: Rehearsal) -> None:
    _tie(game, "aabbcc")
    game.play_teams("aabbcc", 2, 2, 2, 2, 3, 3)


@_scenario("Nobody matches in sudden death", SCORED, ending="timer")
def _draw(game: Rehearsal) -> None:
    _tie(game, "----")
    while not game.over:
        game.play("abcd")


@_scenario("The team with the fastest word also has the slowest", TEAMS, ending="target")
def _slower_word(game: Rehearsal) -> None:
    while not game.over:
        game.play_teams("aabb", 1, 4, 2, 3)


@_scenario("One team needs more Rounds, but plays them faster", ("duos",), ending="target")
def _own_pace(game: Rehearsal) -> None:
    while not game.over:
        game.play_teams("aabb" if game.state.lanes[0].phase.rounds else "acbb", 0.5, 1, 2, game.limit - 0.5)


@_scenario("Odd One Out, as Bonus", ("points",), 5, example=True, name="bonus", odd_one_out="bonus")
@_scenario("Odd One Out, as Replace", ("points",), 5, example=True, name="replace", odd_one_out="replace")
def _lone_words(game: Rehearsal) -> None:
    game.begin_example()
    for pattern in ("aabc-", "abcde", "abaaa"):
        game.play(pattern)
    game.end_example()
    game.attempt(["{seed}"])


@_scenario("Odd One Out ends in a tie", ("points",), ending="target", odd_one_out="replace")
def _lone_tie(game: Rehearsal) -> None:
    _tie(game, "aabc")
    game.play("ab")
