"""The Decision board: a finding for every card, as objects, as a table, and as presets."""

from dataclasses import dataclass
from typing import ClassVar

import polars as pl

from meld_engine.errors import MeldError
from meld_engine.registry import MODES
from meld_engine.wording import count
from meld_lab.decisions.aims import Aim, stored_aims
from meld_lab.decisions.card import Card, Finding
from meld_lab.decisions.cards import CARDS
from meld_lab.reports.observations import RATED, Source, among, sample_of
from meld_lab.store.database import Store
from meld_lab.store.presets import save_preset
from meld_lab.store.reader import Reader
from meld_lab.store.tables import Preset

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


def board(reader: Reader, page: str | None = None) -> Board:
    """The cards of one page, or all. Every rated game is read, besides the sample."""
    cards, aims, sample = [card for card in CARDS if page in (None, card.page)], stored_aims(reader), sample_of(reader)
    filters, findings = reader.filters, []
    for ai, proposals in {(card.counts_ai, card.counts_proposals) for card in cards}:
        own = [card for card in cards if (card.counts_ai, card.counts_proposals) == (ai, proposals)]
        modes = tuple(name for name, rules in MODES.items() if {name, rules.base} & set(filters.modes))
        with (
            reader.refiltered(modes=modes, ai=filters.ai or ai, proposals=filters.proposals or proposals) as wider,
            among(wider, sorted({*sample_of(wider), *wider.keys(RATED)})) as source,
        ):
            findings += [_finding(card, aims.get(card.name, card.aim), source) for card in own]
    findings.sort(key=lambda each: CARDS.index(each.card))
    findings.sort(key=lambda each: (_SECTIONS.index(_section(each)), each.verdict == "change" and not each.proposal))
    return Board(tuple(findings), reader.count(), len(sample), bool(filters.simulated))


def _finding(card: Card, aim: Aim, source: Source) -> Finding:
    try:
        return card.judge(card, aim, source)
    except Exception as error:  # One faulty card must not take the others with it.
        return Finding(card, aim, "unknown", None, "not enough data", remarks=(f"This card failed: {error}",))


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
    name = f"{finding.card.title}: {proposal.label}" + (" (from simulated games)" if simulated else "")
    return [save_preset(store, mode, name, proposal.settings) for mode in finding.card.modes]
