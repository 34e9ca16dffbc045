"""Which pictures one game gets, on the Games page and in the notebook."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import polars as pl

from meld_lab.reports.game import maps, standings
from meld_lab.reports.game.clusters import clusters, clusters_finding
from meld_lab.reports.game.paths import path_finding, word_path
from meld_lab.reports.game.story import Row, Story
from meld_lab.reports.report import Chart, Report
from meld_lab.reports.style import KIND_KEY

_ROUNDS_MAPPED = 12
"""More words than these Rounds have cannot be read on a map."""
Draw = Callable[[pl.DataFrame], Chart]


def _figure(name: str, title: str, explanation: str, frame: pl.DataFrame, chart: Draw | None = None) -> Report:
    return Report(name, title, explanation, lambda: frame, chart)


def story_figure(story: Story, step: Row) -> Report | None:
    """The words of that Round's part of the game, as far as that Round."""
    words = story.words_until(step)
    if story.game["secret"] or words.is_empty():
        return None
    if words["seat"].n_unique() > 3:
        explanation = (
            "A row a Round, divided among the words by how many players chose each. Match groups are blue, with their "
            f"size. Near-misses are marked {KIND_KEY}. Point at a word to see who played it."
        )
        figure = _figure("word-clusters", "Answers to each Seed", explanation, words, clusters)
        return replace(figure, finding=clusters_finding)
    explanation = (
        "A line a player, from the top down. The further apart two words are in meaning, the wider the gap between "
        "their lines, and a pale dot is a word whose meaning the lab does not know. Two lines swap sides in a "
        f"crossed Round, where each player landed near the other's last word. Near-misses are marked {KIND_KEY}."
    )
    figure = _figure("word-path", "Word path", explanation, words, partial(word_path, needed=story.match_size))
    return replace(figure, finding=partial(path_finding, needed=story.match_size))


def word_figures(story: Story, step: Row) -> list[Report]:
    """For the notebook: `story_figure`, and for two or three players the distance and the map too."""
    figure = story_figure(story, step)
    if figure is None:
        return []
    figures, words = [figure], figure.data()
    if figure.name != "word-path":
        return figures
    shown = story.rounds.join(words, on="round_id", how="semi").sort("round_id")
    gaps = shown.select("round", pl.format("{} {}", "phase", "phase_number").alias("leg"), "distance", "crossed")
    gaps = gaps.drop_nulls("distance")
    if gaps.height > 1:
        explanation = "How far apart in meaning the words were: 0 is the same word. ✕ marks a crossed Round."
        figures.append(_figure("distance", "Closing in, or drifting apart", explanation, gaps, maps.distances))
    latest = words.filter(
        pl.col("round_id") >= pl.col("round_id").filter(attempt=1).max(),
        pl.col("round_id").rank("dense", descending=True) <= _ROUNDS_MAPPED,
    )
    points = maps.map_points(latest)
    if points["word"].n_unique() > 2:
        explanation = "The latest words since a fresh start, numbered by Round, with similar words close together."
        figures.append(_figure("walk-map", "Map of the walk", explanation, points, maps.walk))
    return figures


def standing_figures(story: Story) -> list[Report]:
    """How the whole game went, if its mode keeps a score or puts players out."""
    phases = set(story.rounds.filter(status="revealed")["phase"])
    if "turn" in phases:
        explanation = "A row a pair, with the points of each of their turns: 3, 2 or 1 by the attempt that matched."
        figure = _figure("score-rows", "Score rows", explanation, standings.score_rows(story))
        return [replace(figure, finding=lambda rows: standings.lead(dict(rows["pair", "total"].rows())))]
    if "stage" in phases or "final" in phases:
        explanation = "How long each player stayed in. Players who go out in the same Stage share a placing (E-8)."
        figure = _figure("exits", "Who went out when", explanation, standings.exits(story), standings.exits_chart)
        return [replace(figure, finding=standings.exits_finding)]
    if phases and story.game["round_seconds"]:
        explanation = "Each side's points as the game went on. Sudden death changes no score, so it is not drawn."
        if story.in_teams and story.game["secret"]:
            explanation += " Points are provisional until every team's clock has passed them."
        figure = _figure("score-race", "Score race", explanation, standings.score_race(story), standings.race_chart)
        return [replace(figure, finding=lambda race: standings.lead(dict(race["side", "score"].rows())))]
    return []
