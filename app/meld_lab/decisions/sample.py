"""The games that cards draw their observations from."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import polars as pl

from meld_engine.registry import MODES, settings_of
from meld_engine.rules import Rules
from meld_engine.settings import Value
from meld_lab.store.reader import Reader

SAMPLE, SIMULATED_SAMPLE = 300, 100
"""Games of each mode that are enough: by then it is evenings and people that limit what is known."""


@dataclass(frozen=True)
class Sample:
    reader: Reader
    games: pl.DataFrame
    """The columns of sql/decisions/games.sql, and as lists of NAME=VALUE the settings that are `changed` from their
    defaults and the `house_rules` among them."""
    _results: dict[str, pl.DataFrame] = field(default_factory=dict)

    @classmethod
    def of(cls, reader: Reader) -> Self:
        reader.keep("picked_seats")
        games = reader.frame("decisions/games")
        kinds = [(*kind, *_changed(*kind)) for kind in games.select("mode", "settings").unique().rows()]
        lists = dict.fromkeys(("changed", "house_rules"), pl.List(pl.String))
        known = pl.DataFrame(kinds, {"mode": pl.String, "settings": pl.String, **lists}, orient="row")
        return cls(reader, games.join(known, on=["mode", "settings"], maintain_order="left"))

    @cached_property
    def kinds(self) -> list[tuple[str, bool, bool, tuple[str, ...]]]:
        """For each game, what decides which cards count it: its mode, AI seats, proposal and house rules."""
        rows = self.games.select("mode", "has_ai", "proposal", "house_rules").rows()
        return [(mode, has_ai, proposal, tuple(rules)) for mode, has_ai, proposal, rules in rows]

    def where(self, *conditions: pl.Expr | pl.Series) -> Self:
        return replace(self, games=self.games.filter(*conditions))

    def frame(self, name: str) -> pl.DataFrame:
        """The result of sql/NAME.sql for the whole sample. It is run once, however many cards ask."""
        if name not in self._results:
            self._results[name] = self.reader.frame(name)
        return self._results[name]

    def observe(self, name: str) -> pl.DataFrame:
        """The rows of sql/decisions/NAME.sql that belong to these games, with the games' columns, in order of play."""
        frame = self.frame(f"decisions/{name}")
        return self.games.drop(set(frame.columns) - {"game_key"}, strict=False).join(
            frame, on="game_key", maintain_order="left"
        )

    def marks(self, question: str, side: pl.Expr, *compared: str) -> pl.DataFrame:
        """The rated games, with the `side` of a comparison that each is on, or null.

        Their `features` are all else that may move a mark: all but what is `compared` (settings' names, or "mode").
        """
        rated = self.observe("marks").filter(question=question).with_columns(side=side.cast(pl.String))
        every = pl.concat_list("mode=" + pl.col("mode"), "changed")
        others = every.list.filter(~pl.element().str.extract("^([^=]*)").is_in(list(compared)))
        features = pl.when(pl.col("side").is_null()).then(every).otherwise(others)
        return rated.with_columns(features=features, count=pl.col("marks").list.len())


def setting(name: str) -> pl.Expr:
    """A game's value of a setting, as text; null if its mode has no such setting."""
    return pl.col("settings").str.json_path_match(f"$.{name}")


def as_text(value: Value) -> str:
    """A setting's value as a frame holds it, and as `--set` takes it."""
    return str(value).lower() if isinstance(value, bool) or value is None else str(value)


def in_modes(test: Callable[[Rules], bool]) -> pl.Expr:
    return pl.col("mode").is_in([name for name, rules in MODES.items() if test(rules)])


@contextmanager
def sampled(reader: Reader) -> Iterator[Sample]:
    """The reader's games, with those that a card may count although the filters hide them."""
    filters = reader.filters
    modes = (*filters.modes, *(name for name, rules in MODES.items() if rules.proposal and rules.base in filters.modes))
    with reader.refiltered(modes=modes, ai=True, proposals=True, house_rules="apart") as wider:
        sample = wider.frame("decisions/sample", most=SIMULATED_SAMPLE if filters.simulated else SAMPLE)
        with wider.among(sample["game_key"].to_list()) as own:
            yield Sample.of(own)


def _changed(mode: str, settings: str) -> tuple[list[str], list[str]]:
    values = json.loads(settings)
    own = [each for each in (settings_of(mode) if mode in MODES else ()) if each.is_changed(values)]
    named = [(f"{each.name}={as_text(values[each.name])}", each.house_rule) for each in own if not each.chooses_words]
    return [text for text, _ in named], [text for text, house_rule in named if house_rule]
