"""What an agenda is likely to settle, and what will stay open."""

from collections.abc import Sequence
from typing import NamedTuple

from meld_engine.wording import count
from meld_lab.decisions.planning.forecast import Forecast
from meld_lab.decisions.planning.games import Slot
from meld_lab.decisions.planning.needs import Briefing
from meld_lab.decisions.planning.scheduler import WORTH_TRYING


class Prospect(NamedTuple):
    card: str
    title: str
    chance: float
    why: str

    @property
    def stays_open(self) -> bool:
        return self.chance < WORTH_TRYING


def prospects(briefing: Briefing, slots: Sequence[Slot], one_keyboard: bool) -> list[Prospect]:
    """For each question that is neither settled nor decided, the likeliest first."""
    needs = [need for need in briefing.needs if not need.closed]
    forecast = Forecast(briefing, needs, one_keyboard)
    games = forecast.games(sum((forecast.worth(game) for slot in slots for game in slot.games), forecast.nothing()))
    found = []
    for need, planned, chance in zip(needs, games, forecast.chances(games), strict=True):
        has = f"is worth {round(planned)}" if round(planned) else "has no time for them"
        why = f"It takes about {count(round(need.games), 'more game')}, and the plan {has}."
        if forecast.venue_worth(need) < 0.5 and chance < WORTH_TRYING:
            why = f"It needs games {'on phones' if one_keyboard else 'on one keyboard'}."
        found.append(Prospect(need.card, need.title, 0 if need.obstacle else float(chance), need.obstacle or why))
    return sorted(found, key=lambda each: -each.chance)
