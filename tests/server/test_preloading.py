"""Pages' first views are worked out ahead, never during a game, and are never out of date."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from meld_lab.decisions.board import board
from meld_lab.server.preloading import Preloader
from meld_lab.store.memo import Memo
from meld_lab.store.reader import EVERYTHING, Filters, Reader
from meld_lab.store.state import StateKey
from meld_lab.ui import first_views
from tests.support.pages import open_page
from tests.support.reports import games_of_every_mode, played


def test_the_steps_leave_the_slow_pages_nothing_to_work_out(store, monkeypatch):
    games_of_every_mode(store)
    for filters, step in first_views.steps(store):
        with Reader.of(store, filters) as reader:
            step(reader)
    missed, cached = [], Reader.cached
    monkeypatch.setattr(
        Reader, "cached", lambda reader, key, work: cached(reader, key, lambda: missed.append(key) or work())
    )
    for page in (
        "overview",
        "evenings",
        "games",
        "word_paths",
        "near_misses",
        "round_lengths",
        "explore",
        "decisions",
        "try",
        "words",
    ):
        open_page(store, page)
    assert [key for key in missed if key[0] != "house rules"] == []


def test_a_result_lasts_until_the_data_changes(store):
    def games():
        with Reader.of(store, Filters()) as reader:
            return board(reader)

    played(store, "classic_pair", 2, "sun sun")
    first = games()
    store.put(StateKey("draft", int, 0, analysed=False), 1)
    assert games() is first
    store.put(StateKey("aim", int, 0), 1)
    assert games() is not first
    played(store, "classic_pair", 2, "moon moon")
    assert games().games == 2


def test_readers_that_see_other_names_share_no_result(store):
    with (
        Reader.of(store, EVERYTHING, masked=False) as unmasked,
        Reader.of(store, EVERYTHING) as masked,
        masked.pseudonymised(with_text=False) as coded,
    ):
        assert [each.cached("names", lambda each=each: each) for each in (unmasked, masked, coded)] == [
            unmasked,
            masked,
            coded,
        ]


def test_a_result_is_worked_out_once_and_a_failure_is_not_kept():
    memo, calls = Memo(), []
    with pytest.raises(ZeroDivisionError):
        memo.get("key", lambda: 1 / 0)
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda n: memo.get("key", lambda: time.sleep(0.05) or calls.append(n) or n), range(4))
    assert len(calls) == 1 and list(found) == calls * 4


@contextmanager
def preloading(store, monkeypatch):
    """Its one step notes how many games it saw."""
    seen, stop, preloader = [], threading.Event(), Preloader()
    monkeypatch.setattr(first_views, "steps", lambda _: [(Filters(), lambda reader: seen.append(reader.count()))])
    with preloader.page():
        pass
    with ThreadPoolExecutor() as pool:
        running = pool.submit(preloader.run, store, stop)
        try:
            yield preloader, seen
        finally:
            stop.set()
    running.result()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_it_follows_each_game_but_waits_for_play_and_for_pages(store, monkeypatch):
    played(store, "classic_pair", 2, "sun sun")
    with preloading(store, monkeypatch) as (preloader, seen):
        until(lambda: seen == [1])
        store.checkpoints.note_move(0, ended=False)
        played(store, "classic_pair", 2, "moon moon")
        time.sleep(0.5)
        with preloader.page():
            store.checkpoints.note_move(0, ended=True)
            time.sleep(0.5)
            assert seen == [1]
        until(lambda: seen == [1, 2])
