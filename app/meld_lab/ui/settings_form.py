"""The widgets for a mode's settings, made from their declarations, and the presets that fill them."""

from collections.abc import Mapping
from hashlib import sha256
from typing import cast

import streamlit as st

from meld_engine.errors import MeldError
from meld_engine.registry import TOGGLES, defaults_of, settings_of
from meld_engine.settings import MAX_TEXT, THEME, Setting, Settings, Value
from meld_lab.store.names import clean_name
from meld_lab.store.presets import presets, save_preset
from meld_lab.ui.draft import Editor, ModeDraft, check_whole, number_box
from meld_lab.ui.widgets import errors_shown, plain
from meld_lab.words.seeds import BUILT_IN_THEMES

Typed = Mapping[str, Value | float]
_SEEDS_SHOWN = 12
_FEW_SEEDS = 40


def settings_form(editor: Editor, mode: str, draft: ModeDraft) -> tuple[Typed, str | None]:
    """The settings as shown, not yet checked, and the name of the preset that they are, if they are one."""
    saved = {each.name: defaults_of(mode) | each.settings for each in presets(editor.store, mode)}
    saved = {"": defaults_of(mode), **saved}
    if (picked := editor.entered(f"{mode}_preset")) in saved:
        draft.settings, draft.preset = dict(saved[picked]), _digest(picked)
    preset_box, columns = st.container(), st.columns(2)  # The preset's box is filled last, to know of every edit.
    on_top = [setting for setting in settings_of(mode) if not _is_folded(setting)]
    badges_box = st.container()
    fold = st.expander("House rules and proposals") if len(on_top) < len(settings_of(mode)) else badges_box
    values = draft.settings = {name: draft.settings.get(name, default) for name, default in defaults_of(mode).items()}
    drawn = 0
    for setting in settings_of(mode):
        if setting.applies(cast(Settings, values)):
            with columns[drawn % 2] if setting in on_top else fold:
                if setting == THEME:
                    _theme_box(editor, mode, values)
                else:
                    values[setting.name] = _widget(editor, mode, setting, values[setting.name])
            drawn += setting in on_top
    with preset_box:
        name = _preset_box(editor, mode, draft, saved)
    with badges_box:
        if isinstance(typed := values.get(THEME.name), str):
            _preview(typed)
        st.markdown(badges(mode, values))
    settings = _in_effect(mode, values) if name is None else saved[name]
    _offer_to_save(editor, mode, draft, settings, saved)
    return settings, name or None


def check_numbers(mode: str, settings: Typed) -> None:
    """As the engine does, but naming a setting by its label."""
    for setting in settings_of(mode):
        if setting.limits:
            check_whole(setting.label, settings.get(setting.name, setting.default), *setting.limits)


def badges(mode: str, settings: Typed) -> str:
    """Markdown for the folded settings that depart from the written rules."""
    values = _in_effect(mode, settings)
    on = [each for each in settings_of(mode) if _is_folded(each) and values[each.name] != each.default]
    return " ".join(f":violet-badge[{plain(f'{each.label}: {_shown(each, values[each.name])}')}]" for each in on)


def _shown(setting: Setting, value: Value | float) -> str:
    return str(value) if isinstance(value, float) else setting.shown(value)


def _is_folded(setting: Setting) -> bool:
    proposal = any(setting in toggle.own_settings for toggle in TOGGLES.values())
    return setting.house_rule or setting.open_rule or proposal


def _in_effect(mode: str, settings: Typed) -> Typed:
    """With the default for each setting that is not shown."""
    values = cast(Settings, {**defaults_of(mode), **settings})
    return {each.name: values[each.name] if each.applies(values) else each.default for each in settings_of(mode)}


def _preset_box(editor: Editor, mode: str, draft: ModeDraft, saved: Mapping[str, Typed]) -> str | None:
    """The preset whose settings are on show: "" for the defaults, None for none."""
    shown = _in_effect(mode, draft.settings)
    fitting = [name for name in saved if _in_effect(mode, saved[name]) == shown]
    name = min(fitting, key=lambda each: _digest(each) != draft.preset, default=None)
    editor.field(
        f"{mode}_preset",
        name,
        lambda key: st.selectbox(
            "Preset",
            saved,
            None if name is None else list(saved).index(name),
            format_func=lambda each: each or "(The rulebook's defaults)",
            key=key,
            placeholder="(Your own settings)",
            filter_mode=None,
        ),
    )
    return name


def _digest(name: str) -> str:
    return sha256(name.encode()).hexdigest()[:16]


def _widget(editor: Editor, mode: str, setting: Setting, value: Value | float) -> Value | float:
    def draw(key: str) -> Value | float:
        if setting.limits:
            label = f"{setting.label}: {setting.limits[0]} to {setting.limits[1]}, default {setting.default}"
            return number_box(label, float(value or 0), key, setting.help)
        if setting.choices:
            shown = setting.choices | {str(setting.default): f"{setting.shown(setting.default)} (default)"}
            index = list(shown).index(str(value if value in shown else setting.default))
            # No typing: a choice that was typed and not entered would be lost.
            return st.selectbox(setting.label, shown, index, shown.__getitem__, key, setting.help, filter_mode=None)
        if isinstance(setting.default, bool):
            return st.toggle(setting.label, bool(value), key, setting.help)
        typed = st.text_input(setting.label, str(value or ""), key=key, help=setting.help, placeholder="None")
        return " ".join(typed.split()) or None

    return editor.field(f"{mode}_{setting.name}", value, draw)


def _theme_box(editor: Editor, mode: str, values: dict[str, Value | float]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        box = st.container()
        if picked := st.menu_button("Pick", BUILT_IN_THEMES, key=f"set_up_{mode}_themes"):
            values[THEME.name] = picked
        with box:
            values[THEME.name] = _widget(editor, mode, THEME, values[THEME.name])


def _preview(name: str) -> None:
    from meld_lab.words.themes import theme  # NumPy would hold up the first page.

    if len(name) > MAX_TEXT or THEME.checked(name) is None:
        return
    chosen = theme(name)
    if not chosen.understood:
        st.warning(
            f"The lab cannot understand the Theme “{plain(name)}”. It would draw general Seeds and accept every word. "
            "Try plainer English words."
        )
        return
    few = " Once they run out, general Seeds are drawn." if len(chosen.seeds) < _FEW_SEEDS else ""
    st.caption(f"{len(chosen.seeds)} Seeds, such as {plain(', '.join(chosen.seeds[:_SEEDS_SHOWN]))}.{few}")


def _offer_to_save(editor: Editor, mode: str, draft: ModeDraft, settings: Typed, saved: Mapping[str, Typed]) -> None:
    with st.popover("Save as a preset"), st.form("save_preset", border=False), errors_shown():
        name = st.text_input("Preset name")
        replace = st.checkbox("Replace a preset of this name")
        if st.form_submit_button("Save"):
            check_numbers(mode, settings)
            if name.strip() and saved.get(clean_name(name), settings) != settings and not replace:
                raise MeldError("A preset of this name has other settings. Choose another name, or tick the box.")
            draft.preset = _digest(save_preset(editor.store, mode, name, settings).name)
            st.rerun()
