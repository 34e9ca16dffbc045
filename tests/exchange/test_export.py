import csv
import io
import json
import re
import zipfile
from datetime import UTC, datetime

import openpyxl
import pandas as pd
import polars as pl
import pytest

from meld_engine.errors import MeldError
from meld_engine.registry import MODES, setting_names
from meld_lab.exchange import archive
from meld_lab.exchange import export as exporting
from meld_lab.exchange.dictionary import TABLES, dictionary
from meld_lab.exchange.export import table
from meld_lab.exchange.spreadsheet import csv_bytes, unguarded
from meld_lab.store.reader import EVERYTHING, Filters, Reader
from tests.support.exchange import FILLED_GAMES, HOSTILE, NOTE, all_tables, exported, import_content, one_table

RUNS = re.compile(r"[\t\r]| *[-=+@]")


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def cells(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_formulas_are_guarded_reversibly_and_nothing_else_changes():
    texts = ["=1", "+1", "-1", "@a", "\t=1", "\r=1", "  =1", "＝1", "'=1", "''-", "'tis", "null", "a=b", "", None]
    frame = pl.DataFrame({"=x": texts, "number": -1.5})
    written = cells(csv_bytes(frame))
    assert written[0] == ["'=x", "number"]
    assert [row[0] for row in written[1:]] == ["'" + text for text in texts[:10]] + ["'tis", "null", "a=b", "", ""]
    assert {row[1] for row in written[1:]} == {"-1.5"}
    assert (
        pl.read_csv(csv_bytes(frame), infer_schema=False).select(unguarded(pl.first())).to_series().to_list() == texts
    )


def test_any_frame_becomes_csv():
    frame = pl.DataFrame(
        {"at": [datetime(2026, 1, 2, 3, 4, 5)], "words": [["=a", "b"]], "share": [float("nan")], "kind": ["@x"]},
        schema_overrides={"kind": pl.Categorical},
    )
    assert csv_bytes(frame).decode("utf-8-sig") == "at,words,share,kind\n2026-01-02T03:04:05.000Z,'=a + b,,'@x\n"
    assert csv_bytes(pl.DataFrame({"n": [1]}).clear()) == b"\xef\xbb\xbfn\n"


@pytest.mark.parametrize("form", archive.FORMS)
def test_export_import_export_gives_the_same_tables(full, full_tables, exports, store, form):
    assert {game["mode"] for game in full_tables["games"]} == set(MODES) and all(full_tables.values())
    assert import_content(store, exports.get(form) or exported(full, form))["conflicts"] == []
    assert all_tables(store, log=True) == full_tables


def test_long_tables_are_the_same_however_they_are_cut_up(full, exports, monkeypatch):
    whole = members(exports["csv"])
    monkeypatch.setattr(exporting, "_GAMES_AT_A_TIME", 5)
    assert members(exported(full)) == whole


def test_csv_opens_cleanly_and_runs_nothing(exports):
    files = members(exports["csv"])
    assert set(files) == {f"{name}.csv" for name in (*TABLES, "dictionary", "about")}
    for content in files.values():
        assert content.startswith(b"\xef\xbb\xbf")
        assert not [cell for row in cells(content) for cell in row if RUNS.match(cell)]
        assert b"unrevealed," not in content and b'unrevealed"' not in content
    submissions = pd.read_csv(io.BytesIO(files["submissions.csv"]), keep_default_na=False, na_values=[""])
    assert {"null", "nan", "true", "café"} <= set(submissions["word"])
    assert {"accepted", "refused", "missed"} <= set(submissions["status"])
    assert {"'=1+1", *HOSTILE[1:5]} <= set(submissions["player"])
    assert str(pd.to_datetime(submissions["wall_time"]).dt.tz) == "UTC"
    assert "'" + NOTE + "end" in [row[3] for row in cells(files["notes.csv"])]


def test_workbook_and_parquet_hold_text_as_text(full):
    book = openpyxl.load_workbook(io.BytesIO(exported(full, "xlsx")))
    assert (book.active.title, book.active.freeze_panes) == ("log", "A2")
    assert book.active.auto_filter.ref == book.active.dimensions
    found = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert "f" not in {cell.data_type for cell in found}
    assert not any(cell.hyperlink for cell in found)
    assert {*HOSTILE, "null", "nan", "true"} <= {cell.value for cell in found if cell.data_type == "s"}
    submissions = pl.read_parquet(members(exported(full, "parquet"))["submissions.parquet"])
    assert {"null", "nan", "true"} <= set(submissions["word"]) and set(HOSTILE[:-1]) <= set(submissions["player"])
    assert submissions["wall_time"][0].utcoffset() == UTC.utcoffset(None)


def test_a_workbook_is_refused_rather_than_cut_short(full, monkeypatch):
    monkeypatch.setattr(archive, "SHEET_ROWS", 100)
    with pytest.raises(MeldError, match="choose CSV or Parquet"):
        exported(full, "xlsx")


def test_explanations_name_the_players(full):
    everything = all_tables(full)
    said = " ".join(row["why"] or "" for name in ("games", "rounds") for row in everything[name])
    assert "<r>{1}</r>" in said and "=1+1" in said
    assert not re.search(r"\{\d", said.replace("<r>{1}</r>", ""))


def test_an_export_follows_the_filters(full):
    picked = all_tables(full, Filters(venues=("recorded",)))
    assert [game["label"] for game in picked["games"]] == ["1"]
    assert {row["game_id"] for name in ("rounds", "submissions", "events") for row in picked[name]} == {
        picked["games"][0]["game_id"]
    }
    assert [player["kind"] for player in picked["players"]] == ["unnamed"] * 2
    assert picked["notes"] == picked["ratings"] == []


def test_the_log_agrees_with_the_tables_that_it_spares_a_join(full):
    with Reader.of(full, EVERYTHING) as reader:
        log, games, tries, results = (table(reader, name) for name in ("log", "games", "submissions", "results"))
    turns = tries.filter(pl.col("status").is_in(["accepted", "missed"]), round_status="revealed")
    turn = ["game_id", "round_id", "seat", "player", "word", "group_size"]
    assert sorted(log[turn].rows(), key=str) == sorted(turns[turn].rows(), key=str) and log["timed_out"].any()
    scored = results.drop_nulls("score").group_by("game_id", "seat").agg(pl.sum("score"))
    earned = log.group_by("game_id", "seat").agg(pl.sum("points")).join(scored, on=["game_id", "seat"])
    assert earned["points"].to_list() == earned["score"].to_list() and earned["points"].sum() > 0
    for game in games.to_dicts():
        settings = json.loads(game["settings"])
        for row in (game, *log.filter(game_id=game["game_id"]).head(1).to_dicts()):
            assert {name: row[name] for name in setting_names()} == dict.fromkeys(setting_names()) | settings
    assert games["fun"].drop_nulls().to_list() == [4] and log.filter(fun=4)["player"].unique().to_list() == ["Ana"]


def test_one_pivot_of_the_log_answers_each_question(store):
    def script(seconds, seed, **tries):
        game = {"mode": "points", "players": ["Ana", "Bo", "Cy"], "settings": {"round_seconds": seconds}}
        return json.dumps(game | {"seeds": [seed, "x"], "rounds": [{name: [[tries[name], 2]] for name in tries}]})

    games = [script(10, "sea", Ana="wave", Bo="waves"), script(30, "cat", Ana="dog", Bo="dog", Cy="fur")]
    import_content(store, "\n".join(games))
    log = pd.read_csv(io.BytesIO(archive.table_bytes(store, EVERYTHING, "log", False)))
    assert log.groupby("player")["timed_out"].mean().to_dict() == {"Ana": 0, "Bo": 0, "Cy": 0.5}
    assert log.groupby("round_seconds")["matched"].sum().to_dict() == {10: 0, 30: 2}
    assert log.groupby("seed")["matched"].sum().to_dict() == {"cat": 2, "sea": 0}
    assert log["near_miss"].tolist() == [True, True, False, False, False, False] and log["timed"].all()


def test_pseudonyms_leave_no_name_and_keep_people_apart(full, store):
    content = exported(full, pseudonyms=True)
    text = b"".join(members(content).values()).decode()
    assert not [name for name in (*HOSTILE, "Ana", "Dee") if name in text]
    people = [player for player in one_table(full, "players", pseudonyms=True) if player["kind"] == "person"]
    assert len({player["player"] for player in people}) == len(people) - 1  # Two are linked.
    summary = f"0 new games, {FILLED_GAMES} already here"
    assert import_content(full, content) == {"summary": summary, "conflicts": [], "remarks": []}


def test_the_dictionary_has_exactly_the_exported_columns(store):
    kinds = {
        "String": "text",
        "Int32": "integer",
        "Int64": "integer",
        "Float64": "number",
        "Boolean": "boolean",
        "Date": "date",
        "Datetime": "time",
    }
    with Reader.of(store, EVERYTHING) as reader:
        columns = [
            (name, column, kinds[str(kind.base_type())])
            for name in TABLES
            for column, kind in table(reader, name).schema.items()
        ]
    assert dictionary().drop("meaning").rows() == columns
