"""Any measure under any split: it agrees with the game log, and it finds only what is there."""

import random
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from io import BytesIO
from itertools import combinations
from statistics import median

import numpy as np
import polars as pl
import pytest
from PIL import Image

from meld_engine.errors import MeldError
from meld_engine.registry import MODES, TOGGLES, defaults_of, settings_of
from meld_lab import catalogue
from meld_lab.exchange.export import select, table
from meld_lab.reports import images
from meld_lab.reports.breakdown import Breakdown, can_split
from meld_lab.reports.findings import Figure, clearly_apart
from meld_lab.reports.measures import MEASURES
from meld_lab.reports.splits import splits
from meld_lab.stats.permutation import standing_out
from meld_lab.store import scratch
from meld_lab.store.database import Store
from meld_lab.store.feedback import rate
from meld_lab.store.reader import Filters, Reader
from meld_lab.words.meaning import compare
from tests.support.games import enrolled, random_game, stored
from tests.support.reports import headline, played, report, rows
from tests.support.sentences import said

METRICS = {metric.name: metric for metric in MEASURES}
SETTINGS = {setting.name: setting for mode in MODES for setting in settings_of(mode)}
QUICK_SPLITS = ("player", "seat", "seed", "round", "previous", "round-seconds")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """A reader of seeded games of every mode, and their log as a list of turns."""
    chance = random.Random(31)
    with Store(tmp_path_factory.mktemp("explore") / "lab.duckdb") as store:
        people = enrolled(store, 8)
        for number, mode in enumerate([*MODES, "points", "points", "elimination"]):
            seated = chance.sample(people, chance.choice([size for size in MODES[mode].players if size <= 6]))
            start = datetime(2026, 3, 1, 19) + timedelta(days=number // 4)
            game = random_game(mode, number, seated, mishaps=False)
            row = stored(store, game, started_at=start, day=start.date(), preset=chance.choice(["Mine", None]))
            for player in seated[1:]:
                rate(store, row.id, player, chance.choice(["fun", "pace"]), chance.randint(1, 5))
        played(store, "classic_pair", 2, "sofa dog", "puppy couch", "light lights", "pet pet")
        played(store, "points", 4, "colour color tree trees", "sun sun sun -", theme="food", round_seconds=9)
        with Reader.of(store, Filters(proposals=True)) as reader:
            yield reader, table(reader, "log").to_dicts()


def grouped(turns, *keys):
    groups = defaultdict(list)
    for turn in turns:
        groups[tuple(turn[key] for key in keys)].append(turn)
    return list(groups.values())


def pairs(log):
    words = grouped([turn for turn in log if turn["word"]], "game_id", "round_id")
    return [pair for together in words for pair in combinations(together, 2)]


def near(pair):
    return all(turn["near_miss"] for turn in pair) and compare([pair[0]["word"]], [pair[1]["word"]])[0][0] is not None


def runs(log):
    """The turns of each run's first Round, and whether it ended in a match. Only Classic games, which are one run."""
    games = grouped([turn for turn in log if turn["variant"] in ("classic_pair", "triangles")], "game_id")
    return [(grouped(game, "round_id")[0], game[-1]["group_size"] == game[-1]["room_size"]) for game in games]


# For each measure: its observations, counted by hand from the log, each as its turns and what it adds to each column.
BY_HAND = {
    "turn-matches": lambda log: [([turn], {"matched": turn["matched"], "turns": 1}) for turn in log],
    "timeouts": lambda log: [
        ([turn], {"timeouts": not turn["word"], "turns": 1}) for turn in log if turn["timed"] and turn["round_seconds"]
    ],
    "refusals": lambda log: [
        ([turn], {"refused": turn["refused"], "tries": turn["refused"] + bool(turn["word"])}) for turn in log
    ],
    "points": lambda log: [
        ([turn], {"points": turn["points"], "turns": 1}) for turn in log if turn["points"] is not None
    ],
    "pair-matches": lambda log: [
        (pair, {"pairs": 1, "matched": pair[0]["group_size"] > 1 and pair[0]["word"] == pair[1]["word"]})
        for pair in pairs(log)
    ],
    "near-misses": lambda log: [(pair, {"pairs": 1, "near_misses": near(pair)}) for pair in pairs(log)],
    "wins": lambda log: [
        (own, {"wins": own[0]["place"] == 1, "results": 1})
        for own in grouped(log, "game_id", "seat")
        if own[0]["place"]
    ],
    "ratings": lambda log: [
        (own, {"total": own[0][question], "count": 1})
        for own in grouped(log, "game_id", "seat")
        for question in ("fun", "fairness", "pace")
        if own[0][question]
    ],
}


def value_of(turn, split):
    """The split's value as the log has it; None where a setting has no effect."""
    setting = SETTINGS.get(split.column)
    if setting is None:
        return turn[split.column]
    if setting.name not in defaults_of(turn["mode"]) or not setting.applies(turn):
        return None
    return turn[split.column] if turn[split.column] is not None else "Built in" if setting.chooses_words else "None"


def summed(observations, split):
    """By mode and the split's value. A pair counts for both its players, and a game under each of its values."""
    found = defaultdict(Counter)
    for turns, adds in observations:
        values = [value_of(turn, split) for turn in turns]
        if "pairs" not in adds or split.grouping.level in ("game", "round"):
            values = set(values)
        for value in values:
            if value is not None:
                found[turns[0]["mode"], value].update({name: int(add) for name, add in adds.items()})
    return {key: +sums for key, sums in found.items() if +sums}


def reported(frame, split, columns):
    found = defaultdict(Counter)
    for row in frame.iter_rows(named=True):
        found[row["mode"].split("+")[0].removesuffix(":final"), row[split.column]].update(
            {name: row[name] for name in columns}
        )
    return {key: +sums for key, sums in found.items() if +sums}


def breakdowns(name, names):
    return [Breakdown(METRICS[name], (splits()[each],)) for each in names if can_split(METRICS[name], splits()[each])]


every_split = pytest.mark.parametrize(
    "names",
    [QUICK_SPLITS, pytest.param([each for each in splits() if each not in QUICK_SPLITS], marks=pytest.mark.slow)],
    ids=["turns", "games"],
)


@every_split
@pytest.mark.parametrize("name", BY_HAND)
def test_a_ratio_agrees_with_a_plain_count_from_the_log(lab, name, names):
    reader, log = lab
    observations = BY_HAND[name](log)
    assert all(sum(adds[column] for _, adds in observations) for column in observations[0][1])
    for breakdown in breakdowns(name, names):
        (split,) = breakdown.splits
        assert reported(breakdown.data(reader), split, observations[0][1]) == summed(observations, split), split.name


@every_split
def test_the_other_measures_count_what_the_log_holds(lab, names):
    reader, log = lab
    games, rounds = grouped(log, "game_id"), grouped(log, "game_id", "round_id")
    over = [game for game in games if game[0]["outcome"] != "running"]
    facts = reader.query("SELECT game_id, tied, clock_ms FROM picked JOIN fact_outcomes USING (game_key)").rows_by_key(
        "game_id", named=True, unique=True
    )
    crossable = reader.query(
        "SELECT game_id, round_id, crossed FROM fact_closeness JOIN picked USING (game_key)"
    ).drop_nulls()
    crossed = {row[:2]: row[2] for row in crossable.rows()}
    timed = [turn for turn in log if turn["timed"]]
    cases = {
        "seconds-to-answer": (
            None,
            [([turn], {"answered": bool(turn["word"]), "timed_out": not turn["word"]}) for turn in timed],
        ),
        "rounds-to-match": (
            pl.col("mode").is_in(["classic_pair", "triangles"]),
            [(turns, {"matched": done, "censored": not done}) for turns, done in runs(log)],
        ),
        "crossed-rounds": (
            None,
            [
                (each, {"rounds": 1, "crossed": crossed[key]})
                for each in rounds
                if (key := (each[0]["game_id"], each[0]["round_id"])) in crossed
            ],
        ),
        "game-rounds": (None, [(game, {"games": 1}) for game in over]),
        "ties": (
            None,
            [
                (game, {"games": 1, "ties": tied})
                for game in over
                if (tied := facts[game[0]["game_id"]]["tied"]) is not None
            ],
        ),
        "game-times": (
            pl.col("clock") == "game",
            [
                (game, {"games": 1})
                for game in over
                if game[0]["outcome"] != "unfinished" and facts[game[0]["game_id"]]["clock_ms"]
            ],
        ),
        "round-times": (
            (pl.col("clock") == "game") & ~pl.col("mode").str.starts_with("medium"),
            [(each, {"rounds": 1}) for each in rounds if each[0]["mode"] != "medium"],
        ),
    }
    assert set(cases) | set(BY_HAND) == set(METRICS)
    for name, (only, observations) in cases.items():
        whole_games = name == "rounds-to-match"  # Split by a toggle, `only` would let that toggle's games in.
        for breakdown in breakdowns(
            name, [each for each in names if not (whole_games and each.replace("-", "_") in TOGGLES)]
        ):
            (split,), frame = breakdown.splits, breakdown.data(reader)
            found = reported(frame if only is None else frame.filter(only), split, observations[0][1])
            assert found == summed(observations, split), breakdown.name


def test_medians_and_two_splits_agree_with_the_log(lab):
    reader, log = lab
    points = [turn for turn in log if turn["variant"] == "points" and turn["odd_one_out"] == "off"]
    frame = catalogue.report_named("turn-matches-by-player-by-previous").data(reader).filter(mode="points")
    counted = Counter((turn["player"], turn["previous"]) for turn in points)
    assert {
        (player, previous): turns for player, previous, turns in rows(frame, "player", "previous", "turns")
    } == counted
    lengths = defaultdict(list)
    for game in grouped(
        [turn for turn in log if turn["variant"] == "classic_pair" and turn["outcome"] != "running"], "game_id"
    ):
        for player in {turn["player"] for turn in game}:
            lengths[player].append(game[-1]["round"])
    frame = catalogue.report_named("game-rounds-by-player").data(reader).filter(mode="classic_pair")
    assert dict(rows(frame, "player", "median_rounds")) == {player: median(each) for player, each in lengths.items()}


@pytest.mark.parametrize("name", METRICS)
def test_every_measure_has_a_finding_a_chart_games_and_a_query_to_start_from(lab, name):
    reader, _ = lab
    for breakdown in (*breakdowns(name, ["player"]), Breakdown(METRICS[name], (splits()["size"], splits()["seat"]))):
        frame = breakdown.data(reader)
        assert breakdown.finding(frame).endswith(".") and breakdown.chart(frame).to_dict(validate=False)
    assert breakdown.games(reader, breakdown.figures(frame)[0].cell).height
    assert {"variant", "room_size", "seat"} <= set(select(reader, breakdown.starter).columns)


def test_the_query_to_start_from_gives_the_questions_own_counts(lab):
    reader, _ = lab
    for name, columns in {"timeouts": ["timeouts", "turns"], "turn-matches": ["matched", "turns"]}.items():
        (breakdown,) = breakdowns(name, ["player"])
        own, queried = (
            each.group_by("player").agg(pl.sum(*columns)).sort("player").rows()
            for each in (breakdown.data(reader), select(reader, breakdown.starter))
        )
        assert own == queried


def test_a_step_of_a_curve_has_the_games_that_were_still_going(store):
    ids = [played(store, "classic_pair", 2, *(f"q{x} z{x}" for x in "abcdefgh"[:rounds])).key for rounds in (2, 8, 5)]
    with Reader.of(store, Filters()) as reader:
        games = catalogue.report_named("rounds-to-match").games(reader, {"mode": "classic_pair", "round": "5"})
    assert games.rows() == [(ids[1], 8), (ids[2], 5)]


def test_a_slow_player_stands_out_and_two_of_one_name_are_kept_apart(store):
    for game in range(6):
        played(store, "points", 4, *(f"a{x} b{x} c{x} {'-' if x in 'ab'[: 1 + game % 2] else 'd' + x}" for x in "abc"))
    assert said(headline(store, "timeouts-by-player"), "Dee", "stands out")[:4] == [50, "Dee", 9, 18]
    assert rows(report(store, "timeouts-by-player").filter(pl.col("chance") <= 0.05), "player") == [("Dee",)]
    with store.transaction() as tx:
        tx.duck.execute("UPDATE players SET name = 'Ana' WHERE name = 'Bo'")
    assert report(store, "timeouts-by-player")["player"].to_list() == ["Ana (1)", "Ana (2)", "Cy", "Dee"]


def test_people_who_are_slower_after_a_miss_are_found_however_much_they_differ(store):
    """Each pair matches in every other Round. Their own speeds run from 2 to 12 seconds."""
    rounds = [
        [
            (f"w{x}{'abc'[seat // 2]}{'uv'[seat % 2] * (number % 2)}", 2 * (seat + 1) + 0.25 + (number + 1) % 2)
            for seat in range(6)
        ]
        for number, x in enumerate("abcdefghi")
    ]
    played(store, "points", 6, *rounds)
    assert said(headline(store, "seconds-to-answer-by-previous"), "match", "miss", "clear") == [
        6.25,
        "match",
        24,
        7.25,
        "miss",
        24,
        "clear",
    ]


def test_one_game_on_a_side_is_too_few_to_compare_however_many_rated_it(store):
    for mark, scoring in ((5, "bonus"), (1, "replace")):
        game = played(store, "points", 6, "a a b c d e", odd_one_out=scoring)
        for player in enrolled(store, 6):
            rate(store, game.id, player, "fun", mark)
    assert said(headline(store, "ratings-by-odd-one-out"), "too early")[-2:] == [1, "too early"]


@pytest.mark.parametrize("labels", [8, 120])
def test_chance_alone_marks_a_row_in_one_ranking_in_twenty(labels):
    """Games differ a great deal, and players or Seeds not at all."""
    chance, alarms = np.random.default_rng(labels), 0
    for _ in range(150):
        label = np.concatenate([chance.choice(labels, 6, replace=False) for _ in range(24)])
        count = chance.integers(3, 20, len(label))
        total = chance.binomial(count, np.repeat(chance.beta(1, 6, 24), 6))
        cells = pl.DataFrame({"label": label, "block": np.arange(len(label)) // 6, "total": total, "count": count})
        alarms += standing_out(cells)["chance"].min() <= 0.05
    assert 2 <= alarms <= 14


def test_players_who_stay_in_longest_are_marked_no_more_often_and_short_ones_can_be():
    chance, count = np.random.default_rng(0), np.tile([20, 20, 4, 4, 4, 4, 2, 2, 2, 2], 12)
    cells = pl.DataFrame({"label": np.tile(range(10), 12), "block": np.arange(120) // 10, "count": count})

    def marked(rates):
        return standing_out(cells.with_columns(total=chance.binomial(count, rates)))["chance"].to_numpy() <= 0.05

    assert sum(marked(0.3).any() for _ in range(200)) <= 18
    assert sum(marked(np.tile([0.3] * 9 + [0.9], 12))[-1] for _ in range(20)) >= 18


def test_one_game_singles_nobody_out_and_gives_everyone_the_same_tick(store):
    cells = pl.DataFrame({"label": list("abcdefgh"), "block": 0, "total": [0] * 7 + [2], "count": 10})
    assert standing_out(cells).select("expected", "chance").unique().rows() == [(0.025, 1.0)]
    played(store, "points", 4, "a b c -", "d e f -")
    assert said(headline(store, "timeouts-by-player"), "others", "too early")[-3:] == [2, "others", "too early"]


def test_the_chance_of_the_same_player_timing_out_in_three_games_is_that_of_a_count_by_hand():
    """Of four, whoever it was in the first game is the one in the other two once in 16 times."""
    cells = pl.DataFrame(
        {"label": list("abcd") * 3, "block": np.arange(12) // 4, "total": [1, 0, 0, 0] * 3, "count": 5}
    )
    assert standing_out(cells)["chance"][0] == pytest.approx(1 / 16, abs=0.03)


def test_the_widest_gap_among_many_rows_must_be_wider_to_be_clear():
    lower, higher = Figure("", 0, "", "", -1, 1), Figure("", 2.2, "", "", 1.2, 3.2)
    assert (clearly_apart(lower, higher), clearly_apart(lower, higher, among=20)) == (True, False)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("timeouts-by-timer", "-by-round-seconds"),
        ("ties-by-round", "Round by Round"),
        ("wins-by-seat-by-seat", "two different"),
    ],
)
def test_a_name_that_is_no_question_says_what_is(name, advice):
    with pytest.raises(MeldError, match=advice):
        catalogue.report_named(name)


def test_a_query_is_stopped_at_its_limits():
    with pytest.raises(MeldError, match="stopped after"):
        scratch.select({}, "SELECT max(hash(range)) FROM range(1000000000000)", 0.1)
    with pytest.raises(MeldError, match="over 100,000 rows"):
        scratch.select({}, "FROM range(1000000000000)", 60)


def test_a_saved_image_grows_to_hold_its_finding(lab):
    chosen = catalogue.report_named("timeouts")
    chart = chosen.chart(chosen.data(lab[0]))
    short, long = (Image.open(BytesIO(images.png(chart, "word " * words, ["9 games"]))) for words in (1, 60))
    assert short.width > 1280 and long.height > short.height + 100


def test_a_run_that_was_cut_short_ranks_as_longer_than_one_that_matched_then():
    metric = next(each for each in MEASURES if each.name == "rounds-to-match")
    runs = pl.DataFrame({"round": [2, 1, 2, 3], "count": [1, 1, 1, 1], "events": [0, 1, 1, 1]})
    one, two, three = np.exp(-np.cumsum([1 / 4, 1 / 3, 1]))
    assert runs.select(metric.scores()[0]).to_series().to_list() == pytest.approx(
        [1 - two / 2, 1 - one, 1 - two, 1 - three]
    )
