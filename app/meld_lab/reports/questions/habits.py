"""Do players get round the game, with a rehearsed opening or the plural of a used word?"""

import polars as pl

from meld_engine.wording import count, listed
from meld_lab.reports.charts.bars import bars
from meld_lab.reports.findings import Figure
from meld_lab.reports.report import Chart, Report, from_sql, traced

_ROUTE = (
    pl.when(pl.col("opening").is_null())
    .then(pl.format("{} straight away", "match_word"))
    .otherwise(pl.format("{} → {}", "opening", "match_word"))
)


def _rehearsed_finding(frame: pl.DataFrame) -> str:
    routes = listed([f"{route} ({games:,})" for route, games in frame.head(3).select(_ROUTE, "games").rows()])
    return (
        f"{int(frame['games'].sum()):,} of the {frame['quick_games'][0]:,} games that matched within two Rounds went "
        f"the same way as another, and may be rehearsed: {routes}."
    )


def _rehearsed_chart(frame: pl.DataFrame) -> Chart:
    rows = frame.head(8).select(_ROUTE, "games", "game_id").rows()
    return bars([Figure(route, games, f"{games:,} games", cell={"game_id": latest}) for route, games, latest in rows])


def _dodges_finding(frame: pl.DataFrame) -> str:
    times = (frame["plurals"] + frame["other_forms"]).sort()
    typical = count(times[(len(times) - 1) // 2], "time")
    return f"Players dodged the rule against repeats in {count(frame.height, 'game')}, typically {typical} a game."


REPORTS = (
    Report(
        "rehearsed-openings",
        "Rehearsed openings",
        "Classic games that matched within two Rounds, by the word that was shown and the word that matched, where two "
        "or more games went the same way. The log cannot tell a rehearsal from an obvious link, so ask the players. "
        "Either way, such games make matching look easier than it is.",
        chart=_rehearsed_chart,
        empty="Nothing looks rehearsed: no two of the chosen games matched within two Rounds in the same way.",
        finding=_rehearsed_finding,
        **traced("paths/rehearsed"),
    ),
    Report(
        "dodged-repeats",
        "Repeats dodged by a plural",
        "Words that were played after another form of them had been used, as *geese* after *goose* or *drying* after "
        "*dry*. U-7 bars only the very word, so these are never refused. To bar them, set the house rule **Repeats** "
        "to *All its forms are used up*.",
        from_sql("paths/dodges"),
        empty="Nobody has brought back a used word in another form in the chosen games.",
        finding=_dodges_finding,
    ),
)
