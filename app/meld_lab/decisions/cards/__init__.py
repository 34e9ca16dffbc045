"""A file a card. Importing it here, in the board's order, adds it."""

# ruff: noqa: F401, I001
from meld_lab.decisions.card import Card
from meld_lab.decisions.cards.round_timer import CARD as ROUND_TIMER
from meld_lab.decisions.cards.game_length import CARD as GAME_LENGTH
from meld_lab.decisions.cards.target import POINTS as POINTS_TARGET, DUOS as DUOS_TARGET
from meld_lab.decisions.cards.quota import CARD as QUOTA
from meld_lab.decisions.cards.stalemate_cap import CARD as STALEMATE_CAP
from meld_lab.decisions.cards.final import CARD as FINAL
from meld_lab.decisions.cards.odd_one_out import CARD as ODD_ONE_OUT
from meld_lab.decisions.cards.lone_points import CARD as LONE_POINTS
from meld_lab.decisions.cards.buzzer import CARD as BUZZER
from meld_lab.decisions.cards.accents import CARD as ACCENTS
from meld_lab.decisions.cards.theme import CARD as THEME
from meld_lab.decisions.cards.ai_seats import CARD as AI_SEATS
from meld_lab.decisions.cards.leavers import CARD as LEAVERS
from meld_lab.decisions.cards.duos_structure import CARD as DUOS_STRUCTURE

CARDS = [each for each in list(globals().values()) if isinstance(each, Card)]
