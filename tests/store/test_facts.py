"""What SQL derives from events is what the engine decided."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from meld_engine import commands as c
from meld_engine.registry import MODES
from meld_lab.store import derivation, facts, log
from meld_lab.store.reader import EVERYTHING, Filters, Reader
from tests.support.games import enrolled, random_game, scripted, stored, stored_random_game


def rows(store, query, filters=EVERYTHING):
    with Reader.of(store, filters) as reader:
        return reader.query(query).rows()


def test_facts_agree_with_the_engine_in_every_mode(store):
    games = {}
    for mode, rules in MODES.items():
        for seed in range(4):
            table = random_game(mode, seed, enrolled(store, rules.players[seed % len(rules.players)]))
            games[stored(store, table).key] = table.state
    words = "SELECT game_key, round_id, seat, word FROM fact_submissions WHERE group_size NOTNULL"
    assert set(rows(store, words)) == {
        (key, played.round.id, seat, word)
        for key, state in games.items()
        for played in state.history
        for seat, word in played.round.words.items()
    }
    assert set(rows(store, "SELECT game_key, side, sum(points)::INTEGER FROM fact_points GROUP BY ALL")) == {
        (key, side, score) for key, state in games.items() for side, score in enumerate(state.scores) if score
    }
    assert rows(store, "SELECT outcome, rounds FROM fact_games ORDER BY game_key") == [
        (state.result.outcome, len(state.history)) for state in games.values()
    ]


def test_a_few_games_get_the_facts_that_they_would_among_many(store, monkeypatch):
    for mode in MODES:
        stored_random_game(store, mode, 1)
        stored_random_game(store, mode, 2, moves=9)
    with store.cursor() as cursor:
        events = cursor.table("events").to_arrow_table()
    few = derivation.derive(events)
    monkeypatch.setattr(derivation, "_FEW_EVENTS", 0)
    for name, many in derivation.derive(events).items():
        assert few[name].schema == many.schema
        assert sorted(map(repr, few[name].to_pylist())) == sorted(map(repr, many.to_pylist()))


def test_tries_are_told_apart(store):
    table = scripted("points", enrolled(store, 4), theme="food")
    table.do(c.Open(), c.Submit(0, "r2d2", 1), c.Submit(0, "bred", 2), c.AllowRetype(0), c.Submit(0, "Bread", 9))
    table.do(c.Submit(1, "stapler", 3), c.Overrule(1), c.Miss(2), c.Submit(3, "bread", 4), c.Leave(3), c.Reveal())
    stored(store, table)
    assert rows(
        store, "SELECT seat, status, word, ms, refusal, overruled, group_size FROM fact_submissions ORDER BY seq"
    ) == [
        (0, "refused", None, 1, "invalid", False, None),
        (0, "retyped", "bred", 2, None, False, None),
        (0, "accepted", "bread", 2, None, False, 1),
        (1, "refused", None, 3, "off_theme", True, None),
        (1, "accepted", "stapler", 3, None, True, 1),
        (2, "missed", None, 20_000, None, False, None),
        (3, "withdrawn", "bread", 4, None, False, None),
    ]


def test_open_and_voided_rounds_keep_their_words_until_the_game_is_over(store):
    table = scripted("classic_pair", enrolled(store, 2))
    table.round("water", "boat")
    table.do(
        c.Open(), c.Submit(0, "voidedword", 1), c.Void(), c.Open(), c.Submit(0, "hushed 1", 1), c.Submit(0, "hushed", 1)
    )
    game = stored(store, table)
    everything = " UNION ALL ".join(
        f"SELECT t::VARCHAR FROM {name} t" for name in (*facts.FACT_TABLES, "visible_events")
    )
    shown = str(rows(store, everything))
    assert "water" in shown and "hushed" not in shown and "voidedword" not in shown
    log.append(store, game.key, len(table.events), table.do(c.End()))
    assert rows(store, "SELECT word FROM fact_submissions WHERE round_status = 'voided' ORDER BY seq") == [
        ("voidedword",),
        (None,),
        ("hushed",),
    ]


def test_near_misses_and_crossed_rounds(store):
    table = scripted("classic_pair", enrolled(store, 2))
    for words in (
        ("light", "lights"),
        ("colour", "color"),
        ("sofa", "couch"),
        ("doctor", "ship"),
        ("boat", "physician"),
    ):
        table.round(*words)
    stored(store, table)
    assert rows(store, "SELECT round_id, kind FROM fact_near_misses") == [(1, "form"), (2, "spelling"), (3, "meaning")]
    assert rows(store, "SELECT round_id FROM fact_closeness WHERE crossed") == [(5,)]


@pytest.mark.parametrize(
    ("filters", "labels"),
    [
        (Filters(), ["plain"]),
        (Filters(simulated=True), ["demo"]),
        (Filters(proposals=True), ["plain", "proposal"]),
        (Filters(excluded=True), ["excluded", "plain"]),
        (Filters(modes=("points",)), []),
    ],
)
def test_statistics_leave_out_what_is_not_asked_for(store, filters, labels):
    people = enrolled(store, 2)
    stored(store, scripted("classic_pair", people), label="plain")
    stored(store, scripted("classic_pair", people), label="demo", source="demo")
    stored(store, scripted("classic_pair", people), label="excluded", excluded="A rehearsal")
    stored(store, scripted("classic_pair", people, chain_reaction=True), label="proposal")
    assert [label for (label,) in rows(store, "SELECT label FROM picked ORDER BY 1", filters)] == labels


def test_facts_are_rebuilt_when_their_fingerprint_changes(store, monkeypatch):
    stored(store, random_game("points", 1, enrolled(store, 4)))
    before = rows(store, "FROM fact_rounds")
    store.cursor().execute("UPDATE fact_rounds SET players = 99")
    monkeypatch.setattr(facts, "fingerprint", lambda: "a later release")
    store.derived_revision = -1
    assert rows(store, "FROM fact_rounds") == before


def test_many_games_are_derived_in_batches_with_the_same_result(store, monkeypatch):
    monkeypatch.setattr(facts, "_EVENTS_AT_A_TIME", 50)
    tables = [random_game("points", seed, enrolled(store, 4)) for seed in range(4)]
    for table in tables:
        stored(store, table)
    assert rows(store, "SELECT event_count FROM fact_games ORDER BY game_key") == [(len(t.events),) for t in tables]


def test_work_past_the_memory_limit_spills_beside_the_database(store):
    cursor = store.cursor()
    cursor.execute("SET memory_limit = '30MB'; SET threads = 1")
    cursor.execute("CREATE TEMP TABLE large AS SELECT md5(range::VARCHAR) FROM range(1500000)")
    assert any(store.path.with_name(store.path.name + ".tmp").iterdir())


def test_a_reader_of_fresh_facts_does_not_wait_for_a_backup(store):
    stored(store, random_game("classic_pair", 1, enrolled(store, 2)))
    rows(store, "SELECT 1")
    with ThreadPoolExecutor(1) as pool, store.bulk_cursor():
        assert pool.submit(rows, store, "SELECT count(*) FROM picked").result(timeout=30) == [(1,)]
