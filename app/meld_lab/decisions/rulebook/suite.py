"""The programmers' test suite: game scripts, each with what the referee makes of it and the rules that it shows."""

import json

from meld_engine import events as e
from meld_engine.registry import MODES
from meld_engine.state import Played
from meld_engine.sudden_death import SUDDEN_DEATH
from meld_engine.text import RULES
from meld_engine.words import MAX_LENGTH
from meld_lab.decisions.rulebook.rehearsal import Rehearsal
from meld_lab.decisions.rulebook.ruleset import Ruleset
from meld_lab.decisions.rulebook.scenarios import rehearsals
from meld_lab.play.referee import referee_line


def suite(ruleset: Ruleset) -> list[dict[str, object]]:
    scripts = []
    for scenario, game in rehearsals(ruleset):
        name = f"{game.state.setup.mode}/{scenario.name}"
        script: dict[str, object] = {"id": name, "about": scenario.about, "rules": shown(game)}
        if scenario.needs and (scenario.needs != "forms" or game.state.forms_repeat):
            script["needs"] = scenario.needs
        script |= game.script()
        scripts.append({**script, "expect": referee_line(json.dumps(script))})
    return scripts


def shown(game: Rehearsal) -> list[str]:
    """The rules that had a say in this finished game, going by what happened in it."""
    state, mode = game.state, game.state.setup.mode
    assert state.result
    rules, rounds = MODES[mode], list(state.history)
    refused = {each.reason for each in game.events if isinstance(each, e.WordRefused)}
    shortened = any(isinstance(each, e.WordAccepted) and len(each.text) > MAX_LENGTH for each in game.events)
    missed = any(isinstance(each, e.TurnMissed) for each in game.events)
    phases = {(each.round.opened.phase, each.round.opened.phase_number) for each in rounds}
    tied = (SUDDEN_DEATH, 1) in phases
    herded = [each for each in rounds if each.reveal.groups]
    scoring = [each for each in herded if each.reveal.points]
    too_slow = any(each.reveal.safe and _matched(each) - set(each.reveal.safe) for each in rounds)
    by_speed = too_slow or state.result.reason == SUDDEN_DEATH or any(each.reveal.replay for each in rounds)
    odd = game.settings.get("odd_one_out", "off")
    at_a_limit = len(state.seats) in (rules.players[0], rules.players[-1])
    # For each chapter: whether it is in force, and then its rules, each with whether it came up.
    chapters: list[tuple[object, dict[str, object]]] = [
        (True, {"U-1": True, "U-2": "invalid" in refused or shortened, "U-3": "filtered" in refused, "U-4": herded}),
        (True, {"U-7": "repeat" in refused, "U-8": missed}),
        (rules.ends_on_match, {"C-1 C-3": True, "C-2": len(rounds) > 1}),
        (mode == "triangles", {"T-1": True, "T-2": len(rounds) > 1, "T-4": any(not one.all_matched for one in herded)}),
        (state.theme, {"TH-1 TH-3 TH-4": True, "TH-5": "repeat" in refused, "D-8": rules.teams}),
        (rules.timed, {"A-1 A-3 A-4": True, "A-2": at_a_limit, "A-5": missed, "A-6": herded}),
        (rules.timed, {"A-8": by_speed, "A-9": tied}),
        (rules.eliminates, {"E-1 E-2 E-3 E-4 E-6 E-7 E-8 E-10": True, "E-5": ("stage", 2) in phases}),
        (rules.eliminates, {"E-9": any(set(each.reveal.safe) - _matched(each) for each in rounds)}),
        (mode == "points", {"P-1": at_a_limit, "P-2 P-4": True, "P-3": scoring, "A-7": scoring and odd != "replace"}),
        (mode == "points", {"P-5": tied, "P-6": "repeat" in refused}),
        (rules.teams, {"D-1 D-2 D-3 D-6": True, "D-4": scoring, "D-5": "repeat" in refused}),
        (rules.teams, {"D-7": tied or (rules.secret_lanes and state.result.reason == "target")}),
        (odd != "off", {"P-7 OO-1 OO-6": True, "OO-2": scoring, "OO-3": len(herded) < len(rounds)}),
        (odd != "off", {"OO-4": odd == "replace", "OO-5": odd == "bonus", "OO-7": tied, "OO-8": "repeat" in refused}),
        (game.settings.get("blackout"), {"B-1": True, "B-2": "blocked" in refused}),
        (game.settings.get("chain_reaction"), {"CR-1 CR-3": True, "CR-2": scoring}),
    ]
    found = " ".join(numbers for in_force, own in chapters if in_force for numbers, came_up in own.items() if came_up)
    return [number for number in RULES if number in found.split()]


def _matched(played: Played) -> set[int]:
    return {seat for group in played.reveal.groups for seat in group}
