"""No merge undoes an erasure, a refusal or a deletion."""

from datetime import timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner

from meld_engine.errors import MeldError
from meld_lab.cli import meld
from meld_lab.store import feedback, housekeeping, presets, questions, roster, roster_records, word_lists
from meld_lab.store.backups import back_up
from meld_lab.store.database import Store
from meld_lab.store.imports import imports, undo_import
from meld_lab.store.names import erased_name, pseudonym
from meld_lab.store.tables import RosterRecord, utc_now
from tests.support.exchange import all_tables, exported, import_content
from tests.support.games import Table, enrolled, stored
from tests.support.named import files_holding, name_everywhere

SHEET = "game_id,round,player,word\n1,1,Priya,sun\n1,1,Bo,moon\n1,2,Priya,sky\n1,2,Bo,sky\n"


@pytest.fixture
def other(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("other") / "other.duckdb") as store:
        yield store


def played(store, *names):
    table = Table("classic_pair", players := enrolled(store, names))
    table.round("sun", "sun")
    game = stored(store, table)
    return game, [questions.Respondent(player, game.playtest_id, game.day, game.id) for player in players]


def merged(store, other, **choices):
    outcome = import_content(store, exported(other), **choices)
    store.path.with_name("file").unlink()
    return outcome


def id_of(store, name):
    (key,) = (player.id for player in roster.people(store) if player.name == name)
    return key


@pytest.mark.parametrize("known_here", [False, True])
def test_whoever_the_other_laptop_has_linked_to_an_erased_player_is_erased(store, other, known_here):
    _, (ours, _) = played(store, "Priya", "Bo")
    _, (theirs, _) = played(other, "Pree", "Cy")
    questions.comment(other, theirs, "My knee hurt")
    if known_here:
        merged(store, other)
    merged(other, store)
    housekeeping.link_players(other, ours.player_id, theirs.player_id)
    feedback.add_note(other, "pree beat Cy", theirs.playtest_id)
    housekeeping.erase_player(store, ours.player_id)
    outcome = merged(store, other)
    assert any("Pree" in each and "erases" in each for each in outcome["remarks"]) == known_here
    assert store.fetch("SELECT text FROM notes") == [(f"{erased_name(theirs.player_id)} beat Cy",)]
    assert len(roster.linked_ids(store, ours.player_id)) == 2
    with pytest.raises(MeldError, match="--erased"):
        import_content(store, SHEET.replace("Priya", "Pree"))
    store.path.with_name("file").unlink()
    store.close()
    assert [files_holding(text, store.path.parent) for text in ("Priya", "Pree", "knee")] == [[], [], []]


@pytest.mark.parametrize("sheet", [SHEET, SHEET.replace("moon", "mood")], ids=["undone", "corrected"])
def test_a_sheet_that_names_an_erased_person_waits_for_an_answer(store, sheet, tmp_path_factory):
    import_content(store, SHEET)
    store.path.with_name("file").unlink()
    housekeeping.erase_player(store, priya := id_of(store, "Priya"))
    if sheet == SHEET:
        undo_import(store)
    store.close()
    (file := tmp_path_factory.mktemp("sheets") / "priya.csv").write_text(sheet.replace("Priya", "PRIYA"))

    def run(*flags):
        return CliRunner().invoke(meld, ["import", str(file), *flags, "--db", str(store.path)])

    assert (refused := run()).exit_code == 1 and '--erased "PRIYA"' in refused.output
    assert run("--erased", "Priya").exit_code == 0
    assert files_holding("Priya", store.path.parent) == []
    with Store(store.path) as again:
        tables = all_tables(again)
        assert len(tables["games"]) == 1 and priya in [seat["player_id"] for seat in tables["seats"]]
        assert imports(again)[0][0].name == f"{erased_name(priya)}.csv"
        import_content(again, SHEET.replace("s", "t").replace("\n1,", "\n7,"), erased=[["Priya", False]])
        assert id_of(again, "Priya") != priya


def test_an_export_with_a_namesake_or_a_mere_mention_waits_too(store, other):
    housekeeping.erase_player(store, enrolled(store, ["Priya"])[0])
    housekeeping.erase_player(store, enrolled(store, ["Will"])[0])
    game, _ = played(other, "Bo", "Cy")
    feedback.add_note(other, "We will see", game.playtest_id)
    merged(store, other)
    feedback.add_note(other, "Ask Priya", game.playtest_id)
    with pytest.raises(MeldError, match="names Priya,"):
        merged(store, other)
    name_everywhere(other)
    merged(store, other, erased=[["priya", True]])
    tables = all_tables(store)
    assert len(tables["games"]) == 5 and tables["notes"][0]["text"] == "We will see"
    assert len(roster.linked_ids(store, id_of(other, "Priya"))) == 2
    assert merged(store, other)["summary"] == "0 new games, 5 already here"
    housekeeping.erase_player(store, id_of(store, "Cy"))
    assert "Cy was erased on the other laptop" in str(merged(other, store)["remarks"])
    store.close()
    assert files_holding("Priya", store.path.parent) == files_holding("knee", store.path.parent) == []


def test_a_refusal_stands_against_a_faster_clock_until_it_is_lifted(store, other):
    _, (rose, _) = played(store, "Rose", "Bo")
    merged(other, store)
    with other.transaction() as tx:
        tomorrow = utc_now() + timedelta(days=1)
        tx.session.add(RosterRecord(player_id=rose.player_id, kind="consent", value=True, created_at=tomorrow))
    roster_records.record(store, "consent", {rose.player_id: False})
    for one, another in ((store, other), (other, store)):
        (conflict,) = merged(one, another)["conflicts"]
        assert conflict.startswith(pseudonym(rose.player_id)) and "refusal stands" in conflict
        assert roster_records.declined(one) == {rose.player_id}
    undo_import(other)
    assert roster_records.declined(other) == {rose.player_id}
    roster_records.record(store, "consent", {rose.player_id: True})
    assert merged(store, other)["conflicts"] == merged(other, store)["conflicts"] == []
    assert roster_records.declined(store) == roster_records.declined(other) == set()


def test_someone_who_refused_arrives_under_a_code_and_the_import_says_to_link_her(store, other):
    (_, (ours, _)), (game, (theirs, _)) = played(store, "Rose", "Bo"), played(other, "Rosalind", "Cy")
    roster_records.record(other, "consent", {theirs.player_id: False})
    (remark,) = merged(store, other)["remarks"]
    assert remark.startswith(code := pseudonym(theirs.player_id)) and "link" in remark
    assert any(code in line and "Rosalind" in line for _, line in housekeeping.persons(other))
    housekeeping.link_players(store, ours.player_id, theirs.player_id)
    assert roster.names_of(store, [theirs.player_id]) == ["Rose"]
    feedback.add_note(other, "Rosalind is a slow player", game.playtest_id)
    housekeeping.rename_player(other, theirs.player_id, "Roz")
    import_content(store, Path(back_up(other)).read_bytes())
    tables = all_tables(store)
    assert "Ros" not in str(tables) and tables["notes"][0]["text"] == f"{pseudonym(ours.player_id)} is a slow player"


def test_a_merge_brings_back_nothing_that_was_withdrawn(store, other):
    game, (ana, bo) = played(store, "Ana", "Bo")
    (twin,) = enrolled(store, ["Annie"])
    roster_records.record(store, "newcomer", {twin: False})
    asked, unasked, theirs = (
        questions.add_question(store, text, "scale", "ab", "game") for text in ("Fun?", "Fair?", "Fast?")
    )
    questions.answer(store, ana, asked, 3)
    questions.comment(store, ana, "Too slow")
    housekeeping.exclude_game(store, game.id, "A trial")
    housekeeping.link_players(store, twin, ana.player_id)
    word_lists.mark(store, "retired", ["sun"])
    cards = word_lists.save_list(store, "cards", "Kitchen", ["pan"])
    presets.save_preset(store, "points", "Quick", {})
    merged(other, store)
    questions.answer(store, ana, asked, None)
    questions.comment(store, ana, "")
    questions.delete_question(store, unasked.id), questions.delete_question(store, theirs.id)
    housekeeping.include_game(store, game.id)
    housekeeping.unlink_player(store, twin)
    word_lists.unmark(store, "retired", "sun")
    word_lists.delete_list(store, cards)
    presets.delete_preset(store, "points", "Quick")
    before, outcome = all_tables(store), merged(store, other)
    assert outcome["summary"] == "0 new games, 1 already here" and "2 questions" in outcome["remarks"][0]
    assert all_tables(store) == before
    questions.answer(other, bo, theirs, 2)
    assert merged(store, other)["summary"] == "0 new games, 1 already here, 1 new question, 1 new answer"


def test_two_lists_of_one_name_stay_apart_and_the_name_keeps_its_list(store, other):
    word_lists.save_list(other, "seeds", "Kitchen", ["oven"])
    word_lists.save_list(store, "seeds", "Kitchen", ["pan"])
    assert "“Kitchen (2)”" in merged(store, other)["remarks"][0]
    assert merged(other, store)["conflicts"] == merged(store, other)["conflicts"] == []
    for lab, words in ((store, ["pan", "oven"]), (other, ["oven", "pan"])):
        assert [word_lists.own_words(lab).find("seeds", name).words[0] for name in ("kitchen", "Kitchen (2)")] == words


def test_a_masked_preset_is_dropped_only_if_it_is_a_copy(store, other):
    roster_records.record(other, "consent", {enrolled(other, ["Priya"])[0]: False})
    presets.save_preset(other, "points", "Priya's rules", {"round_seconds": 21})
    presets.save_preset(store, "points", "Bo's rules", {})
    assert "1 new preset" in merged(store, other)["summary"]
