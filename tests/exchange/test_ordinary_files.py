"""Typed-up files with the slips and habits that people and spreadsheets have."""

import io
import random
import re
from pathlib import Path

import openpyxl
import pytest

from meld_engine.errors import MeldError
from meld_lab.exchange.changes import plan_import
from meld_lab.exchange.choices import Choices
from meld_lab.exchange.importing import read_upload
from meld_lab.exchange.merge import merge
from meld_lab.exchange.preview import preview
from meld_lab.exchange.wrong_rows import Faults
from meld_lab.store import housekeeping, roster
from tests.support.exchange import all_tables, as_workbook, import_content, one_table, rows
from tests.support.games import enrolled

INPUTS = Path(__file__).with_name("inputs")
BY_ROUND, BY_WORD = "game_id,round,word1,word2\n", "game_id,round,player,word\n"
SEATS = "SELECT label, name, kind FROM fact_seats JOIN games ON key = game_key JOIN players ON players.id = player_id"


def given(name):
    return (INPUTS / name).read_bytes()


def read(store, content):
    return read_upload(store, content.encode() if isinstance(content, str) else content)


def turns(incoming, field):
    events = incoming.tables["events"]
    played = events.filter(events["type"].is_in(["word_accepted", "turn_missed"]))
    return played["payload"].str.json_path_match(f"$.{field}").to_list()


def refusal(store, content):
    with pytest.raises(MeldError) as error:
        read(store, content)
    return str(error.value)


def blamed(store, content):
    """The rows that each fault names."""
    with pytest.raises(Faults) as error:
        read(store, content)
    found = (" ".join(re.findall(r"[Rr]ow (\d+(?: or \d+)*)", fault)) for fault in error.value.faults)
    return [set(map(int, re.findall(r"\d+", rows))) for rows in found]


def test_two_spreadsheet_errors_are_no_match(store):
    outcome = import_content(store, given("nonword-match.xlsx"))
    assert rows(store, "SELECT outcome, rounds FROM fact_games") == [("unfinished", 2)]
    assert outcome["remarks"] == ['Read as no word: "#N/A", in 2 cells.']


@pytest.mark.parametrize("blank", ["?", "???", "N/A", "n/a", "--", "—", "…", "#VALUE!", "#NV", "Err:502", "(none)"])
def test_a_placeholder_is_no_word_and_play_goes_on(unused, blank):
    incoming = read(unused, f"{BY_ROUND}1,1,{blank},{blank}\n1,2,na,none\n")
    assert turns(incoming, "word") == [None, None, "na", "none"]


def test_last_words_that_differ_by_a_hair_are_pointed_out(unused):
    remark, _ = read(unused, BY_ROUND + "1,1,wave,wave.\n2,1,wave,ｗａｖｅ\n3,1,wave,waves\n4,1,-,?\n").remarks
    assert remark.startswith("Rows 2, 3: ")


def test_times_under_another_heading_are_read_once_the_user_says_so(store):
    heading = "Answer time (seconds)"
    assert "untimed" in import_content(store, given("dropped-column.csv"))["remarks"][0]
    outcome = import_content(store, given("dropped-column.csv"), columns={heading: "seconds"})
    assert outcome["summary"] == "0 new games, 1 extended"
    assert [row["seconds"] for row in one_table(store, "submissions")] == [3.5, 6]
    content = "Spiel;Runde;Name;Wort;Zeit;date\n1;1;Ana;a;3500;soon\n1;1;Bo;b;900;soon\n"
    columns = {"Spiel": "game_id", "runde": "round", "Name": "player", "Wort": "word", "Zeit": "milliseconds"}
    incoming = read_upload(store, content.encode(), Choices(columns=columns | {"date": "ignore"}))
    assert turns(incoming, "ms") == ["3500", "900"]
    with pytest.raises(MeldError, match='no column "Time"'):
        import_content(store, given("dropped-column.csv"), columns={"Time": "seconds"})


def test_every_ignored_column_is_named(unused):
    (remark,) = read(unused, "game_id,round,word1,word2,Notes,,,seconds\n1,1,a,b,slow,,x,3\n").remarks
    assert remark.startswith('Ignored 3 columns: "Notes", G (no heading), "seconds". The games are untimed')


def test_merged_cells_count_in_each_of_their_rows(store):
    import_content(store, given("merged.xlsx"))
    assert rows(store, "SELECT outcome, rounds FROM fact_games") == [("matched", 2)]
    book = openpyxl.Workbook()
    for row in [
        ["Friday"],
        BY_WORD[:-1].split(","),
        [1, 1, "Ana", "a"],
        [None, None, "Bo", "b"],
        [None, 2, "Ana", "c"],
        [None, None, "Bo"],
    ]:
        book.active.append(row)
    for cells in ("A1:D1", "A3:A9", "B3:B4", "B5:B6", "D5:D6"):
        book.active.merge_cells(cells)
    book.save(out := io.BytesIO())
    assert turns(read(store, out.getvalue()), "word") == ["a", "b", "c", "c"]


def test_a_misspelt_name_is_blamed_on_its_own_row(unused):
    assert blamed(unused, given("misspelt-name.csv")) == [{6}]


@pytest.mark.parametrize("by_word", [True, False])
def test_any_one_slip_in_a_game_id_round_or_name_is_blamed_on_its_row(unused, by_word):
    table = [
        [str(game), str(number), *cells]
        for game, names in enumerate([("Ana", "Bo"), ("Ana", "Bo", "Cy"), ("Cy", "Dee")], 1)
        for number in (1, 2, 3)
        for words in [["end" if number == 3 else f"{'ab'[number - 1]}{name}" for name in names]]
        for cells in (zip(names, words, strict=True) if by_word else [words])
    ]
    header = BY_WORD if by_word else "game_id,round,word1,word2,word3\n"
    slips = [(0, "1"), (0, "2"), (0, "3"), (0, "22"), (0, ""), (1, "1"), (1, "2"), (1, "3"), (1, "9"), (1, "x")]
    slips += [(2, "Aan"), (2, "")] if by_word else []
    for place, row in enumerate(table):
        for column, text in slips:
            if row[column] != text:
                edited = [*table[:place], [*row[:column], text, *row[column + 1 :]], *table[place + 1 :]]
                content = header + "\n".join(map(",".join, edited))
                named = set().union(*blamed(unused, content))
                assert place + 2 in named and len(named) <= 4, (row, column, text)


def test_all_wrong_rows_are_reported_at_once(unused):
    table = [
        [str(game), str(number), name, f"{name}{'abcd'[number]}", "1"]
        for game in range(1, 21)
        for number in (1, 2, 3)
        for name in ("Ana", "Bo")
    ]
    slips = [(0, "99"), (1, "7"), (1, "one"), (2, "Aan"), (3, ""), (4, "slow")] * 2
    places = [6 * game + random.Random(game).randrange(6) for game in range(len(slips))]
    for place, (column, text) in zip(places, slips, strict=True):
        table[place][column] = text
    content = "game_id,round,player,word,seconds\n" + "\n".join(map(",".join, table))
    assert set().union(*blamed(unused, content)) >= {place + 2 for place in places}
    sheet = [BY_ROUND[:-1].split(","), ["1", "1", "a", ""], ["2", "x", "a", "b"]]
    assert re.findall(r'"Night (\d)": Row (\d)', refusal(unused, as_workbook(sheet, sheet))) == [
        ("1", "2"), ("1", "3"), ("2", "2"), ("2", "3"),
    ]  # fmt: skip


def test_a_file_that_mixes_encodings_is_read_with_a_remark(unused):
    incoming = read(unused, (BY_ROUND + "1,1,café,b\n").encode() + "1,2,thé,c\n".encode("cp1252"))
    assert "thé" in turns(incoming, "word") and "Windows-1252" in incoming.remarks[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("," * 19_000_000, "Row 1 has 19,000,001 columns, and the limit is 16,384"),
        (BY_ROUND[:-1] + "," * 100_000, "Row 1 has 100,004 columns"),
    ],
    ids=["commas", "header"],
)
def test_a_row_has_a_limit_to_its_width(unused, content, message):
    assert message in refusal(unused, content)


def test_a_seat_label_beside_a_name_is_nobody_in_particular(store):
    import_content(store, given("seat-label.csv"))
    assert sorted(rows(store, SEATS)) == [
        ("1", "Ana", "person"), ("1", "Player 1", "unnamed"), ("2", "Bo", "person"), ("2", "Player 1", "unnamed"),
    ]  # fmt: skip
    assert rows(store, "SELECT count(*) FROM players") == [(4,)]


def test_invisible_characters_make_no_second_person(store):
    (ana,) = enrolled(store, ["Ana"])
    import_content(store, BY_WORD + "1,1,\u202eANA\u2060,a\n1,1,Bo,b\n1,2,A\u00adna,c\n1,2,Bo,d\n")
    assert rows(store, f"SELECT name FROM players WHERE id != '{ana}'") == [("Bo",)]


def test_pseudonyms_leave_no_name_in_a_label(store):
    import_content(store, given("pseudonym.csv"))
    assert not re.search("Sam|Neil|Priya", str(all_tables(store, pseudonyms=True)))


@pytest.mark.parametrize("change", ["erase", "rename"])
def test_a_game_goes_to_whoever_has_the_name_now_as_the_preview_says(store, change):
    first, longer, second = "1,1,Ana,a\n1,1,Bo,b\n", "1,2,Ana,c\n1,2,Bo,c\n", "2,1,Ana,d\n2,1,Bo,d\n"
    import_content(store, BY_WORD + first)
    ana = next(player.id for player in roster.people(store) if player.name == "Ana")
    if change == "erase":
        housekeeping.erase_player(store, ana)
    else:
        housekeeping.rename_player(store, ana, "Anna")
    (now,) = roster.names_of(store, [ana])
    another = {"erased": (("Ana", False),)}
    assert import_content(store, BY_WORD + first, **another)["summary"] == "0 new games, 1 already here"
    assert import_content(store, BY_WORD + first + longer, **another)["summary"] == "0 new games, 1 extended"
    assert "Ana" not in [player.name for player in roster.people(store)]
    incoming = read(store, BY_WORD + first + longer + second)
    incoming.choices = Choices(**another)
    shown = preview(store, plan_import(store, incoming))
    merge(store, incoming, "file")
    assert shown["Players"].to_list() == [f"{now}, Bo", "Ana, Bo"]
    assert [game["player_names"] for game in one_table(store, "games")] == [f"{now} + Bo", "Ana + Bo"]
    assert rows(store, "SELECT count(*), count(same_as) FROM players") == [(3, 0)]
