"""Do players get round the game, with a rehearsed opening or the plural of a used word?"""

import polars as pl

from meld_engine.wording import count, listed
from meld_lab.reports import alt
from meld_lab.reports.charts.shares import labelled_bars
from meld_lab.reports.report import Chart, Report, from_sql, on_page
from meld_lab.reports.style import BLUE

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
    top = frame.head(8).with_columns(route=_ROUTE, text=pl.format("{} games", "games"))
    x = alt.X("games:Q", axis=None).scale(domain=[0, max(top["games"]) * 1.2], nice=False)
    return labelled_bars(top, x, "route", "text", alt.value(BLUE))


def _dodges_finding(frame: pl.DataFrame) -> str:
    plurals, others = int(frame["plurals"].sum()), int(frame["other_forms"].sum())
    ways = [
        f"{count(times, 'time')} by {way}"
        for times, way in ((plurals, "a plural"), (others, "another ending"))
        if times
    ]
    found = f"Players dodged the rule against repeats {listed(ways)}, in {count(frame.height, 'game')}"
    worst = frame.row(0, named=True)
    if frame.height > 1 and (times := worst["plurals"] + worst["other_forms"]) > (plurals + others) / 2:
        return f"{found}; one game ({worst['which']}) has {times:,} of those {plurals + others:,}."
    return f"{found}."


REPORTS = on_page(
    "word_paths",
    "Rehearsals and dodges",
    Report(
        "rehearsed-openings",
        "Rehearsed openings",
        "Classic games that matched within two Rounds, by the word that was shown and the word that matched, where two "
        "or more games went the same way. The log cannot tell a rehearsal from an obvious link, so ask the players. "
        "Either way, such games make matching look easier than it is.",
        from_sql("paths/rehearsed"),
        _rehearsed_chart,
        "Nothing looks rehearsed: no two of the chosen games matched within two Rounds in the same way.",
        finding=_rehearsed_finding,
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
