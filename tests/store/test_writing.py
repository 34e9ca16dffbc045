"""Who waits for whom."""

from concurrent.futures import ThreadPoolExecutor

from meld_lab.store import roster
from tests.support.games import enrolled
from tests.support.lab import Lab


def test_play_does_not_wait_for_bulk_work(store):
    def play():
        lab = Lab(store)
        game, phones = lab.host("points", 3)
        for phone in phones:
            phone.do("word", "apple", ms=900)
        lab.wait(1)
        return len(game.state.history)

    with ThreadPoolExecutor(1) as pool, store.bulk_transaction():
        assert pool.submit(play).result(60) == 1


def test_one_name_from_many_windows_at_once_is_one_person(store):
    roster.current_playtest(store)
    with ThreadPoolExecutor(8) as pool:
        assert len({ids[0] for ids in pool.map(lambda _: enrolled(store, ["Zed"]), range(16))}) == 1
