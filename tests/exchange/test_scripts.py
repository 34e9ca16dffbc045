"""Game scripts, imported as people's games."""

import json
from datetime import date
from pathlib import Path

import pytest

from meld_engine.errors import MeldError
from meld_engine.registry import MODES
from meld_lab.catalogue import report_named
from meld_lab.decisions.board import board
from meld_lab.decisions.reports import decisions
from meld_lab.play.referee import referee_line
from meld_lab.store import housekeeping, roster
from meld_lab.store.database import Store
from meld_lab.store.imports import undo_import
from meld_lab.store.reader import Filters, Reader
from tests.support.exchange import all_tables, exported, import_content, one_table, rows
from tests.support.games import enrolled
from tests.support.reports import what_if

EXAMPLES = (Path(__file__).parents[1] / "play/examples.jsonl").read_text(encoding="utf-8").splitlines()
ROUNDS = [{"Ana": [["river", 1], ["water", 3.5]], "Bo": [["boat", 2]]}, {"Ana": [["Sail", 4]], "Bo": [["sail", 2.2]]}]
PAIR = {"id": "pair", "mode": "classic_pair", "players": ["Ana", "Bo"], "seeds": ["river"], "rounds": ROUNDS}
PROPOSALS = [
    PAIR | {"id": "daily", "mode": "daily", "day": "2026-03-14"},
    PAIR
    | {"id": "shared", "mode": "shared_duos", "players": ["Ana", "Bo", "Cy", "Dee"], "seeds": ["river", "moon", "sun"]},
]


def lines(*scripts):
    return "".join(json.dumps(script) + "\n" for script in scripts)


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("scripts") / "lab.duckdb") as store:
        import_content(store, "\n".join([*EXAMPLES, lines(*PROPOSALS)]))
        yield store


def test_every_mode_is_stored_as_the_referee_played_it(imported):
    tables = all_tables(imported)
    games = {game["label"]: game for game in tables["games"]}
    written = {name for name, rules in MODES.items() if not (rules.cards or rules.proposal)}
    assert {game["mode"] for game in games.values()} == written | {each["mode"] for each in PROPOSALS}
    assert {(game["source"], game["venue"]) for game in games.values()} == {("imported", "scripted")}
    for expected in map(referee_line, EXAMPLES):
        game = games[expected["id"]]
        results = [row for row in tables["results"] if row["game_id"] == game["game_id"]]
        assert game["outcome"] == expected["outcome"]
        for field, column in (("places", "place"), ("scores", "score")):
            assert {row["player"]: row[column] for row in results if row[column] is not None} == expected[field]


def test_they_feed_the_charts_the_board_and_what_if_as_peoples_games(imported):
    with Reader.of(imported, Filters()) as reader:
        assert reader.count() == len(EXAMPLES)
        for name in ("rounds-to-match", "seconds-to-answer", "refusals"):
            assert report_named(name).data(reader).height, name
        assert decisions(board(reader))["games"].max() > 1
        same = what_if(reader, {})
    assert same.height == len(EXAMPLES) and same["answered"].all()
    assert same["rounds_before"].to_list() == same["rounds_after"].to_list()


def test_they_survive_an_export_and_are_then_known(imported, store):
    assert import_content(store, exported(imported))["conflicts"] == []
    assert all_tables(store) == all_tables(imported)
    assert import_content(store, "\n".join(EXAMPLES))["summary"] == f"0 new games, {len(EXAMPLES)} already here"


def test_label_names_times_day_playtest_and_ratings(store):
    (ana,) = enrolled(store, ["ANA"])
    before = all_tables(store)
    details = {"day": "2026-03-14", "playtest": "Club night", "ratings": {"ana": {"fun": 4.0, "pace": None}}}
    content = lines(PAIR | details | {"ratngs": 1}, PAIR | {"id": 7}, PAIR | {"id": 7})
    assert import_content(store, content, preview=True)["summary"] == "2 new games, 1 new rating"
    assert all_tables(store) == before
    assert import_content(store, content, playtest="Server")["remarks"] == [
        'Ignored 1 field: "ratngs".',
        "Line 3: the same game as an earlier one in the file, and counted once.",
        "Games that name their own playtest stay in it.",
    ]
    tables = all_tables(store)
    assert [(game["label"], game["day"], game["playtest"]) for game in tables["games"]] == [
        ("pair", date(2026, 3, 14), "Club night"),
        ("7", date.today(), "Server"),
    ]
    assert [(row["status"], row["seconds"]) for row in tables["submissions"][:3]] == [
        ("refused", 1), ("accepted", 3.5), ("accepted", 2),
    ]  # fmt: skip
    assert [(row["player"], row["fun"], row["pace"]) for row in tables["ratings"]] == [("ANA", 4, None)]
    assert rows(store, "SELECT player_id FROM ratings") == [(ana,)]
    undo_import(store)
    assert all_tables(store) == before and len(roster.playtests(store)) == 1


def test_a_longer_script_extends_its_game_and_later_ratings_go_to_the_same_players(store):
    short = import_content(store, lines(PAIR | {"rounds": ROUNDS[:1], "ratings": {"Bo": {"fun": 2}}}))
    assert short["remarks"] == ["Line 1: the script ends before the game does, so the game is unfinished."]
    housekeeping.rename_player(store, next(each.id for each in roster.people(store) if each.name == "Ana"), "Anna")
    longer = import_content(store, lines(PAIR | {"ratings": {"Ana": {"fun": 5}, "Bo": {"fun": 3}}}))
    assert longer["summary"] == "0 new games, 1 extended, 1 new rating, 1 conflict"
    tables = all_tables(store)
    assert [(game["player_names"], game["outcome"]) for game in tables["games"]] == [("Anna + Bo", "matched")]
    assert sorted((row["player"], row["fun"]) for row in tables["ratings"]) == [("Anna", 5), ("Bo", 2)]


def test_a_bots_game_is_not_counted_as_peoples(store):
    import_content(store, lines(PAIR))
    both = lines(PAIR | {"ai": ["bo"]}, PAIR | {"id": 2, "ai": ["Bo"]})
    assert import_content(store, both)["summary"] == "1 new game, 1 extended"
    seats = [(row["player"], row["ai"], row["timed"]) for row in one_table(store, "log") if row["round"] == 1]
    assert seats == [("Ana", False, True), ("Bo", True, False)] * 2
    with Reader.of(store, Filters()) as reader:
        assert reader.count() == 0


def test_every_wrong_line_is_named_and_nothing_is_stored(store):
    wrong = {
        "no mode 'chess'": {"mode": "chess"},
        "Medium's cards": {"mode": "medium"},
        "two seats": {"players": ["Ana", "ANA\u200b"], "rounds": []},
        "at most 40 characters": {"players": ["Ana", "B" * 41], "rounds": []},
        "year-month-day": {"day": "03/04/2026"},
        "'Cy', who is not among the players": {"ratings": {"Cy": {"fun": 3}}},
        "from 1 to 5": {"ratings": {"Bo": {"fun": 4.5}}},
        "The ratings are fun, fairness, pace": {"ratings": {"Bo": {"joy": 3}}},
        "more than a day": {"rounds": [{"Ana": [["sun", 1e11]], "Bo": [["sea", 2]]}]},
        "`ai` names 'Cy'": {"ai": ["Cy"]},
        "the limit is 200": {"id": "x" * 201},
    }
    with pytest.raises(MeldError) as error:
        import_content(store, "{oops\n" + lines(PAIR, *(PAIR | change for change in wrong.values())))
    _, first, *others = str(error.value).splitlines()
    assert first.startswith("Line 1: The line is not a game script")
    for number, (line, message) in enumerate(zip(others, wrong, strict=True), 3):
        assert line.startswith(f"Line {number}: ") and message in line
    assert rows(store, "SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM players)") == [(0,)]


def test_a_script_is_the_same_game_however_it_is_saved(store):
    accented = lines(PAIR).replace("Ana", "Zoë")
    import_content(store, accented)
    turned = dict(reversed((PAIR | {"settings": {"theme": None}, "players": ["Bo", "Ana"]}).items()))
    saved = f"\r\n{json.dumps(turned)}\r\n".replace("Ana", "Zoë")
    for content in (*map(saved.encode, ("utf-8-sig", "utf-16", "cp1252")), accented.replace("ë", "e\u0308", 1)):
        assert import_content(store, content)["summary"] == "0 new games, 1 already here"
    for content in (json.dumps([PAIR]), json.dumps(PAIR, indent=2)):
        with pytest.raises(MeldError, match="one JSON object on a line of its own"):
            import_content(store, content)
