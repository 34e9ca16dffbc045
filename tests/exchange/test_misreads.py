"""Files in the shapes that programs have been known to misread without a word."""

import io
import json

import pytest
import xlsxwriter

from meld_engine.errors import MeldError
from meld_lab.exchange import cells, word_files
from meld_lab.exchange.choices import Choices, Unsettled
from meld_lab.exchange.importing import read_upload
from meld_lab.reports.picking import check_names
from meld_lab.store.reader import Filters, Reader
from tests.exchange.test_ordinary_files import BY_ROUND, BY_WORD, given, read, refusal, turns
from tests.support.exchange import import_content, rows


def games(incoming):
    """Each game's number of players, Rounds and outcome."""
    found = []
    for kind, payload in incoming.tables["events"]["type", "payload"].rows():
        if kind == "game_started":
            found.append([len(json.loads(payload)["players"]), 0, None])
        found[-1][1] += kind == "round_revealed"
        found[-1][2] = json.loads(payload).get("outcome")
    return list(map(tuple, found))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("empty-third-seat.csv", [(2, 2, "matched"), (3, 2, "matched"), (2, 3, "matched")]),
        ("r-na-third-seat.csv", [(2, 2, "matched"), (3, 2, "matched"), (2, 1, "matched")]),
        ("missing-code-match.csv", [(2, 2, "unfinished"), (2, 2, "matched")]),
        ("saved-each-round.jsonl", [(2, 3, "matched")]),
        ("longer-copy-sheets.xlsx", [(2, 3, "matched")]),
        ("struck-word.xlsx", [(2, 2, "matched")]),
        ("struck-rows.xlsx", [(2, 2, "matched")]),
    ],
)
def test_the_games_that_a_file_holds(unused, name, expected):
    assert games(read(unused, given(name))) == expected


@pytest.mark.parametrize(
    ("name", "named"),
    [
        ("milliseconds.csv", ["milliseconds"]),
        ("milliseconds.jsonl", ["Line 1", "milliseconds"]),
        ("day-fraction.xlsx", ["fractions of a day"]),
        ("ditto.xlsx", ["Row 3: word2", "Row 5: word2", "ditto"]),
        ("repeated-key.jsonl", ["Line 1", "'Marta'", "twice"]),
        ("strict.xlsx", ["Strict Open XML"]),
    ],
)
def test_a_refusal_names_its_cause(unused, name, named):
    message = refusal(unused, given(name))
    assert [each for each in named if each in message] == named


def test_a_missing_code_never_matches_but_players_do_type_na(unused):
    timed = "game_id,round,player,word,seconds\n1,1,Ana,-99,-99\n1,1,Bo,-99,\n1,2,Ana,NULL,NULL\n1,2,Bo,NULL,NULL\n"
    incoming = read(unused, timed + "1,3,Ana,NA,2\n1,3,Bo,NA,\n")
    assert games(incoming) == [(2, 3, "matched")] and turns(incoming, "word") == [None] * 4 + ["na"] * 2


@pytest.mark.parametrize("apart", [False, True])
def test_copies_in_one_file_or_several_give_one_game_with_all_its_ratings(store, apart):
    content = given("late-ratings.jsonl")
    for part in content.splitlines() if apart else [content]:
        import_content(store, part)
    query = "SELECT name, fun, pace FROM ratings JOIN players ON id = player_id ORDER BY name"
    assert rows(store, query) == [("Ivo", 5, None), ("Marta", 4, 3)] and len(rows(store, "FROM games")) == 1


@pytest.mark.parametrize("name", ["survey-duration.csv", "uncalculated-seconds.xlsx"])
def test_games_are_untimed_and_that_is_said(unused, name):
    incoming = read(unused, given(name))
    assert set(turns(incoming, "ms")) == {None} and "untimed" in " ".join(incoming.remarks)
    assert ("E2" in " ".join(incoming.remarks)) == name.endswith("xlsx")


def test_a_column_called_seconds_may_hold_something_else(unused):
    for content in (
        given("survey-duration.csv").replace(b"Duration (in seconds)", b"seconds"),
        given("milliseconds.csv").replace(b"seconds", b"Seconds (ms)"),
    ):
        incoming = read(unused, content)
        assert set(turns(incoming, "ms")) == {None} and "untimed" in " ".join(incoming.remarks)


def test_struck_text_and_formulas_as_other_programs_save_them(unused):
    book = xlsxwriter.Workbook(out := io.BytesIO())
    sheet, struck = book.add_worksheet(), book.add_format({"font_strikeout": True})
    for number, row in enumerate(
        [[*BY_WORD[:-1].split(","), "seconds"], [1, 1, "Ana", "", "=2+2"], [1, 1, "Bo", "", "=3"]]
    ):
        sheet.write_row(number, 0, row)
    sheet.write_rich_string("D2", struck, "rain", book.add_format(), "steam", struck)
    sheet.write_rich_string("D3", "steam ", struck, "tea")
    sheet.write_row(3, 0, [1, 2, "Ana", "oops", 3], struck)
    book.close()
    incoming = read(unused, out.getvalue())
    assert (turns(incoming, "word"), turns(incoming, "ms")) == (["steam"] * 2, [None] * 2)


def test_a_word_list_has_the_words_of_every_sheet():
    assert word_files.read_file(given("word-sheets.xlsx")).entries == [
        "kettle",
        "cloud",
        "owl",
        "lantern",
        "harbour",
        "meadow",
    ]


def test_an_encoding_in_doubt_is_asked_for(unused):
    content = given("windows-1250.csv")
    with pytest.raises(Unsettled, match="--encoding cp1250") as asked:
        read(unused, content)
    assert "Michał" in asked.value.options["cp1250"] and "Micha³" in asked.value.options["cp1252"]
    incoming = read_upload(unused, content, Choices(encoding="cp1250"))
    assert sorted(incoming.tables["players"]["name"]) == ["Michał", "Żaneta"] and "słońce" in turns(incoming, "word")
    with pytest.raises(Unsettled, match="--encoding gb18030 for Chinese: 小明"):
        read(unused, (BY_WORD + "1,1,小明,太阳\n1,1,李雷,sun\n").encode("gb18030"))
    with pytest.raises(MeldError, match="UTF-8"):
        word_files.read_file(content)
    with pytest.raises(MeldError, match="cannot be read as"):
        read_upload(unused, content, Choices(encoding="rot13"))


@pytest.mark.parametrize(
    ("names", "encoding"), [("Ayşe Çağrı", "cp1254"), ("太郎 花子", "cp932"), ("Zoë René", "cp850")]
)
def test_a_short_file_that_would_be_garbled_is_asked_about_too(unused, names, encoding):
    sheet = BY_WORD + "".join(f"1,1,{name},sun\n" for name in names.split())
    with pytest.raises(Unsettled, match="--encoding"):
        read(unused, sheet.encode(encoding))


@pytest.mark.parametrize("filler", ["\\N", "0", "(null)"])
def test_other_fillers_of_a_third_seat_are_no_player(unused, filler):
    sheet = f"game_id,round,word1,word2,word3\n1,1,sun,sea,{filler}\n1,2,bay,bay,{filler}\n"
    assert read(unused, sheet.encode()).tables["players"].height == 2


@pytest.mark.parametrize("name", ["Zoë", "José", "Renée", "Müller"])
@pytest.mark.parametrize("word", ["sun", "café"])
def test_an_ordinary_western_file_is_read_unasked(unused, name, word):
    incoming = read(unused, f"{BY_WORD}1,1,{name},{word}\n1,1,Ana,sea\n".encode("cp1252"))
    assert name in incoming.tables["players"]["name"] and word in turns(incoming, "word")


def test_a_label_that_several_games_have_leaves_none_out(store):
    import_content(store, given("same-label.jsonl"))
    ids = [key for (key,) in rows(store, "SELECT id FROM games WHERE label = '1' ORDER BY key")]
    with Reader.of(store, Filters(without=("2", ids[0]))) as reader:
        check_names(reader.filters, reader)
        assert reader.count() == 1
        with pytest.raises(MeldError, match=".*".join(ids)):
            check_names(Filters(without=("1",)), reader)


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-14",
        "14 March 2026",
        "Sat, March 14th, 2026",
        "14-Mar-26",
        "14/03/2026",
        "3/14/26",
        "14.3.2026",
        "2026/03/14 19:30",
    ],
)
def test_a_date_in_any_plain_spelling(text):
    assert cells.day(text).isoformat() == "2026-03-14"


@pytest.mark.parametrize(
    "text", ["03/04/2026", "3.4.26", "14 March", "March 2026", "Friday", "46095", "26-03-14", "2026-14-03"]
)
def test_a_date_in_doubt_is_refused_with_its_cell(unused, text):
    assert refusal(unused, f"date,{BY_ROUND}{text},1,1,a,b\n").startswith(f'Row 2: date is "{text}"')
