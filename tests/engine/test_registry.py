import runpy

import pytest
from msgspec.structs import replace

from meld_engine import proposals, registry
from meld_engine.evolve import replay
from meld_engine.modes.points import Points
from meld_engine.registry import MODES, traits_of
from meld_engine.rules import TRAITS
from meld_engine.settings import Setting
from tests.support.games import scripted


def test_each_modes_traits():
    assert {mode: (traits_of(mode)["base"], *(t for t in TRAITS if traits_of(mode)[t])) for mode in MODES}.items() >= {
        "classic_pair": ("classic_pair", "ends_on_match"),
        "triangles": ("triangles", "ends_on_match"),
        "elimination": ("elimination", "timed", "eliminates"),
        "points": ("points", "timed", "scored", "sudden_death"),
        "duos": ("duos", "timed", "scored", "teams", "secret_lanes", "sudden_death"),
        "medium": ("medium", "cards", "scored"),
        "daily": ("classic_pair", "ends_on_match"),
        "shared_duos": ("duos", "timed", "scored", "teams", "sudden_death"),
    }.items()


@pytest.mark.parametrize("mode", MODES)
def test_a_renamed_copy_has_the_traits_of_its_original(mode, monkeypatch):
    monkeypatch.setitem(MODES, "copy", type("Copy", (type(MODES[mode]),), {"name": "copy"})())
    assert traits_of("copy") == traits_of(mode) | {"mode": "copy"}


@pytest.mark.parametrize("parent", [Points, proposals.Blackout])
def test_a_variant_without_a_name_of_its_own_is_refused(parent, monkeypatch):
    monkeypatch.setattr(proposals, "Nameless", type("Nameless", (parent,), {}), raising=False)
    with pytest.raises(TypeError, match=f"Nameless needs a name of its own: .* {parent.__name__}"):
        runpy.run_path(registry.__file__)


def test_a_game_stored_before_a_setting_was_added_reads_its_default(monkeypatch):
    events = scripted("points", 3, target=9).events
    monkeypatch.setattr(Points, "settings", (*Points.settings, Setting("multiplier", "Multiplier", 1, "", (1, 5))))
    state = replay(events)
    assert (state.number("multiplier"), state.setup.settings["multiplier"], state.number("target")) == (1, 1, 9)


def test_a_setting_that_no_mode_has_is_an_error():
    state = scripted("points", 3).state
    assert state.setting("quota") is None
    with pytest.raises(KeyError, match="targte"):
        state.number("targte")


def test_a_game_of_a_variant_that_was_removed_still_replays():
    started, *rest = scripted("points", 3).events
    assert replay([replace(started, mode="gone"), *rest]).number("target") == 20
