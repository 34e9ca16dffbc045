"""How does Medium play: on which attempt do pairs match, what do they score, and how often does the table rule?"""

import polars as pl

from meld_engine.registry import MODES
from meld_engine.wording import count, listed
from meld_lab.reports.charts.bars import bars
from meld_lab.reports.findings import Figure, percent, so_far
from meld_lab.reports.rates import RANGES, games_of, share_bars, shares
from meld_lab.reports.report import Chart, Report, from_sql, traced
from meld_lab.stats.estimators import MIN_UNITS
from meld_lab.store.reader import Reader

_PAIRS_DRAWN = 20
_NO_TURNS = "None of the chosen games has a finished Medium turn. Play one on the Play page, or clear the filters."


def _attempts(reader: Reader) -> pl.DataFrame:
    frame = shares(reader.frame("reports/medium_attempts"), ["outcome"], "hits", "turns")
    return frame.rename({"hits": "turns", "turns": "out_of"})


def _tries(reader: Reader) -> pl.DataFrame:
    modes = tuple(mode for mode, rules in MODES.items() if rules.cards or (rules.ends_on_match and 2 in rules.players))
    return from_sql("reports/medium_and_classic", modes=modes, sizes=())(reader)


def _beside_classic_chart(frame: pl.DataFrame) -> Chart:
    label = pl.format("{}: try {}", "game", "attempt")
    return share_bars(frame, label, "matched", "reached", "Matched, of those who got that far", "pair")


def _attempts_finding(frame: pl.DataFrame) -> str:
    matched = frame.filter(pl.col("outcome").str.starts_with("Attempt"))["turns"]
    turns, first = frame["out_of"][0], frame.filter(outcome="Attempt 1")["turns"][0]
    return (
        f"Pairs match in {percent(sum(matched) / turns)} of turns, and in {percent(first / turns)} on the first "
        f"attempt ({count(turns, 'turn')}){so_far(frame['groups'][0])}"
    )


def _beside_classic_finding(frame: pl.DataFrame) -> str:
    first = frame.filter(attempt=1)
    rows = first.select("game", "share", "matched", "reached").rows()
    figures = [f"{percent(share)} in “{game}” ({matched:,} of {reached:,})" for game, share, matched, reached in rows]
    return f"The chance of a match at the first try is {listed(figures)}{so_far(min(first['groups']))}"


def _pairs_chart(frame: pl.DataFrame) -> Chart:
    best = frame.head(_PAIRS_DRAWN).sort("points_a_turn", descending=True, maintain_order=True)
    rows = best["pair", "points_a_turn", "points", "turns"].rows()
    figures = [Figure(pair, mean, f"{points} in {count(turns, 'turn')}") for pair, mean, points, turns in rows]
    return bars(figures, "Points a turn", "~f", (0, 3))


def _cooperative_chart(frame: pl.DataFrame) -> Chart:
    figures = []
    for players, total, most, games in frame.rows():
        cell = {"players": str(players), "total": str(total)}
        figures.append(Figure(f"{players} players: {total} out of {most}", games, count(games, "game"), cell=cell))
    return bars(figures)


def _pairs_finding(frame: pl.DataFrame) -> str:
    points, turns = frame.select(pl.sum("points", "turns")).row(0)
    basis = f"{count(turns, 'turn')} by {count(frame.height, 'pair')}"
    return f"A turn scores {points / turns:.1f} of 3 points on average ({basis}). The order of pairs may be luck."


def _cooperative_finding(frame: pl.DataFrame) -> str:
    most = max(frame.partition_by("players"), key=lambda part: part["games"].sum())
    games = int(most["games"].sum())
    mean = float((most["total"] * most["games"]).sum()) / games
    found = f"Tables of {most['players'][0]} score {mean:.1f} out of {most['out_of'][0]} on average"
    return f"{found} ({count(games, 'game')})." if games >= MIN_UNITS else f"{found}{so_far(games, 'game')}"


def _rulings_finding(frame: pl.DataFrame) -> str:
    matches = frame.filter(among="Of all matches")
    if matches.is_empty():
        return f"No pair has matched yet, and the table ruled on {count(frame['out_of'][0], 'attempt')}."
    accepted, out_of, share, groups = matches.select("accepted", "out_of", "share", "groups").row(0)
    return f"{percent(share)} of matches needed the table's ruling ({accepted:,} of {out_of:,}){so_far(groups)}"


REPORTS = (
    Report(
        "medium-pairs",
        "Scores by pair",
        "Each pair's points for a turn, over all their games, since twists give pairs more or fewer turns. The chart "
        f"has the {_PAIRS_DRAWN} pairs with the most turns, and the download up to 1,000.",
        from_sql("reports/medium_pairs"),
        _pairs_chart,
        _NO_TURNS,
        finding=_pairs_finding,
    ),
    Report(
        "medium-cooperative",
        "Cooperative totals",
        "The shared totals of finished Cooperative table games. A table can score nine points for each player, so "
        "totals are compared only within one player count.",
        chart=_cooperative_chart,
        empty="None of the chosen games is a finished Cooperative table. Choose that twist when you set up Medium.",
        finding=_cooperative_finding,
        **traced("reports/medium_cooperative"),
    ),
    Report(
        "medium-rulings",
        "Matches that needed a ruling",
        "Answers that were not identical, but that the table ruled to mean the same: out of all Medium matches, and "
        f"out of all the differing answers that it ruled on.\n\n{RANGES}",
        lambda reader: shares(reader.frame("reports/medium_rulings"), ["among"], "accepted", "out_of"),
        lambda frame: share_bars(
            frame, pl.col("among"), "accepted", "out_of", "Share accepted by the table's ruling", "attempt"
        ),
        _NO_TURNS,
        finding=_rulings_finding,
        games=games_of(from_sql("reports/medium_rulings"), "accepted", "out_of"),
    ),
    Report(
        "medium-ruling-examples",
        "The latest answers ruled the same",
        "What a more forgiving referee would have to accept.",
        from_sql("reports/medium_ruling_examples"),
        empty="The table has ruled no two answers the same.",
    ),
    Report(
        "medium-attempts",
        "Matches by attempt",
        "Finished turns, by the attempt on which the pair matched, for 3, 2 or 1 points. A match that the table ruled "
        f"counts.\n\n{RANGES}",
        _attempts,
        lambda frame: share_bars(frame, pl.col("outcome"), "turns", "out_of", "Share of turns", "turn"),
        _NO_TURNS,
        finding=_attempts_finding,
        games=games_of(from_sql("reports/medium_attempts"), "hits", "turns"),
    ),
    Report(
        "medium-and-classic",
        "Medium beside Classic Pair",
        "Of the pairs that reached a first, second or third try, the share that matched on it. Medium opens with two "
        "cards and Classic with one Seed. *Same words only* holds Medium to Classic's exact rule. The mode and size "
        f"filters do not apply here, and games with a house rule are left out.\n\n{RANGES}",
        lambda reader: shares(_tries(reader), ["attempt", "game"], "matched", "reached"),
        _beside_classic_chart,
        "Play a Medium game and a Classic Pair to compare them.",
        finding=_beside_classic_finding,
        games=games_of(_tries, "matched", "reached"),
    ),
)
