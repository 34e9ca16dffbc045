import polars as pl

from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import NumberCard
from meld_lab.decisions.contests import hazards
from meld_lab.decisions.evidence import Answer, Context, Evidence
from meld_lab.stats.measure import Measure


def _estimate(card: NumberCard, games: pl.DataFrame, context: Context) -> Evidence:
    mode, caps, highest = card.modes[0], card.candidates(context), max(games["cap"], default=None)
    unlike = context.unlike(games, mode, "theme", "matching", "quota")
    found = hazards(games, context.simulator.figure("survival", mode), unlike)
    untried: dict[Answer, str] = {
        cap: f"Nobody has played {card.label(cap)}: it is projected from lower caps."
        for cap in caps
        if cap > (highest or cap)
    }
    contests = games.with_columns(count=pl.col("lasted").list.len())
    return Evidence({cap: found.survival(cap) for cap in caps}, contests, untried=untried)


CARD = NumberCard(
    name="stalemate_cap",
    title="Stalemate cap",
    about=lambda rules: rules.timed,
    setting="stalemate_cap",
    values=(4, 6, 8, 10, 12, 15, 20, 25, 30),
    unit="Rounds",
    sentence="Call a stalemate after {}",
    doubling_costs=0.4,
    measure=Measure("Stages and sudden deaths that the cap ends", "share", "group", "contest"),
    aim=Aim(high=0.15),
    explanation="At the cap, a Stage ends on speed and a sudden death as a draw. Games with a higher cap also tell "
    "about a lower one. One that was broken off counts for as far as it went.",
    to_play="Play Elimination, or Points and Duos games that tie.",
    observe=lambda card, sample: sample.observe("stalemate_cap"),
    estimate=_estimate,
)
