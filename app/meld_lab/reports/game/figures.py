"""Which pictures one game gets, on the Games page and in the notebook."""

from functools import partial

import polars as pl

from meld_lab.reports.game import standings
from meld_lab.reports.game.clusters import clusters, clusters_finding
from meld_lab.reports.game.paths import path_finding, word_path
from meld_lab.reports.game.story import Row, Story
from meld_lab.reports.report import Report
from meld_lab.reports.style import KIND_KEY


def story_figure(story: Story, step: Row) -> Report | None:
    """The words of that Round's part of the game, as far as that Round."""
    words = story.words_until(step)
    if story.game["secret"] or words.is_empty():
        return None
    if words["seat"].n_unique() > 3:
        about = (
            "A row a Round, divided among the words by how many players chose each. Match groups are blue, with their "
            f"size. Near-misses are marked {KIND_KEY}. Point at a word to see who played it."
        )
        return Report("word-clusters", "Answers to each Seed", about, words.clone, clusters, finding=clusters_finding)
    about = (
        "A line a player, from the top down. The further apart two words are in meaning, the wider the gap between "
        "their lines, and a pale dot is a word whose meaning the lab does not know. Two lines swap sides in a "
        f"crossed Round, where each player landed near the other's last word. Near-misses are marked {KIND_KEY}."
    )
    chart, finding = partial(word_path, needed=story.match_size), partial(path_finding, needed=story.match_size)
    return Report("word-path", "Word path", about, words.clone, chart, finding=finding)


def _lead(side: str, score: str, rows: pl.DataFrame) -> str:
    return standings.lead(dict(rows[side, score].rows()))


def standing_figures(story: Story) -> list[Report]:
    """How the whole game went, if its mode keeps a score or puts players out."""
    phases = set(story.rounds.filter(status="revealed")["phase"])
    if "turn" in phases:
        about = "A row a pair, with the points of each of their turns: 3, 2 or 1 by the attempt that matched."
        rows = partial(standings.score_rows, story)
        return [Report("score-rows", "Score rows", about, rows, finding=partial(_lead, "pair", "total"))]
    if "stage" in phases or "final" in phases:
        about = "How long each player stayed in. Players who go out in the same Stage share a placing (E-8)."
        rows, chart = partial(standings.exits, story), standings.exits_chart
        return [Report("exits", "Who went out when", about, rows, chart, finding=standings.exits_finding)]
    if phases and story.game["round_seconds"]:
        about = "Each side's points as the game went on. Sudden death changes no score, so it is not drawn."
        if story.in_teams and story.game["secret"]:
            about += " Points are provisional until every team's clock has passed them."
        rows, lead = partial(standings.score_race, story), partial(_lead, "side", "score")
        return [Report("score-race", "Score race", about, rows, standings.race_chart, finding=lead)]
    return []
