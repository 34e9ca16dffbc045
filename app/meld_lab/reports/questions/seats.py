"""Does the seat or the turn order decide games?"""

import polars as pl

from meld_engine.registry import MODES
from meld_lab.reports.charts.intervals import ADVANTAGE, HOW_FAIR, audit_finding, estimates, interval_chart
from meld_lab.reports.comparing import titled
from meld_lab.reports.observations import observed
from meld_lab.reports.report import Report, on_page
from meld_lab.stats.measure import Measure
from meld_lab.store.reader import Reader

_WINS = Measure("Share of games won", "share", "group", "game")
_TURNS = Measure("Share of turns", "share", "group", "turn")
_SEAT, _TURN = pl.format("{} · {} {}", "mode", "side", "seat"), pl.format("{} · {}", "outcome", "turn")


def _with_sides(frame: pl.DataFrame) -> pl.DataFrame:
    return titled(frame).with_columns(side=pl.Series("team" if MODES[mode].teams else "seat" for mode in frame["mode"]))


def _turn_order(reader: Reader) -> pl.DataFrame:
    found = estimates(observed(reader, "audits/turn_order"), ["outcome", "turn"], _TURNS, ADVANTAGE)
    return found.sort("outcome", "turn", descending=[True, False])


REPORTS = on_page(
    "audits",
    "Seat and turn order",
    Report(
        "audit-seats",
        "Advantage by seat",
        f"Arena games won from each seat, where nobody left and no AI played. {HOW_FAIR}",
        lambda reader: estimates(observed(reader, "audits/seats"), ["mode", "seat"], _WINS, ADVANTAGE),
        lambda frame: interval_chart(_with_sides(frame), _SEAT, _WINS),
        "Play Arena games to the end, with nobody leaving, to see this.",
        finding=lambda frame: audit_finding(_with_sides(frame), _SEAT, "any seat wins more often", _WINS),
    ),
    Report(
        "audit-turn-order",
        "Advantage by turn order",
        "On one keyboard, whether going first or last in a Round makes a player quicker or likelier to match. Rounds "
        f"with an interrupted turn or references seen early are left out. {HOW_FAIR}",
        _turn_order,
        lambda frame: interval_chart(frame, _TURN, _TURNS),
        "Only games on one keyboard have a turn order. Play some to see this.",
        finding=lambda frame: audit_finding(frame, _TURN, "going first or last matters", _TURNS),
    ),
)
