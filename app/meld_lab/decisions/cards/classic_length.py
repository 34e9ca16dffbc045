from dataclasses import dataclass

import numpy as np
import polars as pl

from meld_engine.settings import Settings
from meld_engine.wording import count
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Card
from meld_lab.decisions.contests import hazards
from meld_lab.decisions.evidence import Answer, Context, Draws, Evidence
from meld_lab.decisions.sample import setting
from meld_lab.stats.measure import Measure

_LONG, _RESCUE = 20, 10
"""Rounds. People who have not matched by Round 10 seldom do so soon after."""


@dataclass(frozen=True, kw_only=True)
class ClassicCard(Card):
    """Its values are a cap and the Rounds before a rescue. The best is the mildest that meets the aim."""

    game: str

    @property
    def written(self) -> Answer:
        return 0, 0

    def label(self, value: Answer) -> str:
        cap, rescue = _parts(value)
        remedies = [f"a rescue after {count(rescue, 'Round')}"] * bool(rescue) + [
            f"a cap of {count(cap, 'Round')}"
        ] * bool(cap)
        return " and ".join(remedies) or "no cap"

    def say(self, value: Answer) -> str:
        cap, rescue = _parts(value)
        if not rescue:
            return f"End {self.game} after {count(cap, 'Round')}" if cap else f"Play {self.game} until it matches"
        return f"Give {self.game} a fresh Seed after {count(rescue, 'Round')}" + f", and end it after {cap}" * bool(cap)

    def losses(self, aim: Aim, draws: Draws) -> Draws:
        uncapped = {value: each for value, each in draws.items() if not _parts(value)[0]}
        cap = aim.slack(np.min(list(uncapped.values()), axis=0))
        needless = aim.slack(draws[self.written])
        found = {value: aim.miss(each, True) + needless * (value != self.written) for value, each in uncapped.items()}
        return found | dict.fromkeys(draws.keys() - uncapped or [(_LONG, 0)], cap)

    def to_try(self, guess: Answer) -> Settings:
        return {"rescue_after": rescue} if (rescue := _parts(guess)[1]) else {}


def _parts(value: Answer) -> tuple[int, int]:
    assert isinstance(value, tuple)
    return int(value[0] or 0), int(value[1] or 0)


def _estimate(card: ClassicCard, games: pl.DataFrame, context: Context) -> Evidence:
    mode, current = card.modes[0], card.current(context.decisions)
    unlike = context.unlike(games, mode, "theme", "matching")
    found = hazards(games, context.simulator.figure("survival", mode), unlike, rescues=True)
    rescued = games.filter(pl.col("lasted").list.len() > 1).select(setting("rescue_after").cast(int)).to_series()
    cap, rescue = _parts(current)
    rescue = rescue if rescue and not cap else max(sorted(rescued), key=rescued.to_list().count, default=_RESCUE)
    draws = {value: found.survival(_LONG, _parts(value)[1]) for value in (card.written, (0, rescue), current)}
    untried: dict[Answer, str] = (
        {} if len(rescued) else {(0, rescue): "No game has been rescued yet, so its effect is assumed."}
    )
    return Evidence(draws, games, untried=untried)


def _card(name: str, title: str, game: str, players: int) -> ClassicCard:
    return ClassicCard(
        name=name,
        title=title,
        game=game,
        about=lambda rules: rules.ends_on_match and rules.players[-1] == players,
        setting="round_cap",
        also_sets=("rescue_after",),
        measure=Measure(f"Games with no match after {_LONG} Rounds", "share", "group", "game"),
        aim=Aim(high=0.25),
        explanation="If too many games drag on, a rescue gives them a fresh Seed; if that would not be enough, a cap "
        "gives them an end. Every Round counts, also in a game that was given up.",
        to_play=f"Play {game}, and let the long games run.",
        observe=lambda card, sample: sample.observe("classic_length"),
        estimate=_estimate,
    )


PAIRS = _card("classic_length", "Classic length", "a Classic Pair", 2)
TRIANGLES = _card("triangles_length", "Triangles length", "Triangles", 3)
