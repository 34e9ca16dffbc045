"""The Decision board: a finding for every card, as objects, as a table, and as presets."""

from dataclasses import dataclass
from typing import ClassVar

import polars as pl

from meld_engine.errors import MeldError
from meld_engine.wording import count
from meld_lab.analysis.evidence import RATED, Source, narrowed, sampled
from meld_lab.decisions.aims import Aim, stored_aims
from meld_lab.decisions.card import Card, Default, Finding, Question
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.reruns import judge_buzzer, judge_lone_points
from meld_lab.decisions.verdicts import judge_default, judge_question
from meld_lab.store.database import Store
from meld_lab.store.presets import save_preset
from meld_lab.store.reader import Reader
from meld_lab.store.tables import Preset

_RERUN = {"buzzer": judge_buzzer, "lone_points": judge_lone_points}
_SECTIONS = ("Change", "Keep", "Not enough data yet", "No evidence yet")
TABLE = pl.Schema(
    dict.fromkeys(("card", "current", "verdict", "change_to"), pl.String())
    | {"more_games": pl.Int64(), "measure": pl.String()}
    | dict.fromkeys(("estimate", "low", "high", "aim_low", "aim_high"), pl.Float64())
    | dict.fromkeys(("count", "games", "units"), pl.Int64())
    | {"unit": pl.String(), "provisional": pl.Boolean(), "remarks": pl.String()}
)


@dataclass(frozen=True)
class Board:
    findings: tuple[Finding, ...]
    """What needs changing comes first."""
    games: int
    sampled: int
    """How many of the games were read."""
    simulated: bool
    how_to_read: ClassVar[str] = (
        "The dot is the estimate, the line its 95% interval, and the hatched band the aim. A verdict needs at least "
        "five players or groups, and the whole line inside the band or outside it. Each player or group counts about "
        "equally, so an estimate can differ from the plain count."
    )

    def finding(self, card: str) -> Finding:
        return next(finding for finding in self.findings if finding.card.name == card)

    @property
    def sections(self) -> dict[str, list[Finding]]:
        grouped = {title: [each for each in self.findings if _section(each) == title] for title in _SECTIONS}
        return {title: findings for title, findings in grouped.items() if findings}

    @property
    def scope(self) -> str:
        games = count(self.games, "simulated game" if self.simulated else "game")
        if self.sampled == self.games:
            return f"From {games}."
        return f"From a fixed random sample of {self.sampled:,} of {games}."


def board(reader: Reader) -> Board:
    aims, modes = stored_aims(reader), reader.filters.modes
    if "duos" in modes:
        modes += ("shared_duos",)
    with sampled(reader) as source, narrowed(reader, RATED, modes=modes, ai=True, proposals=True) as rated:
        source.reader.keep("timed_turns", "leading_scores")
        findings = [_finding(card, aims.get(card.name, card.aim), source, rated) for card in CARDS]
        read = source.reader.count()
        simulated = source.reader.query("SELECT coalesce(bool_or(simulated), false) FROM picked").item()
    findings.sort(key=lambda each: (_SECTIONS.index(_section(each)), each.verdict == "change" and not each.proposal))
    return Board(tuple(findings), reader.count(), read, simulated)


def _finding(card: Card, aim: Aim, source: Source, rated: Source) -> Finding:
    if isinstance(card, Default):
        parameters: dict[str, object] = {"mode": card.modes[0]} if card.query == "target" else {}
        if card.query != "quota":
            parameters["ladder"] = sorted({*card.ladder, aim.judged or card.ladder[0]})
        return judge_default(card, aim, source.observe(f"decisions/{card.query}", **parameters))
    assert isinstance(card, Question)
    if card.name in _RERUN:
        return _RERUN[card.name](card, aim, source)
    if not card.sides:
        return judge_question(card, aim, source.observe(f"decisions/{card.name}"))
    also = {"ai_seats": {"ai": True}, "duos_structure": {"proposals": True}}.get(card.name, {})
    allowed = {"ai": source.reader.filters.ai, "proposals": source.reader.filters.proposals} | also
    rows = rated.observe(f"decisions/{card.name}")
    rows = rows.filter(~pl.col("has_ai") | allowed["ai"], ~pl.col("proposal") | allowed["proposals"])
    return judge_question(card, aim, rows)


def _section(finding: Finding) -> str:
    return _SECTIONS[{"change": 0, "keep": 1}.get(finding.verdict, 2 if finding.evidence else 3)]


def table(found: Board) -> pl.DataFrame:
    """A row a card; none without games. Shares run from 0 to 1."""
    return pl.DataFrame([_row(finding) for finding in found.findings if found.games], TABLE).with_columns(
        pl.col(pl.Float64).round(6)
    )


def _row(finding: Finding) -> dict[str, object]:
    proposal, evidence = finding.proposal, finding.evidence
    row: dict[str, object] = {
        "card": finding.card.title,
        "current": finding.current,
        "verdict": finding.verdict,
        "change_to": proposal.label if proposal and finding.verdict == "change" else None,
        "more_games": finding.more_games,
        "measure": finding.card.measure.label,
        "aim_low": finding.aim.low,
        "aim_high": finding.aim.high,
        "unit": finding.card.measure.unit,
        "remarks": " ".join(filter(None, [proposal.basis if proposal else "", *finding.remarks])) or None,
    }
    if evidence:
        estimate = evidence.estimate
        row |= {"estimate": estimate.value, "low": estimate.low, "high": estimate.high, "count": round(estimate.count)}
        row |= {"games": evidence.games, "units": estimate.units, "provisional": estimate.provisional}
    return row


def save_proposal(store: Store, finding: Finding, simulated: bool = False) -> list[Preset]:
    """The rulebook's defaults with the proposed change, as a preset for each mode that it bears on."""
    proposal = finding.proposal
    if proposal is None or proposal.settings is None:
        raise MeldError(f"The card {finding.card.title} proposes no setting, so there is nothing to save.")
    name = f"{finding.card.title}: {proposal.label}" + " (from simulated games)" * simulated
    return [save_preset(store, mode, name, proposal.settings) for mode in finding.card.modes]
