"""What a sweep of the simulator comes to, and what its figures rest on."""

import polars as pl

from meld_engine.registry import MODES
from meld_engine.settings import Setting
from meld_engine.wording import count
from meld_lab.reports.charts.bars import bars
from meld_lab.reports.findings import Figure, comparison, percent
from meld_lab.reports.report import Report
from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.refit import Pairs, Refit
from meld_lab.simulation.sweep import MEASURES

_MOVES = {
    "round_seconds": "timed_out",
    "stalemate_cap": "stalemate",
    "buzzer": "tied",
    "odd_one_out": "top_score",
    "lone_points": "top_score",
    "game_minutes": "minutes",
    **dict.fromkeys(("matching", "accents", "theme", "theme_check", "seed_list", "card_list"), "pairs_matched"),
}


def moved_by(mode: str, setting: Setting | None) -> str:
    """The measure that a setting is there to move. Most are there for a game's length."""
    return _MOVES.get(setting.name if setting else "", "minutes" if MODES[mode].timed else "rounds")


def sweep_report(name: str, note: str) -> Report:
    """Of one measure. Its chart and finding take a sweep's frame."""
    measure = MEASURES[name]
    is_share = measure.scale == "share"

    def figures(frame: pl.DataFrame) -> list[Figure]:
        return [
            Figure(
                f"{row['players']} players · {row['setting']}",
                row["value"],
                percent(row["value"]) if is_share else f"{row['value']:.1f}{measure.suffix}",
                f"{row['total']:,.0f} of {row['count']:,.0f}" if is_share else count(round(row["count"]), "game"),
                row["low"],
                row["high"],
                round(row["count"]),
                row["groups"],
                phrase=f"with {row['setting']}",
                colour=row["setting"],
            )
            for row in frame.filter(measure=name).iter_rows(named=True)
        ]

    def finding(frame: pl.DataFrame) -> str:
        """At the room size where the values lie furthest apart."""
        ended = frame.filter(pl.col("value").is_finite(), measure=name)
        if ended.is_empty():
            return "None of these simulated games came to an end."
        widest = max(ended.partition_by("players"), key=lambda size: max(size["value"]) - min(size["value"]))
        found = figures(widest)
        said = comparison(found) if len(found) > 1 else f"{found[0].said}."
        return f"{measure.label}, with {widest['players'][0]} simulated players: {said}"

    return Report(
        "sweep",
        "From the simulator",
        f"{measure.explanation} {note} A line is the 95% range for chance alone, not for the model being wrong.",
        pl.DataFrame,
        lambda frame: bars(figures(frame), measure.label, "~%" if is_share else "~f"),
        finding=finding,
    )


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


def beside_people(fit: Refit) -> pl.DataFrame:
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
