"""What a sweep of the simulator comes to, and what its figures rest on."""

import polars as pl

from meld_engine.registry import MODES
from meld_engine.settings import Setting
from meld_engine.wording import count
from meld_lab.reports.charts.bars import bars
from meld_lab.reports.findings import Figure, comparison, percent
from meld_lab.reports.report import Report
from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.refit import Refit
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
        found = []
        for players, setting, _, value, low, high, total, size, groups in frame.filter(measure=name).rows():
            text = percent(value) if is_share else f"{value:.1f}{measure.suffix}"
            basis = f"{total:,.0f} of {size:,.0f}" if is_share else count(round(size), "game")
            figure = Figure(f"{players} players · {setting}", value, text, basis, low, high, round(size), groups)
            found.append(figure._replace(phrase=f"with {setting}", colour=setting))
        return found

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
    rows = []
    for when, found in (("on one word", fit.opening), ("when bridging", fit.bridging)):
        played = f"{found.matched:,} of {found.pairs:,} pairs ({found.matched / max(1, found.pairs):.1%})"
        rows.append((f"Two players match {when}", played, f"{found.shipped_rate:.1%}", f"{found.refitted_rate:.1%}"))
    seconds = f"{shipped_model().seconds:.1f} s (assumed)", f"{fit.model.seconds:.1f} s"
    rows.append(("Typical answer time", count(fit.timed_turns, "timed turn"), *seconds))
    columns = ["Figure", "Your playtests", "Simulated, as shipped", "Simulated, refitted"]
    return pl.DataFrame(rows, columns, orient="row")
