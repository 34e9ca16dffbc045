"""Audits of fairness: does the seat, the turn order or plain speed decide games?"""

import polars as pl

from meld_lab.reports.charts.intervals import estimates, interval_chart
from meld_lab.reports.comparing import titled
from meld_lab.reports.observations import SAMPLED_NOTE, sampled
from meld_lab.reports.report import Chart, Report
from meld_lab.stats.measure import Measure
from meld_lab.store.reader import Reader

_WINS = Measure("Share of games won", "share", "group", "game")
_TURNS = Measure("Share of turns", "share", "group", "turn")
_FINDINGS = ("disadvantage", "advantage")
_HOW = (
    "The line is the 95% interval, by group, and the upright tick what would be fair. A row is marked ▲ only if it "
    f"stands out after allowing for the number of rows. {SAMPLED_NOTE}"
)


def _audit(reader: Reader, query: str, by: list[str], measure: Measure) -> pl.DataFrame:
    with sampled(reader) as source:
        if query == "faster_typist":
            source.reader.keep("timed_turns", "usual_speeds")
        return estimates(source.observe(f"audits/{query}"), by, measure, _FINDINGS)


def _seat_chart(frame: pl.DataFrame) -> Chart:
    side = pl.when(pl.col("mode") == "Duos").then(pl.lit("team")).otherwise(pl.lit("seat"))
    return interval_chart(titled(frame), pl.format("{} · {} {}", "mode", side, "seat"), _WINS)


def _turn_order(reader: Reader) -> pl.DataFrame:
    return _audit(reader, "turn_order", ["outcome", "turn"], _TURNS).sort("outcome", "turn", descending=[True, False])


REPORTS = (
    Report(
        "audit-faster-typist",
        "Does the faster typist win?",
        "How often the player who usually answers fastest wins, by their median time outside Finals and sudden death. "
        f"That is thinking and typing together. A Duos team is as fast as its slower member. {_HOW}",
        lambda reader: _audit(reader, "faster_typist", ["mode", "contest"], _WINS),
        lambda frame: interval_chart(titled(frame), pl.format("{} · {}", "mode", "contest"), _WINS),
        "Play Arena games to the end, with nobody leaving, to see this.",
    ),
    Report(
        "audit-seats",
        "Advantage by seat",
        f"Arena games won from each seat, where nobody left and no AI played. {_HOW}",
        lambda reader: _audit(reader, "seats", ["mode", "seat"], _WINS),
        _seat_chart,
        "Play Arena games to the end, with nobody leaving, to see this.",
    ),
    Report(
        "audit-turn-order",
        "Advantage by turn order",
        "On one keyboard, whether going first or last in a Round makes a player quicker or likelier to match. Rounds "
        f"with an interrupted turn or references seen early are left out. {_HOW}",
        _turn_order,
        lambda frame: interval_chart(frame, pl.format("{} · {}", "outcome", "turn"), _TURNS),
        "Only games on one keyboard have a turn order. Play some to see this.",
    ),
)
