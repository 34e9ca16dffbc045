"""The games that cards draw their observations from."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Self

import polars as pl

from meld_engine.registry import MODES, settings_of
from meld_engine.rules import Rules
from meld_engine.settings import Value
from meld_lab.simulation.what_if.games import compare
from meld_lab.simulation.what_if.recorded import recorded_games
from meld_lab.store.reader import Reader

SAMPLE, SIMULATED_SAMPLE = 300, 100
"""Games of each mode that are enough: by then it is evenings and people that limit what is known."""
_RERUNS, _SIMULATED_RERUNS = 60, 20
"""Running a game again takes about a hundredth of a second."""


@dataclass(frozen=True)
class Sample:
    reader: Reader
    games: pl.DataFrame
    """The columns of sql/decisions/games.sql, and `changed`: the settings that are off their defaults."""
    _results: dict[str, pl.DataFrame] = field(default_factory=dict)

    @classmethod
    def of(cls, reader: Reader) -> Self:
        reader.keep("picked_seats")
        games = reader.frame("decisions/games")
        kinds = [(*kind, _changed(*kind)) for kind in games.select("mode", "settings").unique().rows()]
        schema = pl.Schema({"mode": pl.String(), "settings": pl.String(), "changed": pl.List(pl.String())})
        return cls(
            reader,
            games.join(pl.DataFrame(kinds, schema, orient="row"), on=["mode", "settings"], maintain_order="left"),
        )

    def where(self, *conditions: pl.Expr) -> Self:
        return replace(self, games=self.games.filter(*conditions))

    def observe(self, name: str, **parameters: object) -> pl.DataFrame:
        """The rows of sql/decisions/NAME.sql that belong to these games, with the games' columns, in order of play."""
        key = f"{name} {parameters}"
        if key not in self._results:
            self._results[key] = self.reader.frame(f"decisions/{name}", **parameters)
        return self.joined(self._results[key])

    def joined(self, frame: pl.DataFrame, on: str = "game_key") -> pl.DataFrame:
        return self.games.drop(set(frame.columns) - {on}, strict=False).join(frame, on=on, maintain_order="left")

    def marks(self, question: str, side: pl.Expr, *compared: str) -> pl.DataFrame:
        """The rated games, with the `side` of a comparison that each is on, or null.

        Games are of one `kind` if they differ only in what is `compared`: settings' names, or "mode".
        """
        names = pl.element().str.split("=").list.first()
        settings = pl.col("changed").list.eval(pl.element().filter(~names.is_in(compared))).list.join(" ")
        mode = pl.when(pl.col("side").is_null() | ("mode" not in compared)).then("mode").otherwise(pl.lit(""))
        rated = self.observe("marks").filter(question=question).with_columns(side=side.cast(pl.String))
        return rated.with_columns(kind=mode + settings, count=pl.col("marks").list.len())

    def rerun(self, games: pl.DataFrame, changes: Mapping[str, Value]) -> pl.DataFrame:
        """What-if on a sample of these games."""
        most = _SIMULATED_RERUNS if games["simulated"].any() else _RERUNS
        recorded = recorded_games(self.reader, sample=most, among=games["game_key"].to_list()) if games.height else []
        return self.joined(compare(recorded, changes), on="game_id")


def setting(name: str) -> pl.Expr:
    """A game's value of a setting, as text; null if its mode has no such setting."""
    return pl.col("settings").str.json_path_match(f"$.{name}")


def in_modes(test: Callable[[Rules], bool]) -> pl.Expr:
    return pl.col("mode").is_in([name for name, rules in MODES.items() if test(rules)])


@contextmanager
def sampled(reader: Reader) -> Iterator[Sample]:
    """The reader's games, with those that a card may count although the filters hide them."""
    filters = reader.filters
    modes = (*filters.modes, *(name for name, rules in MODES.items() if rules.proposal and rules.base in filters.modes))
    with reader.refiltered(modes=modes, ai=True, proposals=True) as wider:
        sample = wider.frame("decisions/sample", most=SIMULATED_SAMPLE if filters.simulated else SAMPLE)
        with wider.among(sample["game_key"].to_list()) as own:
            yield Sample.of(own)


def _changed(mode: str, settings: str) -> list[str]:
    values = json.loads(settings)
    own = settings_of(mode) if mode in MODES else ()
    return [f"{each.name}={values[each.name]}" for each in own if each.is_changed(values)]
