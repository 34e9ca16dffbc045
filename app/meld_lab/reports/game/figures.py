"""Which pictures one game gets. The Games page and the notebook show the same ones."""

from collections.abc import Callable

import polars as pl

from meld_lab.reports.game import paths, standings
from meld_lab.reports.game.story import Row, Story
from meld_lab.reports.report import Chart, Report

ROUNDS_DRAWN = 12
Draw = Callable[[pl.DataFrame], Chart]


def _figure(name: str, title: str, explanation: str, frame: pl.DataFrame, chart: Draw | None = None) -> Report:
    return Report(name, title, explanation, lambda: frame, chart)


def _latest(words: pl.DataFrame) -> pl.DataFrame:
    return words.filter(pl.col("round_id").rank("dense", descending=True) <= ROUNDS_DRAWN)


def word_figures(story: Story, step: Row) -> list[Report]:
    """The words of that Round's part of the game, as far as that Round."""
    words = story.words_until(step)
    if story.game["secret"] or words.is_empty():
        return []
    cut = f" It shows the last {ROUNDS_DRAWN} Rounds: step back for earlier ones."
    cut = cut if words["round_id"].n_unique() > ROUNDS_DRAWN else ""
    if words["seat"].n_unique() > 3:
        explanation = "A row a Round, divided among the words by how many players chose each. Match groups are blue, "
        explanation += f"with their size. Point at a word to see who played it.{cut}"
        title = "Answers to each Seed"
        return [_figure("word-clusters", title, explanation, words, lambda rows: paths.clusters(_latest(rows)))]
    explanation = f"Each player's words, from the top down. Lines meet on a shared word, and ✓ marks a match.{cut}"
    size = story.match_size
    figures = [_figure("word-path", "Word path", explanation, words, lambda rows: paths.word_path(_latest(rows), size))]
    shown = story.rounds.join(words, on="round_id", how="semi").sort("round_id")
    gaps = shown.select("round", pl.format("{} {}", "phase", "phase_number").alias("leg"), "distance", "crossed")
    gaps = gaps.drop_nulls("distance")
    if gaps.height > 1:
        explanation = (
            "How far apart in meaning the players' words were: 0 is the same word, and about 1 is unrelated. ✕ marks a "
            "crossed Round, where each landed near the other's last word. Words that the word table lacks are skipped."
        )
        figures.append(_figure("distance", "Closing in, or drifting apart", explanation, gaps, paths.distances))
    points = paths.map_points(_latest(words.filter(pl.col("round_id") >= pl.col("round_id").filter(attempt=1).max())))
    if points["word"].n_unique() > 2:
        explanation = (
            "The words since the last fresh start, numbered by Round, with similar words close together. It is a flat "
            "picture of many dimensions, so read it loosely: its axes mean nothing."
        )
        figures.append(_figure("walk-map", "Map of the walk", explanation, points, paths.walk))
    return figures


def standing_figures(story: Story) -> list[Report]:
    """How the whole game went, if its mode keeps a score or puts players out."""
    phases = set(story.rounds.filter(status="revealed")["phase"])
    if "turn" in phases:
        explanation = "A row a pair, with the points of each of their turns: 3, 2 or 1 by the attempt that matched."
        return [_figure("score-rows", "Score rows", explanation, standings.score_rows(story))]
    if "stage" in phases or "final" in phases:
        explanation = "How long each player stayed in. Players who go out in the same Stage share a placing (E-8)."
        return [_figure("exits", "Who went out when", explanation, standings.exits(story), standings.exits_chart)]
    if phases and story.game["round_seconds"]:
        explanation = "Each side's points as the game went on. Sudden death changes no score, so it is not drawn."
        if story.in_teams and story.game["secret"]:
            explanation += " Points are provisional until every team's clock has passed them."
        return [_figure("score-race", "Score race", explanation, standings.score_race(story), standings.race_chart)]
    return []
