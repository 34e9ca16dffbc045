"""Says in words what the simulator's figures rest on."""

import polars as pl

from meld_engine.wording import count
from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.refit import Pairs, Refit


def label(fit: Refit) -> str:
    """What Arena figures are, in a word."""
    return "refitted" if fit.timed_turns else "predictions"


def explanation(fit: Refit) -> str:
    if not fit.games:
        return (
            "**Arena figures are predictions.** The simulated players' words are calibrated to people in pairs, "
            "and their answer times are assumed. Once you have played, they follow your playtests by themselves."
        )
    basis = f"{count(fit.games, 'game')} by {count(fit.people, 'player')} of your playtests"
    if not fit.timed_turns:
        return (
            f"**Arena figures are still predictions.** The words are refitted to {basis}, but none was an Arena game."
        )
    return f"**Figures are refitted** to {basis}. New players may differ."


def comparison(fit: Refit) -> pl.DataFrame:
    """Each figure that a refit aims at: what people did, and what the simulator does before and after."""
    rows = [
        _matching("Two players match on one word", fit.opening),
        _matching("Two players match when bridging", fit.bridging),
        (
            "Typical answer time",
            count(fit.timed_turns, "timed turn"),
            f"{shipped_model().seconds:.1f} s (assumed)",
            f"{fit.model.seconds:.1f} s",
        ),
    ]
    return pl.DataFrame(
        rows, ["Figure", "Your playtests", "Simulated, as shipped", "Simulated, refitted"], orient="row"
    )


def _matching(name: str, found: Pairs) -> tuple[str, str, str, str]:
    played = "no such Rounds"
    if found.pairs:
        played = f"{found.matched / found.pairs:.1%} ({found.matched:,} of {found.pairs:,} pairs)"
    return name, played, f"{found.shipped_rate:.1%}", f"{found.refitted_rate:.1%}"
