"""A card for each setting that has none of its own, so that every one can be decided. Ratings of fun weigh them."""

from collections.abc import Sequence
from contextlib import suppress

from meld_engine.registry import written_modes
from meld_engine.settings import Setting, Value
from meld_lab.decisions.card import MARGIN, Card, Option, QuestionCard, marks_by_setting, marks_for
from meld_lab.decisions.sample import Sample, as_text, in_modes, setting


def _values(rule: Setting) -> list[Value]:
    """With the written one first."""
    numbers = range(rule.limits[0], rule.limits[1] + 1) if rule.limits else ()
    switch = (False, True) if isinstance(rule.default, bool) else ()
    return list(dict.fromkeys((rule.default, *rule.choices, *numbers, *switch)))


def _card(rule: Setting, name: str, modes: Sequence[str]) -> QuestionCard:
    def listed(card: QuestionCard, sample: Sample) -> bool:
        """A house rule gets its row once it has been played."""
        played = in_modes(card.about), setting(rule.name) != as_text(rule.default)
        return rule.house_rule and not sample.games.filter(*played).is_empty()

    return QuestionCard(
        name=name,
        title=f"House rule: {rule.label}" if rule.house_rule else f"Default: {rule.label}",
        about=lambda rules: rules.base in modes and rule in rules.settings,
        setting=rule.name,
        options={each: Option(f"“{rule.shown(each)}”", f"{rule.label}: {rule.shown(each)}") for each in _values(rule)},
        measure=marks_for("fun", "with the written rule", "with the other"),
        aim=MARGIN,
        explanation=rule.help,
        to_play="Play and rate the same mode with and without it, on the same evenings.",
        can_be_planned=rule.house_rule,
        observe=marks_by_setting("fun"),
        listed=listed,
    )


def cards_besides(cards: Sequence[Card]) -> list[QuestionCard]:
    taken: set[tuple[str, str]] = set()
    for card in cards:
        with suppress(Exception):  # A faulty card says so in its own row.
            taken |= {(mode, each.name) for mode in card.modes for each in card.sets.values()}
    settings: dict[str, tuple[Setting, list[str]]] = {}
    for mode, rules in written_modes().items():
        for each in rules.settings:
            if not each.chooses_words and (mode, each.name) not in taken:
                name = each.name if each.house_rule else f"setting:{each.name}"
                name += "" if settings.get(name, (each,))[0] == each else f":{mode}"
                settings.setdefault(name, (each, []))[1].append(mode)
    return [_card(rule, name, modes) for name, (rule, modes) in settings.items()]
