"""Games with chosen words, and the reports on them."""

from datetime import date

import pyarrow

from meld_engine import commands as c
from meld_engine.registry import MODES
from meld_engine.steps import next_step
from meld_lab.catalogue import report_named
from meld_lab.simulation.what_if.games import compare
from meld_lab.simulation.what_if.recorded import recorded_games
from meld_lab.store.feedback import add_note
from meld_lab.store.questions import Respondent, add_question, answer, comment
from meld_lab.store.reader import Filters, Reader
from tests.support.games import enrolled, random_game, scripted, stored

ODD_NAMES = ["**x** :red[y]", "<b>=1+1</b>"]


def played(store, mode, players, *rounds, **options):
    """Store a game of these Rounds. Each is as `Table.round` takes it, or a string of words with - for a miss."""
    table = scripted(mode, enrolled(store, players), **options)
    for answers in rounds:
        table.round(*(_words(answers) if isinstance(answers, str) else answers))
    return stored(store, table)


def played_medium(store, players, *turns, **options):
    """Store a Medium game. A turn is its attempts, as 'a b, c d'; an attempt that ends in ! is ruled the same."""
    table = scripted("medium", enrolled(store, players), **options)
    for turn in turns:
        while (step := next_step(table.state)).kind == "card":
            table.do(c.PlayCard(step.seats[0], table.state.cards.hands[step.seats[0]][0]))
        for attempt in turn.split(", "):
            table.round(*_words(attempt.rstrip("!")))
            if (step := next_step(table.state)) and step.kind == "ruling":
                table.do(c.Rule(attempt.endswith("!")))
    return stored(store, table)


def _words(text):
    return [None if word == "-" else word for word in text.split()]


def report(store, name, **filters):
    """A report's data. Its chart must draw from it too."""
    chosen = report_named(name)
    with Reader.of(store, Filters(**filters)) as reader:
        frame = chosen.data(reader)
    if chosen.chart and frame.height:
        chosen.chart(frame).to_dict(validate=False)
    return frame


def headline(store, name, **filters):
    chosen = report_named(name)
    with Reader.of(store, Filters(**filters)) as reader:
        return chosen.finding(chosen.arranged(reader))


def rows(frame, *columns):
    return frame.select(columns).rows()


def what_if(reader, changes, **sampling):
    return compare(recorded_games(reader, **sampling), changes)


def games_of_every_mode(store):
    """Store games that give every report something to show, and return some of their ids."""
    games = {
        mode: stored(store, random_game(mode, 5, enrolled(store, rules.players[-1]), mishaps=False)).id
        for mode, rules in MODES.items()
    }
    played(store, "triangles", 3, "sun sun moon")
    played(store, "classic_pair", 2, "sun sun", chain_reaction=True)
    played_medium(store, 2, "qa qb!", *["qa qa"] * 5, twist="cooperative")
    games["racing"] = played(store, "duos", 4, "zebra zebras").id
    games["pair"] = played(store, "classic_pair", ODD_NAMES, "sofa dog", "puppy couch", "light lights", "pet pet").id
    add_note(store, "They *laughed*.", None, games["pair"])
    who = Respondent(enrolled(store, ODD_NAMES)[0], None, date.today(), games["pair"])
    answer(store, who, add_question(store, "Which *one*?", "choice", ["This", "That"], "game"), 2)
    comment(store, who, "Too *easy*.")
    return games


def charts_of(page):
    """The specifications and the data of a page's charts, as text."""
    charts = [chart.proto for chart in page.get("vega_lite_chart")]
    data = [each.data.data for chart in charts for each in chart.datasets] + [chart.data.data for chart in charts]
    rows = [pyarrow.ipc.open_stream(each).read_all().to_pylist() for each in data if each]
    return " ".join(chart.spec for chart in charts) + str(rows)
