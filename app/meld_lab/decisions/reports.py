"""The Decision board, its best guesses and A/B comparisons, as reports."""

import polars as pl

from meld_engine.registry import MODES
from meld_lab.decisions import wording
from meld_lab.decisions.board import Board, board
from meld_lab.decisions.card import NumberCard, QuestionCard
from meld_lab.decisions.comparison import gap_table, read_comparison
from meld_lab.decisions.evidence import as_text
from meld_lab.decisions.finding import Finding, Guess
from meld_lab.reports.report import Report
from meld_lab.store.reader import Reader

_NO_DIFFERENCE = "the rules: at this size every value plays alike"
_DECISIONS = pl.Schema(
    dict.fromkeys(("card", "current", "verdict", "change_to"), pl.String())
    | {"more_games": pl.Int64(), "measure": pl.String()}
    | dict.fromkeys(("estimate", "low", "high", "aim_low", "aim_high"), pl.Float64())
    | dict.fromkeys(("count", "games", "units"), pl.Int64())
    | {"provisional": pl.Boolean(), "remarks": pl.String()}
)
_RECOMMENDATIONS = pl.Schema(
    dict.fromkeys(("mode", "setting"), pl.String())
    | {"players": pl.Int64(), "value": pl.String(), "basis": pl.String(), "settled": pl.Boolean()}
)


def decisions(found: Board) -> pl.DataFrame:
    """A row a card; none without games. Shares run from 0 to 1."""
    rows = [_row(finding) for finding in found.findings if found.games]
    return pl.DataFrame(rows, _DECISIONS).with_columns(pl.col(pl.Float64).round(6))


def _row(finding: Finding) -> dict[str, object]:
    card, main, basis, more = finding.card, finding.main, finding.basis, finding.more_games
    row: dict[str, object] = {"card": card.title, "verdict": finding.verdict, "measure": card.measure.label}
    if finding.fault:
        return row | {"remarks": f"This card could not be worked out. {finding.fault}"}
    remarks = [f"Best guess: {wording.best_guess(finding)}. It rests on {wording.rests_on(finding)}."]
    if finding.decision:
        remarks.insert(0, f"Decided: {wording.entry(finding.decision)}")
    if finding.contradicted:
        remarks.insert(1, "Later games contradict it.")
    if main.current and basis.games:
        reading = main.current
        row |= {"estimate": reading.estimate, "low": reading.low, "high": reading.high, "count": basis.observations}
        row |= {"games": basis.games, "units": basis.people, "provisional": finding.provisional}
    if main.current and (main.players or not basis.games):
        remarks.append(wording.measured(finding))
    if more and basis.games:
        remarks.append(f"Settling it would take {wording.more_games(more)}.")
    changes = finding.verdict == "change" and main.value != finding.current
    return row | {
        "current": card.label(finding.current),
        "change_to": card.label(main.value) if changes else None,
        "more_games": more and (more.soonest if finding.provisional else more.likely),
        "aim_low": finding.aim.low,
        "aim_high": finding.aim.high,
        "remarks": " ".join([*remarks, *finding.remarks]),
    }


def recommendations(found: Board, modes: tuple[str, ...] = ()) -> pl.DataFrame:
    """A row for each mode and setting that a card is about, and for each room size where that matters."""
    rows: list[tuple[object, ...]] = []
    for finding in found.findings:
        card, basis = finding.card, wording.rests_on(finding)
        if not finding.main.current:
            basis += ": no game tells yet, and the simulator cannot"
        if isinstance(card, QuestionCard) and card.only_when:
            basis += f"; for {card.only_when}"
        for mode in card.modes:
            if card.setting and (not modes or mode in modes):
                idle = [
                    size for size in MODES[mode].players if isinstance(card, NumberCard) and size < card.fewest_players
                ]
                rows += [
                    (mode, card.setting, size, str(finding.current_for(size)), _NO_DIFFERENCE, False) for size in idle
                ]
                rows += [(mode, card.setting, at.players, *_to_ship(finding, at, basis)) for at in finding.guesses]
    return pl.DataFrame(rows, _RECOMMENDATIONS, orient="row").sort("mode", maintain_order=True)


def _to_ship(finding: Finding, guess: Guess, basis: str) -> tuple[str, str, bool]:
    """The value, what it rests on and whether the games have settled it. A decision comes before a best guess."""
    if finding.decision is None:
        return as_text(guess.value), basis, guess.settled
    value = finding.decision.value_for(guess.players)
    return as_text(value), f"{wording.standing(finding).lower()}; {basis}", guess.settled and guess.value == value


def _comparisons(reader: Reader) -> pl.DataFrame:
    names = pl.Schema(dict.fromkeys(("mode", "preset_a", "preset_b"), pl.String()))
    tables = [pl.DataFrame(schema=names).hstack(gap_table([]))]
    for key, measure, *named in reader.frame("decisions/comparisons").iter_rows():
        found = gap_table(read_comparison(reader, key, named[0], measure).gaps)
        tables.append(pl.DataFrame([named], names, orient="row").join(found, how="cross"))
    return pl.concat(tables)


REPORTS = (
    Report(
        name="decisions",
        title="Decision board",
        explanation="A row for each default and open question: whether it is settled, and the evidence with its range.",
        data=lambda reader: decisions(board(reader)),
    ),
    Report(
        name="recommendations",
        title="Best guesses",
        explanation="The value to ship today for each setting, by room size where that matters, and what it rests on.",
        data=lambda reader: recommendations(board(reader), reader.filters.modes),
    ),
    Report(
        name="comparisons",
        title="A/B comparisons",
        explanation="Each comparison's measures in both arms, and B minus A with its range.",
        data=_comparisons,
        empty="Set up a comparison on the A/B page, and play it.",
    ),
)
