"""The table of settings, what differs between two rulesets, and what is still open."""

from collections.abc import Mapping
from typing import NamedTuple

from meld_engine.registry import MODES, TOGGLES, settings_of
from meld_engine.settings import Setting, Value
from meld_engine.text import RULES
from meld_engine.text.clauses import BySize, Terms, by_size
from meld_engine.wording import listed
from meld_lab.branding import GAME
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.rulebook.chapters import differing, named
from meld_lab.decisions.rulebook.ruleset import Ruleset
from meld_lab.store.decisions import fates

_QUESTIONS = [card for card in CARDS if card.section == "questions" and not card.listed]
_IN, _OUT = "In the game", "Not in the game"
_CHOICES: dict[str, tuple[str, dict[Value, str]]] = {
    "ai_seats": ("AI players in Arena", {"people": "Only for practice", "ai": "May fill small rooms"}),
    "odd_one_out_scoring": ("Odd One Out, when it is on", {"replace": "Replace", "bonus": "Bonus"}),
}


class SettingRow(NamedTuple):
    """A setting, in the modes where it is the same."""

    setting: Setting
    modes: list[str]
    default: str
    rules: list[str]

    @property
    def label(self) -> str:
        return label_of(self.setting)

    @property
    def fixed(self) -> bool:
        """Whether it is a matter for the game's designer, and not for a host."""
        return self.setting.house_rule or self.setting.open_rule

    @property
    def allowed(self) -> str:
        if self.setting.limits:
            return "{} to {}".format(*self.setting.limits)
        return "; ".join(self.setting.choices.values()) or (
            "On; Off" if self.setting.name in TOGGLES else "None, or a topic"
        )


class Change(NamedTuple):
    rules: list[str]
    subject: str
    modes: list[str]
    was: str
    now: str


def label_of(setting: Setting) -> str:
    return setting.label.removesuffix(" (proposal)")


def setting_rows(ruleset: Ruleset) -> list[SettingRow]:
    rows: dict[tuple[object, ...], SettingRow] = {}
    for mode, terms in ruleset.terms.items():
        for setting in ruleset.settings(mode):
            default = _shown(mode, setting.name, terms[setting.name])
            row = rows.setdefault((setting.name, default, setting.limits), SettingRow(setting, [], default, []))
            row.modes.append(mode)
    for row in rows.values():
        own = {mode: ruleset.terms[mode] for mode in row.modes}
        others = [*row.setting.choices, *(row.setting.limits or ())] or [not own[row.modes[0]][row.setting.name]]
        touched = {number for value in others for number in differing(own, _with(own, row.setting.name, value))}
        row.rules.extend(number for number in RULES if number in touched)
    order = [name for name, *_ in rows]
    effective = [row for row in rows.values() if row.rules or not row.fixed]  # Another house rule may override one.
    return sorted(effective, key=lambda row: order.index(row.setting.name))


def changes(before: Ruleset, after: Ruleset) -> list[Change]:
    """In the order of the first rule that each touches. A decision that changes no sentence is no change."""
    found = []
    for mode in (mode for mode in MODES if (mode in before.modes) != (mode in after.modes)):
        rest = {name: terms for name, terms in after.terms.items() if name != mode}
        rules = differing(rest, {**rest, mode: after.terms_of(mode)})
        found.append(Change(rules, after.title(mode), [mode], *((_OUT, _IN) if mode in after.modes else (_IN, _OUT))))
    grouped: dict[tuple[str, str, str], dict[str, list[str]]] = {}
    for mode, new in after.terms.items():
        old = before.terms_of(mode)
        for name in (name for name in new if name in old and old[name] != new[name]):
            rules = differing({mode: new}, {mode: _taking(name, new, old)})
            rules += differing({mode: old}, {mode: _taking(name, old, new)})  # One change can hide another.
            if rules:
                grouped.setdefault((name, _shown(mode, name, old[name]), _shown(mode, name, new[name])), {})[mode] = (
                    rules
                )
    for (name, was, now), by_mode in grouped.items():
        rules = [number for number in RULES if any(number in each for each in by_mode.values())]
        found.append(Change(rules, _subject(next(iter(by_mode)), name), list(by_mode), was, now))
    order = list(RULES)
    return sorted(found, key=lambda change: [order.index(number) for number in change.rules])


def open_questions(ruleset: Ruleset) -> list[tuple[str, str]]:
    """Each with what the rulebook does meanwhile."""
    decided = {(mode, each.setting) for each in ruleset.decisions.values() for mode in each.modes.split()}
    questions = []
    for card in (card for card in _QUESTIONS if card.name not in ruleset.decisions):
        bases = [mode for mode in card.modes if not (card.setting and (mode, card.setting) in decided)]
        modes = [mode for mode in ruleset.modes if MODES[mode].base in bases]
        if not (modes := [mode for mode in modes if not card.setting or card.setting in ruleset.terms[mode]]):
            continue
        meanwhile = card.say(card.written)
        if card.setting and not set(card.modes) <= set(modes):  # That sentence may name a mode that it is not about.
            setting = _setting(modes[0], card.setting)
            meanwhile = f"{label_of(setting)}: {setting.shown(setting.default)}, in {named(modes, modes, ruleset)}"
        questions.append((card.title, f"{meanwhile}."))
    if ruleset.decided("leavers") == "other":
        questions.append(("Leavers", "Another rule is wanted. Until it is written, the one under Edge cases holds."))
    reworked = [name for name, fate in fates(ruleset.decisions).items() if fate == "rework"]
    if titles := [ruleset.title(mode) for mode in ruleset.modes if mode in reworked]:
        questions.append((listed(titles), "To be reworked. The rules are given as they stand."))
    if ruleset.name == GAME:
        questions.append(("The name", f"“{GAME}” is a placeholder."))
    return questions


def modes_of(modes: list[str], ruleset: Ruleset) -> str:
    return "All" if modes == ruleset.modes and len(modes) > 1 else named(modes, ruleset.modes, ruleset)


def _with(games: Mapping[str, Terms], name: str, value: Value) -> dict[str, Terms]:
    return {mode: {**terms, name: value} for mode, terms in games.items()}


def _taking(name: str, terms: Terms, other: Terms) -> Terms:
    """`terms` with one value from `other`. A toggle that comes or goes takes its settings with it."""
    toggle = TOGGLES.get(name.removeprefix("offers_")) if name.startswith("offers_") else None
    names = [name, *(each.name for each in (toggle.own_settings if toggle else ()))]
    return {key: value for key, value in terms.items() if key not in names} | {
        key: other[key] for key in names if key in other
    }


def _setting(mode: str, name: str) -> Setting:
    return next(each for each in settings_of(mode) if each.name == name.removeprefix("offers_"))


def _subject(mode: str, name: str) -> str:
    return _CHOICES[name][0] if name in _CHOICES else label_of(_setting(mode, name))


def _shown(mode: str, name: str, value: Value | BySize) -> str:
    if isinstance(value, Mapping):
        return by_size(value)
    if name.startswith("offers_"):
        return _IN if value else _OUT
    return _CHOICES[name][1].get(value, str(value)) if name in _CHOICES else _setting(mode, name).shown(value)
