"""What the lab hands over: every setting as decided, and each question of the written rules with its evidence."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from meld_engine.registry import MODES, settings_of, written_modes
from meld_engine.settings import Setting, Settings
from meld_engine.wording import listed
from meld_lab.branding import GAME
from meld_lab.decisions.board import Board
from meld_lab.decisions.finding import Finding
from meld_lab.decisions.wording import runs
from meld_lab.store.decisions import bearing_on, defaults_under
from meld_lab.store.tables import Decision


@dataclass(frozen=True)
class Item:
    """An entry of section 13 of the written rules."""

    title: str
    written: str
    cards: tuple[str, ...] = ()
    decided: str = ""
    """The date on which the written rules settled it themselves."""


SECTION_13 = (
    Item("AI in Arena", "Proposed: Arena seats are for people, and AI fills in only in Classic.", ("ai_seats",)),
    Item(
        "Disconnects in Arena",
        "Proposed: a leaver is eliminated, or keeps their score in Points; a Duos team forfeits its remaining Legs.",
        ("leavers",),
    ),
    Item("Duos structure", "Proposed: teams race side by side on their own Legs.", ("duos_structure",)),
    Item("Final rewards speed", "The Final and all tie-breaks use First-to-Type. Does that feel fair?", ("final",)),
    Item("No-repeat scope", "No word repeats in any mode, Classic included; in Duos, per team.", decided="2026-10-25"),
    Item("Voided Round at the buzzer", "Proposed: nobody gains or loses from a half-finished Round.", ("buzzer",)),
    Item("Case and accents", "Proposed: case is ignored, and accents count.", ("accents",)),
    Item("Theme checking", "It needs a method, and must be lenient.", ("theme",)),
    Item(
        "Odd One Out points",
        "Proposed: 1 point a lone player. Should that scale, and is Replace or Bonus the default?",
        ("lone_points", "odd_one_out"),
    ),
    Item(
        "Numbers",
        "All timers, Targets and caps are starting values.",
        (
            "round_timer",
            "reveal_pause",
            "game_length",
            "points_target",
            "duos_length",
            "duos_target",
            "quota",
            "stalemate_cap",
        ),
    ),
    Item("Classic's opening", "Classic opens Round 1 with a Seed.", decided="2026-10-25"),
    Item("Name", f"“{GAME}” is a placeholder. No playtest decides this."),
)


class SettingRow(NamedTuple):
    """A line of section 10's table: a setting, in the modes where it is the same."""

    setting: Setting
    modes: str
    default: str
    written: str
    allowed: str
    card: str | None
    decision: Decision | None


def items(found: Board) -> list[tuple[Item, list[Finding]]]:
    """Section 13, and then the cards that it does not mention."""
    named = {name for item in SECTION_13 for name in item.cards}
    others = tuple(each.card.name for each in found.findings if each.card.name not in named)
    further = Item("Further questions", "The playtests raised these. The written rules stand unless decided.", others)
    return [
        (item, [each for each in found.findings if each.card.name in item.cards]) for item in (*SECTION_13, further)
    ]


def settings_table(found: Board) -> list[SettingRow]:
    """Of the written modes, without the lab's own choice of word lists."""
    rows: dict[tuple[str, ...], tuple[SettingRow, list[str]]] = {}
    modes = written_modes()
    for mode, rules in modes.items():
        cards = {each.setting: each.card for each in bearing_on(found.decisions, mode)}  # A faulty card has no modes.
        cards |= {each.card.setting: each.card.name for each in found.findings if mode in each.card.modes}
        for setting in (each for each in rules.settings if not each.chooses_words):
            decision, written = found.decisions.get(cards.get(setting.name, "")), setting.shown(setting.default)
            default = _decided_text(setting, decision) if decision else written
            row = SettingRow(setting, "", default, written, _allowed(setting), cards.get(setting.name), decision)
            key = setting.name, default, written, row.allowed, row.card or ""
            rows.setdefault(key, (row, []))[1].append(rules.title)
    order = list(dict.fromkeys(key[0] for key in rows))
    every = [rules.title for rules in modes.values()]
    table = [row._replace(modes=_named(titles, every)) for row, titles in rows.values()]
    return sorted(table, key=lambda row: (row.setting.house_rule, row.setting.open_rule, order.index(row.setting.name)))


def as_json(decisions: Mapping[str, Decision], simulated: bool = False) -> str:
    """For a game of N players: `modes[MODE]`, overlaid with `by_players[MODE][N]` if that is there."""
    by_players: dict[str, dict[int, Settings]] = {}
    for mode, rules in MODES.items():
        own = {each.name for each in settings_of(mode)}
        varying = [each.setting for each in bearing_on(decisions, mode) if each.sizes and each.setting in own]
        if varying:
            by_players[mode] = {
                size: {name: value for name, value in defaults_under(decisions, mode, size).items() if name in varying}
                for size in rules.players
            }
    content = {"modes": {mode: defaults_under(decisions, mode, None) for mode in MODES}, "by_players": by_players}
    return json.dumps({"simulated": True, **content} if simulated else content, indent=2, ensure_ascii=False) + "\n"


def _named(titles: list[str], every: list[str]) -> str:
    others = [title for title in every if title not in titles]
    return f"All but {others[0]}" if len(others) == 1 else listed(titles)


def _decided_text(setting: Setting, decision: Decision) -> str:
    if decision.setting is None:  # It is about the games that depart from the default.
        return f"{setting.shown(setting.default)}; {setting.shown(decision.value_for(None))} when it is on"
    by_size = [f"{setting.shown(value)} with {sizes} players" for value, sizes in runs(decision.sizes)]
    return "\n".join(by_size) or setting.shown(decision.value_for(None))


def _allowed(setting: Setting) -> str:
    if setting.limits:
        return f"{setting.limits[0]} to {setting.limits[1]}"
    return "; ".join(setting.choices.values()) or ("On; Off" if isinstance(setting.default, bool) else "Any")
