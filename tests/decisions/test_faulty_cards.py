"""A mistake in one card shows in its own row, and harms nothing else."""

from dataclasses import replace

from meld_engine import commands as c
from meld_engine.modes.points import Points
from meld_engine.registry import MODES
from meld_engine.settings import Setting
from meld_lab.decisions import board as boards
from meld_lab.decisions import wording
from meld_lab.decisions.cards import CARDS, accents, other_settings, round_timer
from meld_lab.decisions.planning.outlook import outlook
from meld_lab.decisions.render import card_html
from meld_lab.decisions.reports import decisions, recommendations
from tests.decisions.evenings import board_of, decided, group, played
from tests.support.pages import open_page

MISTAKES = {
    "no file sql/decisions/no_such_file.sql": {"observe": lambda card, games: games.observe("no_such_file")},
    "no attribute": {"about": lambda rules: rules.scoring},
    "fits no written mode": {"about": lambda rules: False},
    "has no setting": {"setting": "misspelt"},
    "Medium has no setting": {"about": lambda rules: rules.timed or rules.cards, "setting": "round_seconds"},
}


def test_each_says_what_is_wrong_and_leaves_the_others_alone(store, monkeypatch):
    kinds = (round_timer.CARD, accents.CARD)
    faulty = {
        f"{card.name}_{number}": (said, replace(card, name=f"{card.name}_{number}", **mistake))
        for card in kinds
        for number, (said, mistake) in enumerate(MISTAKES.items())
    }
    played(store, "points", group(store, 1), "aabc", then=[c.End()])
    sound, planned = board_of(store), outlook(store).games
    store.changed()
    monkeypatch.setattr(boards, "CARDS", [*(card for _, card in faulty.values()), *CARDS])
    found = board_of(store)
    assert [finding.card.name for finding in found.findings if finding.fault] == list(faulty)
    assert wording.rests_on(found.finding("round_timer")) == "1 game by 4 people"
    assert "could not be worked out" in decisions(found)["remarks"][0]
    assert [name for name, (said, _) in faulty.items() if said not in card_html(found.finding(name))] == []
    assert recommendations(found).equals(recommendations(sound))
    assert outlook(store).games == planned


def test_the_pages_stand_and_an_earlier_decision_stays(store, monkeypatch):
    played(store, "points", group(store, 1), "aabc", then=[c.End()])
    values = {"round_timer": 25, "accents": "ignore"}
    for name, value in values.items():
        decided(store, name, value)
    faulty = [replace(each, **MISTAKES["no attribute"]) if each.name in values else each for each in CARDS]
    monkeypatch.setattr(boards, "CARDS", faulty)
    found = board_of(store)
    assert {name: found.finding(name).decision.value_for(None) for name in values} == values
    for page, name in [*(("decisions", name) for name in values), ("overview", ""), ("evenings", "")]:
        assert not open_page(store, page, card=name).error


def test_a_house_rule_that_only_a_proposal_has_makes_no_card(monkeypatch):
    own = Setting("own", "Own", "a", "", choices={"a": "A", "b": "B"}, house_rule=True)
    copy = type("Copy", (Points,), {"name": "copy", "proposal": True, "settings": (*Points.settings, own)})
    monkeypatch.setitem(MODES, "copy", copy())
    made = [card.name for card in other_settings.cards_besides([])]
    assert "matching" in made and "own" not in made
