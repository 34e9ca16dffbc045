"""The modes and toggles that exist, with their settings."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TypeVar

from meld_engine import proposals
from meld_engine.errors import MeldError
from meld_engine.modes.classic import ClassicPair, Triangles
from meld_engine.modes.duos import Duos
from meld_engine.modes.elimination import Elimination
from meld_engine.modes.medium import Medium
from meld_engine.modes.points import Points
from meld_engine.rules import TRAITS, Rules, Toggle
from meld_engine.settings import Setting, Settings, Value, complete
from meld_engine.state import State

_Variant = TypeVar("_Variant", bound=type[Rules])


def _by_name(variants: Iterable[_Variant], name_of: Callable[[_Variant], str]) -> dict[str, _Variant]:
    """A subclass that kept its inherited name would replace the rules that stored games were played by."""
    found: dict[str, _Variant] = {}
    for each in variants:
        if (first := found.setdefault(name := name_of(each), each)) is not each:
            raise TypeError(f"{each.__name__} needs a name of its own: {name!r} is that of {first.__name__}.")
    return found


_WRITTEN: list[type[Rules]] = [ClassicPair, Triangles, Elimination, Points, Duos, Medium]  # Classic first
_PROPOSED = [each for each in vars(proposals).values() if isinstance(each, type) and issubclass(each, Rules)]
_MODES = _by_name((each for each in _WRITTEN + _PROPOSED if not issubclass(each, Toggle)), lambda mode: mode.name)
MODES: dict[str, Rules] = {name: mode() for name, mode in _MODES.items()}
TOGGLES: dict[str, type[Toggle]] = _by_name(
    (each for each in _PROPOSED if issubclass(each, Toggle)), lambda toggle: toggle.own_settings[0].name
)
USUAL_ROOM_SIZE = 6
"""The number of players that is assumed where none is known."""


def written_modes() -> dict[str, Rules]:
    """Those of the written rules, without the proposals."""
    return {name: rules for name, rules in MODES.items() if not rules.proposal}


def mode_named(name: str) -> Rules:
    if name not in MODES:
        raise MeldError(f"There is no mode {name!r}. The modes are: {', '.join(MODES)}.")
    return MODES[name]


def settings_of(mode: str) -> tuple[Setting, ...]:
    """A mode's own settings, then those of the toggles that it can take."""
    rules = mode_named(mode)
    toggles = [toggle for toggle in TOGGLES.values() if rules.family in toggle.families]
    return rules.settings + tuple(setting for toggle in toggles for setting in toggle.own_settings)


def defaults_of(mode: str) -> Settings:
    return {setting.name: setting.default for setting in settings_of(mode)}


def setting_names() -> frozenset[str]:
    """Of every mode."""
    registered: tuple[object, ...] = (*MODES.values(), *TOGGLES.values())
    return _setting_names(registered)


@cache
def _setting_names(registered: tuple[object, ...]) -> frozenset[str]:
    """`registered` is only the cache's key, so that a mode that is added later counts."""
    return frozenset(setting.name for mode in MODES for setting in settings_of(mode))


def house_rules_on(mode: str, settings: Mapping[str, Value]) -> Settings:
    """The house rules that make these settings differ from the written rules."""
    filled = defaults_of(mode) | dict(settings)
    return {each.name: filled[each.name] for each in settings_of(mode) if each.house_rule and each.is_changed(filled)}


def traits_of(mode: str) -> dict[str, str | bool]:
    """A row of the table of modes that SQL joins."""
    rules = mode_named(mode)
    return {"mode": mode, **{name: getattr(rules, name) for name in ("title", "base", "proposal", *TRAITS)}}


def checked_settings(mode: str, players: int, given: Mapping[str, object]) -> Settings:
    """Every setting of a game, or a MeldError that says why it cannot be played so."""
    rules = mode_named(mode)
    own = {setting.name for setting in settings_of(mode)}
    # Another mode's setting is ignored if it is at its default, and refused otherwise.
    asked = {name: value for name, value in given.items() if name in own or not _is_a_default(name, value)}
    settings = complete(rules.title, settings_of(mode), asked)
    rules.check(players, settings)
    return settings


def _is_a_default(name: str, value: object) -> bool:
    return any((each.name, each.default) == (name, value) for mode in MODES for each in settings_of(mode))


def toggles_on(settings: Settings) -> tuple[str, ...]:
    return tuple(name for name in TOGGLES if settings.get(name))


def rules_for(mode: str, toggles: tuple[str, ...] = ()) -> Rules:
    rules = mode_named(mode)
    if not toggles:
        return rules
    classes: tuple[type, ...] = (*(TOGGLES[name] for name in toggles), type(rules))
    return _combined(classes)


@cache
def _combined(classes: tuple[type, ...]) -> Rules:
    combined: type[Rules] = type(classes[-1].__name__, classes, {})
    return combined()


def rules_of(state: State) -> Rules:
    return rules_for(state.setup.mode, state.setup.toggles)
