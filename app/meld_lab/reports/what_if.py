"""What a what-if comes to: its headline figures, where the log could not answer, and the games that change."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import polars as pl

from meld_engine.settings import Value
from meld_engine.wording import count
from meld_lab.reports.charts.bars import bars
from meld_lab.reports.findings import Figure
from meld_lab.reports.report import Report, written_rules
from meld_lab.simulation.what_if.games import changeable, compare
from meld_lab.simulation.what_if.log import GAPS
from meld_lab.simulation.what_if.recorded import SAMPLE, Recorded, recorded_games
from meld_lab.stats import estimators
from meld_lab.store.reader import Reader

# By the simulator's name for a figure: its columns' stem, what it is called and, for a share, what it is a share of.
_FIGURES = {
    "timed_out": ("misses", "Turns that time out", "turns"),
    "minutes": ("minutes", "Minutes a game", None),
    "rounds": ("rounds", "Rounds a game", None),
    "top_score": ("winner_changed", "Games with another winner", "games"),
    "leader": ("leader_changed", "Games with another leader when their log ends", "games"),
    "tied": ("tied", "Games tied for first", "games"),
    "stalemate": ("stalemate", "Games with a stalemate", "games"),
    "lead_changes": ("lead_changes", "Lead changes a game", None),
    "pairs_matched": ("matched_pairs", "Matching pairs of words a game", None),
}
_FEW_UNKNOWN = 0.05
"""The games that the log can tell are picked by how they came out. A mean of them stands only if so few are missing."""
CANNOT_TELL, _NO_CHANGE = "The log cannot tell", "None in these games"
FIRST_ASKED = "points", "round_seconds"
"""The mode and the setting that Try opens with."""
_SIMULATED_SAMPLE = 100


def games_of(reader: Reader, mode: str) -> list[Recorded]:
    def read() -> list[Recorded]:
        with written_rules(reader) as written:
            return recorded_games(written, [mode], _SIMULATED_SAMPLE if reader.filters.simulated else SAMPLE)

    return reader.cached(("recorded", mode), read)


def run_again(reader: Reader, mode: str, changes: Mapping[str, Value]) -> tuple[list[Recorded], pl.DataFrame]:
    """The games that the changes affect, and what becomes of each. There are none if most were played that way."""

    def compared() -> tuple[list[Recorded], pl.DataFrame]:
        games = games_of(reader, mode)
        altered = affected(games, changes)
        return (altered, compare(altered, changes)) if 2 * len(altered) >= len(games) else ([], pl.DataFrame())

    return reader.cached(("run again", mode, changes), compared)


def affected(games: Sequence[Recorded], changes: Mapping[str, Value]) -> list[Recorded]:
    """The games, all of one mode, whose rules these changes would alter. The others would only dilute each figure."""
    settings = {setting.name: setting for setting in changeable(games[0].state.setup.mode)} if games else {}

    def alters(own: Mapping[str, Value]) -> bool:
        return any(
            value != own.get(name, settings[name].default) and settings[name].applies({**own, **changes})
            for name, value in changes.items()
        )

    return [game for game in games if alters(game.state.setup.settings)]


class Effect(NamedTuple):
    """What a change does to one figure. "As played" is of every game, whatever the log can tell."""

    figure: str
    as_played: str
    what_if: str
    change: str
    games_that_tell: str
    before: float
    after: float | None
    """None if the log cannot tell."""


def effects(frame: pl.DataFrame, first: str = "") -> dict[str, Effect]:
    """By figure, with this one `first`."""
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
    # As in the charts, a very long game counts as one of 30 Rounds, or of four times the median.
    longest = pl.max_horizontal(30, 4 * pl.col("rounds_before").quantile(0.5, "lower"))
    found = {}
    for key in sorted(_FIGURES, key=lambda each: each != first):
        stem, name, share_of = _FIGURES[key]
        sides = {
            when: pl.col(f"{stem}_{when}").cast(float)
            * (1 if share_of else (longest / pl.col(f"rounds_{when}")).clip(0, 1))
            for when in ("before", "after")
        }
        moved = pl.col(f"{stem}_before") != pl.col(f"{stem}_after")
        games = frame.select("group_id", **sides, moved=moved, count=share_of or "games")
        if (games := games.filter(pl.col("before").is_not_null(), pl.col("count") > 0)).height:
            found[key] = _effect(name, games, share_of, from_none=stem.endswith("_changed"))
    return found


def _effect(name: str, games: pl.DataFrame, share_of: str | None, from_none: bool) -> Effect:
    known, unknown = games.drop_nulls("after"), games.filter(pl.col("after").is_null())

    def measured(part: pl.DataFrame, column: str) -> tuple[float, str]:
        found, total = part.select(pl.sum(column, "count")).row(0)
        return found / total, f"{found / total:.1%} ({found:,.0f} of {total:,})" if share_of else f"{found / total:.1f}"

    before, as_played = measured(games, "before")
    telling = f"{known.height} of {games.height}"
    effect = Effect(name, "" if from_none else as_played, CANNOT_TELL, "", telling, before, None)
    if unknown.height > _FEW_UNKNOWN * games.height:
        if not share_of or (known.is_empty() and share_of == "games"):
            return effect
        # Manski's bounds. Turns are unknown only under a longer timer, which cannot add a miss.
        least, total = float(known["after"].sum()), float(games["count"].sum())
        most = least + float(unknown["before" if share_of == "turns" else "count"].sum())
        return effect._replace(what_if=f"Between {least / total:.1%} and {most / total:.1%}")
    after, what_if = measured(known, "after")
    return effect._replace(what_if=what_if, change=_change(known, bool(share_of), from_none), after=after)


def _change(games: pl.DataFrame, is_share: bool, from_none: bool) -> str:
    """With its 95% range, by group. If no game moved one way, the range does not reach that way either."""
    changes = (games["after"] - games["before"]).round(6)
    if not changes.abs().sum():
        return f"Only in {count(int(games['moved'].sum()), 'very long game')}" if games["moved"].any() else _NO_CHANGE
    groups = games.with_columns(total=changes).group_by("group_id").agg(pl.sum("count", "total"))
    value = float(changes.sum()) / float(games["count"].sum())
    scale, unit = (100, " % points") if is_share else (1, "")
    if groups.height < estimators.MIN_UNITS:
        return f"{value * scale:+.1f}{unit} (provisional: {count(groups.height, 'group')})"
    reach = 1 if is_share else math.inf
    limits = -reach if (changes < 0).any() else 0, reach if (changes > 0).any() else 0
    estimate = estimators.share(groups) if from_none else estimators.mean(groups, limits)
    low, high = min(value, estimate.low) * scale, max(value, estimate.high) * scale
    return f"{value * scale:+.1f}{unit} ({low:+.1f} to {high:+.1f})"


def headline(found: Mapping[str, Effect]) -> pl.DataFrame:
    columns = ["Figure", "As played", "What if", "Change (95% range)", "Games that tell"]
    return pl.DataFrame([each[: len(columns)] for each in found.values()], columns, orient="row")


def finding(found: Mapping[str, Effect]) -> str:
    """The first figure, and the next that changes, to follow "With this value,"."""

    def said(effect: Effect) -> str:
        figure = effect.figure if effect.figure.startswith("Round") else effect.figure[0].lower() + effect.figure[1:]
        if effect.what_if == effect.as_played:
            return f"{figure} would stay at {effect.what_if}"
        return f"{figure} would {f'go from {effect.as_played} to' if effect.as_played else 'be'} {effect.what_if}"

    first, *others = (each for key, each in found.items() if key != "leader")
    moved = [each for each in others if each.change not in ("", _NO_CHANGE) and each.what_if != each.as_played]
    few = any("provisional" in each.change for each in (first, *moved[:1]))
    end = ", but too few groups have played to be sure." if few else "."
    return " and ".join(map(said, [first, *moved[:1]])) + end


def answer(told: Mapping[str, Mapping[str, Effect]]) -> Report:
    """From the effects of each value that the log can tell. It draws the first figure, as played and with each."""
    rows = [(value, *effect) for value, found in told.items() for effect in found.values()]
    table = pl.DataFrame(rows, ["value", *Effect._fields], orient="row", infer_schema_length=None)
    figures, same_games = [], len({next(iter(found.values())).as_played for found in told.values()}) == 1
    for value, found in told.items():
        first, before = next(iter(found.values())), "As played" if same_games else f"Games played without {value}"
        figures += [Figure(before, first.before, first.as_played, colour="before")] * bool(first.as_played)
        figures.append(Figure(f"With {value}", first.after or 0, first.what_if, colour="after"))
    figures = list({each[:3]: each for each in figures}.values())
    return Report(
        "what-if",
        "From your recorded games",
        "The same words and Timestamps go through the engine again. Whether the log can tell a game's end depends on "
        "how that game went, so the games that tell are no fair sample. If over one in twenty is missing, a mean is "
        "not given, and a share gets the range that it must lie in. In a mean, a game of over 30 Rounds and four "
        "times the median counts as if it were only that long. Ranges take the group of players as the unit.",
        lambda: table,
        lambda _: bars(figures, first.figure, "~%" if "%" in first.what_if else "~f"),
        finding=lambda _: " ".join(f"With {value}, {finding(found)}" for value, found in told.items()),
    )


def gaps(frame: pl.DataFrame) -> list[tuple[str, int]]:
    """Each reason why the log could not answer, with its number of games, commonest first."""
    counts = frame["gap"].drop_nulls().value_counts().sort("count", "gap", descending=True)
    return [(GAPS[gap], games) for gap, games in counts.iter_rows()]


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
    stems = ("winners", "rounds", "tied", "minutes")
    changed = frame.filter(
        pl.any_horizontal(pl.col(f"{each}_before").ne_missing(pl.col(f"{each}_after")) for each in stems)
    )
    changed = changed.sort("winner_changed", descending=True, nulls_last=True, maintain_order=True)

    def called(game_id: str, sides: list[int] | None) -> str:
        setup = setups[game_id]
        return ", ".join(
            " & ".join(names.get(setup.players[seat], "Unknown") for seat in setup.sides[side]) for side in sides or ()
        )

    columns = {"won": "winners_before", "would_win": "winners_after", "ahead_when_the_log_ends": "leaders_after"}
    who = [
        pl.Series(name, [called(*row) for row in changed["game_id", column].rows()], pl.String)
        for name, column in columns.items()
    ]
    lengths = pl.col("rounds_before", "rounds_after", "minutes_before", "minutes_after").round(1)
    return changed.select("game_id", *who, lengths, why_the_log_cannot_say=pl.col("gap").replace(GAPS))


def flat(frame: pl.DataFrame) -> pl.DataFrame:
    """For a spreadsheet: lists of sides as text, and the group's id as text that cannot be rounded."""
    sides = pl.col(pl.List(pl.Int64)).cast(pl.List(pl.String)).list.join(" ")
    return frame.with_columns(sides, group_id=pl.format("g{}", "group_id"))
