"""The Decision board: a finding for every card, and the presets that try them."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import polars as pl

from meld_engine.errors import MeldError
from meld_engine.registry import MODES, settings_of
from meld_engine.wording import count
from meld_lab.decisions.aims import Aim, stored_aims
from meld_lab.decisions.card import Card, QuestionCard
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.finding import Finding, Guess
from meld_lab.decisions.sample import Sample, in_modes, sampled
from meld_lab.decisions.verdicts import judge
from meld_lab.simulation.predictions import Predictions
from meld_lab.simulation.refit import refit
from meld_lab.store import decisions
from meld_lab.store.database import Store
from meld_lab.store.presets import save_preset
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Decision, Preset


@dataclass(frozen=True)
class Board:
    findings: tuple[Finding, ...]
    """In the cards' order, so that a row never moves."""
    games: int
    sampled: int
    """How many of the games were read."""
    simulated: bool
    demo: bool = False
    """Whether its decisions are the demo's, and not the designer's."""

    @property
    def decisions(self) -> dict[str, Decision]:
        """Those that stand, by card."""
        return {finding.card.name: finding.decision for finding in self.findings if finding.decision}

    def finding(self, card: str) -> Finding:
        return next(finding for finding in self.findings if finding.card.name == card)

    @property
    def scope(self) -> str:
        games = count(self.games, "simulated game" if self.simulated else "game")
        if self.sampled < self.games:
            games = f"a fixed sample of {self.sampled:,} of {games}"
        settled = sum(finding.settled for finding in self.findings)
        return f"{len(self.decisions)} decided and {settled} of {len(self.findings)} settled, from {games}."


def board(reader: Reader, page: str | None = None) -> Board:
    """The cards of one page, or all."""
    aims, filters = stored_aims(reader), reader.filters
    demo = bool(filters.simulated) and decisions.has_demo(reader.connection)
    history = decisions.history(reader.connection, demo)
    with sampled(reader) as sample:
        predictions = refit(sample.reader)
        cards = [card for card in CARDS if page in (None, card.page)]
        findings = [_finding(card, aims, sample, filters, predictions, history) for card in cards]
    read = sample.games.filter(~pl.col("has_ai") | filters.ai, ~pl.col("proposal") | filters.proposals).height
    return Board(tuple(filter(None, findings)), reader.count(), read, bool(filters.simulated), demo)


def finding_under(reader: Reader, card: Card, decision: Decision) -> Finding:
    """The card as it would be with this decision made."""
    history = [*decisions.history(reader.connection, decision.source == "demo"), decision]
    with sampled(reader) as sample:
        finding = _finding(card, stored_aims(reader), sample, reader.filters, refit(sample.reader), history)
    assert finding  # A card with a history is always listed.
    return finding


def games_for(card: Card, sample: Sample, filters: Filters, history: Iterable[Decision] = ()) -> Sample:
    """The games that a card may count: none under a house rule, unless the card is about it or it has been decided."""
    house_rules = {each.name for mode in MODES for each in settings_of(mode) if each.house_rule} - {card.setting}
    decided = [f"{each.setting}={each.value_for(None)}" for each in decisions.standing_in(history).values()]
    is_house_rule = pl.element().str.split("=").list.first().is_in(list(house_rules))
    changed = pl.col("changed").list.eval(
        is_house_rule & ~pl.element().is_in(pl.Series(decided, dtype=pl.String).implode())
    )
    return sample.where(
        in_modes(lambda rules: card.about(rules) or card.rated),  # Other modes' marks tell evenings and people apart.
        ~pl.col("has_ai") | (filters.ai or card.counts_ai),
        ~pl.col("proposal") | (filters.proposals or card.counts_proposals),
        ~changed.list.any(),
    )


def _finding(
    card: Card,
    aims: dict[str, Aim],
    sample: Sample,
    filters: Filters,
    predictions: Predictions,
    history: Sequence[Decision],
) -> Finding | None:
    own = tuple(entry for entry in history if entry.card == card.name)
    decision = decisions.standing_in(own).get(card.name)
    aim, remarks = aims.get(card.name, card.aim), []
    try:
        card.check()
        games = games_for(card, sample, filters, history)
        if isinstance(card, QuestionCard) and card.listed:
            if (why := card.listed(card, games)) is None and not own:
                return None
            remarks.append(why or "")
        finding = judge(card, aim, card.observe(card, games), predictions, decision=decision)
    except Exception as error:  # One faulty card must not take the others with it.
        logging.getLogger(__name__).debug("The card %s failed.", card.name, exc_info=True)
        guess = Guess(None, None, "not enough data", False, None, None)
        inert = replace(card, about=lambda _: False)  # Its own `about` may be the fault.
        finding = Finding(inert, aim, None, guess.verdict, (), guess, fault=f"{type(error).__name__}: {error}")
    return replace(finding, remarks=(*finding.remarks, *filter(None, remarks)), decision=decision, history=own)


def to_try(finding: Finding) -> list[Guess]:
    """The best guesses that differ from the current value; for a question without one, its alternative."""
    if finding.fault or finding.card.setting is None:
        return []
    if isinstance(finding.card, QuestionCard):
        return [replace(finding.main, value=finding.alternative)]
    return [guess for guess in finding.guesses if guess.value != finding.current_for(guess.players)]


def save_guess(store: Store, finding: Finding, guess: Guess) -> list[Preset]:
    """The decided defaults with that one change, as a preset for each mode that it bears on."""
    card = finding.card
    if guess not in to_try(finding):
        raise MeldError(f"The card {card.title} proposes no such setting, so there is nothing to save.")
    name = f"{card.title}: {card.label(guess.value)}" + (" (simulated)" if finding.basis.simulated else "")
    change = card.settings(guess.value)
    return [
        save_preset(store, mode, name, decisions.decided_defaults(store, mode, guess.players) | change)
        for mode in card.modes
    ]
