"""A reader in another process sees the database as it is now, whatever was published before."""

from meld_engine import commands as c
from meld_engine.events import GamePaused
from meld_lab.store import housekeeping, log
from meld_lab.store.database import Store
from meld_lab.store.snapshot import open_snapshot, publish
from tests.support.exchange import TYPED, import_content, rows
from tests.support.games import Table, enrolled, stored


def published(store, query):
    with open_snapshot(publish(store)) as snapshot:
        return snapshot.execute(query).fetchall()


def test_the_same_change_to_two_games_is_published(store):
    table = Table("classic_pair", enrolled(store, 2))
    games, logged = [stored(store, table) for _ in range(2)], len(table.events)
    publish(store)
    for game in games:
        housekeeping.exclude_game(store, game.id, "A trial run")
        log.append(store, game.key, logged, [GamePaused()])
    assert published(store, "SELECT excluded FROM games") == [("A trial run",)] * 2
    assert published(store, "SELECT count(*) FROM events") == [(2 * logged + 2,)]


def test_a_new_database_takes_nothing_from_the_snapshot_of_a_deleted_one(database):
    query = "SELECT max(wall_time) FROM events"
    for _ in range(2):
        with Store(database) as store:
            import_content(store, TYPED)
            assert published(store, query) == rows(store, query)
        database.unlink()


def test_a_path_is_not_taken_for_a_pattern(store, tmp_path):
    enrolled(store, 2)
    players = publish(store)["players"][0]
    for name in ("[a]*.parquet", "[a] copy.parquet"):
        (tmp_path / name).hardlink_to(players)
    with open_snapshot({"players": [str(tmp_path / "[a]*.parquet")]}) as snapshot:
        assert len(snapshot.table("players")) == 2


def test_a_finished_game_that_an_undo_reopens_is_published_again(store):
    table = Table("classic_pair", enrolled(store, 2))
    table.do(c.Open(), c.Submit(0, "boat", 1000), c.Leave(1))
    game, query = stored(store, table), "SELECT outcome, event_count FROM fact_games"
    outcomes = [published(store, query)[0][0]]
    for commands in ([c.Undo()], [c.Submit(1, "boat", 2000), c.Reveal()]):
        log.append(store, game.key, len(table.events), table.do(*commands))
        ((outcome, events),) = published(store, query)
        assert events == len(table.events) == len(published(store, "FROM events"))
        assert bool(published(store, "FROM events WHERE payload LIKE '%boat%'")) == (outcome != "running")
        outcomes.append(outcome)
    assert outcomes == ["unfinished", "running", "matched"]
