"""The widgets for a mode's settings, made from their declarations, and the presets that fill them."""

from collections.abc import Mapping
from typing import cast

import streamlit as st

from meld_engine.errors import MeldError
from meld_engine.registry import TOGGLES, defaults_of, settings_of
from meld_engine.settings import CARD_LIST, MAX_TEXT, THEME, Setting, Settings, Value
from meld_engine.wording import count
from meld_lab.store.database import Store
from meld_lab.store.decisions import bearing_on, defaults_under, standing
from meld_lab.store.names import clean_name
from meld_lab.store.presets import presets, save_preset, tag_of
from meld_lab.store.tables import Decision
from meld_lab.store.word_lists import own_words
from meld_lab.ui.draft import Editor, ModeDraft, check_whole, number_box
from meld_lab.ui.widgets import errors_shown, plain
from meld_lab.words.own import CHOSEN_BY, OwnWords, named, theme_key, typed_list
from meld_lab.words.seeds import BUILT_IN_THEMES
from meld_lab.words.themes import theme

Typed = Mapping[str, Value | float]
_SEEDS_SHOWN = 12
_DEFAULTS, _WRITTEN = "", " "
"""Two choices among the presets, under names that no preset can have."""
_RULES, _WORDS = "House rules and proposals", "Choose the Seeds"


def settings_form(editor: Editor, mode: str, draft: ModeDraft, players: int) -> tuple[Typed, str | None]:
    """The settings as shown, not yet checked, and the name of the preset that they are, if they are one."""
    saved = {each.name: defaults_of(mode) | each.settings for each in presets(editor.store, mode)}
    decided = standing(editor.store)
    defaults, decisions = defaults_under(decided, mode, players), bearing_on(decided, mode)
    _follow(draft, decisions)
    written = {_WRITTEN: defaults_of(mode)} if draft.decided else {}
    saved = {_DEFAULTS: defaults, **written, **saved}
    if (picked := editor.entered(f"{mode}_preset")) in saved:
        _pick(draft, picked, saved)
    own = own_words(editor.store)
    preset_box, columns = st.container(), st.columns(2)  # The preset's box is filled last, to know of every edit.
    badges_box = st.container()
    folds = {title: st.expander(title) for title in (_RULES, _WORDS) if title in map(_fold_of, settings_of(mode))}
    values = {name: draft.settings.get(name, default) for name, default in defaults.items()}
    drawn = 0
    for setting in settings_of(mode):
        if setting.applies(cast(Settings, values)):
            before = values[setting.name]
            with folds.get(_fold_of(setting), columns[drawn % 2]):
                if setting == THEME:
                    _theme_box(editor, mode, values, own)
                elif setting.name in CHOSEN_BY:
                    values[setting.name] = _list_box(editor, mode, setting, values[setting.name], own)
                else:
                    values[setting.name] = _widget(editor, mode, setting, values[setting.name], defaults[setting.name])
            drawn += not _fold_of(setting)
            if values[setting.name] != before:
                draft.settings[setting.name] = values[setting.name]
                if values[setting.name] == defaults[setting.name]:
                    del draft.settings[setting.name]
    with preset_box:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = _preset_box(editor, mode, draft, values, saved)
            if written:
                label, other = ("Decided defaults", _DEFAULTS) if name == _WRITTEN else ("Written rules", _WRITTEN)
                st.button(label, on_click=_pick, args=(draft, other, saved))
        if said := _decided(mode, decisions, cast(Settings, values), defaults):
            st.caption(plain(said))
    with badges_box:
        if isinstance(typed := values.get(THEME.name), str):
            _preview(typed, own)
        st.markdown(badges(editor.store, mode, values))
    settings = _in_effect(mode, values) if name is None else saved[name]
    _offer_to_save(editor, mode, draft, settings, saved)
    return settings, None if name in (_DEFAULTS, _WRITTEN) else name


def _decided(mode: str, decisions: list[Decision], values: Settings, defaults: Settings) -> str:
    """The decided changes that this game follows, and what it would take for one that has no effect to count."""
    settings = {each.name: each for each in settings_of(mode)}
    followed, idle = [], []
    for decision in decisions:
        setting = settings.get(decision.setting or "")
        if setting is None or (not decision.sizes and defaults[setting.name] == setting.default):
            continue
        if setting.applies(values) and values[setting.name] == defaults[setting.name]:
            followed.append(f"{decision.statement}.")
        elif setting.only_if and not setting.applies(values):
            other = settings[setting.only_if[0]]
            idle.append(
                f"With {other.label}: {other.shown(values[other.name])}, the decision on {setting.label} has no effect."
            )
    return " ".join([*(["Decided:", *dict.fromkeys(followed)] if followed else []), *idle])


def _follow(draft: ModeDraft, decisions: list[Decision]) -> None:
    """Forget the facilitator's choice of each setting that has been decided or reopened since."""
    latest = {each.setting: each.id for each in decisions if each.setting}
    draft.settings = {
        name: value for name, value in draft.settings.items() if latest.get(name) == draft.decided.get(name)
    }
    draft.decided = latest


def _pick(draft: ModeDraft, name: str, saved: Mapping[str, Typed]) -> None:
    draft.settings, draft.preset = {} if name == _DEFAULTS else dict(saved[name]), tag_of(name) or ""


def check_numbers(mode: str, settings: Typed) -> None:
    """As the engine does, but naming a setting by its label."""
    for setting in settings_of(mode):
        if setting.limits:
            check_whole(setting.label, settings.get(setting.name, setting.default), *setting.limits)


def badges(store: Store, mode: str, settings: Typed) -> str:
    """Markdown for the folded settings that depart from the written rules."""
    values = own_words(store).titled(_in_effect(mode, settings))
    on = [each for each in settings_of(mode) if _fold_of(each) and values[each.name] != each.default]
    return " ".join(f":violet-badge[{plain(f'{each.label}: {_shown(each, values[each.name])}')}]" for each in on)


def _shown(setting: Setting, value: Value | float) -> str:
    return str(value) if isinstance(value, float) else setting.shown(value)


def _fold_of(setting: Setting) -> str:
    """The title of the fold that it is behind, if any."""
    if setting.chooses_words:
        return "" if setting == CARD_LIST else _WORDS
    proposal = any(setting in toggle.own_settings for toggle in TOGGLES.values())
    return _RULES if setting.house_rule or setting.open_rule or proposal else ""


def _in_effect(mode: str, settings: Typed) -> Typed:
    """With the default for each setting that is not shown."""
    values = cast(Settings, {**defaults_of(mode), **settings})
    return {each.name: values[each.name] if each.applies(values) else each.default for each in settings_of(mode)}


def _preset_box(editor: Editor, mode: str, draft: ModeDraft, values: Typed, saved: Mapping[str, Typed]) -> str | None:
    """The preset whose settings are on show: None for none."""
    titles = {_DEFAULTS: "(The rulebook's defaults)"}
    if _WRITTEN in saved:
        titles = {_DEFAULTS: "(The decided defaults)", _WRITTEN: "(The written rulebook)"}
    shown = _in_effect(mode, values)
    fitting = [name for name in saved if _in_effect(mode, saved[name]) == shown]
    name = min(fitting, key=lambda each: tag_of(each) != draft.preset, default=None)
    editor.field(
        f"{mode}_preset",
        name,
        lambda key: st.selectbox(
            "Preset",
            saved,
            None if name is None else list(saved).index(name),
            format_func=lambda each: titles.get(each, each),
            key=key,
            placeholder="(Your own settings)",
            filter_mode=None,
        ),
    )
    return name


def _widget(editor: Editor, mode: str, setting: Setting, value: Value | float, default: Value) -> Value | float:
    def draw(key: str) -> Value | float:
        if setting.limits:
            label = f"{setting.label}: {setting.limits[0]} to {setting.limits[1]}, default {default}"
            return number_box(label, float(value or 0), key, setting.help)
        if setting.choices:
            shown = setting.choices | {str(default): f"{setting.shown(default)} (default)"}
            index = list(shown).index(str(value if value in shown else default))
            # No typing: a choice that was typed and not entered would be lost.
            return st.selectbox(setting.label, shown, index, shown.__getitem__, key, setting.help, filter_mode=None)
        if isinstance(setting.default, bool):
            return st.toggle(setting.label, bool(value), key, setting.help)
        typed = st.text_input(setting.label, str(value or ""), key=key, help=setting.help, placeholder="None")
        return " ".join(typed.split()) or None

    # A choice's label names the default, and the browser knows a choice by its label.
    relabelled = f"_{default}" if setting.choices and default != setting.default else ""
    return editor.field(f"{mode}_{setting.name}{relabelled}", value, draw)


def _list_box(editor: Editor, mode: str, setting: Setting, value: Value | float, own: OwnWords) -> str | None:
    titles = {"": "Built in (default)"} | own.titles(CHOSEN_BY[setting.name])
    chosen = str(value or "")
    titles.setdefault(chosen, "A deleted list")  # Start refuses it: nobody should get other words unasked.
    index = list(titles).index(chosen)

    def draw(key: str) -> str:
        return st.selectbox(setting.label, titles, index, titles.__getitem__, key, setting.help, filter_mode=None)

    return editor.field(f"{mode}_{setting.name}", chosen, draw) or None


def _theme_box(editor: Editor, mode: str, values: dict[str, Value | float], own: OwnWords) -> None:
    names = {theme_key(name): name for name in (*BUILT_IN_THEMES, *(row.name for row in own.of_kind("theme")))}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        box = st.container()
        if picked := st.menu_button("Pick", list(names.values()), format_func=plain, key=f"set_up_{mode}_themes"):
            values[THEME.name] = picked
        with box:
            values[THEME.name] = _widget(editor, mode, THEME, values[THEME.name], THEME.default)


def _preview(name: str, own: OwnWords) -> None:
    typed, unplayable = typed_list(name)
    if len(name) > MAX_TEXT and typed:
        st.warning(f"This box takes {MAX_TEXT} characters. Make a longer list on the Words page, and pick it here.")
    if len(name) > MAX_TEXT or THEME.checked(name) is None:
        return
    listed = own.words("theme", name)
    chosen = theme(name, listed, own.words("kept", name))
    if unplayable and not listed:
        st.warning(plain(f"{named(unplayable)} cannot be played, so the list goes without. Each must be one word."))
    if not chosen.seeds:
        st.warning(
            f"The lab cannot understand the Theme “{plain(name)}”. It would draw general Seeds and accept every word. "
            "Try plainer English words."
        )
        return
    retired = set(own.words("retired"))
    seeds = [seed for seed in chosen.seeds if seed not in retired]
    shown = plain(", ".join(seeds[:_SEEDS_SHOWN]))
    opening = f"Your list of {count(len(seeds), 'Seed')}" if listed or typed else f"{len(seeds)} Seeds"
    unknown = "" if chosen.understood else " The lab knows too few of them to tell a misfit."
    st.caption(f"{opening}{', such as' if len(seeds) > _SEEDS_SHOWN else ':'} {shown}.{unknown}")


def _offer_to_save(editor: Editor, mode: str, draft: ModeDraft, settings: Typed, saved: Mapping[str, Typed]) -> None:
    with st.popover("Save as a preset"), st.form("save_preset", border=False), errors_shown():
        name = st.text_input("Preset name")
        replace = st.checkbox("Replace a preset of this name")
        if st.form_submit_button("Save"):
            check_numbers(mode, settings)
            if name.strip() and saved.get(clean_name(name), settings) != settings and not replace:
                raise MeldError("A preset of this name has other settings. Choose another name, or tick the box.")
            draft.preset = tag_of(save_preset(editor.store, mode, name, settings).name) or ""
            st.rerun()
