"""Deciding a card, with its evidence as it stands, and reopening it."""

import json
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from meld_engine.errors import MeldError
from meld_engine.registry import MODES, USUAL_ROOM_SIZE
from meld_engine.settings import Value
from meld_lab.decisions import wording
from meld_lab.decisions.board import finding_under
from meld_lab.decisions.card import Card, NumberCard, QuestionCard
from meld_lab.decisions.finding import Finding
from meld_lab.store import decisions
from meld_lab.store.database import Store
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Decision

"""Its value is the one for a room of unknown size."""


class Choice(NamedTuple):
    value: Value | Mapping[int, Value]
    """One for all rooms, or one for each of `sizes_of` the card."""
    basis: str
    reason: str = ""


def sizes_of(card: Card) -> list[int]:
    """The room sizes that may each have a value of their own."""
    if isinstance(card, NumberCard) and card.by_size:
        return [size for size in MODES[card.modes[0]].players if size >= card.fewest_players]
    return []


def decide(store: Store, finding: Finding, choice: Choice, filters: Filters, demo: bool = False) -> None:
    """`finding` is what the designer had before them, from the games that `filters` pick."""
    card, reason = finding.card, choice.reason.strip()
    if choice.basis not in decisions.BASES:
        raise MeldError("Say whether you decide by evidence or by judgement.")
    if choice.basis == "judgement" and not reason:
        raise MeldError("A decision by judgement needs its reason. A few words will do.")
    general, by_size = _values(card, choice.value)
    decision = Decision(
        card=card.name,
        source="demo" if demo else "designer",
        modes=" ".join(card.modes),
        setting=None if isinstance(card, QuestionCard) and card.only_when else card.setting,
        value=json.dumps(general),
        by_players=json.dumps(by_size),
        statement=wording.by_size(card, by_size) if by_size else card.say(general),
        basis=choice.basis,
        reason=reason or None,
        day=date.today(),
    )
    decisions.check(decision)
    with Reader.of(store, filters) as reader:
        after = finding_under(reader, card, decision)
    decision.support, decision.games = after.support, after.basis.games
    decision.evidence = "\n".join(_evidence(finding, after, filters))
    decisions.record(store, decision)


def reopen(store: Store, decision: Decision, reason: str = "") -> None:
    """The written rule is the default again."""
    kept = decision.model_dump(include={"card", "modes", "setting", "value", "by_players", "statement"})
    source = "demo" if decision.source == "demo" else "designer"
    entry = Decision(**kept, action="reopened", source=source, reason=reason.strip() or None, day=date.today())
    decisions.record(store, entry)


def _values(card: Card, chosen: Value | Mapping[int, Value]) -> tuple[Value, dict[int, Value]]:
    """The value for a room of any size, and those by size unless they are all the same."""
    if isinstance(chosen, Mapping) and (not chosen or sorted(chosen) != sizes_of(card)):
        raise MeldError(f"{card.title} needs one value, or one for each room size.")
    by_size = dict(sorted(chosen.items())) if isinstance(chosen, Mapping) else {USUAL_ROOM_SIZE: chosen}
    for value in by_size.values():
        if isinstance(card, QuestionCard) and value not in card.options:
            raise MeldError(f"{card.title} has no such choice.")
        if isinstance(card, NumberCard) and not (isinstance(value, int) and card.limits[0] <= value <= card.limits[1]):
            raise MeldError(f"{card.title} must be a whole number from {card.limits[0]} to {card.limits[1]}.")
    return by_size[USUAL_ROOM_SIZE], by_size if len(set(by_size.values())) > 1 else {}


def _evidence(before: Finding, after: Finding, filters: Filters) -> list[str]:
    lines = wording.evidence(before)
    if before.fault or after.fault:
        return lines
    card, readings = after.card, [guess.current for guess in after.guesses if guess.current]
    if len(readings) > 1:
        figures = ", ".join(f"{wording.shown(card, each.estimate)} with {each.players}" for each in readings)
        lines.insert(1, f"As decided, the estimate is {figures} players.")
    elif wording.measured(after) not in lines:
        lines.insert(1, wording.measured(after))
    if replace(filters, simulated=False) != Filters():
        lines.append("The board's filters chose which games counted.")
    return lines
