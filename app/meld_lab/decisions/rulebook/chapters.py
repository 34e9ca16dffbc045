"""The rules' text for several modes at once. A sentence that holds in only some of them says in which."""

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from meld_engine.registry import MODES
from meld_engine.text import CHAPTERS, GLOSSARY
from meld_engine.text.clauses import ARENA, CLASSIC, Chapter, RuleText, Terms, holds, terms_of
from meld_engine.wording import listed
from meld_lab.decisions.rulebook.ruleset import Ruleset


class Paragraph(NamedTuple):
    modes: str
    """Empty if it holds in all of its chapter's."""
    text: str


class PrintedRule(NamedTuple):
    number: str
    title: str
    paragraphs: list[Paragraph]
    table: tuple[tuple[str, str], ...]


def printed(chapter: Chapter, ruleset: Ruleset) -> list[PrintedRule]:
    """Without the rules that have nothing to say about these modes."""
    games = _games_of(chapter, ruleset.terms)
    rules = []
    for rule in chapter.rules:
        sentences = [
            ("" if len(modes) == len(games) or chapter is GLOSSARY else named(modes, games, ruleset), text)
            for text, modes in _sentences(rule, games)
        ]
        runs = groupby(sentences, itemgetter(0))
        if paragraphs := [Paragraph(modes, " ".join(text for _, text in run)) for modes, run in runs]:
            rules.append(PrintedRule(rule.number, rule.title, paragraphs, rule.table))
    return rules


def named(modes: Collection[str], among: Collection[str], ruleset: Ruleset) -> str:
    """As briefly as can be: "Arena", or "Classic and Points"."""
    titles = {mode: ruleset.title(mode) for mode in modes}
    for title, family in (("Classic", CLASSIC), ("Arena", ARENA)):
        members = [mode for mode in ruleset.modes if mode in family]
        if len(members) > 1 and set(members) <= set(modes):
            titles |= dict.fromkeys(members, title)
    names, others = list(dict.fromkeys(titles.values())), [mode for mode in among if mode not in modes]
    return f"All but {ruleset.title(others[0])}" if len(others) == 1 and len(names) > 2 else listed(names)


def differing(one: Mapping[str, Terms], other: Mapping[str, Terms]) -> list[str]:
    """The numbers of the rules whose sentences differ between two games, each given as its modes' terms."""
    numbers = []
    for chapter in CHAPTERS:
        games = [_games_of(chapter, each) for each in (one, other)]
        for rule in chapter.rules if games[0] != games[1] else ():
            first, second = ({text for text, _ in _sentences(rule, each)} for each in games)
            if first != second:
                numbers.append(rule.number)
    return numbers


def ranges(numbers: Iterable[str]) -> str:
    """As in "A-8, E-1 to E-10"."""
    parts = []
    split = [number.split("-") for number in numbers]
    for _, run in groupby(enumerate(split), lambda each: (each[1][0], int(each[1][1]) - each[0])):
        together = ["-".join(number) for _, number in run]
        parts += [f"{together[0]} to {together[-1]}"] if len(together) > 2 else together
    return ", ".join(parts)


def _games_of(chapter: Chapter, terms: Mapping[str, Terms]) -> dict[str, Terms]:
    games = {mode: terms_of(mode, terms[mode]) for mode in MODES if mode in terms}
    return {mode: each for mode, each in games.items() if holds(chapter.when, each)}


def _sentences(rule: RuleText, games: Mapping[str, Terms]) -> list[tuple[str, list[str]]]:
    """Each with the modes that it holds in."""
    found: list[tuple[str, list[str]]] = []
    for versions in zip(*map(rule.sentences, games.values()), strict=True):
        modes_of: dict[str, list[str]] = {}
        for mode, text in zip(games, versions, strict=True):
            modes_of.setdefault(text, []).append(mode)
        found += [(text, modes) for text, modes in modes_of.items() if text]
    return found
