"""The widgets for a mode's settings, made from their definitions, and the presets that fill them."""

import streamlit as st

from meld_engine.registry import TOGGLES, settings_of
from meld_engine.settings import MAX_TEXT, THEME, Setting, Settings, Value
from meld_lab.store.database import Store
from meld_lab.store.presets import presets, save_preset
from meld_lab.ui.widgets import errors_shown, plain
from meld_lab.words.seeds import BUILT_IN_THEMES

_SEEDS_SHOWN = 12
_FEW_SEEDS = 40


def settings_form(store: Store, mode: str) -> tuple[Settings, str | None]:
    """The chosen settings, and the name of the preset that they are, if they are one."""
    saved = {preset.name: preset.settings for preset in presets(store, mode)}
    if (just_saved := st.session_state.pop("saved_preset", None)) in saved:
        st.session_state[f"preset_{mode}"] = just_saved
    name = None
    if saved:
        name = st.selectbox("Preset", saved, index=None, placeholder="The rulebook's defaults", key=f"preset_{mode}")
    start = {setting.name: setting.default for setting in settings_of(mode)} | saved.get(name or "", {})
    settings: Settings = dict(start)
    origin = f"{mode}_{name}_{hash(tuple(start.items()))}"  # Other starting values make other widgets.
    usual, columns = 0, st.columns(2)
    unusual = st.expander("Open rules and proposals") if any(map(_is_rare, settings_of(mode))) else None
    for setting in settings_of(mode):
        if not setting.applies(settings):
            continue
        rare = _is_rare(setting)
        with unusual if unusual and rare else columns[usual % 2]:
            settings[setting.name] = _widget(setting, start[setting.name], f"setting_{origin}_{setting.name}")
        usual += not rare
    if isinstance(typed := settings.get(THEME.name), str):
        _preview(typed)
    _offer_to_save(store, mode, settings)
    return settings, name if settings == start else None


def _widget(setting: Setting, value: Value, key: str) -> Value:
    # Widgets that are off the screen forget their values, and set-up is off the screen during every game.
    kept = st.session_state.setdefault("kept_settings", {})
    if key not in st.session_state:
        st.session_state[key] = kept.get(key, value)
    chosen: Value
    if setting.limits:
        low, high = setting.limits
        label = f"{setting.label}: {low} to {high}, default {setting.default}"
        chosen = st.number_input(label, low, high, key=key, help=setting.help)
    elif setting.choices:
        shown = {value: text + " (default)" * (value == setting.default) for value, text in setting.choices.items()}
        chosen = st.selectbox(setting.label, shown, format_func=shown.__getitem__, key=key, help=setting.help)
    elif isinstance(setting.default, bool):
        chosen = st.toggle(setting.label, key=key, help=setting.help)
    else:
        typed = st.session_state[key]
        options = list(dict.fromkeys([*BUILT_IN_THEMES, *([typed] if typed else [])]))
        chosen = st.selectbox(
            setting.label,
            options,
            index=None,
            key=key,
            help=setting.help,
            placeholder="None. Pick or type one",
            accept_new_options=True,
        )
    kept[key] = chosen
    return chosen


def _preview(name: str) -> None:
    from meld_lab.words.themes import theme  # NumPy would hold up the first page.

    if len(name) > MAX_TEXT:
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


def _offer_to_save(store: Store, mode: str, settings: Settings) -> None:
    with st.popover("Save as a preset"), st.form("save_preset", border=False):
        name = st.text_input("Preset name")
        if st.form_submit_button("Save"):
            with errors_shown():
                st.session_state["saved_preset"] = save_preset(store, mode, name, settings).name
                st.rerun()


def _is_rare(setting: Setting) -> bool:
    return setting.open_rule or any(setting in toggle.own_settings for toggle in TOGGLES.values())
