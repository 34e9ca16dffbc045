"""Does plain speed, the seat, the turn order or the Seed decide games?"""

import polars as pl

from meld_engine.registry import MODES
from meld_engine.wording import listed
from meld_lab.reports.findings import percent
from meld_lab.reports.rates import SAMPLED_NOTE, audit_finding, estimates, games_of, interval_chart, observed
from meld_lab.reports.report import Report, of_written_rules
from meld_lab.reports.style import mode_title
from meld_lab.stats.estimators import MIN_UNITS
from meld_lab.stats.measure import Measure
from meld_lab.store.reader import Reader

ADVANTAGE = ("disadvantage", "advantage")
HOW_FAIR = (
    "The line is the 95% range, by group, and the upright tick what would be fair. A row is marked ▲ only if it "
    f"stands out after allowing for the number of rows. {SAMPLED_NOTE}"
)
_PAIRS = Measure("Chance that a given pair matches", "share", "group", "pair")
_SEEDS_AT_EACH_END = 10
_WINS = Measure("Share of games won", "share", "group", "game")
_TURNS = Measure("Share of turns", "share", "group", "turn")
_MODE = pl.col("mode").map_elements(mode_title, pl.String)
_SIDE = pl.col("mode").map_elements(lambda mode: "team" if MODES[mode].teams else "seat", pl.String)
_ARENA = "Play Arena games to the end, with nobody leaving, to see this."


def _audit(
    name: str,
    title: str,
    about: str,
    empty: str,
    by: list[str],
    label: pl.Expr,
    measure: Measure,
    whether: str,
    *shared: str,
) -> Report:
    """From sql/audits/NAME.sql, whose rows have a `total` out of a `count`, and the total that would be `fair`."""

    def observe(reader: Reader) -> pl.DataFrame:
        return observed(reader, f"audits/{name}", *shared)

    return Report(
        f"audit-{name.replace('_', '-')}",
        title,
        f"{about} {HOW_FAIR}",
        lambda reader: estimates(observe(reader), by, measure, ADVANTAGE),
        lambda frame: interval_chart(frame, label, measure, *by),
        empty,
        lambda frame: audit_finding(frame, label, whether, measure),
        games_of(observe),
    )


def _seed_rows(reader: Reader) -> pl.DataFrame:
    return reader.frame("audits/seeds", each=_SEEDS_AT_EACH_END, min_units=MIN_UNITS)


def _seeds(reader: Reader) -> pl.DataFrame:
    rows = _seed_rows(reader)
    tested = rows["tested"][0] if rows.height else None
    found = estimates(rows, ["seed"], _PAIRS, ("dead", "too easy"), margin=2, tested=tested)
    return found.sort("estimate", "seed", descending=[True, False])


def _seeds_finding(frame: pl.DataFrame) -> str:
    worst = frame.sort(pl.col("total") - pl.col("fair") * pl.col("count"), "seed").head(3)
    named = listed(
        [f"“{seed}” ({hits:,} of {pairs:,} pairs)" for seed, hits, pairs in worst["seed", "total", "count"].rows()]
    )
    judged = audit_finding(frame, pl.col("seed"), "any Seed is dead or too easy", _PAIRS)
    return f"Furthest below the average of {percent(frame['fair'][0])} so far: {named}. {judged}"


REPORTS = of_written_rules(
    _audit(
        "faster_typist",
        "Does the faster typist win?",
        "How often the player who usually answers fastest wins, by their median time outside Finals and sudden death. "
        "That is thinking and typing together. A Duos team is as fast as its slower member.",
        _ARENA,
        ["mode", "contest"],
        pl.format("{} · {}", _MODE, "contest"),
        _WINS,
        "the fastest player wins more often",
        "timed_turns",
        "usual_speeds",
    ),
    _audit(
        "seats",
        "Advantage by seat",
        "Arena games won from each seat, where nobody left and no AI played.",
        _ARENA,
        ["mode", "seat"],
        pl.format("{} · {} {}", _MODE, _SIDE, "seat"),
        _WINS,
        "any seat wins more often",
    ),
    _audit(
        "turn_order",
        "Advantage by turn order",
        "On one keyboard, whether going first or last in a Round makes a player quicker or likelier to match. Rounds "
        "with an interrupted turn or references seen early are left out.",
        "Only games on one keyboard have a turn order. Play some to see this.",
        ["outcome", "turn"],
        pl.format("{} · {}", "outcome", "turn"),
        _TURNS,
        "going first or last matters",
    ),
    Report(
        "audit-seeds",
        "Seeds that are dead or too easy",
        "The ten Seeds at each end, by the chance that a given pair matches straight from them, without Odd One Out. "
        "The line is the 95% range, by group, and the upright tick the average. A Seed is marked ▲ if it is clearly "
        "over twice or under half the average, after allowing for how many Seeds were looked at.",
        _seeds,
        lambda frame: interval_chart(frame.sort("estimate", -pl.col("count")), pl.col("seed"), _PAIRS, "seed"),
        "Play any game that opens with a Seed to see this.",
        _seeds_finding,
        games_of(_seed_rows),
    ),
)
