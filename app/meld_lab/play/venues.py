"""The three ways to play at a table."""

from typing import Literal

LiveVenue = Literal["hot_seat", "slips", "room"]
LIVE_VENUES: dict[LiveVenue, str] = {"hot_seat": "One keyboard", "slips": "Slips", "room": "Phones"}
