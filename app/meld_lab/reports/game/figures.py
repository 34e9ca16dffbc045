"""Which pictures one game gets, on the Games page and in the notebook."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import polars as pl

from meld_lab.reports.game import standings
from meld_lab.reports.game.clusters import clusters, clusters_finding
from meld_lab.reports.game.paths import path_finding, word_path
from meld_lab.reports.game.story import Row, Story
from meld_lab.reports.report import Chart, Report
from meld_lab.reports.style import KIND_KEY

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
