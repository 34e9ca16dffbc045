"""What a recorded game's log can hand to the engine, and the ways in which it can fall short."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from functools import cache, cached_property
from typing import Literal, TypeVar, cast

from meld_engine import events as e
from meld_lab.play.supply import WordSupply, recorded_lists
from meld_lab.words.filter import WordFilter
from meld_lab.words.seeds import general_seeds

T = TypeVar("T")
Gap = Literal["more_play", "sudden_death", "diverged", "longer_timer", "lots"]
GAPS: dict[Gap, str] = {
    "more_play": "The game would have gone on after the last recorded word",
    "sudden_death": "It would have been a tie, and that sudden death was never played",
    "diverged": "The games diverge: other players, reference words or refusals would have followed",
    "longer_timer": "Someone timed out, and the log cannot say what they would have typed with more time",
    "lots": "Lots would have been drawn",
}


class Unanswered(Exception):
    def __init__(self, gap: Gap) -> None:
        self.gap = gap


shipped_filter = cache(WordFilter)


class LogSupply:
    """Hands the engine the Seeds, shuffles and lots that come next in the log.

    Recorded words pass the filter, and the Theme check too unless that is what the re-run changes (`checks_theme`).
    """

    def __init__(self, log: Sequence[e.Event], checks_theme: bool = False) -> None:
        self._checks_theme = checks_theme
        self.log = log
        self.place = 0
        self._shuffles = [event.cards for event in log if isinstance(event, e.DeckShuffled)]

    @cached_property
    def _words(self) -> WordSupply:
        return WordSupply(None, shipped_filter(), recorded_lists(self.log))

    def seeds(self, theme: str | None) -> Iterable[tuple[str, bool]]:
        now = self.log[self.place]
        phases = (event for event in self.log[self.place :] if isinstance(event, e.PhaseBegan) and event.seed)
        drawn = now if isinstance(now, e.RoundOpened) else next(phases, None)
        if drawn and drawn.seed:
            yield drawn.seed, drawn.general_seed
        yield from ((seed, True) for seed in general_seeds())  # No recorded Round will fit these.

    def shuffled(self, items: Sequence[T]) -> list[T]:
        lots = self.log[self.place - 1]
        order: Sequence[object] = ()
        if isinstance(items[0], str) and self._shuffles:
            order = self._shuffles.pop(0)
        elif isinstance(lots, e.LotsDrawn):
            order = lots.order
        if set(order) != set(items):
            raise Unanswered("lots")
        return cast(list[T], list(order))

    def blocks(self, text: str) -> bool:
        return False

    def mask(self, text: str) -> str:
        return text

    def fits(self, word: str, theme: str) -> bool:
        return not self._checks_theme or self._words.fits(word, theme)

    def has_list(self, theme: str) -> bool:
        return self._words.has_list(theme)

    def listed(self, word: str, theme: str) -> bool:
        return not self._checks_theme or self._words.listed(word, theme)

    def base_form(self, word: str) -> str:
        return self._words.base_form(word)

    def bridges(self, references: Sequence[str], used: Collection[str], count: int, theme: str | None) -> Sequence[str]:
        return ()

    def all_seeds(self) -> Sequence[str]:
        return [next(iter(self.seeds(None)))[0]]

    def card_sets(self) -> Sequence[Sequence[str]]:
        return self._shuffles[:1]

    def today(self) -> str:
        first = next(event for event in self.log if isinstance(event, e.PhaseBegan))
        return date.fromisoformat(str(first.number)).isoformat()
