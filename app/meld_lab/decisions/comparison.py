"""The designer's own A/B comparisons, as cards: one measure decides, and the others are held to a stricter level."""

import json
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from meld_engine.registry import MODES, mode_named
from meld_lab.decisions.aims import MARK, Aim
from meld_lab.decisions.card import MARGIN, Option, QuestionCard
from meld_lab.decisions.evidence import Basis, Context, Draws, Evidence, unfair
from meld_lab.decisions.sample import Sample
from meld_lab.stats import game_models
from meld_lab.stats.estimators import Numbers
from meld_lab.stats.measure import Measure
from meld_lab.stats.posterior import summary
from meld_lab.stats.sequential import AlphaSpending
from meld_lab.store.tables import Experiment

MEASURES = {
    "fun": Measure("Fun (1 to 5)", "marks", "player", "rating"),
    "fairness": Measure("Fairness (1 to 5)", "marks", "player", "rating"),
    "pace": Measure("Pace (1 to 5)", "marks", "player", "rating"),
    "minutes": Measure("Game-clock minutes", "minutes", "group", "game"),
    "rounds": Measure("Rounds a game", "rounds", "group", "game"),
    "matches": Measure("Chance that a given pair matches", "share", "group", "pair"),
    "timeouts": Measure("Turns that time out", "share", "player", "turn"),
    "ties": Measure("Games that go to sudden death", "share", "group", "game"),
    "abandoned": Measure("Games ended early", "share", "group", "game"),
}
ARMS = ("a", "b")
DECIDING = AlphaSpending(risk=0.045, halfway=20)
_OTHERS = AlphaSpending(risk=0.01 / (len(MEASURES) - 1), halfway=25)
_ARM_SD = 2
"""Marks. It is so wide that the games alone tell."""


def measures_for(mode: str) -> list[str]:
    rules = mode_named(mode)
    absent = {"timeouts": not rules.timed, "minutes": not rules.timed, "ties": not rules.sudden_death}
    return [name for name in MEASURES if not absent.get(name)]


def more_is_better(measure: str) -> bool:
    return MEASURES[measure].scale == "marks" or measure == "matches"


@dataclass(frozen=True)
class Gap:
    """One measure in both arms."""

    measure: Measure
    deciding: bool
    games: pl.DataFrame
    """As stats/game_models.py takes them, with the arm as the `side`."""

    @cached_property
    def _levels(self) -> Numbers | None:
        if self.games["side"].n_unique() < len(ARMS):
            return None
        if self.measure.scale == "marks":
            return game_models.mean_marks(self.games, ARMS, _ARM_SD)
        return (game_models.shares if self.measure.scale == "share" else game_models.means)(self.games, ARMS)

    def draws(self, spending: AlphaSpending = DECIDING) -> Draws | None:
        """Of each arm. B minus A is spread out, so that its 95% range holds however often someone looks."""
        if self._levels is None:
            return None
        level, gap = np.median(self._levels[0]), self._levels[1] - self._levels[0]
        widened = np.median(gap) + (gap - np.median(gap)) * spending.widening(self.games.height)
        widest = {"share": 1, "marks": 4}.get(self.measure.scale, np.inf)
        return {"a": np.full_like(gap, level), "b": level + np.clip(widened, -widest, widest)}

    def difference(self, spending: AlphaSpending = DECIDING) -> tuple[float, float, float] | None:
        """B minus A, with its range."""
        draws = self.draws(spending)
        return summary(draws["b"] - draws["a"]) if draws else None

    @property
    def arms(self) -> list[float | None]:
        """The plain average in A and in B."""
        arms = (self.games.filter(side=arm) for arm in ARMS)
        return [float(arm["total"].sum()) / float(arm["count"].sum()) if arm.height else None for arm in arms]

    @property
    def higher(self) -> str | None:
        """The arm that is declared higher, if any."""
        found = self.difference(DECIDING if self.deciding else _OTHERS)
        if found is None or unfair(self.games, ARMS) or self.games["invented"].any():
            return None
        return "B" if found[1] > 0 else "A" if found[2] < 0 else None

    @property
    def text(self) -> str:
        if (found := self.difference()) is None:
            return ""
        value, low, high = (self.measure.number(each, signed=True) for each in found)
        return f"{value}{' % points' if self.measure.scale == 'share' else self.measure.suffix} ({low} to {high})"

    @property
    def verdict(self) -> str:
        if (found := self.difference()) is None:
            return "No data on both yet"
        if min(self.games["side"].to_list().count(arm) for arm in ARMS) < 2:
            return "Provisional: under 2 games of each"
        if self.higher:
            return f"Higher with {self.higher}"
        return "No difference shown" if found[1] <= 0 <= found[2] else "A hint only"


@dataclass(frozen=True, kw_only=True)
class ComparisonCard(QuestionCard):
    experiment: Experiment

    @property
    def higher_wins(self) -> bool:
        return more_is_better(self.experiment.measure)

    def losses(self, aim: Aim, draws: Draws) -> Draws:
        """One unit is half a mark, half of A's share, or a quarter of A's length."""
        level = abs(float(draws["a"][0]))
        unit = {"marks": MARK, "share": max(level, 0.05) / 2}.get(self.measure.scale, max(level, 0.1) / 4)
        gain = (draws["b"] - draws["a"]) / unit * (1 if self.higher_wins else -1)
        return {"a": np.zeros_like(gain), "b": -gain}

    def check(self) -> None:
        mode_named(self.experiment.mode)


def comparison_cards(sample: Sample, unplayed: bool) -> list[ComparisonCard]:
    """Those that the sample has games of; and if asked, the designer's that have none."""
    played, cards = set(sample.games["experiment_id"]), []
    for row in sample.frame("decisions/comparisons").iter_rows(named=True):
        if row["mode"] in MODES and (row["id"] in played or (unplayed and not row["id"].startswith("demo-"))):
            settings = {name: json.loads(row[name]) for name in ("settings_a", "settings_b")}
            cards.append(_card(Experiment(**row | settings)))
    return cards


def _card(experiment: Experiment) -> ComparisonCard:
    rules, measure = MODES[experiment.mode], MEASURES[experiment.measure]
    names = dict(zip(ARMS, (experiment.name_a, experiment.name_b), strict=True))
    better = "higher" if more_is_better(experiment.measure) else "lower"
    return ComparisonCard(
        name=f"comparison:{experiment.id}",
        title=f"A/B: {experiment.name_a} or {experiment.name_b}",
        section="comparisons",
        experiment=experiment,
        about=lambda each: each.base == rules.base,
        setting=None,
        options={arm: Option(f"“{name}”", f"Play {rules.title} as in “{name}”") for arm, name in names.items()},
        measure=measure,
        aim=MARGIN,
        explanation=f"{measure.label} decides, and {better} is better. The difference allows for who played, the "
        "evening and the order. Its range is widened so that you may look after every game.",
        to_play=f"Play {rules.title} while it runs{', and have the games rated' * (measure.scale == 'marks')}.",
        can_be_planned=False,
        counts_proposals=True,
        counts_house_rules=True,
        observe=lambda card, sample: _observed(sample, experiment, experiment.measure),
        estimate=_estimate,
    )


def _observed(sample: Sample, experiment: Experiment, measure: str) -> pl.DataFrame:
    """A false start, with no Reveal, does not count. Nor does a game with AI seats, which is practice."""
    own = sample.where(pl.col("experiment_id") == experiment.id, pl.col("rounds") > 0, ~pl.col("has_ai"))
    if MEASURES[measure].scale == "marks":
        marks = pl.col("marks").list
        games = own.observe("marks").filter(question=measure).with_columns(total=marks.sum(), count=marks.len())
    else:
        games = own.observe("comparison").filter(measure=measure)
    return games.with_columns(side="arm", features=pl.concat_list("venue"))


def _estimate(card: ComparisonCard, games: pl.DataFrame, _: Context) -> Evidence | None:
    draws = Gap(card.measure, True, games).draws()
    return Evidence(draws, games, unfair(games, ARMS)) if draws else None


def gaps(sample: Sample, experiment: Experiment) -> list[Gap]:
    """The deciding measure first."""
    names = sorted(measures_for(experiment.mode), key=lambda name: name != experiment.measure)
    return [Gap(MEASURES[name], name == experiment.measure, _observed(sample, experiment, name)) for name in names]


def gap_table(found: list[Gap]) -> pl.DataFrame:
    """A row a measure. Shares run from 0 to 1."""
    rows = []
    for each in found:
        basis, difference = Basis.of(each.games), each.difference()
        numbers = (*difference, basis.observations, basis.people) if difference else (None,) * 5
        rows.append((each.measure.label, each.deciding, each.verdict, *each.arms, *numbers))
    numeric = dict.fromkeys(("a", "b", "b_minus_a", "low", "high"), pl.Float64)
    schema = {"measure": pl.String, "deciding": pl.Boolean, "verdict": pl.String, **numeric}
    frame = pl.DataFrame(rows, schema | {"count": pl.Int64, "units": pl.Int64}, orient="row")
    return frame.with_columns(pl.col(pl.Float64).round(6))
