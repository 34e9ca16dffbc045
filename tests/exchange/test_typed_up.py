import pytest

from meld_engine.errors import MeldError
from meld_lab.exchange import limits
from meld_lab.exchange.importing import read_upload
from meld_lab.exchange.typed_up import TEMPLATES
from meld_lab.store import feedback, roster
from meld_lab.store.database import Store
from meld_lab.store.imports import undo_import
from meld_lab.store.renewal import replaced
from meld_lab.store.word_filter import change_filter
from tests.support.exchange import all_tables, as_workbook, exported, import_content, one_table, rows
from tests.support.games import enrolled

HEADER = "game_id,round,word1,word2\n"
BY_WORD = "game_id,round,player,word,seconds\n"
TABLE = [
    ["game_id", "round", "player", "word", "seconds"],
    ["2", "1", "Zoë", "café", "3.5"],
    ["2", "1", "Bo", "null", "12"],
    ["2", "2", "Zoë", "true", ""],
    ["2", "2", "Bo", "True", "0.25"],
    ["10", "1", "Bo", "l’eau", "1"],
    ["10", "1", "Zoë", "nan", "2"],
    ["10", "1", "Cy", "NA", "3"],
]


def saved(table=TABLE, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in table)


AS_SAVED = {
    "semicolons and decimal commas": saved(delimiter=";").replace(".", ",").encode(),
    "quoted decimal commas": saved([[f'"{cell}"'.replace(".", ",") for cell in row] for row in TABLE]).encode(),
    "tabs": saved(delimiter="\t").encode(),
    "spaces": saved([[f' "{cell}" ' for cell in row] for row in TABLE]).encode(),
    "BOM and CRLF": saved(end="\r\n").encode("utf-8-sig"),
    "CR": saved(end="\r").encode(),
    "Ctrl+Z at the end": saved(end="\r\n").encode("cp1252") + b"\x1a",
    "UTF-16": saved(delimiter="\t").encode("utf-16"),
    "UTF-16 without a BOM": saved().encode("utf-16-be"),
    "Windows-1252": saved().encode("cp1252"),
    "decomposed accents": saved().replace("é", "e\u0301").replace("ë", "e\u0308").encode(),
    "sep line": ("sep=;\r\n" + saved(delimiter=";")).encode(),
    "title": ("Friday, games 1, 2, 3, and 4\n\n" + saved(delimiter=";")).encode(),
    "blank rows": saved(end="\n,,,,\n\n").encode(),
    "rows in any order": saved([TABLE[0], *TABLE[:0:-1]]).encode(),
    "other headings": saved([["Game ID", " ROUND", "Player", "Word ", "Seconds (s)"], *TABLE[1:]]).encode(),
    "other columns": saved([["", *row[::-1], "notes"] for row in TABLE]).encode(),
    "numbers as pandas and Excel write them": saved(
        [TABLE[0], *([f"{game}.0", f"{n}.0", *rest, s and f"{float(s):.2E}"] for game, n, *rest, s in TABLE[1:])]
    ).encode(),
    "header again": saved([*TABLE[:5], TABLE[0], *TABLE[5:]]).encode(),
    "workbook": as_workbook([["Friday"], [], *TABLE]),
    "two sheets": as_workbook(TABLE[:5], [TABLE[0], *TABLE[5:]]),
}


def understood(store, content):
    """With each id replaced by its place in the file, since ids are random."""
    tables = read_upload(store, content).tables
    places = {key: f"#{place}" for place, key in enumerate([*tables["games"]["id"], *tables["players"]["id"]])}
    tables = replaced(tables, places)
    return tables["games"]["id", "label"].rows(), tables["events"].drop("wall_time").rows(), tables["players"].rows()


def test_a_row_a_word(store):
    assert import_content(store, saved())["summary"] == "2 new games"
    tables = all_tables(store)
    assert [
        (game["label"], game["mode"], game["player_names"], game["outcome"], game["venue"]) for game in tables["games"]
    ] == [
        ("2", "classic_pair", "Bo + Zoë", "matched", "recorded"),
        ("10", "triangles", "Bo + Cy + Zoë", "unfinished", "recorded"),
    ]
    assert [(row["player"], row["word"], row["seconds"]) for row in tables["submissions"]] == [
        ("Bo", "null", 12), ("Zoë", "café", 3.5), ("Bo", "true", 0.25), ("Zoë", "true", None),
        ("Bo", "l'eau", 1), ("Cy", "na", 3), ("Zoë", "nan", 2),
    ]  # fmt: skip
    assert [(row["seed"], row["seconds"]) for row in tables["rounds"]] == [(None, 12), (None, None), (None, 3)]
    assert len(tables["players"]) == 3


@pytest.mark.parametrize("way", AS_SAVED)
def test_files_as_people_save_them_give_the_same_games(unused, way):
    assert understood(unused, AS_SAVED[way]) == understood(unused, saved().encode())


@pytest.mark.parametrize("layout", TEMPLATES)
def test_the_templates_import(unused, layout):
    assert read_upload(unused, TEMPLATES[layout].encode()).tables["games"].height


def test_words_that_break_a_rule_are_flagged_and_kept(store):
    change_filter(store, ["turnip", "swede"], [])
    outcome = import_content(store, HEADER + "1,1,ice cream,sun\n1,2,Turnip,swede\n1,3,-,moon\n1,4,Sun,sun\n")
    tables = all_tables(store)
    assert [(row["word"], row["flag"]) for row in tables["submissions"]] == [
        ("ice cream", "invalid"), ("sun", None), ("******", "filtered"), ("*****", "filtered"),
        (None, None), ("moon", None), ("sun", "repeat"), ("sun", "repeat"),
    ]  # fmt: skip
    assert (tables["games"][0]["outcome"], tables["games"][0]["rounds"]) == ("matched", 4)
    assert "turnip" not in str(tables).lower() and "5 words" in outcome["remarks"][0]
    change_filter(store, [], [])
    assert import_content(store, store.path.with_name("file").read_bytes())["summary"] == "0 new games, 1 already here"


def test_nil_is_no_third_player(store):
    import_content(store, "game_id,round,word1,word2,word3\n1,1,sun,water,nil\n1,2,beach,beach,nil\n")
    assert [(game["mode"], game["outcome"]) for game in one_table(store, "games")] == [("classic_pair", "matched")]


def test_one_stray_time_among_seconds_is_named(store):
    sheet = "game_id,round,player,word,seconds\n1,1,Ana,sun,4\n1,1,Bo,sea,4230\n1,2,Ana,sand,3\n1,2,Bo,sand,5\n"
    assert ["in row 3." in remark for remark in import_content(store, sheet)["remarks"]] == [True]


def test_two_files_may_both_have_a_game_1(store):
    first, second = (
        HEADER + "1,1,dog,cat\n1,2,pet,pet\n2,1,dog,cat\n2,2,pet,pet\n",
        HEADER + "1,1,dog,cat\n1,2,fur,paw\n",
    )
    summaries = [import_content(store, text)["summary"] for text in (first, second, first, second)]
    assert summaries == ["2 new games", "1 new game", "0 new games, 2 already here", "0 new games, 1 already here"]
    assert rows(store, "SELECT count(*) FROM batches") == [(2,)]


def test_a_game_typed_further_is_extended_and_that_can_be_undone(store):
    short, long = HEADER + "1,1,dog,cat\n", HEADER + "1,1,dog,cat\n1,2,pet,pet\n"
    import_content(store, short)
    feedback.add_note(store, "Page 2 is missing", None, rows(store, "SELECT id FROM games")[0][0])
    before = all_tables(store)
    assert import_content(store, long)["summary"] == "0 new games, 1 extended"
    assert import_content(store, short)["summary"] == "0 new games, 1 already here"
    after = all_tables(store)
    assert [(game["game_id"], game["outcome"]) for game in after["games"]] == [
        (before["games"][0]["game_id"], "matched")
    ]
    assert after["notes"][0]["game_id"] == after["games"][0]["game_id"]
    undo_import(store)
    assert all_tables(store) == before


def test_the_same_words_by_other_players_are_another_game(store):
    game = BY_WORD + "1,1,{},sun,\n1,1,{},sun,\n"
    for names, new in [("Ana", "Bo"), 1], [("Ana", "Cy"), 1], [("P1", "P2"), 1], [("bo", "ANA"), 0], [("A", "B"), 0]:
        assert import_content(store, game.format(*names))["summary"].startswith(f"{new} new")


@pytest.mark.parametrize("pseudonyms", [False, True])
def test_a_sheet_imported_on_two_laptops_merges_as_one_game(store, tmp_path, pseudonyms):
    begun = BY_WORD + "Ana 1,1,Ana,sun,2\nAna 1,1,Bo,sea,3\n"
    import_content(store, begun)
    ((game,),), people = rows(store, "SELECT id FROM games"), rows(store, "FROM players")
    with Store(tmp_path / "other.duckdb") as other:
        import_content(other, begun + "Ana 1,2,Ana,sand,2\nAna 1,2,Bo,sand,3\n2,1,Ana,ink,\n2,1,Bo,ink,\n")
        ((theirs,),) = rows(other, "SELECT id FROM games WHERE label = 'Ana 1'")
        feedback.rate(other, theirs, roster.people(other)[0].id, "fun", 4)
        assert theirs != game and not set(people) & set(rows(other, "FROM players"))
        content = exported(other, pseudonyms=pseudonyms)
        assert import_content(store, content)["summary"] == "1 new game, 1 extended, 1 new rating"
        assert import_content(other, exported(store))["summary"] == "0 new games, 2 already here"
    assert rows(store, "FROM players") == people
    assert [(row["game_id"], row["player"]) for row in one_table(store, "ratings")] == [(game, "Ana")]


def test_a_known_name_is_that_person_but_a_seat_number_is_nobody(store):
    (ana,) = enrolled(store, ["Ana"])
    import_content(store, BY_WORD + "1,1,ana,a,\n1,1,Bo,b,\n2,1,P1,c,\n2,1,P2,d,\n", playtest="first PLAYTEST")
    assert rows(store, "SELECT name, kind, same_as FROM players ORDER BY name") == [
        ("Ana", "person", None), ("Bo", "person", None), ("P1", "unnamed", None), ("P2", "unnamed", None),
    ]  # fmt: skip
    assert rows(store, f"SELECT count(*) FROM fact_seats WHERE player_id = '{ana}'") == [(1,)]
    assert rows(store, "SELECT DISTINCT playtest_id FROM games") == [(roster.current_playtest(store).id,)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("a,b\n1,2\n", "No header row"),
        ("title\ngame,round,word1\n", "row 2 has no column word2"),
        ("game_id,round,word1,word2,Word 2\n", "Row 1 has two columns for word2"),
        ("game_id,round,word1,word2,player,word\n", "Row 1 has both"),
        ("game_id,round,round_id,player,word\n", "one table of an export"),
        (HEADER + "1,1,a,b\n\n1,1,c,d\n", "Row 4 gives Round 1 .* row 2"),
        (HEADER + "1,1,a,b\n1,3,c,d\n", "Row 3: .* no Round 2"),
        (HEADER + "1,1,a,a\n1,2,c,d\n", "Row 3: .* ended with the match in Round 1"),
        (HEADER + "1,1,a,b\n,2,c,d\n", "Row 3 has no game_id"),
        (HEADER + "1,1,a\n", "Row 2 has no word2"),
        ("sep=,\n" + HEADER + "1,0,a,b\n", 'Row 3: round is "0"'),
        (HEADER + "1,1.5,a,b\n", 'Row 2: round is "1.5"'),
        (HEADER + '1,1,"a,b\n1,2,c,d\n', "Row 2 has a quotation mark"),
        (HEADER + '1,1,"a,b\n1,2,c",d\n', "Row 2: word1 runs over several lines"),
        (HEADER + f"1,1,{'a' * 201},b\n", "Row 2: word1 has 201 characters"),
        (HEADER + f"1,1,{'a' * 200_000},b\n", "Row 2 has a cell that is far too long"),
        ("x" * 200_000, "Row 1 has a cell that is far too long"),
        ("game_id,round,word1,word2,word3\n1,1,a,b,c\n1,2,d,e,\n", "Row 3: .* no word3"),
        ("game_id,round,word1,word2,word3,word4\n1,1,a,b,c,d\n", "Row 2 has more than three words"),
        (BY_WORD + "1,1,Ana,a,3,5\n", "Row 2 has more cells"),
        (BY_WORD + "1,1,Ana,a,-3\n", 'Row 2: seconds is "-3"'),
        (BY_WORD + "1,1,Ana,a,1:05\n", 'Row 2: seconds is "1:05"'),
        (BY_WORD + "1,1,,a,1\n", "Row 2: the player's name cannot be empty"),
        (BY_WORD + "1,1,Ana,a,\n", "Row 2: .* two or three"),
        (BY_WORD + "1,1,Ana,a,\n1,1,Bo,b,\n1,2,Anna,c,\n1,2,Bo,d,\n", "Row 4: .* Anna in Round 2, but not in Round 1"),
        (HEADER + "1,1,sun,sea\n" * 20 + "1,2,a\x07,b\n", "Row 22 holds something that is not text"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "old or password-protected Excel"),
        (as_workbook([TABLE[0], TABLE[1]]), 'Sheet "Night 1": Row 2'),
    ],
    ids=lambda value: value if isinstance(value, str) and "," not in value and len(value) < 50 else "file",
)
def test_what_is_ambiguous_is_refused_with_its_row(unused, content, message):
    with pytest.raises(MeldError, match=f"Nothing was imported from file. .*{message}"):
        import_content(unused, content)
    assert rows(unused, "SELECT count(*) FROM games") == [(0,)]


@pytest.mark.parametrize(
    ("limit", "way", "message"),
    [
        ("TYPED_BYTES", "tabs", "The file is .* MB"),
        ("TYPED_ROWS", "tabs", "more rows than the limit"),
        ("TYPED_UNZIPPED_BYTES", "workbook", "Unzipped, the file is"),
    ],
)
def test_limits(unused, monkeypatch, limit, way, message):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(MeldError, match=message):
        read_upload(unused, AS_SAVED[way])
