"""What every mode must do, on seeded random games. A mode joins this suite by being registered."""

import random
import re
from functools import cache

import msgspec
import pytest
from msgspec.structs import replace

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.evolve import evolve, replay
from meld_engine.registry import MODES, TOGGLES, house_rules_on, rules_of, settings_of
from meld_engine.steps import lane_step, next_step
from meld_engine.undo import in_effect
from meld_engine.views import view
from meld_lab.play.referee import ScriptedSupply
from meld_lab.store.codec import decode, encode
from meld_lab.store.formats import EVENT_VERSION
from meld_lab.words.seeds import general_seeds
from tests.support.games import Table, command_for, random_game, random_table

GAMES = range(25)
pytestmark = pytest.mark.parametrize("mode", MODES)


def alternatives(setting):
    """To its default: every other choice, or one low number."""
    if not setting.limits:
        return list(setting.choices)[1:] or [not setting.default]
    numbers = (each for each in range(setting.limits[0], setting.limits[1] + 1) if each != setting.default)
    return [min(numbers, key=lambda each: abs(each - 4))]


def house_rules(mode, seed):
    """In turn: the written rules, then each house rule's first alternative, then its last."""
    rules = [setting for setting in settings_of(mode) if setting.house_rule] if seed % 3 else []
    chosen = {each.name: alternatives(each)[0 if seed % 3 == 1 else -1] for each in rules}
    if seed % 3 == 2:
        chosen.pop("matching", None)  # It would hide `repeats`.
    return chosen | {"theme": "animals"} if "theme_check" in chosen else chosen


@cache
def game(mode, seed):
    return random_game(mode, seed, **house_rules(mode, seed))


def scripted_table(mode, seed):
    return random_table(mode, seed, supply=ScriptedSupply(general_seeds()), **house_rules(mode, seed))


def states(events):
    state = None
    for event in events:
        state = evolve(state, event)
        yield state


def finish(table, seed, pick):
    for _ in range(20_000):
        if table.state.result:
            return table.state
        table.do(pick(table.state, seed))
    raise AssertionError("The game never ended.")


def in_turn(state, seed):
    return command_for(state, next_step(state), seed)


def test_the_games_end_and_use_every_toggle_and_house_rule_that_the_mode_takes(mode):
    setups = [game(mode, seed).state for seed in GAMES]
    assert all(state.result for state in setups)
    assert {toggle for state in setups for toggle in state.setup.toggles} == {
        name for name, toggle in TOGGLES.items() if MODES[mode].family in toggle.families
    }
    played = {rule for state in setups for rule in house_rules_on(mode, state.setup.settings).items()}
    for setting in (each for each in settings_of(mode) if each.house_rule):
        assert {(setting.name, value) for value in alternatives(setting)} <= played


def test_replaying_the_stored_log_gives_the_same_state(mode):
    for seed in GAMES:
        table = game(mode, seed)
        stored = [decode(kind, EVENT_VERSION, payload) for kind, payload in map(encode, table.events)]
        assert replay(stored) == table.state


def test_the_order_of_taking_turns_never_changes_the_result(mode):
    def outcome(seed, pick):
        state = finish(scripted_table(mode, seed), seed, pick)
        rounds = [(p.round.opened.lane, p.round.opened.references, p.round.words, p.end_ms) for p in state.history]
        return state.result, sorted(rounds, key=lambda each: each[0])

    def in_any_order(state, seed):
        steps = [step for lane in range(len(state.lanes)) if (step := lane_step(state, lane))]
        step = steps[-1] if seed % 2 else chance.choice(steps)  # One team runs far ahead, or all jostle.
        return command_for(state, step, seed, chance.choice(step.seats) if step.kind == "answer" else None)

    chance = random.Random(0)
    for seed in range(18 if MODES[mode].secret_lanes else 6):
        assert outcome(seed, in_any_order) == outcome(seed, in_turn)


def strings(value):
    if isinstance(value, str):
        return {value}
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return set().union(*map(strings, items))


def may_know(state, seat):
    """Worked out apart from the views: the words that this viewer has a right to."""
    if rules_of(state).secret_lanes and not state.result:
        lanes = [] if seat is None else [state.lane_of(seat)]
    else:
        lanes = range(len(state.lanes))
    known = {*state.cards.table, *state.cards.hands.get(seat, ())}
    for each in (played.round for played in state.history if played.round.opened.lane in lanes):
        known |= {*each.words.values(), *strings(each.opened.references), *(turn.base for turn in each.turns.values())}
    if seat is not None:
        lane = state.lanes[state.lane_of(seat)]
        for each in (lane.round, *state.voided):
            if each and each.opened.lane == state.lane_of(seat):
                known |= {
                    each.opened.seed,
                    each.opened.seed_base,
                    *each.opened.references.get(seat, ()),
                    *each.opened.blocked.get(seat, ()),
                }
    return known


def test_no_view_holds_an_unrevealed_word_or_another_teams_word_or_another_hand(mode):
    in_play, looked_at = set(general_seeds()), 0
    for seed in GAMES[:6]:
        events = game(mode, seed).events
        in_play |= {card for event in events if isinstance(event, e.DeckShuffled) for card in event.cards}
        for event, state in list(zip(events, states(events), strict=True))[:120]:
            if isinstance(event, e.WordAccepted | e.CardsDrawn | e.RoundOpened):
                for seat in (None, *state.seats[:4]):
                    seen = msgspec.to_builtins(replace(view(state, seat), setup=None, lanes=()))
                    words = strings(seen) & in_play - {state.phase.kind, "leg", "stage", "play", "day", "link", "left"}
                    assert words <= may_know(state, seat)
                    looked_at += len(words)
    assert looked_at > 50


def test_a_game_resumes_from_any_prefix_of_its_log(mode):
    """A log grows by whole commands, so those are its prefixes."""
    for seed in GAMES[:3]:
        table, cuts = scripted_table(mode, seed), []
        while not table.state.result:
            cuts.append(len(table.events))
            table.do(in_turn(table.state, seed))
        resumed, replayed = scripted_table(mode, seed), list(states(table.events))
        for cut, following in zip(cuts, [*cuts[1:], len(table.events)], strict=True):
            resumed.state = replayed[cut - 1]
            assert resumed.do(in_turn(resumed.state, seed)) == table.events[cut:following]


def test_every_reveal_says_why_and_no_event_holds_a_name(mode):
    for seed in GAMES:
        events = game(mode, seed).events
        assert all(event.why for event in events if isinstance(event, e.RoundRevealed | e.GameEnded))
        assert "Ana" not in repr(events[1:])


def test_the_result_follows_from_the_points_that_the_reveals_announced(mode):
    awarded = 0
    for seed in GAMES:
        state = game(mode, seed).state
        totals = [0] * len(state.scores)
        for played in state.history:
            points, why = played.reveal.points, " ".join(played.reveal.why)
            assert any(points.values()) or not re.search(r"\b[1-9]\d* point", why), "Points were announced, not given."
            assert not (points and played.round.opened.phase == "sudden_death"), "Sudden death changed a score."
            for side, given in points.items():
                assert side in range(len(totals)), "Points are by side, not by seat."
                totals[side] += given
                awarded += abs(given)
        assert state.result.scores in ((), tuple(totals))
        if rules_of(state).scored and (places := state.result.places):
            ranked = [total for _, total in sorted(zip(places, totals, strict=True))]
            assert ranked in (sorted(totals), sorted(totals, reverse=True)), "The places do not follow the scores."
    assert awarded or not MODES[mode].scored, "Nobody ever scored."


def test_a_tie_is_played_off_and_a_match_wins_it(mode):
    """Everyone misses until the buzzer. Then all match, one second apart."""
    if not MODES[mode].sudden_death:
        assert all(lane.phase.kind != "sudden_death" for seed in GAMES for lane in game(mode, seed).state.lanes)
        return

    def pick(state, seed):
        step = next_step(state)
        if step.kind != "answer":
            return command_for(state, step, seed)
        seat, lane = step.seats[0], state.lanes[step.lane]
        word = "z" * (1 + lane.revealed)
        return c.Submit(seat, word, 1000 * (1 + seat)) if lane.phase.kind == "sudden_death" else c.Miss(seat)

    for seed, players in enumerate([MODES[mode].players[0], MODES[mode].players[-1], MODES[mode].players[0]]):
        settings = house_rules(mode, seed) | {"ending": "timer", "game_minutes": 1, "theme": None}
        result = finish(Table(mode, players, **settings), 0, pick).result
        assert (result.outcome, result.reason, result.places.count(1)) == ("won", "sudden_death", 1), "The tie stood."


def test_an_undo_at_any_point_leaves_a_game_that_replays_and_ends(mode):
    for moves in range(1, 40, 4):
        table = random_game(mode, moves, mishaps=False, moves=moves, **house_rules(mode, moves))
        if table.state.result:
            continue
        before = table.state
        table.do(c.Leave(moves % len(before.seats)), c.Undo())
        assert replace(table.state, lanes=()) == replace(before, lanes=(), undo=None)
        assert finish(table, moves, in_turn) == replay(table.events) == replay(in_effect(table.events))


def test_a_game_can_be_ended_or_left_at_any_point(mode):
    for moves in range(0, 40, 3):
        table = random_game(mode, moves, mishaps=False, moves=moves)
        for seat in table.state.seats:
            if not table.state.result:
                table.do(c.End() if moves % 2 else c.Leave(seat))
        assert table.state.result and not any(lane.round for lane in table.state.lanes)
