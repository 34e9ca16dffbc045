"""Deciding a card, with its evidence as it stands; reopening it; and deciding all that are left in one review."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from meld_engine.errors import MeldError
from meld_engine.registry import MODES, USUAL_ROOM_SIZE, defaults_of, settings_of
from meld_engine.settings import Setting, Value
from meld_lab.decisions import wording
from meld_lab.decisions.board import board_from, records_of
from meld_lab.decisions.card import Card, QuestionCard
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.comparison import ComparisonCard
from meld_lab.decisions.evidence import Answer
from meld_lab.decisions.finding import Finding
from meld_lab.store import decisions, experiments
from meld_lab.store.database import Store
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Decision

Choice = Answer | Mapping[int, Answer]
"""One value for all rooms, or one for each of a card's `sizes`."""


class ReviewRow(NamedTuple):
    finding: Finding
    entries: list[Decision]
    """What accepting it records: the best guess if that is a safe change, or else the written rule.
    Nothing if the guess would bring a proposal into the game: that takes the designer's own decision."""
    moves_defaults: bool = False
    """Of a comparison: whether its winner differs from the defaults. Arm A can, though it is the one that is kept."""

    @property
    def changes(self) -> bool:
        return (self.finding.safe_change or self.moves_defaults) and bool(self.entries)


def best_choice(finding: Finding) -> Choice:
    return {size: finding.value_for(size) for size in finding.card.sizes} or finding.main.value


def decide(store: Store, finding: Finding, choice: Choice, reason: str, filters: Filters, demo: bool = False) -> None:
    """`finding` is what the designer had before them, from the games that `filters` pick."""
    with Reader.of(store, filters) as reader, records_of(reader) as records:
        entries = _entries(finding, choice, reason, decisions.standing_in(records.history), demo)
        later = replace(records, history=(*records.history, *entries))
        after = board_from(later, finding.card.name).finding(finding.card.name)
    entries[0].support, entries[0].games = after.support, after.basis.games
    entries[0].evidence = _evidence(finding, after, filters)
    accept(store, [ReviewRow(finding, entries)])


def review(reader: Reader) -> list[ReviewRow]:
    """A row for each undecided card, but for comparisons that are still open, which go on.

    A number is judged under the rules that the same review accepts, so the rows can differ from the board's.
    """
    rows: list[ReviewRow] = []
    with records_of(reader) as records:
        standing = decisions.standing_in(records.history)

        def take(finding: Finding) -> Sequence[Decision]:
            card = finding.card
            if finding.decision or finding.fault or (card.section == "comparisons" and not finding.settled):
                return ()
            if _favours_a_proposal(finding):
                rows.append(ReviewRow(finding, []))
                return ()
            entries = _entries(
                finding, best_choice(finding) if finding.safe_change else card.written, "", standing, records.demo
            )
            entries[0].support = "for" if finding.settled else "against" if finding.main.against else "open"
            entries[0].games, entries[0].evidence = finding.basis.games, _evidence(finding, finding, reader.filters)
            moves = card.section == "comparisons" and any(_moves_a_default(each, standing) for each in entries)
            rows.append(row := ReviewRow(finding, entries, moves))
            return entries if row.changes or card.section == "comparisons" else ()

        order = [finding.card.name for finding in board_from(records, supposing=take).findings]
    return sorted(rows, key=lambda row: order.index(row.finding.card.name))


def _moves_a_default(entry: Decision, standing: Mapping[str, Decision]) -> bool:
    before = (decisions.defaults_under(standing, mode, None) for mode in entry.modes.split())
    return any(each[entry.setting] != entry.value_for(None) for each in before) if entry.setting else False


def _favours_a_proposal(finding: Finding) -> bool:
    card = finding.card
    if not (isinstance(card, QuestionCard) and finding.departs):
        return False
    mode = card.option(finding.main.value).mode
    return card.written == "cut" or bool(finding.settled and mode and MODES[mode].proposal)


def accept(store: Store, rows: Sequence[ReviewRow]) -> None:
    """All or none. A comparison that is decided stops."""
    decisions.record(store, *(entry for row in rows for entry in row.entries))
    for row in rows:
        if isinstance(row.finding.card, ComparisonCard) and row.entries[0].source != "demo":
            experiments.set_running(store, row.finding.card.experiment, False)


def reopen(store: Store, decision: Decision, reason: str = "") -> None:
    """The written rule is the default again."""
    demo = decision.source == "demo"
    with store.cursor() as cursor:
        standing = decisions.standing_in(decisions.history(cursor, demo))
    together = [each for card, each in standing.items() if card.startswith(f"{decision.card}.")]
    kept = (
        each.model_dump(include={"card", "modes", "setting", "value", "by_players", "statement"})
        for each in (decision, *together)
    )
    fields: dict[str, Any] = {
        "action": "reopened",
        "source": "demo" if demo else "designer",
        "reason": reason.strip() or None,
    }
    decisions.record(store, *(Decision(**each, **fields, day=date.today()) for each in kept))


def implied(card: ComparisonCard, arm: Answer, standing: Mapping[str, Decision]) -> list[tuple[Card, Answer]]:
    """The cards that a comparison's winner decides: those of the settings in which its two arms differ."""
    mode = card.experiment.mode
    a, b = (defaults_of(mode) | each for each in (card.experiment.settings_a, card.experiment.settings_b))
    chosen = a if arm == "a" else b
    differing = {each.name for each in settings_of(mode) if a[each.name] != b[each.name] and each.applies(chosen)}
    found: list[tuple[Card, Answer]] = []
    for other in sorted(CARDS, key=lambda other: bool(other.sets)):  # Replace or Bonus comes before Odd One Out.
        own = {other.setting, *other.also_sets} & differing
        if own and MODES[mode].base in other.modes and (other.sets or _both_options(other, a, b)):
            values = tuple(
                (other.assigned(other.current(standing)) | {name: chosen[name] for name in own if name}).values()
            )
            found.append((other, values if other.also_sets else values[0]))
            differing -= own
    return found


def _both_options(card: Card, *arms: Mapping[str, Value]) -> bool:
    return isinstance(card, QuestionCard) and all(arm[card.setting or ""] in card.options for arm in arms)


def _entries(
    finding: Finding, choice: Choice, reason: str, standing: Mapping[str, Decision], demo: bool
) -> list[Decision]:
    """The card's own entry first."""
    card, values = finding.card, _by_size(finding.card, choice)
    as_guessed = all(value == finding.guess_for(size or finding.main.players).value for size, value in values.items())
    kept = finding.verdict == "keep" and values == {0: finding.current}
    fields = {
        "source": "demo" if demo else "designer",
        "basis": "evidence" if finding.settled and (as_guessed or finding.main.tie or kept) else "judgement",
        "reason": reason.strip() or None,
        "day": date.today(),
    }
    entries = _rows(card, values, fields)
    if isinstance(card, ComparisonCard):
        evidence = {"evidence": f"It follows from the comparison. {wording.measured(finding)}"}
        entries += [
            row
            for other, value in implied(card, values[0], standing)
            for row in _rows(other, {0: value}, fields | evidence)
        ]
    for entry in entries:
        decisions.check(entry)
    return entries


def _by_size(card: Card, choice: Choice) -> dict[int, Answer]:
    """Under 0 if one value holds for all sizes."""
    if isinstance(choice, Mapping) and (not choice or sorted(choice) != card.sizes):
        raise MeldError(f"{card.title} needs one value, or one for each room size.")
    given = dict(sorted(choice.items())) if isinstance(choice, Mapping) else {0: choice}
    values = {size: _checked(card, value) for size, value in given.items()}
    return values if len(set(values.values())) > 1 else {0: next(iter(values.values()))}


def _checked(card: Card, value: Answer) -> Answer:
    if not card.sets:
        if not isinstance(card, QuestionCard) or value not in card.options:
            raise MeldError(f"{card.title} has no such choice.")
        return value
    given = value if isinstance(value, tuple) else (value,)
    if len(given) != len(card.sets):
        raise MeldError(f"{card.title} needs a value for each of its settings.")
    checked = tuple(setting.checked(each) for setting, each in zip(card.sets.values(), given, strict=True))
    return checked if card.also_sets else checked[0]


def _rows(card: Card, values: Mapping[int, Answer], fields: Mapping[str, Any]) -> list[Decision]:
    """One for each setting that the card decides, or a single one if it sets no default."""
    general = values[0] if 0 in values else values[USUAL_ROOM_SIZE]
    statement = card.say(general) if 0 in values else wording.by_size(card, values)
    common = {"modes": " ".join(card.modes), "statement": statement, **fields}
    if not card.sets:
        return [Decision(card=card.name, value=json.dumps(general), **common)]
    rows = []
    for name, setting in card.sets.items():
        value = card.assigned(general)[setting.name]
        by_size = {size: card.assigned(each)[setting.name] for size, each in values.items() if size}
        by_players = json.dumps(by_size or _where_playable(card, setting, value))
        rows.append(Decision(card=name, setting=setting.name, value=json.dumps(value), by_players=by_players, **common))
    return rows


def _where_playable(card: Card, setting: Setting, value: Value) -> dict[int, Value]:
    """Empty if every room can play the value. One that cannot, as two cannot Odd One Out, keeps the written one."""
    mode, found = card.modes[0], {}
    for size in MODES[mode].players:
        try:
            MODES[mode].check(size, defaults_of(mode) | {setting.name: value})
            found[size] = value
        except MeldError:
            found[size] = setting.default
    return found if set(found.values()) != {value} else {}


def _evidence(before: Finding, after: Finding, filters: Filters) -> str:
    lines = wording.evidence(before)
    if not (before.fault or after.fault or after is before):
        readings = [each for guess in after.guesses if (each := guess.reading_of(guess.current))]
        if len(readings) > 1:
            figures = ", ".join(f"{wording.shown(after.card, each.estimate)} with {each.players}" for each in readings)
            lines.insert(1, f"As decided, the estimate is {figures} players.")
        elif wording.measured(after) not in lines:
            lines.insert(1, wording.measured(after))
    if replace(filters, simulated=False) != Filters():
        lines.append("The board's filters chose which games counted.")
    return "\n".join(lines)
