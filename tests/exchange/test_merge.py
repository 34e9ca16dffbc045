import io
import zipfile

import pytest

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_lab.exchange.importing import import_file
from meld_lab.store import feedback, formats, housekeeping, log, presets, roster
from meld_lab.store.backups import back_up
from meld_lab.store.database import Store
from meld_lab.store.imports import imports, undo_import
from tests.support.exchange import FILLED_GAMES, all_tables, exported, import_content, one_table, rows
from tests.support.games import Table, enrolled, stored, stored_random_game


@pytest.fixture
def other(tmp_path):
    with Store(tmp_path / "second.duckdb") as opened:
        yield opened


def half_played(store):
    """A game in which one word is still secret, and a function that finishes it."""
    table = Table("classic_pair", enrolled(store, 2))
    table.round("salt", "pepper")
    table.do(c.Open(), c.Submit(0, "spice", 900))
    game, logged = stored(store, table), len(table.events)
    return game, lambda word: log.append(store, game.key, logged, table.do(c.Submit(1, word, 500), c.Reveal()))


def edited(content, member, old, new):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target:
        assert old.encode() in source.read(member)
        for name in source.namelist():
            text = source.read(name)
            target.writestr(f"unpacked/{name}", text.replace(old.encode(), new.encode()) if name == member else text)
    return out.getvalue()


def unordered(tables):
    return {name: sorted(map(repr, found)) for name, found in tables.items()}


def test_importing_twice_or_in_either_order_gives_the_same_games(full, store, other):
    _, finish = half_played(full)
    early = exported(full)
    finish("spice")
    stored_random_game(full, "points", seed=5)
    late = exported(full)
    for content in (early, late, early, late):
        assert import_content(store, content)["conflicts"] == []
    for content in (late, early):
        import_content(other, content)
    assert unordered(all_tables(store)) == unordered(all_tables(other)) == unordered(all_tables(full))
    assert imports(store)[0][1] == f"1 new game, 1 extended, {FILLED_GAMES} already here"
    assert len(imports(store)) == 2


def test_a_database_and_a_backup_import_like_an_export(full, store, other):
    before, backup = all_tables(full), back_up(full)
    with pytest.raises(MeldError, match="this database itself"):
        import_file(full, str(full.path))
    with pytest.raises(MeldError, match="An app has this database open"):
        import_file(store, str(full.path))
    full.close()
    content = full.path.read_bytes()
    import_file(store, str(full.path))
    import_file(other, backup)
    assert all_tables(store) == all_tables(other) == before
    assert full.path.read_bytes() == content
    assert rows(store, "SELECT count(*) FROM events WHERE 'unrevealed' IN payload") == [(0,)]


def test_a_grown_game_keeps_its_notes_and_undo_takes_back_exactly_the_import(other, store):
    game, finish = half_played(other)
    import_content(store, exported(other))
    feedback.add_note(store, "Seen from here", None, game.id)
    before = all_tables(store)
    finish("spice")
    stored_random_game(other, "elimination", seed=3)
    ana, bo, cy = enrolled(other, 3)
    feedback.rate(other, game.id, ana, "pace", 2)
    housekeeping.exclude_game(other, game.id, "A trial")
    housekeeping.link_players(other, ana, cy)
    presets.save_preset(other, "points", "Quick", {"round_seconds": 5})
    outcome = import_content(store, exported(other))
    assert outcome["summary"] == "1 new game, 1 extended, 1 now excluded, 1 new rating, 1 new preset"
    after = all_tables(store)
    assert (after["games"][0]["outcome"], after["games"][0]["excluded"], len(after["notes"])) == (
        "matched",
        "A trial",
        1,
    )
    assert {player["player_id"]: player["same_as"] for player in after["players"]}.items() >= {(ana, cy), (bo, None)}
    undo_import(store)
    assert all_tables(store) == before
    undo_import(store)
    for table in ("games", "events", "fact_submissions", "players", "playtests", "notes", "batches"):
        assert rows(store, f"SELECT count(*) FROM {table}") == [(0,)]
    with pytest.raises(MeldError, match="no import to undo"):
        undo_import(store)


def test_a_conflict_is_reported_and_overwrites_nothing(other, store):
    game, finish = half_played(other)
    finish("spice")
    ana, _ = enrolled(other, 2)
    feedback.rate(other, game.id, ana, "fun", 5)
    presets.save_preset(other, "points", "Quick", {"round_seconds": 5})
    import_content(store, exported(other))
    before = all_tables(store)
    housekeeping.rename_player(other, ana, "Anna")
    presets.save_preset(other, "points", "Quick", {"round_seconds": 6})
    feedback.rate(other, game.id, ana, "fun", 1)
    conflicts = import_content(store, exported(other))["conflicts"]
    assert [conflict.split()[1] for conflict in conflicts] == ["player", "rating", "preset"]
    conflicts = import_content(store, edited(exported(other), "events.csv", "pepper", "sugar"))["conflicts"]
    assert conflicts[0] == f"Game {game.id} differs from the copy here from event 5 on. The copy here is kept."
    assert all_tables(store) == before


def test_a_game_that_may_be_live_here_is_never_replaced(other):
    game, finish = half_played(other)
    early = back_up(other)
    finish("spice")
    with (
        Store(other.path.with_name("third.duckdb")) as elsewhere,
        Store(other.path.parent / early) as restored,
    ):
        (conflict,) = import_content(restored, exported(other))["conflicts"]
        assert "still being played here" in conflict
        assert rows(restored, "SELECT outcome FROM fact_games") == [("running",)]
        import_content(elsewhere, exported(restored))
        assert log.find_game(elsewhere, game.id).laptop == other.laptop != elsewhere.laptop


def test_linking_keeps_the_rosters_spelling(store):
    playtest = roster.current_playtest(store).id
    roster.enrol(store, playtest, ["Chloé"])
    import_content(store, "game_id,round,player,word\n1,1,Chloe,ink\n1,1,Bo,ink\n")
    housekeeping.link_namesakes(store, housekeeping.namesakes(store))
    assert housekeeping.namesakes(store) == []
    assert [each.name for each in roster.roster(store, playtest)] == ["Chloé"]
    assert sorted(row["player"] for row in one_table(store, "log")) == ["Bo", "Chloé"]


def test_one_person_on_two_laptops_is_pointed_out_and_can_be_linked(other, store):
    half_played(other), half_played(store)
    assert "Ana, Bo" in import_content(store, exported(other))["remarks"][0]
    housekeeping.link_namesakes(store, housekeeping.namesakes(store))
    assert housekeeping.namesakes(store) == []
    assert [line.split(",")[0] for _, line in housekeeping.persons(store)] == ["Ana (2 games", "Bo (2 games"]


def test_an_import_does_not_bring_an_erased_name_back(other, store):
    game, _ = half_played(other)
    import_content(store, exported(other))
    housekeeping.erase_player(store, enrolled(other, 1)[0])
    undo_import(store)
    feedback.add_note(other, "Ana was quick", None, game.id)
    assert import_content(store, exported(other))["conflicts"] == []
    tables = all_tables(store)
    assert "Ana" not in str(tables) and tables["notes"][0]["text"].endswith("was quick")


@pytest.mark.parametrize(
    ("member", "old", "new", "message"),
    [
        ("about.csv", f"{formats.FORMAT_VERSION},2,", "99,2,", "newer release"),
        ("games.csv", "event_count", "events", "no column event_count"),
        ("games.csv", ",played,", ",stolen,", "Row 2 of the table games has an unknown source"),
        ("games.csv", "Z,", ",", "Row 2 of the table games: started_at cannot be read"),
        ("events.csv", ",3,round_opened", ",4,round_opened", "Event 3 of game"),
        ("events.csv", "phase_began", "meteor_struck", "newer release"),
        ("events.csv", '""seat"":1', '""seat"":7', "Event 5 of game .* does not fit"),
        ("events.csv", '""lanes"":[[0,1]]', '""lanes"":[[0,2]]', "Event 1 of game"),
        ("events.csv", '""clock_ms"":0', '""clock_ms"":' + "9" * 19, "Event 3 of game"),
        ("events.csv", '""word"":""salt""', '""word"":5', "damaged"),
        ("players.csv", "Ana", "a" * 40_000, "longer than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_an_edited_export_is_refused_whole(small_export, store, member, old, new, message):
    with pytest.raises(MeldError, match=message):
        import_content(store, edited(small_export, member, old, new))
    assert rows(store, "SELECT (SELECT count(*) FROM events) + (SELECT count(*) FROM players)") == [(0,)]


@pytest.fixture(scope="module")
def small_export(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("small") / "lab.duckdb") as store:
        half_played(store)[1]("spice")
        return exported(store)


def test_games_whose_facts_cannot_be_derived_are_never_stored(exports, store):
    with pytest.raises(MeldError, match="a value that no game can have"):
        import_content(store, edited(exports["csv"], "events.csv", '""stage"":1', '""stage"":' + "9" * 12))
    assert rows(store, "SELECT (SELECT count(*) FROM events) + (SELECT count(*) FROM players)") == [(0,)]


def test_a_zip_that_unpacks_to_far_more_is_refused_unread(small_export, store):
    with pytest.raises(MeldError, match="Unzipped, the file is 25"):
        import_content(store, edited(small_export, "events.csv", "game_id", "0" * 25_000_000))


def test_games_with_moves_that_were_undone_survive_an_export(other, store):
    pair = Table("classic_pair", enrolled(other, 2))
    pair.do(c.Open(), c.Submit(0, "secret", 1000), c.Leave(1), c.Undo())  # The leaving had ended the game.
    points = Table("points", enrolled(other, 4))
    points.do(c.Leave(3))
    points.round("sun", "sun", "moon")
    points.do(c.Undo())
    appealed = Table("points", enrolled(other, 3), theme="animals")
    appealed.supply.fits = lambda word, theme: word != "skate"
    appealed.do(c.Open(), c.Submit(0, "skate", 3000), c.Appeal(0, 4500), c.Overrule(0), c.Submit(1, "cat", 9), c.Undo())
    for table in (pair, points, appealed):
        stored(other, table)
    assert import_content(store, exported(other))["summary"] == "3 new games"
    assert all_tables(store) == all_tables(other)
