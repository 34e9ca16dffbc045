"""The Decision board, its best guesses and A/B comparisons, as reports."""

import polars as pl

from meld_engine.registry import MODES
from meld_lab.decisions import wording
from meld_lab.decisions.board import Board, board
from meld_lab.decisions.card import QuestionCard
from meld_lab.decisions.comparison import comparison_cards, gap_table, gaps
from meld_lab.decisions.finding import Finding
from meld_lab.decisions.sample import as_text, sampled
from meld_lab.decisions.verdicts import FEWEST_GAMES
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
    card, main, basis, reading = finding.card, finding.main, finding.basis, finding.reading
    row: dict[str, object] = {"card": card.title, "verdict": finding.verdict, "measure": card.measure.label}
    if finding.fault:
        return row | {"remarks": f"This card could not be worked out. {finding.fault}"}
    remarks = [
        f"Best guess: {wording.best_guess(finding)}. {wording.status(finding)}.",
        f"It rests on {wording.rests_on(finding)}.",
    ]
    if finding.decision:
        remarks.insert(0, f"Decided: {wording.entry(finding.decision)}")
    if finding.contradicted:
        remarks.insert(1, "Later games contradict it.")
    if reading and basis.games:
        row |= {"estimate": reading.estimate, "low": reading.low, "high": reading.high, "count": basis.observations}
        provisional = bool(finding.obstacle) or basis.games < FEWEST_GAMES or basis.simulated
        row |= {"games": basis.games, "units": basis.people or None, "provisional": provisional}
    if reading:
        remarks.append(wording.measured(finding))
    return row | {
        "current": card.label(finding.current),
        "change_to": card.label(main.value) if finding.verdict == "change" else None,
        "more_games": finding.more_games,
        "aim_low": finding.aim.low,
        "aim_high": finding.aim.high,
        "remarks": " ".join(filter(None, [*remarks, finding.obstacle, *finding.remarks])),
    }


def recommendations(found: Board, modes: tuple[str, ...] = ()) -> pl.DataFrame:
    """A row for each mode and setting that a card is about, and for each room size where that matters."""
    rows: list[tuple[object, ...]] = []
    for finding in (each for each in found.findings if each.card.setting):
        card, basis = finding.card, wording.rests_on(finding)
        if not finding.reading:
            basis += ": no game tells yet, and the simulator cannot"
        if isinstance(card, QuestionCard) and card.only_when:
            basis += f"; for {card.only_when}"
        if finding.decision:
            basis = f"{wording.standing(finding).lower()}; {basis}"
        for mode in (each for each in card.modes if not modes or each in modes):
            for size in (each for each in MODES[mode].players if card.sizes and each not in card.sizes):
                rows.append((mode, card.setting, size, str(card.current(found.decisions, size)), _NO_DIFFERENCE, False))
            for guess in finding.guesses:
                value = guess.current if finding.decision else guess.value  # A decision comes before a best guess.
                settled = guess.settled and value == guess.value
                rows += [
                    (mode, name, guess.players, as_text(each), basis, settled)
                    for name, each in card.assigned(value).items()
                ]
    return pl.DataFrame(rows, _RECOMMENDATIONS, orient="row").sort("mode", maintain_order=True)


def _comparisons(reader: Reader) -> pl.DataFrame:
    names = pl.Schema(dict.fromkeys(("mode", "preset_a", "preset_b"), pl.String()))
    tables = [pl.DataFrame(schema=names).hstack(gap_table([]))]
    with sampled(reader) as sample:
        for each in (card.experiment for card in comparison_cards(sample, unplayed=False)):
            named = pl.DataFrame([(each.mode, each.name_a, each.name_b)], names, orient="row")
            tables.append(named.join(gap_table(gaps(sample, each)), how="cross"))
    return pl.concat(tables)


REPORTS = (
    Report(
        name="decisions",
        title="Decision board",
        explanation="A row for each question, mode and comparison: whether it is safe to ship, and the evidence.",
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
        empty="Set up a comparison on the page Decide, and play it.",
    ),
)
