"""Each game's evening: as it is given, migrated, moved and read."""

import random
from datetime import UTC, date, datetime, timedelta

import pytest

from meld_engine.errors import MeldError
from meld_lab.exchange.copies import read_database
from meld_lab.store import housekeeping, log, questions
from meld_lab.store.backups import back_up
from meld_lab.store.evenings import evenings, tonight
from meld_lab.store.exchange import as_format_3
from meld_lab.store.questions import Respondent
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Game
from tests.support.games import enrolled, scripted, stored

FRIDAY = datetime(2025, 1, 3)
DAYS = [(FRIDAY + timedelta(days)).date() for days in range(3)]


def at(hours):
    local = FRIDAY + timedelta(hours=hours)
    return {"started_at": local.astimezone(UTC).replace(tzinfo=None), "day": local.date()}


def play(store, hours):
    table = scripted("classic_pair", enrolled(store, ["Ana", "Bo"]))
    table.round("sun", "sun")
    return stored(store, table, **at(hours))


def found(store, **filters):
    with Reader.of(store, Filters(**filters)) as reader:
        return reader.count()


def test_a_date_filter_finds_an_evenings_games_past_midnight(store):
    games = [play(store, hours) for hours in (22, 23.5, 24.5, 28, 33, 44)]
    assert [DAYS.index(game.evening) for game in games] == [0, 0, 0, 0, 1, 1]
    assert [found(store, first_day=day, last_day=day) for day in DAYS] == [4, 2, 0]
    assert [tonight(store, (FRIDAY + timedelta(hours=hours)).timestamp()) for hours in (45, 48.1)] == DAYS[1:]


def test_older_games_get_the_evening_that_they_would_be_given_now(store):
    chance, hours, started = random.Random(1), 20, scripted("classic_pair").events[:1]
    for _ in range(60):
        hours += chance.choice([0.2, 1, 3, 3.9, 3.9, 4.1, 15])
        log.begin_game(store, Game(**at(hours)), started)
    tables = read_database(back_up(store), store.secret).tables
    assert (tables["games"]["evening"] < tables["games"]["day"]).sum() > 5
    assert as_format_3(tables)["games"].equals(tables["games"])


def test_a_moved_game_keeps_its_day_and_the_last_one_takes_the_evenings_comments_along(store):
    first, second = play(store, 44), play(store, 45)
    questions.comment(store, Respondent(enrolled(store, ["Ana"])[0], first.playtest_id, DAYS[1], None), "Late")
    for game, said_on in ((first, DAYS[1]), (second, DAYS[0])):
        housekeeping.move_games(store, [game.id], DAYS[0])
        assert store.fetch("SELECT day FROM comments") == [(said_on,)]
    assert store.fetch("SELECT DISTINCT day, evening FROM games") == [(DAYS[1], DAYS[0])]
    assert play(store, 46).evening == DAYS[1]


@pytest.mark.parametrize("evening", [None, date(1999, 1, 1), date.today() + timedelta(days=2)])
def test_a_played_game_needs_an_evening_that_has_been(store, evening):
    game = play(store, 20)
    with pytest.raises(MeldError):
        housekeeping.move_games(store, [game.id], evening)
    assert store.fetch("SELECT evening FROM games") == [(DAYS[0],)]


def test_an_undated_game_counts_but_in_no_evening(store):
    play(store, 20)
    undated = play(store, 44)
    with store.transaction() as tx:
        tx.duck.execute("UPDATE games SET source = 'imported' WHERE id = ?", [undated.id])
    housekeeping.move_games(store, [undated.id], None)
    assert [found(store), found(store, first_day=DAYS[0]), found(store, last_day=DAYS[2])] == [2, 1, 1]
    with Reader.of(store, Filters()) as reader:
        assert [(each.day, each.games) for each in evenings(reader)] == [(DAYS[0], 1)]
        assert reader.frame("decisions/games")["game_key", "evening"].row(0) == (undated.key, -1)
