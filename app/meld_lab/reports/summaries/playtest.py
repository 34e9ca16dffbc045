"""A whole playtest as one HTML file for the team. It needs no network."""

import polars as pl

from meld_lab.reports import images
from meld_lab.reports.breakdown import Breakdown
from meld_lab.reports.measures import MEASURES
from meld_lab.reports.picking import filters_in_words
from meld_lab.reports.questions import word_steps
from meld_lab.reports.splits import titled
from meld_lab.reports.style import in_mode_order, mode_title
from meld_lab.store.evenings import evenings
from meld_lab.store.reader import Reader
from meld_lab.templating import templates_of

_MOST_PLAYERS, _MOST_COMMENTS = 100, 500


def playtest_html(reader: Reader) -> str:
    """Of the reader's games. The decisions are all that stand, since a decision belongs to no one playtest."""
    measure = {metric.name: Breakdown(metric) for metric in MEASURES}
    charts = []
    for report in (word_steps.REPORTS[0], measure["near-misses"].report(), measure["rounds-to-match"].report()):
        frame = report.arranged(reader)
        if frame.height and report.finding and report.chart:
            charts.append((report, report.finding(frame), images.svg(report.chart(frame))))
    games: dict[str, int] = dict(reader.frame("reports/modes").rows())
    marks = measure["ratings"].figures(measure["ratings"].data(reader))
    seats = reader.frame("evenings/playtest").group_by("person_id", "player")
    players = seats.agg("mode", "games", total=pl.sum("games")).sort(-pl.col("total"), "player")
    played = evenings(reader)[::-1]
    comments = titled(reader.frame("reports/comments"))
    template = templates_of("meld_lab.reports.summaries").get_template("playtest.html")
    return template.render(
        playtests=list(dict.fromkeys(each.playtest for each in played if each.playtest)),
        filters=filters_in_words(reader),
        simulated=bool(reader.filters.simulated),
        evenings=played,
        modes={mode: mode_title(mode) for mode in in_mode_order(games)},
        games=games,
        players=[
            (name, dict(zip(modes, played, strict=True)), total)
            for _, name, modes, played, total in players.head(_MOST_PLAYERS).rows()
        ],
        people=players.height,
        marks={(each.cell["mode"], each.cell["question"]): each for each in marks if each.cell},
        questions=measure["ratings"].metric.panels,
        charts=charts,
        comments=comments.head(_MOST_COMMENTS).to_dicts(),
        said=comments.height,
        decisions=reader.frame("evenings/decided", demo=bool(reader.filters.simulated)).to_dicts(),
    )
