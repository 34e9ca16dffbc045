"""The rules in words: the one source of How to play, the rulebook and docs/rules.md.

A rule is a list of clauses, each of which holds only in some modes or under some settings. So a setting replaces the
sentences that it makes false.
"""

from collections.abc import Iterable

from meld_engine.text import arena, classic, common, medium, proposals, rulings
from meld_engine.text.clauses import RuleText, Terms

CHAPTERS = (
    common.UNIVERSAL,
    classic.CLASSIC_RULES,
    classic.TRIANGLES,
    common.THEMES,
    arena.SHARED,
    arena.ELIMINATION,
    arena.POINTS,
    arena.DUOS,
    arena.ODD_ONE_OUT,
    proposals.BLACKOUT,
    proposals.CHAIN_REACTION,
    proposals.DAILY,
    medium.MEDIUM,
)
OVERVIEW, GLOSSARY, RULINGS = common.OVERVIEW, rulings.GLOSSARY, rulings.RULINGS
RULES = {rule.number: rule for chapter in CHAPTERS for rule in chapter.rules}
Line = str | tuple[RuleText, ...]
"""Of How to play: its very words, or the rules that it sums up."""


def taught(*lines: str) -> tuple[Line, ...]:
    """Each line is given as its rules' numbers, such as "U-5 U-7"."""
    return tuple(tuple(RULES[number] for number in line.split()) for line in lines)


def lines_under(lines: Iterable[Line], terms: Terms) -> tuple[str, ...]:
    """In words, without those that have nothing to say under these terms."""
    parts = ([line] if isinstance(line, str) else [rule.line(terms) for rule in line] for line in lines)
    return tuple(" ".join(filter(None, each)) for each in parts if any(each))
