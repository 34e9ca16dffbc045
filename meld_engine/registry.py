"""The modes and toggles that exist. To add one, write its file and list it here."""

from collections.abc import Mapping
from functools import cache

from meld_engine.errors import MeldError
from meld_engine.modes.classic import ClassicPair, Triangles
from meld_engine.modes.duos import Duos
from meld_engine.modes.elimination import Elimination
from meld_engine.modes.medium import Medium
from meld_engine.modes.points import Points
from meld_engine.proposals.blackout import Blackout
from meld_engine.proposals.chain_reaction import ChainReaction
from meld_engine.proposals.daily import Daily
from meld_engine.proposals.shared_duos import SharedDuos
from meld_engine.rules import Rules, Toggle
from meld_engine.settings import Setting, Settings, complete
from meld_engine.state import State

MODES: dict[str, Rules] = {
    mode.name: mode()
    for mode in (ClassicPair, Triangles, Elimination, Points, Duos, Medium, Daily, SharedDuos)  # Classic first
}
TOGGLES: dict[str, type[Toggle]] = {toggle.own_settings[0].name: toggle for toggle in (Blackout, ChainReaction)}


def mode_named(name: str) -> Rules:
    if name not in MODES:
        raise MeldError(f"There is no mode {name!r}. The modes are: {', '.join(MODES)}.")
    return MODES[name]


@cache
def settings_of(mode: str) -> tuple[Setting, ...]:
    """A mode's own settings, then those of the toggles that it can take."""
    rules = mode_named(mode)
    toggles = [toggle for toggle in TOGGLES.values() if rules.family in toggle.families]
    return rules.settings + tuple(setting for toggle in toggles for setting in toggle.own_settings)


def checked_settings(mode: str, players: int, given: Mapping[str, object]) -> Settings:
    """Every setting of a game, or a MeldError that says why it cannot be played so."""
    rules = mode_named(mode)
    own = {setting.name for setting in settings_of(mode)}
    # Another mode's setting, left at its default, asks for nothing.
    idle = [(other.name, other.default) for name in MODES for other in settings_of(name) if other.name not in own]
    asked = {name: value for name, value in given.items() if (name, value) not in idle}
    settings = complete(rules.title, settings_of(mode), asked)
    rules.check(players, settings)
    return settings


def toggles_on(settings: Settings) -> tuple[str, ...]:
    return tuple(name for name in TOGGLES if settings.get(name))


@cache
def rules_for(mode: str, toggles: tuple[str, ...] = ()) -> Rules:
    base = mode_named(mode)
    if not toggles:
        return base
    combined: type[Rules] = type(type(base).__name__, (*(TOGGLES[name] for name in toggles), type(base)), {})
    return combined()


def rules_of(state: State) -> Rules:
    return rules_for(state.setup.mode, state.setup.toggles)
