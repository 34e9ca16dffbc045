"""How one game's sides stood: the score race, who went out when, and Medium's score rows."""

import altair as alt
import polars as pl

from meld_engine.wording import count, listed
from meld_lab.reports.charts.bars import bars
from meld_lab.reports.findings import Figure
from meld_lab.reports.game.story import Story
from meld_lab.reports.report import Chart
from meld_lab.reports.style import lines_by


def lead(scores: dict[str, int]) -> str:
    """Who has the most points, and by how many."""
    best, *others = sorted(set(scores.values()), reverse=True)
    leaders = [side for side, score in scores.items() if score == best]
    if len(leaders) > 1:
        return f"{listed(leaders) if others else 'All'} were level on {count(best, 'point')}."
    return f"{leaders[0]} scored {count(best, 'point')}{f', {best - others[0]} more than the next' if others else ''}."


def score_race(story: Story) -> pl.DataFrame:
    """Each side's score from the start. Teams on their own clocks are placed by `seconds`, others by `round`."""
    played = story.rounds.filter(pl.col("phase") != "sudden_death", status="revealed")
    at = ((pl.col("clock_ms") + pl.col("length_ms")) / 1000).alias("seconds") if story.in_teams else pl.col("round")
    sides = pl.DataFrame({"name": story.side_names}).with_row_index("side").cast({"side": pl.Int32})
    steps = sides.join(played.select("round_id", "lane", at), how="cross")
    if story.in_teams:
        steps = steps.filter(pl.col("lane") == pl.col("side"))
    time = at.meta.output_name()
    scored = steps.join(story.points, on=["round_id", "side"], how="left").select("side", "name", time, "points")
    start = sides.with_columns(pl.lit(0).alias(time), points=0)
    return (
        pl.concat([start, scored], how="vertical_relaxed")
        .sort("side", time, maintain_order=True)
        .select(pl.col("name").alias("side"), time, score=pl.col("points").fill_null(0).cum_sum().over("side"))
    )


def race_chart(race: pl.DataFrame) -> Chart:
    time = race.columns[1]
    finals = dict(race.group_by("side", maintain_order=True).agg(pl.col("score").last()).rows())
    names = {side: f"{side}: {score}" for side, score in sorted(finals.items(), key=lambda item: -item[1])}
    drawn = race.with_columns(pl.col("side").replace(names))
    x = alt.X(f"{time}:Q", title="Round" if time == "round" else "Seconds on the team's clock")
    chart: Chart = (
        alt.Chart(drawn, height=300)
        .mark_line(interpolate="step-after", strokeWidth=2.2)
        .encode(
            x.axis(tickMinStep=1, format="d"),
            alt.Y("score:Q", title="Points").axis(tickMinStep=1, format="d"),
            *lines_by("side", list(names.values())),
        )
    )
    return chart


def exits(story: Story) -> pl.DataFrame:
    """A row a player, best first: the Round until which they were in the game, and how it ended for them."""
    revealed = story.rounds.filter(status="revealed")
    rows = []
    for seat in story.seats.iter_rows(named=True):
        stage, place = seat["out_in_stage"], seat["place"]
        lasted = revealed if stage is None else revealed.filter(pl.col("phase_number") <= stage)
        if seat["has_left"]:
            lasted = lasted.head(seat["reveals_before_leaving"])
        fate = f"Out in Stage {stage}" if stage else {1: "Won", 2: "Lost the Final"}.get(place, "Still in")
        fate += ", left" if seat["has_left"] else ""
        rows.append((story.names[seat["seat"]], max(lasted["round"], default=0), fate, place))
    schema = {"player": pl.String, "until_round": pl.Int32, "fate": pl.String, "place": pl.Int32}
    return pl.DataFrame(rows, schema, orient="row").sort("place", -pl.col("until_round"), maintain_order=True)


def exits_finding(frame: pl.DataFrame) -> str:
    out = frame.filter(pl.col("fate").str.starts_with("Out"))
    if out.is_empty():
        return f"Nobody went out in a Stage, in {count(max(frame['until_round']), 'Round')}."
    first = out.filter(pl.col("until_round") == pl.col("until_round").min())
    return (
        f"{listed(first['player'].to_list())} went out first, after {first['until_round'][0]} of the "
        f"{count(max(frame['until_round']), 'Round')}."
    )


def exits_chart(frame: pl.DataFrame) -> Chart:
    rows = frame["player", "until_round", "fate", "place"].rows()
    figures = [
        Figure(player, until, fate, colour="won" if place == 1 else "out") for player, until, fate, place in rows
    ]
    return bars(figures, "Rounds in the game", "d")


def score_rows(story: Story) -> pl.DataFrame:
    """Medium's score sheet: a row a pair, with the points of each of their turns and their total."""
    revealed = story.rounds.filter(status="revealed")
    earned: list[list[int]] = [[] for _ in story.game["sides"]]
    for turn in revealed.partition_by("phase_number"):
        seats = set(story.tries.filter(round_id=turn["round_id"][0])["seat"])
        side = next(side for side, pair in enumerate(story.game["sides"]) if seats <= set(pair))
        earned[side].append(int(story.points.join(turn, on="round_id", how="semi")["points"].sum()))
    turns = {
        f"turn_{turn + 1}": pl.Series([row[turn] if turn < len(row) else None for row in earned], dtype=pl.Int32)
        for turn in range(max(map(len, earned)))
    }
    return pl.DataFrame({"pair": story.side_names, **turns, "total": [sum(row) for row in earned]})
