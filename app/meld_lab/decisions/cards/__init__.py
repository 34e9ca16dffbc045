"""A file a card. To add one, write its file and list it here, where it should stand on the board."""

# ruff: noqa: F401, I001
from types import ModuleType

from meld_lab.decisions.card import Card
from meld_lab.decisions.cards import (
    round_timer,
    reveal_pause,
    ending,
    game_length,
    target,
    quota,
    stalemate_cap,
    classic_length,
    final,
    odd_one_out,
    lone_points,
    buzzer,
    accents,
    theme,
    ai_seats,
    leavers,
    duos_structure,
    modes,
    other_settings,
)

_FILES = [each for each in list(globals().values()) if isinstance(each, ModuleType)]
CARDS = [each for file in _FILES for each in vars(file).values() if isinstance(each, Card)]
CARDS += [*other_settings.cards_besides(CARDS), *modes.CARDS]
