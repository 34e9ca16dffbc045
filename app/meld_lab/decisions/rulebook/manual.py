"""The written rules as Markdown. tools/reference.py puts them in docs/rules.md."""

from collections.abc import Iterable, Sequence

from meld_engine.registry import settings_of
from meld_engine.settings import Setting
from meld_engine.text import CHAPTERS, GLOSSARY, RULINGS
from meld_engine.text.clauses import DESCRIBED
from meld_lab.decisions.rulebook.changes import modes_of, setting_rows
from meld_lab.decisions.rulebook.chapters import PrintedRule, printed, ranges
from meld_lab.decisions.rulebook.ruleset import Ruleset
from meld_lab.store.decisions import MODE_CARD
from meld_lab.store.tables import Decision

BEGIN = "<!-- Generated from meld_engine/text: python -m tools.reference -->\n"
END = "<!-- The end of what is generated. -->\n"


def renewed(page: str) -> str:
    return f"{page.partition(BEGIN)[0]}{BEGIN}\n{_markdown()}\n{END}{page.partition(END)[2]}"


def _markdown() -> str:
    written = Ruleset()
    cards = [MODE_CARD + name for name in (*DESCRIBED, "blackout", "chain_reaction")]
    everything = Ruleset({card: Decision(card=card, modes="", value='"ship"', statement="") for card in cards})
    rows = setting_rows(everything)
    settings = {
        fixed: _table(
            ("name", "modes", "default", "values", "rules"),
            [
                (f"`{row.setting.name}`", modes_of(row.modes, everything), *_values(row.setting), ranges(row.rules))
                for row in rows
                if row.fixed == fixed
            ],
        )
        for fixed in (False, True)
    }
    lists = {each.name: each for mode in DESCRIBED for each in settings_of(mode) if each.chooses_words}
    parts = [
        "## Terms",
        _table(("term", "meaning"), [(term.title, term.paragraphs[0].text) for term in printed(GLOSSARY, written)]),
        "## Settings",
        "They are fixed once a game starts. The names are those of scripts, presets and `meld simulate --set`.",
        settings[False],
        "These pick [your own words](words.md#your-own-words):",
        _table(("name", "default", "values"), [(f"`{name}`", *_values(each)) for name, each in lists.items()]),
        "### House rules",
        "These and the open rules default to what is written. Decide otherwise, and the rules named are rewritten.",
        settings[True],
        "## The numbered rules",
    ]
    for chapter in CHAPTERS:
        parts += [f"### {chapter.title}", _rules(printed(chapter, written) or printed(chapter, everything))]
    return "\n\n".join([*parts, "## Rulings", _rules(printed(RULINGS, written))]) + "\n"


def _values(setting: Setting) -> tuple[str, str]:
    default = "none" if setting.default is None else f"`{str(setting.default).lower()}`"
    if setting.limits:
        return default, "{} to {} {}".format(*setting.limits, setting.unit).strip() + f". {setting.help}"
    return default, "; ".join(f"`{value}`: {label}" for value, label in setting.choices.items()) or setting.help


def _rules(rules: list[PrintedRule]) -> str:
    items = []
    for rule in rules:
        text = " ".join(f"*{each.modes}:* {each.text}" if each.modes else each.text for each in rule.paragraphs)
        items.append(f"- **{f'{rule.number} {rule.title}'.strip()}.** {text}")
        if rule.table:
            items += ["", *(f"  {line}" for line in _table(rule.table[0], rule.table[1:]).splitlines()), ""]
    return "\n".join(items).rstrip()


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))
