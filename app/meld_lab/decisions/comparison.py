"""Reading an A/B comparison: one measure decides, and the others are held to a stricter level."""

from dataclasses import dataclass

import polars as pl

from meld_engine.registry import mode_named
from meld_engine.wording import count
from meld_lab.decisions.evidence import Evidence, weigh
from meld_lab.reports.observations import narrowed
from meld_lab.stats.estimators import MIN_UNITS
from meld_lab.stats.measure import Measure
from meld_lab.store.reader import EVERYTHING, Reader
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
_OWN = "SELECT game_key FROM picked WHERE experiment_id = ?"
_TOO_SMALL = 0.25
"""A difference in marks that is not worth more games."""
_SPARE_RISK = 0.01
"""The chance of a false alarm that all the other measures share, beside the deciding one's 5%."""


@dataclass(frozen=True)
class Gap:
    """One measure in both arms, and B minus A."""

    measure: Measure
    deciding: bool
    observations: pl.DataFrame
    gap: Evidence | None
    level: float

    @property
    def arms(self) -> list[Evidence | None]:
        """The measure in A and in B."""
        return [weigh(self.measure, self.observations.filter(first=is_b).drop("first")) for is_b in (False, True)]

    @property
    def higher(self) -> str | None:
        """The arm that is declared higher, if any."""
        if self.gap is None or self.gap.estimate.provisional:
            return None
        low, high = self.gap.estimate.bounds(self.level, 1)
        return "B" if low > 0 else "A" if high < 0 else None

    @property
    def text(self) -> str:
        """B minus A, with its interval."""
        if self.gap is None:
            return ""
        unit = " % pts" if self.measure.scale == "share" else self.measure.suffix
        return f"{self.measure.number(self.gap.estimate.value, signed=True)}{unit} ({self.gap.interval_text})"

    @property
    def verdict(self) -> str:
        if self.gap is None:
            return "No data on both yet"
        if self.gap.estimate.provisional:
            return f"Provisional: under {MIN_UNITS} {self.measure.unit}s"
        if self.higher:
            return f"Higher with {self.higher}"
        estimate = self.gap.estimate
        return "No difference shown" if estimate.low <= 0 <= estimate.high else "A hint only"


@dataclass(frozen=True)
class Comparison:
    gaps: list[Gap]
    """The deciding measure first."""
    order: pl.DataFrame
    """For each arm: its `games`, its `groups`, and how many groups played it `first`."""
    simulated: bool


def measures_for(mode: str) -> list[str]:
    rules = mode_named(mode)
    arena = rules.family == "arena"
    absent = {"timeouts": not arena, "minutes": not arena, "ties": not (arena and rules.scored)}
    return [name for name in MEASURES if not absent.get(name)]


def gaps(observations: pl.DataFrame, names: list[str], deciding: str) -> list[Gap]:
    found = []
    for name in sorted(names, key=lambda name: name != deciding):
        measure, rows = MEASURES[name], observations.filter(measure=name)
        level = 1 - _SPARE_RISK / (len(names) - 1) if name != deciding else 0.95
        if rows["group_id"].n_unique() < MIN_UNITS:  # Players who share a few games share those games' luck.
            level = max(level, 0.99)
        found.append(Gap(measure, name == deciding, rows, weigh(measure, rows), level))
    return found


def gaps_among(reader: Reader, experiment_id: str, mode: str, deciding: str) -> list[Gap]:
    """In those of the reader's games that belong to the comparison."""
    with narrowed(reader, _OWN, experiment_id) as source:
        return gaps(source.observe("decisions/comparison"), measures_for(mode), deciding)


def compare(reader: Reader, experiment: Experiment) -> Comparison:
    """Of all the comparison's games that are not excluded. The reader's filters play no part."""
    with narrowed(reader, _OWN, experiment.id, **vars(EVERYTHING) | {"excluded": False}) as source:
        observations = source.observe("decisions/comparison")
        order = source.reader.frame("decisions/arm_order")
    found = gaps(observations, measures_for(experiment.mode), experiment.measure)
    return Comparison(found, order.drop("simulated"), order["simulated"].any())


def conclusion(deciding: Gap, experiment: Experiment) -> str:
    """What the deciding measure says, in a sentence or two."""
    measure, gap = deciding.measure, deciding.gap
    if gap is None:
        rating = ", and have them rated" if measure.scale == "marks" else ""
        return f"{measure.label} decides. Play both presets{rating}: a verdict needs {MIN_UNITS} {measure.unit}s."
    figures = " ".join([f"B minus A is {deciding.text}, from {gap.count_text}.", *gap.cautions()])
    if deciding.higher:
        name = experiment.name_a if deciding.higher == "A" else experiment.name_b
        return f"{measure.label} is higher with {deciding.higher}, “{name}”. {figures}"
    more = gap.games_needed(0, _TOO_SMALL if measure.scale == "marks" else 0, deciding.level)
    if more is None:
        return f"{measure.label}: no difference shown. So far the two are all but level. {figures}"
    start = "provisional, with no verdict" if gap.estimate.provisional else deciding.verdict.lower()
    games = f"{'at least' if gap.estimate.provisional else 'about'} {count(more, 'more game')}"
    return f"{measure.label}: {start}. {figures} Settling it would take {games}, with new people."


def gap_table(found: list[Gap]) -> pl.DataFrame:
    """A row a measure. Shares run from 0 to 1."""
    rows = []
    for each in found:
        a, b, gap = (evidence and evidence.estimate for evidence in (*each.arms, each.gap))
        numbers = (gap.value, gap.low, gap.high, gap.count, gap.units) if gap else (None,) * 5
        rows.append(
            (each.measure.label, each.deciding, each.verdict, a and a.value, b and b.value, *numbers, each.measure.unit)
        )
    numeric = dict.fromkeys(("a", "b", "b_minus_a", "low", "high"), pl.Float64)
    schema = {"measure": pl.String, "deciding": pl.Boolean, "verdict": pl.String, **numeric}
    return pl.DataFrame(
        rows, schema | {"count": pl.Int64, "units": pl.Int64, "unit": pl.String}, orient="row"
    ).with_columns(pl.col(pl.Float64).round(6))
