"""What a what-if comes to: its headline figures, where the log could not answer, and the games that change."""

from collections.abc import Mapping, Sequence

import altair as alt
import polars as pl

from meld_engine.registry import settings_of
from meld_engine.settings import Value
from meld_engine.wording import count, listed
from meld_lab.reports.report import Chart, Report
from meld_lab.reports.style import BLUE, GREY, ORANGE
from meld_lab.simulation.what_if.games import changeable
from meld_lab.simulation.what_if.log import GAPS
from meld_lab.simulation.what_if.recorded import Recorded
from meld_lab.stats import estimators

# The columns' stem: what it is called, and for a share, what it is a share of.
_FIGURES = {
    "misses": ("Turns that time out", "turns"),
    "minutes": ("Minutes a game", None),
    "rounds": ("Rounds a game", None),
    "winner_changed": ("Games with another winner", "games"),
    "leader_changed": ("Games led by another at the last word", "games"),
    "tied": ("Games tied for first", "games"),
    "stalemate": ("Games with a stalemate", "games"),
    "lead_changes": ("Lead changes a game", None),
    "matched_pairs": ("Matching pairs of words a game", None),
}
_FEW_UNKNOWN = 0.05
"""The games that the log can tell are picked by how they came out. A mean of them stands only if so few are missing."""
CANNOT_TELL, _NO_CHANGE = "The log cannot tell", "None in these games"


def affected(games: Sequence[Recorded], changes: Mapping[str, Value]) -> list[Recorded]:
    """The games, all of one mode, whose rules these changes would alter. The others would only dilute each figure."""
    settings = {setting.name: setting for setting in changeable(games[0].state.setup.mode)} if games else {}

    def alters(own: Mapping[str, Value]) -> bool:
        return any(
            value != own.get(name, settings[name].default) and settings[name].applies({**own, **changes})
            for name, value in changes.items()
        )

    return [game for game in games if alters(game.state.setup.settings)]


def headline(frame: pl.DataFrame) -> pl.DataFrame:
    """A row a figure, with the change's interval by group. "As played" is of every game, whatever the log can tell."""
    has_winner = (pl.col("winners_before").list.len() > 0) | pl.col("winner_changed").is_not_null()
    # Shorter Rounds leave time on the game clock for Rounds that were never played. The scores so far still tell.
    ran_out = pl.col("gap") == "more_play"
    frame = frame.with_columns(
        games=1,
        winner_changed_before=pl.when(has_winner).then(False),
        winner_changed_after="winner_changed",
        leader_changed_before=pl.when(has_winner & ran_out & pl.col("leaders_before").is_not_null()).then(False),
        leader_changed_after=pl.col("leaders_before") != pl.col("leaders_after"),
    )
    rows = []
    for stem, (name, share_of) in _FIGURES.items():
        games = frame.select(
            "group_id",
            before=pl.col(f"{stem}_before").cast(float),
            after=pl.col(f"{stem}_after").cast(float),
            count=share_of or "games",
        ).filter(pl.col("before").is_not_null(), pl.col("count") > 0)
        if games.height:
            rows.append((name, *_both_ways(games, stem, share_of), f"{games['after'].count()} of {games.height}"))
    columns = ["Figure", "As played", "What if", "Change (95% interval)", "Games that tell"]
    return pl.DataFrame(rows, columns, orient="row")


def _both_ways(games: pl.DataFrame, stem: str, share_of: str | None) -> tuple[str, str, str]:
    """One figure as played, as it would have been, and its change."""
    known, unknown = games.drop_nulls("after"), games.filter(pl.col("after").is_null())
    from_none = stem.endswith("_changed")

    def shown(part: pl.DataFrame, column: str) -> str:
        found, total = part.select(pl.sum(column, "count")).row(0)
        return f"{found / total:.1%} ({found:,.0f} of {total:,})" if share_of else f"{found / total:.1f}"

    as_played = "" if from_none else shown(games, "before")
    if unknown.height > _FEW_UNKNOWN * games.height:
        if not share_of or (known.is_empty() and share_of == "games"):
            return as_played, CANNOT_TELL, ""
        # Manski's bounds. Turns are unknown only under a longer timer, which cannot add a miss.
        least, total = float(known["after"].sum()), float(games["count"].sum())
        most = least + float(unknown["before" if share_of == "turns" else "count"].sum())
        return as_played, f"Between {least / total:.1%} and {most / total:.1%}", ""
    groups = known.group_by("group_id").agg(pl.sum("count"), total=(pl.col("after") - pl.col("before")).sum())
    change = float(groups["total"].sum()) / float(groups["count"].sum())
    return as_played, shown(known, "after"), _change(groups, change, bool(share_of), from_none)


def finding(frame: pl.DataFrame) -> str:
    """The first two rows of the `headline` that change, and whether the log can tell how long games would take."""
    rows = {name: (before, after, change) for name, before, after, change, _ in headline(frame).iter_rows()}
    moved = [
        f"{name[0].lower()}{name[1:]} would " + (f"go from {before} to {after}" if before else f"be {after}")
        for name, (before, after, change) in rows.items()
        if change and change != _NO_CHANGE
    ]
    found = " and ".join(moved[:2]).replace("rounds a game", "Rounds a game")
    games = count(frame.height, "game")
    if rows[_FIGURES["rounds"][0]][1] == CANNOT_TELL:
        found = f"{CANNOT_TELL} how long these games would have been" + (f", but {found}" if found else "")
    else:
        found = f"With these rules, {found}" if found else "Nothing that the log can tell would have changed"
    few = any("provisional" in change for _, _, change in rows.values())
    return f"{found} ({games}, by too few groups to be sure)." if few else f"{found} ({games})."


def _change(groups: pl.DataFrame, value: float, is_share: bool, from_none: bool) -> str:
    if not groups["total"].abs().sum():
        return _NO_CHANGE
    scale, unit = (100, " % points") if is_share else (1, "")
    if groups.height < estimators.MIN_UNITS:
        return f"{value * scale:+.1f}{unit} (provisional: {count(groups.height, 'group')})"
    limits = (-1, 1) if is_share else estimators.UNBOUNDED
    estimate = estimators.share(groups) if from_none else estimators.mean(groups, limits)
    low, high = min(value, estimate.low) * scale, max(value, estimate.high) * scale
    return f"{value * scale:+.1f}{unit} ({low:+.1f} to {high:+.1f})"


def gaps(frame: pl.DataFrame) -> list[tuple[str, int]]:
    """Each reason why the log could not answer, with its number of games, commonest first."""
    counts = frame["gap"].drop_nulls().value_counts().sort("count", "gap", descending=True)
    return [(GAPS[gap], games) for gap, games in counts.iter_rows()]


def idle_changes(games: Sequence[Recorded], changes: Mapping[str, Value]) -> list[str]:
    """The changes that do nothing in some of these games, which are of one mode, and what would make them count."""
    settings = {setting.name: setting for setting in settings_of(games[0].state.setup.mode)}
    notes = []
    for setting in (settings[name] for name in changes if name in settings):
        idle = sum(not setting.applies({**game.state.setup.settings, **changes}) for game in games)
        if idle and setting.only_if:
            other = settings[setting.only_if[0]]
            wanted = " or ".join(f"“{other.shown(value)}”" for value in setting.only_if[1])
            notes.append(
                f"“{setting.label}” has no effect in {idle} of {count(len(games), 'game')}: "
                f"{other.label} must be {wanted}."
            )
    return notes


def caveats(games: Sequence[Recorded], frame: pl.DataFrame, changes: Mapping[str, Value]) -> list[str]:
    """What to bear in mind about these changes."""
    notes = []
    if frame.height < len(games):
        notes.append(f"{count(len(games) - frame.height, 'game')} with too few players for these rules: left out.")
    if "round_seconds" in changes:
        notes.append("People hurry when a timer is short and these words cannot, so expect somewhat fewer misses.")
        if doubtful := frame["doubtful_turns"].sum():
            notes.append(f"The misses leave out {count(int(doubtful), 'turn')} seen early or interrupted.")
    if {"odd_one_out", "lone_points"} & set(changes):
        notes.append("These are the same words scored another way. Under other scoring, people would aim differently.")
    return notes


def changed_games(games: Sequence[Recorded], frame: pl.DataFrame, names: Mapping[str, str]) -> pl.DataFrame:
    """A row for each game that comes out differently or cannot be told. Those with another winner come first."""
    setups = {game.game_id: game.state.setup for game in games}
    differs = (
        pl.col(f"{stem}_before").ne_missing(pl.col(f"{stem}_after"))
        for stem in ("winners", "rounds", "tied", "minutes")
    )
    rows = []
    for row in (
        frame.filter(pl.any_horizontal(differs))
        .sort("winner_changed", descending=True, nulls_last=True, maintain_order=True)
        .iter_rows(named=True)
    ):
        setup = setups[row["game_id"]]
        called = [" & ".join(names.get(setup.players[seat], "Unknown") for seat in side) for side in setup.sides]
        before, after, ahead = (
            ", ".join(called[side] for side in row[column] or ())
            for column in ("winners_before", "winners_after", "leaders_after")
        )
        if row["gap"] and ahead:
            after = f"Unknown. {'Tied' if row['tied_after'] else 'Ahead'}: {ahead}"
        rows.append(
            (
                row["players"],
                before,
                after,
                row["rounds_before"],
                row["rounds_after"],
                *(minutes and round(minutes, 1) for minutes in (row["minutes_before"], row["minutes_after"])),
                GAPS.get(row["gap"], ""),
                row["game_id"],
            )
        )
    taken = ["Rounds", "What-if Rounds", "Minutes", "What-if minutes"]
    columns = ["Players", "Won", "Would win", *taken, "Why the log cannot say", "Game"]
    return pl.DataFrame(rows, columns, orient="row", infer_schema_length=None)


def lengths(frame: pl.DataFrame) -> pl.DataFrame:
    """Each game's length both ways. It has no rows if the log can tell none."""
    result = (
        pl.when("winner_changed")
        .then(pl.lit("Another winner"))
        .when(pl.col("gap").is_not_null())
        .then(pl.lit("A new tie"))
        .otherwise(pl.lit("Same result"))
    )
    return frame.select(
        "game_id", "players", "rounds_before", "rounds_after", "minutes_before", "minutes_after", result=result
    ).filter(pl.col("rounds_after").is_not_null().any())


def _lengths_finding(frame: pl.DataFrame) -> str:
    stem = _length_measure(frame)
    change = (frame[f"{stem}_after"] - frame[f"{stem}_before"]).round(6)
    counts = {
        "would have been shorter": (change < 0).sum(),
        "would have been longer": (change > 0).sum(),
        "would have taken as long": (change == 0).sum(),
    }
    found = listed([f"{games:,} {what}" for what, games in counts.items() if games])
    unknown = f"; the log cannot tell for the other {change.null_count():,}" if change.null_count() else ""
    return f"Of {count(frame.height, 'game')}, {found}{unknown}."


def _length_measure(frame: pl.DataFrame) -> str:
    known = frame.drop_nulls("rounds_after")
    return "rounds" if known["minutes_before"].has_nulls() or known["minutes_after"].has_nulls() else "minutes"


def lengths_chart(frame: pl.DataFrame) -> Chart:
    stem, frame = _length_measure(frame), frame.drop_nulls("rounds_after")
    unit = "Rounds" if stem == "rounds" else stem
    top = 1.05 * frame.select(pl.max_horizontal(f"{stem}_before", f"{stem}_after", 1).max()).item()
    scale, results = alt.Scale(domain=[0, top], nice=False), ["Same result", "Another winner", "A new tie"]
    key = alt.Legend(orient="top", title=None)
    x = alt.X(f"{stem}_before:Q", title=f"As played ({unit})", scale=scale).axis(tickCount=6)
    y = alt.Y(f"{stem}_after:Q", title=f"What if ({unit})", scale=scale).axis(tickCount=5)
    same = (
        alt.Chart(pl.DataFrame({f"{stem}_before": [0.0, top], f"{stem}_after": [0.0, top]}))
        .mark_line(color=GREY, strokeDash=[4, 4], strokeWidth=1)
        .encode(x, y)
    )
    points = (
        alt.Chart(frame)
        .mark_point(size=70, strokeWidth=2)
        .encode(
            x,
            y,
            alt.Color("result:N", legend=key).scale(domain=results, range=[BLUE, ORANGE, GREY]),
            alt.Shape("result:N", legend=key).scale(domain=results, range=["circle", "triangle-up", "square"]),
            tooltip=[
                alt.Tooltip("players:Q", title="Players"),
                alt.Tooltip(f"{stem}_before:Q", title=f"As played ({unit})", format=".1f"),
                alt.Tooltip(f"{stem}_after:Q", title=f"What if ({unit})", format=".1f"),
            ],
        )
    )
    return alt.layer(same, points, height=320)


LENGTHS = Report(
    "what-if-lengths",
    "Length of each game",
    "A mark a game, up to any sudden death. Games under the dashed line would have been shorter. A game that "
    "would have outlasted its log has no mark, so the marks alone can make games look shorter.",
    lengths,
    lengths_chart,
    "The log cannot say how long any of these games would have taken.",
    finding=_lengths_finding,
)


def flat(frame: pl.DataFrame) -> pl.DataFrame:
    """For a spreadsheet: lists of sides as text, and the group's id as text that cannot be rounded."""
    sides = pl.col(pl.List(pl.Int64)).cast(pl.List(pl.String)).list.join(" ")
    return frame.with_columns(sides, group_id=pl.format("g{}", "group_id"))
