"""Fits the simulator to people, and rewrites the table of its predictions and the measured tables in docs/simulator.md.

Run it whenever the word table, the suggestions or the simulated player change. It takes about ten minutes.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import click
import msgspec
import numpy as np

from meld_engine.registry import MODES
from meld_lab.simulation.model import FITTED_FILE, Model, shipped_model
from meld_lab.simulation.predictions import TABLE_FILE
from meld_lab.simulation.rounds import ROUNDS_FILE
from meld_lab.simulation.series import simulate
from meld_lab.simulation.sweep import Observed, estimates, observations
from tools import simulator_fit
from tools.simulator_table import make_rounds, make_table

DOCS = Path(__file__).parents[1] / "docs" / "simulator.md"
SIZES = (3, 4, 6, 10)
CHECKED_GAMES, PREDICTED_GAMES = 4000, 400
CHECKING_SEED = 1  # Not the one that the fit used.
DEFAULTS: dict[str, tuple[str, dict[str, object]]] = {
    "Points, 5 minutes": ("points", {}),
    "Points, Target 20": ("points", {"ending": "target"}),
    "Elimination, Quota 2": ("elimination", {}),
    "Duos, 5 minutes": ("duos", {}),
    "Duos, Target 7": ("duos", {"ending": "target"}),
    "Triangles": ("triangles", {}),
}
PREDICTED = {
    "minutes": ("Minutes", ".1f"),
    "rounds": ("Rounds", ".0f"),
    "top_score": ("Top score", ".1f"),
    "tied": ("Tied", ".0%"),
    "stalemate": ("Stalemate", ".0%"),
    "lead_changes": ("Lead changes", ".1f"),
    "timed_out": ("Misses", ".1%"),
    "unfinished": ("Given up", ".0%"),
}


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in (header, ["---"] * len(header), *rows))


def calibration_table(model: Model) -> str:
    by_round = simulator_fit.matched_by_round(model, 20, CHECKED_GAMES, CHECKING_SEED)
    low, high = simulator_fit.PEOPLE_IN_ROUND_1
    rows = [
        ("Classic Pairs matched in Round 1", f"{low:.1%} to {high:.0%}", f"{by_round[0]:.1%}"),
        ("Classic Pairs matched by Round 8", f"{simulator_fit.PEOPLE_BY_ROUND_8:.0%}", f"{by_round[7]:.1%}"),
        ("Classic Pairs matched by Round 20", f"{simulator_fit.PEOPLE_BY_ROUND_20:.0%}", f"{by_round[19]:.1%}"),
        (
            "Chance of a match in each of Rounds 11 to 20",
            "{1:.1%} ({0:.1%} to {2:.1%})".format(*simulator_fit.PEOPLE_IN_LATE_ROUNDS),
            f"{simulator_fit.late_match_chance(by_round):.1%}",
        ),
    ]
    for size, share in simulator_fit.PEOPLE_IN_A_ROOM.items():
        if size > 2:
            found = simulator_fit.share_matching(
                simulator_fit.opening_rounds(model, size, CHECKED_GAMES, CHECKING_SEED)
            )
            rows.append((f"Of {size} who answer one Seed, those who match someone", f"{share:.1%}", f"{found:.1%}"))
    for references, shown in ((1, "an unrelated word"), (2, "two unrelated words")):
        rate = simulator_fit.unrelated_match_rate(model, references, CHECKED_GAMES, CHECKING_SEED)
        rows.append((f"Two players match when each is shown {shown}", "", f"{rate:.2%}"))
    return table(("Figure", "People", "Simulated"), rows)


@cache
def observed(title: str, size: int) -> list[Observed]:
    mode, settings = DEFAULTS[title]
    return [observations(game.state) for game in simulate(mode, size, PREDICTED_GAMES, CHECKING_SEED, settings)]


def predictions_table() -> str:
    rows = []
    for title, (mode, _) in DEFAULTS.items():
        for size in (size for size in SIZES if size in MODES[mode].players):
            found = {name: value for name, value, *_ in estimates(observed(title, size))}
            cells = [format(found[name], style) if name in found else "" for name, (_, style) in PREDICTED.items()]
            rows.append((title, size, *cells))
    return table(("Simulated game", "Players", *(title for title, _ in PREDICTED.values())), rows)


def reach_table() -> str:
    rows = []
    for title, target in (("Points, 5 minutes", 20), ("Duos, 5 minutes", 7)):
        cells = [""] * len(SIZES)
        for place, size in enumerate(SIZES):
            if size in MODES[DEFAULTS[title][0]].players:
                scores = [total for game in observed(title, size) for name, _, total, *_ in game if name == "top_score"]
                reached = sum(score >= target for score in scores)
                cells[place] = f"{reached / PREDICTED_GAMES:.0%} ({reached} of {PREDICTED_GAMES})"
        rows.append((f"{title}: {target} points", *cells))
    return table(("Simulated games in which someone reaches the Target", *(f"{size} players" for size in SIZES)), rows)


@click.command(help=__doc__)
@click.option("--no-fit", is_flag=True, help="Keep the fitted numbers and predictions, and only measure again.")
def main(no_fit: bool) -> None:
    if not no_fit:
        fitted = simulator_fit.calibrate()
        values = {name: getattr(fitted, name) for name in ("opening_focus", "bridging_focus", "wander", "stray_share")}
        FITTED_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(values)) + b"\n")
        predicted = make_table(fitted)
        TABLE_FILE.write_bytes(msgspec.json.encode(predicted) + b"\n")
        np.savez_compressed(ROUNDS_FILE, allow_pickle=False, **make_rounds(fitted, predicted))
    text = DOCS.read_text(encoding="utf-8")
    for made in (calibration_table(shipped_model()), predictions_table(), reach_table()):
        print(made, end="\n\n", flush=True)
        header = re.escape(made.partition("\n")[0])
        text, found = re.subn(rf"^{header}(\n\|.*)*", made, text, flags=re.MULTILINE)
        if found != 1:
            raise SystemExit(f"{DOCS} needs exactly one table with that heading row.")
    DOCS.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
