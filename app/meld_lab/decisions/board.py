"""The Decision board: a finding for every card, and the presets that try them."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import polars as pl

from meld_engine.errors import MeldError
from meld_engine.registry import MODES
from meld_engine.wording import count
from meld_lab.decisions.aims import Aim, stored_aims
from meld_lab.decisions.card import Card, NumberCard, QuestionCard
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.comparison import comparison_cards
from meld_lab.decisions.evidence import Context
from meld_lab.decisions.finding import Finding, Guess
from meld_lab.decisions.sample import Sample, as_text, sampled
from meld_lab.decisions.verdicts import judge
from meld_lab.simulation.predictions import Predictions
from meld_lab.simulation.refit import refit_to
from meld_lab.store import decisions
from meld_lab.store.database import Store
from meld_lab.store.presets import save_preset
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Decision, Preset


@dataclass(frozen=True)
class Board:
    findings: tuple[Finding, ...]
    """In the cards' order, so that a row never moves."""
    decisions: Mapping[str, Decision]
    """Those that stand."""
    games: int
    sampled: int
    """How many of the games were read."""
    simulated: bool
    simulator: Predictions
    """Refitted to its games."""
    demo: bool = False
    """Whether its decisions and aims are the demo's, and not the designer's."""

    def finding(self, card: str) -> Finding:
        return next(finding for finding in self.findings if finding.card.name == card)

    @property
    def unlisted(self) -> list[Card]:
        """The settings that have no row until they are played or decided."""
        listed = {finding.card.name for finding in self.findings}
        return [card for card in CARDS if card.name not in listed]

    @property
    def scope(self) -> str:
        games = count(self.games, "simulated game" if self.simulated else "game")
        if self.sampled < self.games:
            games = f"a fixed sample of {self.sampled:,} of {games}"
        decided = sum(finding.decision is not None for finding in self.findings)
        safe = sum(finding.settled and finding.decision is None for finding in self.findings)
        return f"{decided} decided, {safe} safe to ship and {len(self.findings) - decided - safe} open, from {games}."


@dataclass(frozen=True)
class Records:
    """All that a board is worked out from."""

    sample: Sample
    filters: Filters
    games: int
    aims: Mapping[str, Aim]
    history: tuple[Decision, ...]
    demo: bool


@contextmanager
def records_of(reader: Reader) -> Iterator[Records]:
    demo = bool(reader.filters.simulated) and decisions.has_demo(reader.connection)
    history = tuple(decisions.history(reader.connection, demo))
    with sampled(reader) as sample:
        yield Records(sample, reader.filters, reader.count(), stored_aims(reader, demo), history, demo)


def board(reader: Reader, also: str | None = None) -> Board:
    """`also` names a card to list although it has no row yet."""

    def worked_out() -> Board:
        with records_of(reader) as records:
            return board_from(records, also)

    return reader.cached(("board", also), worked_out)


def board_from(
    records: Records, also: str | None = None, supposing: Callable[[Finding], Sequence[Decision]] = lambda _: ()
) -> Board:
    """`supposing` gives decisions to take as made, once a card has been judged, in judging the later ones."""
    sample, filters = records.sample, records.filters
    standing = decisions.standing_in(records.history)
    context = Context(_simulator(sample, standing), standing)
    cards, findings = [*CARDS, *comparison_cards(sample, unplayed=not filters.simulated)], {}
    # What ratings decide are rules, which the numbers then depend on.
    for card in sorted(cards, key=lambda card: (card.section != "comparisons", not card.rated)):
        if finding := _finding(card, records, context, card.name == also):
            findings[card.name] = finding
            if supposed := supposing(finding):
                decided = {**context.decisions, **decisions.standing_in(supposed)}
                context = replace(context, decisions=decided, shared={})
            elif finding.settled and not finding.decision:
                context.shipping[card.name] = lambda size, own=finding: own.card.assigned(own.value_for(size))  # type: ignore[misc]
    listed = tuple(findings[card.name] for card in cards if card.name in findings)
    read = sample.games.filter(~pl.col("has_ai") | filters.ai, ~pl.col("proposal") | filters.proposals).height
    return Board(listed, standing, records.games, read, bool(filters.simulated), context.simulator, records.demo)


def _simulator(sample: Sample, standing: Mapping[str, Decision]) -> Predictions:
    games = sample.games.select("game_key", "mode", "house_rules").rows()
    keys = {key for key, mode, rules in games if _decided(mode, rules, standing)}
    counted = pl.col("game_key").is_in(list(keys & set(sample.frame("simulator/refit_games")["game_key"])))
    return refit_to(*(sample.frame(f"simulator/{name}").filter(counted) for name in ("pair_counts", "refit_times")))


def _decided(mode: str, house_rules: Sequence[str], standing: Mapping[str, Decision], *exempt: str | None) -> bool:
    """Whether each of a game's house rules has been decided for its mode, apart from those of these settings."""
    own = decisions.bearing_on(standing, mode) if house_rules and mode in MODES else []
    decided = {f"{each.setting}={as_text(each.value_for(None))}" for each in own}
    return all(rule in decided or rule.partition("=")[0] in exempt for rule in house_rules)


def games_for(card: Card, sample: Sample, filters: Filters, standing: Mapping[str, Decision]) -> Sample:
    """The games that a card may count: none under a house rule, unless the card is about it or it has been decided."""
    rated = card.measure.scale == "marks"  # Other modes' marks tell evenings and people apart.
    modes = {name for name, rules in MODES.items() if rated or card.about(rules)}
    counts = {
        (mode, has_ai, proposal, house_rules): mode in modes
        and (filters.ai or card.counts_ai or not has_ai)
        and (filters.proposals or card.counts_proposals or not proposal)
        and (card.counts_house_rules or _decided(mode, house_rules, standing, card.setting, *card.also_sets))
        for mode, has_ai, proposal, house_rules in set(sample.kinds)
    }
    return sample if all(counts.values()) else sample.where(pl.Series([counts[kind] for kind in sample.kinds]))


def _finding(card: Card, records: Records, context: Context, wanted: bool) -> Finding | None:
    own = tuple(entry for entry in records.history if entry.card == card.name)
    aim = records.aims.get(card.name, card.aim)
    try:
        if card.listed and not (own or wanted or card.listed(card, records.sample)):
            return None
        card.check()
        games = games_for(card, records.sample, records.filters, context.decisions)
        finding = judge(card, aim, card.observe(card, games), context)
    except Exception as error:  # One faulty card must not take the others with it.
        logging.getLogger(__name__).debug("The card %s failed.", card.name, exc_info=True)
        inert = replace(card, about=lambda _: False)  # Its own `about` may be the fault.
        finding = Finding(inert, aim, (), Guess(None, None, None), fault=f"{type(error).__name__}: {error}")
    return replace(finding, decision=context.decisions.get(card.name), history=own)


def to_try(finding: Finding) -> list[Guess]:
    """The best guesses that differ from the current value; for a choice without one, its likeliest alternative."""
    card, main = finding.card, finding.main
    if finding.fault or card.setting is None:
        return []
    if not (isinstance(card, NumberCard) or finding.departs):
        options = card.options if isinstance(card, QuestionCard) else ()
        others = [each for each in (*(reading.value for reading in main.readings), *options) if each != main.current]
        return [replace(main, value=each) for each in others[:1]]
    return [guess for guess in finding.guesses if guess.value != guess.current]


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
