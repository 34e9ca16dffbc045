"""Sheets that hold other modes than Classic, and the lab's own log."""

import json
import random
from datetime import date

import polars as pl
import pytest

from meld_engine.evolve import replay
from meld_lab.exchange import checks
from meld_lab.exchange.archive import table_bytes
from meld_lab.exchange.incoming import by_game
from meld_lab.exchange.typed_up import TEMPLATES
from meld_lab.play import referee
from meld_lab.store import codec
from meld_lab.store.database import Store
from meld_lab.store.reader import EVERYTHING, Filters, Reader
from tests.exchange.test_ordinary_files import given, read, refusal
from tests.exchange.test_scripts import EXAMPLES
from tests.support.exchange import FILLED_GAMES, exported, import_content, one_table
from tests.support.reports import what_if


def sheet(mode, *rounds, **columns):
    """A Round is "Ana=sun Bo=sea", with any label before a colon, and any order or seconds after each word's @."""
    timing = columns.pop("timing", "order")
    lines = [",".join(["game_id,mode,round,player,word", timing, *columns])]
    for number, played in enumerate(rounds, 1):
        label, _, turns = played.rpartition(":")
        for turn in turns.split():
            lines.append(
                ",".join(
                    ["1", mode, label or str(number), *(turn + "@").replace("=", "@").split("@")[:3], *columns.values()]
                )
            )
    return "\n".join(lines)


def results(incoming):
    """Each game's outcome, and each player's place and score."""
    checks.check(incoming)
    names, found = dict(incoming.tables["players"]["id", "name"].rows()), []
    for _, log in by_game(incoming.tables["events"]):
        state = replay([codec.decode(*row) for row in log["type", "version", "payload"].rows()])
        sides = [[names[state.setup.players[seat]] for seat in side] for side in state.setup.sides]
        places, scores = (
            {name: value for side, value in zip(sides, values, strict=False) for name in side}
            for values in (state.result.places, state.result.scores)
        )
        found.append((state.result.outcome, places, scores))
    return found


def test_a_points_sheet_is_scored_dated_seeded_and_rated(store):
    assert import_content(store, given("points-sheet.csv"))["remarks"] == []
    assert {row["player"]: row["score"] for row in one_table(store, "results")} == {
        "Marta": 4,
        "Ivo": 3,
        "Nell": 3,
        "Otto": 2,
    }
    log = one_table(store, "log")
    assert {(row["evening"], row["venue"], row["outcome"], row["seconds"], row["timed"]) for row in log} == {
        (date(2026, 3, 14), "slips", "won", None, False)
    }
    assert [(row["seed"], row["fun"]) for row in log if row["player"] == "Marta"] == [
        ("orchard", 5),
        ("harbour", 5),
        ("candle", 5),
    ]


def test_the_template_gives_the_placings_of_the_rules_in_any_order_of_rows(unused):
    header, *lines = TEMPLATES["word"].splitlines()
    for seed in range(3):
        incoming = read(unused, "\n".join([header, *random.Random(seed).sample(lines, len(lines))]))
        assert [places for _, places, _ in results(incoming)] == [
            {},
            {"Cy": 1, "Ana": 2, "Bo": 3},
            {"Ana": 1, "Bo": 1, "Cy": 2, "Dee": 2},
        ]
        assert incoming.remarks == []


def as_rows(script):
    """The turns that a script's game counted, each team's under its own numbers."""
    state = referee.play_script(referee.read_script(script)).state
    counted = [each.round for each in state.history]
    tie = any(each.reveal.replay for each in state.history)
    for played in counted:
        opened = played.opened
        earlier = sum(
            each.opened.phase == "sudden_death" and each.opened.lane == opened.lane
            for each in counted
            if each.id <= played.id
        )
        for seat, turn in played.turns.items():
            yield {
                "game_id": script["id"], "mode": script["mode"], "round": f"SD{earlier}" if earlier else opened.number,
                "seed": opened.seed or "", "player": script["players"][seat], "team": seat // 2,
                "word": turn.word or "-",
                "tie": tie, "seconds": turn.ms / 1000 if turn.word else "",
                **script.get("settings", {}),
            }  # fmt: skip


@pytest.mark.parametrize("timing", ["seconds", "order"])
def test_the_rules_examples_come_out_the_same_from_a_sheet(unused, timing):
    compared = 0
    for script in map(json.loads, EXAMPLES):
        expected, turns = script["expect"], list(as_rows(script))
        whole = expected["outcome"] != "unfinished" and {row["player"] for row in turns} == set(script["players"])
        if whole and (timing == "seconds" or not (script["mode"] == "duos" or any(row["tie"] for row in turns))):
            lines = [
                ",".join(turns[0]).replace(",seconds", f",{timing}"),
                *(",".join(map(str, row.values())) for row in turns),
            ]
            (found,) = results(read(unused, "\n".join(lines)))
            assert found == (expected["outcome"], expected["places"], expected["scores"]), script["id"]
            compared += 1
    assert compared >= 8


TIED = "Ana=a Bo=a Cy=b Dee=c"


@pytest.mark.parametrize(
    ("content", "outcome", "first"),
    [
        (sheet("Points", TIED), "unfinished", []),
        (sheet("Points", TIED, "Ana=d@2 Bo=d@1"), "won", ["Bo"]),
        (sheet("points", "Ana=a Bo=a", "SD1:Ana=d@1 Bo=d"), "won", ["Ana"]),
        (sheet("Points", "Ana=a@1 Bo=a@2 Cy=b@3", "Ana=d@1 Bo=e@2 Cy=d@3", timing="seconds"), "won", ["Ana"]),
        (
            sheet(
                "Points",
                TIED,
                "Ana=a Bo=a Cy=d Dee=d",
                "Ana=e Bo=f Cy=e Dee=g",
                "Ana=h Bo=i Cy=h Dee=j",
                "Ana=k Bo=k Cy=- Dee=l",
            ),
            "won",
            ["Ana"],
        ),
        (sheet("Points", "Ana=a Bo=a Cy=b", odd_one_out="Replace"), "won", ["Cy"]),
        (sheet("Elimination", "Ana=a Bo=a Cy=b", "Ana=c Bo=c Cy=-", final="Both win"), "won", ["Ana", "Bo"]),
        (sheet("Elimination", "Ana=a Bo=- Cy=-", "Ana=c@2 Cy=c@1", stalemate_cap="1"), "won", ["Cy"]),
    ],
    ids=["tie", "leaders only", "marked", "timed", "repeat", "setting", "shown value", "lots"],
)
def test_how_a_game_ends(unused, content, outcome, first):
    ((found, places, _),) = results(read(unused, content))
    assert (found, [name for name, place in places.items() if place == 1]) == (outcome, first)


def test_racing_duos_on_the_timer_ends_where_its_rows_do(unused):
    header, *lines = TEMPLATES["word"].replace(",target,1,", ",,,").splitlines()
    ((_, places, scores),) = results(read(unused, "\n".join([header, *(line for line in lines if "Duos" in line)])))
    assert (places["Ana"], places["Cy"], scores["Bo"], scores["Dee"]) == (1, 2, 1, 0)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (sheet("Elimination", "Ana=a Bo=a Cy=b", "Ana=c Bo=c"), "Row 5: First-to-Type decides Round 2"),
        (sheet("Elimination", "Ana=a Bo=a Cy=b", "Ana=c@1 Bo=c@1"), "Row 5: First-to-Type decides Round 2"),
        (sheet("Elimination", "Ana=a Bo=a Cy=b", "Ana=c@2 Bo=c"), "Row 5: First-to-Type decides Round 2"),
        (sheet("Elimination", "Ana=a Bo=a Cy=b", "Ana=c Bo=d Cy=e"), "Row 7: by the rules Cy is not in Round 2"),
        (sheet("Points", TIED, "Ana=d Bo=e Cy=f", "Ana=g Bo=h Cy=i Dee=j"), "no row for Dee in Round 2"),
        (sheet("Duos", TIED), "Row 2: Ana has no team"),
        (sheet("Duos", TIED, team="Red"), "team has 4 players"),
        (TEMPLATES["word"].replace("Red,sea,4", "Red,sea,"), "Row 12 has no seconds"),
        (sheet("", TIED), "column mode"),
        (sheet("Medium", TIED), 'Row 2: mode is "Medium"'),
        (sheet("Triangles", TIED), "exactly 3 players"),
        (sheet("Points", TIED, round_seconds="500"), "Row 2: The setting round_seconds"),
        (
            sheet(
                "Points", "Ana=a Bo=a Cy=a Dee=b", "Ana=c Bo=c Cy=c Dee=d", "Ana=e Bo=f Cy=g Dee=e", TIED, target="5"
            ),
            "ended by its target in Round 3",
        ),
        (sheet("Points", TIED).replace("Points", "Duos", 1), "Row 3: mode is points, but duos in row 2"),
    ],
    ids=range(14),
)
def test_what_the_rules_cannot_have_played_is_refused(unused, content, message):
    assert message in refusal(unused, content)


def test_a_game_without_seeds_stores_none_and_can_be_run_again(store):
    outcome = import_content(store, sheet("Points", TIED, "Ana=a Bo=d Cy=e Dee=d"), day="2026-03-14")
    assert outcome["remarks"][0].startswith("Row 6: ")
    log = one_table(store, "log")
    assert {(row["seed"], row["references"], row["evening"]) for row in log} == {(None, "", date(2026, 3, 14))}
    assert (log[4]["word"], log[4]["refused"]) == (None, 1)
    with Reader.of(store, Filters()) as reader:
        assert what_if(reader, {})["answered"].to_list() == [True]


def test_the_labs_own_log_adds_nothing_twice(full, store, tmp_path):
    def log(lab):
        return table_bytes(lab, EVERYTHING, "log", False)

    listed = len({row["game_id"] for row in one_table(full, "log")})
    assert (
        import_content(full, log(full))["summary"] == f"0 new games, {listed} already here"
        and listed > FILLED_GAMES / 2
    )
    for content in (TEMPLATES["word"], given("points-sheet.csv")):
        import_content(store, content)
    with Store(tmp_path / "third.duckdb") as other:
        summaries = [import_content(other, content)["summary"] for content in (log(store), log(store), exported(store))]
        assert summaries[:2] == ["4 new games, 6 new ratings", "0 new games, 4 already here"]
        assert summaries[2] == "0 new games, 4 already here" and log(other) == log(store)
        import_content(other, log(full))
        added = {row["game_id"]: row["outcome"] for row in one_table(other, "games")[4:]}
        assert added.items() < {row["game_id"]: row["outcome"] for row in one_table(full, "games")}.items()


@pytest.mark.parametrize("column", ["label", "playtest", "excluded", "timed"])
def test_a_log_that_lost_a_column_is_refused(store, tmp_path, column):
    import_content(store, given("points-sheet.csv"))
    edited = pl.read_csv(table_bytes(store, EVERYTHING, "log", False), infer_schema=False).drop(column).write_csv()
    with Store(tmp_path / "other.duckdb") as other:
        assert "game log, with columns changed" in refusal(other, edited)
