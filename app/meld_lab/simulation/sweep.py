"""Sweeps a setting against room size. The games are counted and thrown away, so they never reach any statistics."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

import polars as pl

from meld_engine.decide import check_theme
from meld_engine.errors import MeldError
from meld_engine.outcome import outcome_of, pair_matches
from meld_engine.registry import checked_settings, defaults_of, settings_of
from meld_engine.settings import Setting, Settings, Value
from meld_engine.state import State
from meld_lab.play.supply import WordSupply
from meld_lab.simulation.model import Model, shipped_model
from meld_lab.simulation.series import groups_of, simulate
from meld_lab.simulation.workers import in_tasks, results_of
from meld_lab.stats.measure import Measure, Scale, estimate_of
from meld_lab.words.own import NO_WORDS, OwnWords

_SOME_THEME = "food"


def _of_games(label: str, scale: Scale, explanation: str) -> Measure:
    return Measure(label, scale, "group", "game", explanation)


MEASURES = {
    "minutes": _of_games("Minutes on the game clock", "minutes", "The mean, before any sudden death."),
    "tied": _of_games("Games tied for first", "share", "Several sides had the top score when play was over."),
    "stalemate": _of_games("Games with a stalemate", "share", "The cap decided a Stage on speed, or left a draw."),
    "lead_changes": _of_games("Lead changes a game", "number", "A side took the sole lead from the last to hold it."),
    "rounds": _of_games("Rounds a game", "rounds", "Before any sudden death; in Duos, of the team that had most."),
    "top_score": _of_games("Top score", "number", "The mean of the highest score at the end."),
    "timed_out": _of_games("Turns timed out", "share", "Turns in which the Round Timer ran out."),
    "pairs_matched": _of_games("Pairs of words that match", "share", "The chance that two given players match."),
    "unfinished": _of_games("Games given up", "share", "They dragged on. Their length counts as far as they went."),
}
COLUMNS = pl.Schema(
    {"players": pl.Int32, "setting": pl.String, "measure": pl.String}
    | dict.fromkeys(("value", "low", "high", "total", "count"), pl.Float64)
    | {"groups": pl.Int32}
)


class Sweep(NamedTuple):
    frame: pl.DataFrame
    """A row for each room size, value of the setting and measure: its estimate, 95% interval, total and count."""
    skipped: list[str]
    """Why some combinations could not be played."""

    @property
    def measures(self) -> list[str]:
        """Those that these games have. Unfinished games are worth a chart only if there were any."""
        found = self.frame.filter((pl.col("measure") != "unfinished") | (pl.col("total") > 0))["measure"]
        return [name for name in MEASURES if name in found]


def sweepable(mode: str) -> dict[str, Setting]:
    return {setting.name: setting for setting in settings_of(mode)}


def suggested_values(setting: Setting, decided: Value = None) -> list[Value]:
    """Every choice, or numbers around the default."""
    if setting.limits and isinstance(usual := setting.default if decided is None else decided, int):
        low, high = setting.limits
        if not usual:  # Zero turns it off, so no multiple of it would do.
            return [0, max(1, high // 10), max(2, high // 5)]
        return [*sorted({min(high, max(low, round(usual * factor))) for factor in (0.5, 1, 1.5)})]
    if isinstance(setting.default, bool):
        return [False, True]
    if setting.chooses_words and not setting.choices:
        return [None]
    return [*setting.choices] or [None, _SOME_THEME]


def typed_values(setting: Setting, text: str, most: int) -> list[Value]:
    """The numbers of a list such as "10, 15 30", each once and in order."""
    numbers = set()
    for word in re.findall(r"[^\s,;]+", text):
        numbers.add(setting.checked(int(word) if re.fullmatch(r"[0-9]{1,9}", word) else word))
    if len(numbers) > most:
        raise MeldError(f"A sweep can compare at most {most} values, not {len(numbers)}. Take some out.")
    return sorted(numbers, key=lambda number: int(number or 0))


def variants_of(
    mode: str,
    name: str,
    values: Sequence[Value],
    others: Mapping[str, Value] | None = None,
    own: OwnWords = NO_WORDS,
    defaults: Mapping[str, Value] | None = None,
) -> tuple[dict[str, Settings], str]:
    """By label, the settings that play each value; and a note on what else had to be set for it to have an effect."""
    if name not in sweepable(mode):
        raise MeldError(f"There is no setting {name!r} to sweep. Choose one of {', '.join(sweepable(mode))}.")
    setting = sweepable(mode)[name]
    fixed, note = dict(others or {}), ""
    if setting.only_if and not setting.applies({**defaults_of(mode), **(defaults or {}), **fixed}):
        other, [needed, *_] = sweepable(mode)[setting.only_if[0]], setting.only_if[1]
        fixed[other.name], note = needed, f" {other.label} is set to {other.shown(needed)}."
    if setting.needs_theme and not fixed.get("theme"):
        fixed["theme"], note = _SOME_THEME, f" The Theme is set to {_SOME_THEME}."
    variants = {setting.shown(own.titled({name: value})[name]): {**fixed, name: value} for value in values}
    return variants, note


def sweep(
    mode: str,
    variants: Mapping[str, Mapping[str, Value]],
    sizes: Sequence[int],
    games: int,
    model: Model | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    own: OwnWords = NO_WORDS,
    defaults: Callable[[int], Mapping[str, Value]] = lambda players: {},
) -> Sweep:
    """`games` games for each variant and size. The same groups play every variant, so that only the settings differ.

    What a variant leaves out takes its value from the `defaults` for that room size, or else from the written rules.
    """
    cells, skipped = [], []
    for size in sorted(set(sizes)):
        for label, given in variants.items():
            try:
                settings = checked_settings(mode, size, {**defaults(size), **given})
                check_theme(settings, WordSupply(lists=own.for_game(settings, size)))
                cells.append((size, label, settings))
            except MeldError as error:
                skipped.append(str(error))
    if not cells:
        raise MeldError(skipped[0] if skipped else "Choose at least one value and one room size.")
    rows, portions, model = [], in_tasks(games), model or shipped_model()
    tasks = [partial(_observed, mode, size, each, rules, model, own) for size, _, rules in cells for each in portions]
    with results_of(tasks, len(cells) * games) as results:
        for cell, (size, label, _) in enumerate(cells):
            observed = []
            for game in chain.from_iterable(islice(results, len(portions))):
                observed.append(game)
                progress(cell * games + len(observed), len(cells) * games)
            rows += [(size, label, *row) for row in estimates(observed)]
    return Sweep(pl.DataFrame(rows, COLUMNS, orient="row"), list(dict.fromkeys(skipped)))


Observed = list[tuple[str, str, float, int, bool]]
"""A row for each measure that a game has: its name, the group, a total out of a count, and whether the game ended."""


def _observed(mode: str, size: int, games: range, settings: Settings, model: Model, own: OwnWords) -> list[Observed]:
    return [observations(game.state) for game in simulate(mode, size, games, 0, settings, groups_of(model), own=own)]


def observations(state: State) -> Observed:
    outcome, group = outcome_of(state), min(state.setup.players)
    totals = {name: (value, 1) for name, value in outcome._asdict().items() if name in MEASURES and value is not None}
    turns = [turn for played in state.history for turn in played.round.turns.values() if state.limit_ms]
    totals["timed_out"] = (sum(turn.word is None for turn in turns), len(turns))
    totals["pairs_matched"] = pair_matches(state.history)
    totals["unfinished"] = (not outcome.finished, 1)
    return [(name, group, float(total), count, outcome.finished) for name, (total, count) in totals.items() if count]


def estimates(games: Iterable[Observed]) -> list[tuple[str, float, float, float, float, float, int]]:
    """Each measure that the games have, with the group as the unit: name, value, low, high, total, count, groups."""
    rows = [row for game in games for row in game]
    frame = pl.DataFrame(rows, ["measure", "group_id", "total", "count", "done"], orient="row")
    found = []
    for name, measure in MEASURES.items():
        if (own := frame.filter(measure=name)).height:
            each = estimate_of(measure, own if measure.scale in ("minutes", "rounds") else own.drop("done"))
            found.append((name, each.value, each.low, each.high, each.total, each.count, each.units))
    return found
