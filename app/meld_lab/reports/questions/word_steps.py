"""Where do people go from a word, and do they get round the game by a rehearsal or a plural?"""

from functools import partial

import polars as pl

from meld_engine.wording import count, listed
from meld_lab.reports.charts.bars import bars
from meld_lab.reports.charts.flows import flow_chart, word_flow_chart
from meld_lab.reports.findings import Figure
from meld_lab.reports.report import Chart, Report, from_sql, traced

_STEPS_DRAWN, _ENDINGS_DRAWN = 12, 8
_STEP = (
    "A step is a word that a player was shown (a Seed, a Last word or a card) and the word that they then played. "
    "Each band is as wide as the number of games that hold its step, which is written on it from two up. "
    "Flagged words count, as they are exported."
)
_ROUTE = (
    pl.when(pl.col("opening").is_null())
    .then(pl.format("{} straight away", "match_word"))
    .otherwise(pl.format("{} → {}", "opening", "match_word"))
)


def _steps_finding(steps: pl.DataFrame) -> str:
    (word, next_word, games), *others = steps.head(3).rows()
    found = f"{word} led to {next_word} in {count(games, 'game')}"
    if not others:
        return f"Only one step recurs: {found}."
    more = [f"{word} to {next_word} in {games:,}" for word, next_word, games in others]
    return f"{steps.height:,} steps recur from game to game: {listed([found, *more])}."


def _endings_finding(endings: pl.DataFrame) -> str:
    matches, recurring = int(endings["games"].sum()), endings.filter(pl.col("games") > 1)
    if matches == 1:
        return f"The only match so far was on {endings['word'][0]}."
    if recurring.is_empty():
        return f"No word has made the match in more than one game ({matches:,} matches)."
    top = recurring.head(5)
    words = listed([f"{word} ({games:,})" for word, games in top.rows()])
    return f"{count(top.height, 'word')} made {int(top['games'].sum()):,} of the {matches:,} matches: {words}."


def _endings_chart(endings: pl.DataFrame) -> Chart:
    rows = endings.head(_ENDINGS_DRAWN).rows()
    return bars([Figure(word, games, count(games, "game"), cell={"word": word}) for word, games in rows])


def steps_of(word: str) -> Report:
    """What led to one word and from it, even in a single game."""
    return Report(
        "word-steps-of-a-word",
        "To and from one word",
        f"{_STEP} The {_STEPS_DRAWN} commonest on each side are drawn, and the download has them all.",
        chart=partial(_word_chart, word),
        empty="Nobody was shown that word, or played it after a reference, in the chosen games. Check the spelling.",
        finding=partial(_word_finding, word),
        **traced("paths/steps_of_word", {"word": word}),
    )


def _word_chart(word: str, steps: pl.DataFrame) -> Chart:
    place = pl.int_range(pl.len()).over(pl.col("word") == word)
    return word_flow_chart(word, steps.filter(place < _STEPS_DRAWN))


def _word_finding(word: str, steps: pl.DataFrame) -> str:
    def commonest(side: pl.DataFrame, column: str, verb: str) -> str:
        other, games = side.select(column, "games").row(0)
        if side.height == 1:
            return f"{verb} only {other} ({count(games, 'game')})"
        if games == 1:
            return f"{verb} {side.height:,} different words, once each"
        return f"most often {verb} {other} ({count(games, 'game')})"

    sides = ((steps.filter(word=word), "next_word", "led to"), (steps.filter(next_word=word), "word", "followed"))
    return f"“{word}” {', and '.join(commonest(*side) for side in sides if side[0].height)}."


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
        "word-steps",
        "Steps that recur",
        f"{_STEP} The {_STEPS_DRAWN} commonest are drawn, and the download has every step of two or more games.",
        chart=lambda steps: flow_chart(steps.head(_STEPS_DRAWN)),
        empty="No two of the chosen games have taken the same step yet. Pick a word to see where it led in one.",
        finding=_steps_finding,
        **traced("paths/steps"),
    ),
    Report(
        "ending-words",
        "Words that made the match",
        "The games in which each word made a match. Two of three in Triangles is no match, and where the table ruled "
        "two answers the same, both count. Flagged words count, as they are exported.",
        chart=_endings_chart,
        empty="None of the chosen games has had a match yet.",
        finding=_endings_finding,
        **traced("paths/ending_words"),
    ),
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
