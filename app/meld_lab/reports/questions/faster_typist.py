"""Does plain speed decide games?"""

import polars as pl

from meld_lab.reports.charts.intervals import ADVANTAGE, HOW_FAIR, audit_finding, estimates, interval_chart
from meld_lab.reports.comparing import titled
from meld_lab.reports.observations import observed
from meld_lab.reports.report import Report, on_page
from meld_lab.stats.measure import Measure
from meld_lab.store.reader import Reader

_WINS = Measure("Share of games won", "share", "group", "game")
_LABEL = pl.format("{} · {}", "mode", "contest")


def _wins(reader: Reader) -> pl.DataFrame:
    wins = observed(reader, "audits/faster_typist", "timed_turns", "usual_speeds")
    return estimates(wins, ["mode", "contest"], _WINS, ADVANTAGE)


REPORTS = on_page(
    "audits",
    "Speed",
    Report(
        "audit-faster-typist",
        "Does the faster typist win?",
        "How often the player who usually answers fastest wins, by their median time outside Finals and sudden death. "
        f"That is thinking and typing together. A Duos team is as fast as its slower member. {HOW_FAIR}",
        _wins,
        lambda frame: interval_chart(titled(frame), _LABEL, _WINS),
        "Play Arena games to the end, with nobody leaving, to see this.",
        finding=lambda frame: audit_finding(titled(frame), _LABEL, "the fastest player wins more often", _WINS),
    ),
)
