"""The Decision board: a finding for every card, as objects, as a table, and as presets."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import ClassVar

import polars as pl

from meld_engine.errors import MeldError
from meld_engine.wording import count
from meld_lab.decisions.aims import Aim, stored_aims
from meld_lab.decisions.card import Card, Default, Finding, Question
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.reruns import judge_buzzer, judge_lone_points
from meld_lab.decisions.verdicts import judge_default, judge_question
from meld_lab.reports.observations import RATED, Source, among, narrowed, sample_of
from meld_lab.store.database import Store
from meld_lab.store.presets import save_preset
from meld_lab.store.reader import Reader
from meld_lab.store.tables import Preset

_RERUN = {"buzzer": judge_buzzer, "lone_points": judge_lone_points}
_TIMED = ("round_timer", "final")
"""The cards that read timed turns."""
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
    """The cards are judged in three lots at once, each on a connection of its own."""
    aims = {card.name: card.aim for card in CARDS} | stored_aims(reader)
    rated = [card for card in CARDS if isinstance(card, Question) and card.sides]
    timed = [card for card in CARDS if card.name in _TIMED]
    rest = [card for card in CARDS if card not in [*rated, *timed]]
    sample = sample_of(reader)
    simulated = reader.query("SELECT 1 FROM picked WHERE simulated LIMIT 1").height > 0
    with ThreadPoolExecutor(2) as pool:
        lots = [
            pool.submit(_by_play, reader, sample, timed, aims, "timed_turns"),
            pool.submit(_by_ratings, reader, rated, aims),
        ]
        findings = _by_play(reader, sample, rest, aims, "leading_scores")
    findings += [finding for lot in lots for finding in lot.result()]
    findings.sort(key=lambda each: CARDS.index(each.card))
    findings.sort(key=lambda each: (_SECTIONS.index(_section(each)), each.verdict == "change" and not each.proposal))
    return Board(tuple(findings), reader.count(), len(sample), simulated)


def _by_play(reader: Reader, sample: list[int], cards: list[Card], aims: dict[str, Aim], shared: str) -> list[Finding]:
    """`shared` is a view that several of the cards use."""
    with among(reader, sample) as source:
        source.reader.keep(shared)
        return [_finding(card, aims[card.name], source) for card in cards]


def _finding(card: Card, aim: Aim, source: Source) -> Finding:
    if isinstance(card, Default):
        parameters: dict[str, object] = {"mode": card.modes[0]} if card.query == "target" else {}
        if card.query != "quota":
            parameters["ladder"] = sorted({*card.ladder, aim.judged or card.ladder[0]})
        return judge_default(card, aim, source.observe(f"decisions/{card.query}", **parameters))
    assert isinstance(card, Question)
    if card.name in _RERUN:
        return _RERUN[card.name](card, aim, source)
    return judge_question(card, aim, source.observe(f"decisions/{card.name}"))


def _by_ratings(reader: Reader, cards: list[Question], aims: dict[str, Aim]) -> list[Finding]:
    """A card about AI seats or a proposal counts those games, whatever the filters say."""
    filters, findings = reader.filters, []
    modes = filters.modes + ("shared_duos",) * ("duos" in filters.modes)
    with narrowed(reader, RATED, modes=modes, ai=True, proposals=True) as source:
        for card in cards:
            rows = source.observe(f"decisions/{card.name}").filter(
                ~pl.col("has_ai") | (filters.ai or card.name == "ai_seats"),
                ~pl.col("proposal") | (filters.proposals or card.name == "duos_structure"),
            )
            findings.append(judge_question(card, aims[card.name], rows))
    return findings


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
