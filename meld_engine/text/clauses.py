"""What the rules' text is made of, and how it is read under a game's settings."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from meld_engine.settings import Value
from meld_engine.wording import count

BySize = Mapping[int, int]
Terms = Mapping[str, Value | BySize]
"""What the text depends on: `mode`, its settings, and the `CHOICES` that are no setting. `terms_of` makes them."""

CHOICES: dict[str, Value] = {
    "ai_seats": "people",
    "odd_one_out_scoring": "replace",
    "offers_blackout": False,
    "offers_chain_reaction": False,
}
CLASSIC = ("classic_pair", "triangles", "daily")
TEAMS = ("duos", "shared_duos")
SCORED = ("points", *TEAMS)
ARENA = ("elimination", *SCORED)
WORD_GAMES = (*CLASSIC, *ARENA)
THEMED = tuple(mode for mode in WORD_GAMES if mode != "daily")
DESCRIBED = (*WORD_GAMES, "medium")

OFF = (None, 0, "off")
ON = "anything but off"
Condition = Value | tuple[Value, ...]


def terms_of(mode: str, given: Terms) -> Terms:
    """With what follows from several settings together."""
    terms: dict[str, Value | BySize] = {"mode": mode, **CHOICES, **given}
    cap, rescue, chain = (_number(terms, name) for name in ("round_cap", "rescue_after", "chain_rounds"))
    terms["chain_limit"] = min(cap or chain, chain)
    last_round = terms["chain_limit"] if terms.get("chain_reaction") else cap
    terms["rescue"] = 0 if isinstance(last_round, int) and 0 < last_round <= rescue else rescue
    terms["forms_used"] = "forms" in (terms.get("matching"), terms.get("repeats"))
    return terms


def _number(terms: Terms, name: str) -> int:
    return value if isinstance(value := terms.get(name), int) else 0


def holds(when: Mapping[str, Condition], terms: Terms) -> bool:
    """A setting that the mode lacks is off."""
    for name, wanted in when.items():
        value = terms.get(name)
        if not (value not in OFF if wanted == ON else value in (wanted if isinstance(wanted, tuple) else (wanted,))):
            return False
    return True


class Clause(NamedTuple):
    text: str
    """In the rulebook. `{target:point}` is a setting's value, with its unit."""
    line: str
    """In How to play."""
    when: Mapping[str, Condition]


def say(text: str, line: str = "", **when: Condition) -> Clause:
    return Clause(text, line, when)


def teach(line: str, **when: Condition) -> Clause:
    """For How to play alone, which gives the game as it is set where the rulebook gives the host's options."""
    return Clause("", line, when)


class RuleText:
    """A numbered rule, or without a number a ruling or a term of the glossary."""

    def __init__(self, number: str, title: str, *clauses: Clause | str, table: Iterable[tuple[str, str]] = ()) -> None:
        self.number, self.title, self.table = number, title, tuple(table)
        self.clauses = tuple(say(each) if isinstance(each, str) else each for each in clauses)

    def sentences(self, terms: Terms) -> list[str]:
        """One for each clause, and empty where it does not hold."""
        return [_filled(each.text, terms) if each.text and holds(each.when, terms) else "" for each in self.clauses]

    def line(self, terms: Terms) -> str:
        return " ".join(_filled(each.line, terms) for each in self.clauses if each.line and holds(each.when, terms))


class Chapter:
    """Its rules are about the games of which `when` holds."""

    def __init__(self, title: str, *rules: RuleText, **when: Condition) -> None:
        self.title, self.rules, self.when = title, rules, when


def by_size(values: BySize) -> str:
    """As in "10 with 2 to 4 players, 15 with 5"."""
    parts: list[str] = []
    for value, run in groupby(sorted(values), values.__getitem__):
        first, *others = run
        sizes = f"{first} {'to' if others[1:] else 'or'} {others[-1]}" if others else str(first)
        parts.append(f"{value} with {sizes}" + ("" if parts else " players"))
    return ", ".join(parts)


def _filled(text: str, terms: Terms) -> str:
    if "{" not in text:
        return text
    blanks = _Blanks(terms)
    return " ".join(
        [text.format_map(blanks), *(f"That goes by how many start: {by_size(each)}." for each in blanks.varying)]
    )


class _Blanks:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.varying: list[BySize] = []

    def __getitem__(self, name: str) -> "_Amount":
        if isinstance(value := self.terms[name], Mapping):
            self.varying.append(value)
        return _Amount(value)


class _Amount(NamedTuple):
    value: Value | BySize

    def __format__(self, unit: str) -> str:
        if isinstance(self.value, Mapping):
            return f"{min(self.value.values())} to {_Amount(max(self.value.values())):{unit}}"
        return count(self.value, unit) if unit and isinstance(self.value, int) else str(self.value)
