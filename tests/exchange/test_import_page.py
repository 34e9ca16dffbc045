import json
from datetime import date

from meld_lab.store import housekeeping, roster
from tests.exchange.test_ordinary_files import given
from tests.exchange.test_scripts import PAIR
from tests.support.exchange import import_content, one_table
from tests.support.pages import labelled, open_page, press, run, text_of


def upload(page, name, text):
    return run(page.file_uploader[0].set_value((name, text.encode(), "text/plain")))


def test_the_page_lists_wrong_rows_and_saves_scripts_as_its_preview_says(store):
    import_content(store, "game_id,round,player,word\n1,1,Ana,sun\n1,1,Bo,sun\n")
    page = open_page(store, "data", view="Import")
    upload(page, "paper.csv", "game_id,round,word1,word2\n1,1,a,\n2,x,a,b\n")
    assert "It has 2 mistakes:\n- Row 2 has no word2" in text_of(page) and "\n- Row 3: round" in text_of(page)
    upload(page, "log.jsonl", json.dumps(PAIR | {"score": 1, "day": "2026-03-14"}))
    assert "Preview: 1 new game" in text_of(page) and 'Ignored 1 field: "score".' in text_of(page)
    assert labelled(page.selectbox, "Into the playtest").value == "Scripted games"
    assert page.dataframe[0].value[["Players", "Day"]].values.tolist() == [["Ana, Bo", "2026-03-14"]]
    housekeeping.rename_player(store, roster.people(store)[0].id, "Anna")  # In another tab.
    assert "Imported log.jsonl: 1 new game." in text_of(press(page, "Save to the database"))
    assert [game["player_names"] for game in one_table(store, "games")] == ["Anna + Bo", "Ana + Bo"]


def test_the_page_asks_for_an_encoding_and_takes_a_column_and_a_date(store):
    content = given("windows-1250.csv").replace(b"player", b"Gracz")
    page = run(open_page(store, "data", view="Import").file_uploader[0].set_value(("paper.csv", content, "text/csv")))
    run(page.radio[0].set_value("cp1250"))
    assert "no column player" in text_of(page) and labelled(page.selectbox, "Gracz").value == "ignore"
    run(labelled(page.selectbox, "Gracz").set_value("player"))
    run(labelled(page.date_input, "Played on").set_value(date(2026, 3, 14)))
    press(page, "Save to the database")
    assert [(game["player_names"], game["evening"]) for game in one_table(store, "games")] == [
        ("Michał + Żaneta", date(2026, 3, 14))
    ]
