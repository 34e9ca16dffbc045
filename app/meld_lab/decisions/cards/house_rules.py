from meld_engine.registry import written_modes
from meld_engine.settings import Setting
from meld_engine.wording import count
from meld_lab.decisions.card import MARGIN, Option, QuestionCard, marks_by_setting, marks_for
from meld_lab.decisions.sample import Sample, in_modes, setting
from meld_lab.words.forms import base_form

_OWN_CARDS = ("final", "theme_check", "round_cap")
_FEWEST_GAINS = 3
"""What-if speaks for a house rule once it would have helped in so many games more than it would have hurt."""


def _listed(card: QuestionCard, sample: Sample) -> str | None:
    """Once it has been played; or once it would have broken ties or made matches in the games that were."""
    assert card.setting
    games = sample.games.filter(in_modes(card.about))
    if games.filter(setting(card.setting) != card.written).height:
        return ""
    if card.setting == "matching":
        near = sample.observe("near_forms").filter(in_modes(card.about)).select("game_key", "word_a", "word_b")
        missed = {key for key, one, other in near.iter_rows() if base_form(one) == base_form(other)}
        if len(missed) >= _FEWEST_GAINS:
            return f"What-if speaks for it: in {count(len(missed), 'game')} two words differed only in their form."
    if card.setting == "group_score":
        tied = sample.observe("ties").filter(in_modes(card.about))
        if tied["tied"].sum() >= _FEWEST_GAINS:
            for value in card.alternatives:
                rerun = sample.rerun(tied, {card.setting: value})
                before, after = (int((rerun[f"leaders_{when}"].list.len() > 1).sum()) for when in ("before", "after"))
                if before - after >= _FEWEST_GAINS:
                    turned = f"{count(before, 'tie')} in {rerun.height} games into {after}"
                    return f"What-if speaks for {card.label(value)}: it would turn {turned}."
    return None


def _card(rule: Setting) -> QuestionCard:
    return QuestionCard(
        name=rule.name,
        title=f"House rule: {rule.label}",
        about=lambda rules: rule in rules.settings,
        setting=rule.name,
        options={value: Option(f"“{label}”", f"{rule.label}: {label}") for value, label in rule.choices.items()},
        measure=marks_for("fun", "with the written rule", "with the house rule"),
        aim=MARGIN,
        explanation=rule.help,
        to_play="Play and rate the same mode with and without it, on the same evenings.",
        observe=marks_by_setting("fun"),
        listed=_listed,
    )


_SETTINGS = [each for rules in written_modes().values() for each in rules.settings]
_RULES = {each.name: each for each in _SETTINGS if each.house_rule and each.choices}
CARDS = [_card(rule) for name, rule in _RULES.items() if name not in _OWN_CARDS]
