"""Says in words what the simulator's figures rest on."""

import polars as pl

from meld_engine.wording import count
from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.refit import LEAST_PAIRS, LEAST_TURNS, Evidence, Refit
from meld_lab.stats.estimators import MIN_UNITS


def label(fit: Refit | None) -> str:
    """What Arena figures are, in a word or two."""
    if fit is None or not fit.arena_groups:
        return "predictions"
    return "refitted" if fit.arena_groups >= MIN_UNITS else "provisionally refitted"


def explanation(fit: Refit | None) -> str:
    if fit is None:
        return (
            "**Arena figures are predictions.** The simulated players' words are calibrated to people in pairs, "
            "and their answer times are assumed. Once you have played, refit them to your own playtests below."
        )
    basis = f"{count(fit.games, 'game')} of your playtests on {fit.day}"
    if not fit.arena_groups:
        return f"**Arena figures are still predictions.** The refit used {basis}, but no Arena game."
    few = f" With fewer than {MIN_UNITS} groups they may describe only these people."
    few = few if fit.arena_groups < MIN_UNITS else ""
    return f"**Figures are {label(fit)}** to {basis}, with {count(fit.arena_groups, 'group')} playing Arena games.{few}"


def comparison(fit: Refit) -> pl.DataFrame:
    """Each figure that a refit aims at: what people did, and what the simulator does before and after."""
    rows = [
        _matching("Two players match on one word", fit.opening),
        _matching("Two players match when bridging", fit.bridging),
    ]
    shipped, timed = f"{shipped_model().seconds:.1f} s (assumed)", fit.timed_turns >= LEAST_TURNS
    found = f"{fit.model.seconds:.1f} s"
    rows.append(
        (
            "Typical answer time",
            f"{found} ({fit.timed_turns:,} turns)" if timed else f"{fit.timed_turns} turns",
            shipped,
            found if timed else f"not refitted: needs {LEAST_TURNS} timed turns",
        )
    )
    return pl.DataFrame(
        rows, ["Figure", "Your playtests", "Simulated, as shipped", "Simulated, refitted"], orient="row"
    )


def _matching(name: str, evidence: Evidence) -> tuple[str, str, str, str]:
    def rate(share: float | None) -> str:
        return "no such Rounds" if share is None else f"{share:.1%}"

    share = evidence.matched / evidence.pairs if evidence.pairs else None
    refitted = (
        rate(evidence.refitted_rate) if evidence.pairs >= LEAST_PAIRS else f"not refitted: needs {LEAST_PAIRS} pairs"
    )
    return (
        name,
        f"{rate(share)} ({evidence.matched:,} of {evidence.pairs:,} pairs)",
        rate(evidence.shipped_rate),
        refitted,
    )
