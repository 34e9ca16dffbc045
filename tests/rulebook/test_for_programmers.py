import json
from functools import cache

import jsonschema
import pytest

from meld_engine.registry import MODES, defaults_of
from meld_engine.text import RULES
from meld_engine.text.clauses import DESCRIBED
from meld_lab.decisions.rulebook.book import Book
from meld_lab.decisions.rulebook.files import FORMS
from meld_lab.decisions.rulebook.for_programmers import schema
from meld_lab.decisions.rulebook.scenarios import rehearsals
from meld_lab.play.referee import referee_line
from tests.rulebook.rulesets import OTHER, PROPOSALS, WRITTEN, decision, ruleset
from tests.rulebook.test_text import rules_of

NOT_IN_A_SCRIPT = {
    "U-5",
    "U-6",
    "C-4",
    "C-5",
    "T-3",
    "TH-2",
    *(each for each in RULES if each.startswith(("M-", "DM-"))),
}
SMALLEST = {"round_seconds": 5, "reveal_seconds": 15, "stalemate_cap": 1, "quota": 1, "game_minutes": 1, "target": 5}
RULESETS = {
    "written": WRITTEN,
    "other": OTHER,
    "smallest": ruleset(**SMALLEST, rescue_after=1, odd_one_out="replace", chain_reaction=True, blackout=True),
}


@cache
def scripts(name):
    return [json.loads(line) for line in FORMS["jsonl"].write(Book(RULESETS[name])).splitlines()]


def refereed(script, **settings):
    return referee_line(json.dumps(script | {"settings": script["settings"] | settings}))


@pytest.mark.parametrize("name", RULESETS)
def test_the_suite_shows_every_rule_that_a_script_can_and_each_script_stands_alone(name):
    rules, suite = RULESETS[name], scripts(name)
    assert {number for script in suite for number in script["rules"]} == rules_of(rules).keys() - NOT_IN_A_SCRIPT
    assert len({script["id"] for script in suite}) == len(suite)
    assert {script["expect"]["outcome"] for script in suite} - {"completed"} == {"matched", "won", "draw"}
    for script in suite:
        assert refereed(script) == script["expect"]
        decided = rules.defaults(script["mode"], len(script["players"]))
        own = {name for name, value in decided.items() if script["settings"][name] != value}
        assert own <= {"ending", "odd_one_out", "theme", "blackout", "chain_reaction"}


@pytest.mark.parametrize(
    ("name", "setting", "wrong"),
    [
        *(("written", *each) for each in [("round_seconds", 21), ("round_seconds", 19), ("reveal_seconds", 3)]),
        *(("written", *each) for each in [("stalemate_cap", 7), ("stalemate_cap", 9), ("quota", 1), ("target", 21)]),
        *(("written", *each) for each in [("buzzer", "finish"), ("accents", "ignore"), ("matching", "forms")]),
        *(("written", *each) for each in [("repeats", "forms"), ("final", "shared"), ("group_score", "pairs")]),
        *(("written", *each) for each in [("lone_points", "group"), ("theme_check", "table"), ("game_minutes", 4)]),
        *(("other", *each) for each in [("buzzer", "void"), ("accents", "count"), ("matching", "exact")]),
        *(("other", *each) for each in [("round_cap", 21), ("rescue_after", 7), ("final", "first_to_type")]),
        *(("other", *each) for each in [("lone_points", "one"), ("chain_rounds", 7), ("blackout", False)]),
    ],
)
def test_a_server_with_one_wrong_setting_fails_the_suite(name, setting, wrong):
    having = (script for script in scripts(name) if script["settings"].get(setting, wrong) != wrong)
    results = ((refereed(script, **{setting: wrong}), script["expect"]) for script in having)
    assert any(found != expected and "error" not in found for found, expected in results)


def test_the_close_cases_come_up():
    games = {f"{game.state.setup.mode}/{each.name}": game for each, game in rehearsals(WRITTEN)}
    for mode in ("points", "duos"):
        assert {each.opened.clock_ms for each in games[f"{mode}/buzzer"].state.voided} == {298_000}
        assert games[f"{mode}/draw"].state.result.reason == "stalemate"
    replays = {
        name: [each.round.opened.phase for each in game.state.history if each.reveal.replay]
        for name, game in games.items()
    }
    assert (replays["elimination/dead-heats"], replays["points/dead-heat"]) == (["stage", "final"], ["sudden_death"])
    assert games["duos/dead-heat"].state.lanes[0].phase.number == 2
    assert games["duos/slower-word"].state.result.places == (2, 1)
    assert sorted(games["points/target"].state.scores)[-2:] == [20, 21]
    assert any(type(event).__name__ == "LotsDrawn" for event in games["elimination/lots"].events)
    for script in scripts("written"):
        assert script["expect"]["outcome"] == games[script["id"]].state.result.outcome


@pytest.mark.slow
def test_the_longest_games_that_can_be_decided_have_a_suite_too():
    longest = {"round_seconds": 5, "reveal_seconds": 0, "stalemate_cap": 30, "game_minutes": 15, "round_cap": 100}
    targets = [decision("target", 100, "points"), decision("target", 30, "duos")]
    rules = ruleset(*targets, ship=PROPOSALS, **longest, group_score="flat", matching="forms", chain_rounds=30)
    for line in FORMS["jsonl"].write(Book(rules)).splitlines():
        assert json.loads(line)["expect"]["outcome"] != "unfinished"


def test_the_settings_file_has_every_decision_and_fits_its_schema():
    found = json.loads(FORMS["json"].write(Book(OTHER, 3, last=Book(WRITTEN))))
    jsonschema.Draft202012Validator.check_schema(found["schema"])
    jsonschema.validate(found, found["schema"])
    assert (found["name"], found["version"], found["changes_since_last"]) == ("Mindmeet", 3, found["changes"])
    values = {each["card"]: each["value"] for each in found["decisions"]}
    assert values.keys() == OTHER.decisions.keys() and (values["odd_one_out"], values["ai_seats"]) == ("bonus", "ai")
    assert found["by_players"]["points"]["4"] == {"target": 15} and found["modes"]["points"]["target"] == 20
    assert found["modes"]["medium"] == defaults_of("medium") and "medium" not in found["included"]
    assert [each["rules"] for each in found["changes"] if each["subject"] == "Final"] == [["A-8", "E-1", "E-7", "E-8"]]
    assert "Felt right" not in str(found)
    found["by_players"]["points"]["4"]["target"] = 101
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(found, found["schema"])


def test_the_schema_gives_each_numbers_unit_and_range():
    for mode in DESCRIBED:
        for setting in (each for each in MODES[mode].settings if each.limits and not each.chooses_words):
            about = schema()["$defs"][mode]["properties"][setting.name]
            assert (about["minimum"], about["maximum"]) == setting.limits and about["unit"]
