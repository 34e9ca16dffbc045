"""Reading an A/B comparison: one measure decides, and the others are held to a stricter level."""

from dataclasses import dataclass

import polars as pl

from meld_engine.registry import mode_named
from meld_engine.wording import count
from meld_lab.decisions.evidence import Basis
from meld_lab.decisions.sample import Sample
from meld_lab.decisions.wording import more_games
from meld_lab.stats import game_models
from meld_lab.stats.measure import Measure
from meld_lab.stats.posterior import Posterior
from meld_lab.stats.sequential import AlphaSpending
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
DECIDING = AlphaSpending(risk=0.07, halfway=28)
"""Six evenings of six games spend 4.4% of it."""
_OTHERS = AlphaSpending(risk=0.01 / (len(MEASURES) - 1), halfway=25)
_FEWEST = 2
"""Games of each arm."""
_TOO_SMALL = 0.25
"""A difference in marks that is not worth more games."""


@dataclass(frozen=True)
class Gap:
    """One measure in both arms, and B minus A."""

    measure: Measure
    deciding: bool
    games: pl.DataFrame
    gap: Posterior | None

    @property
    def arms(self) -> list[float | None]:
        """The plain average in A and in B."""
        arms = (self.games.filter(treated=is_b) for is_b in (False, True))
        return [float(arm["total"].sum()) / float(arm["count"].sum()) if arm.height else None for arm in arms]

    @property
    def provisional(self) -> bool:
        in_b = int(self.games["treated"].sum())
        return min(in_b, self.games.height - in_b) < _FEWEST

    @property
    def range(self) -> tuple[float, float] | None:
        """It holds at every look."""
        if self.gap is None or self.provisional:
            return None
        low, high = self.gap.range(DECIDING)
        widest = {"share": 1, "marks": 4}.get(self.measure.scale, max(-low, high))
        return max(low, -widest), min(high, widest)

    @property
    def higher(self) -> str | None:
        """The arm that is declared higher, if any. Simulated games declare none."""
        if self.gap is None or self.provisional or self.games["simulated"][0]:
            return None
        low, high = self.gap.range(DECIDING if self.deciding else _OTHERS)
        return "B" if low > 0 else "A" if high < 0 else None

    @property
    def text(self) -> str:
        """B minus A, with its range."""
        if self.gap is None:
            return ""
        unit = " % points" if self.measure.scale == "share" else self.measure.suffix
        ends = " to ".join(self.measure.number(end, signed=True) for end in self.range or ())
        return f"{self.measure.number(self.gap.value, signed=True)}{unit} ({ends or 'no range yet'})"

    @property
    def verdict(self) -> str:
        if self.gap is None:
            return "No data on both yet"
        if self.range is None:
            return f"Provisional: under {_FEWEST} games of each"
        if self.higher:
            return f"Higher with {self.higher}"
        return "No difference shown" if self.range[0] <= 0 <= self.range[1] else "A hint only"


@dataclass(frozen=True)
class Comparison:
    gaps: list[Gap]
    """The deciding measure first."""
    played: tuple[Basis, Basis]
    """The games of A and of B."""

    @property
    def simulated(self) -> bool:
        return any(arm.simulated for arm in self.played)


def measures_for(mode: str) -> list[str]:
    rules = mode_named(mode)
    absent = {"timeouts": not rules.timed, "minutes": not rules.timed, "ties": not rules.sudden_death}
    return [name for name in MEASURES if not absent.get(name)]


def gap_in(measure: Measure, games: pl.DataFrame, deciding: bool) -> Gap:
    """`games` is as stats/game_models.py takes it, with `treated` for arm B."""
    if games["treated"].n_unique() < 2:
        return Gap(measure, deciding, games, None)
    models = {"marks": game_models.difference_in_marks, "share": game_models.difference_in_shares}
    return Gap(measure, deciding, games, models.get(measure.scale, game_models.difference_in_means)(games))


def read_comparison(reader: Reader, experiment_id: str, mode: str, deciding: str) -> Comparison:
    """In those of the reader's games that belong to the comparison."""
    arms = reader.frame("decisions/arms", experiment=experiment_id)
    with reader.among(arms["game_key"].to_list()) as own:
        sample = Sample.of(own)
        sample = Sample(own, sample.joined(arms).with_columns(kind=pl.col("venue")))
        marks = sample.observe("marks").with_columns(total=pl.col("marks").list.sum(), count=pl.col("marks").list.len())
        others = sample.observe("comparison")
    gaps = []
    for name in sorted(measures_for(mode), key=lambda name: name != deciding):
        games = marks.filter(question=name) if MEASURES[name].scale == "marks" else others.filter(measure=name)
        gaps.append(gap_in(MEASURES[name], games, name == deciding))
    return Comparison(gaps, (Basis.of(sample.games.filter(treated=False)), Basis.of(sample.games.filter(treated=True))))


def compare(reader: Reader, experiment: Experiment) -> Comparison:
    """Of all the comparison's games that are not excluded. The reader's filters play no part."""
    with reader.refiltered(**vars(EVERYTHING) | {"excluded": False}) as wider:
        return read_comparison(wider, experiment.id, experiment.mode, experiment.measure)


def conclusion(deciding: Gap, experiment: Experiment) -> str:
    """What the deciding measure says, in a few sentences."""
    measure, gap, ends = deciding.measure, deciding.gap, deciding.range
    if gap is None or ends is None:
        rating = ", and have them rated" if measure.scale == "marks" else ""
        return f"{measure.label} decides. Play both presets at least twice{rating}."
    basis = Basis.of(deciding.games)
    figures = f"B minus A is {deciding.text}, from {basis.text}."
    names = {"A": f"A, “{experiment.name_a}”", "B": f"B, “{experiment.name_b}”"}
    if deciding.higher:
        return f"Settled: {measure.label} is higher with {names[deciding.higher]}, for these players. {figures}"
    if measure.scale == "marks" and max(-ends[0], ends[1]) < _TOO_SMALL:
        return f"{measure.label}: the two are all but level, so either will do. {figures}"
    lead = f"leans to {names['B' if gap.value > 0 else 'A']}" if abs(gap.value) > gap.error else "shows no lead"
    if basis.simulated:
        return f"{measure.label} {lead}. {figures} Simulated games never settle a comparison."
    more = gap.more_games(0, None, DECIDING)
    even = f", with an even chance after {count(more.likely, 'game')}" if more.likely else ", if there is one"
    return f"Not settled: so far {measure.label} {lead}. {figures} A winner would take {more_games(more)}{even}."


def gap_table(found: list[Gap]) -> pl.DataFrame:
    """A row a measure. Shares run from 0 to 1."""
    rows = []
    for each in found:
        basis, ends = Basis.of(each.games), each.range or (None, None)
        numbers = (each.gap.value, *ends, basis.observations, basis.people) if each.gap else (None,) * 5
        rows.append((each.measure.label, each.deciding, each.verdict, *each.arms, *numbers))
    numeric = dict.fromkeys(("a", "b", "b_minus_a", "low", "high"), pl.Float64)
    schema = {"measure": pl.String, "deciding": pl.Boolean, "verdict": pl.String, **numeric}
    return pl.DataFrame(rows, schema | {"count": pl.Int64, "units": pl.Int64}, orient="row").with_columns(
        pl.col(pl.Float64).round(6)
    )
