"""Sweep a setting against room size with simulated players, and see how like people they are."""

from functools import partial

import streamlit as st
from msgspec.structs import replace

from meld_engine.registry import MODES, defaults_of
from meld_engine.settings import Setting, Settings, Value
from meld_engine.wording import count
from meld_lab.decisions.demo import add_demo
from meld_lab.reports.simulator import charts, standing
from meld_lab.reports.simulator.findings import sweep_finding
from meld_lab.reports.style import mode_title
from meld_lab.simulation.refit import refit
from meld_lab.simulation.sweep import MEASURES, Sweep, suggested_values, sweep, sweepable, typed_values, variants_of
from meld_lab.store import decisions, simulated
from meld_lab.store.presets import presets
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.word_lists import own_words
from meld_lab.ui.context import store
from meld_lab.ui.reports import cached, download, show_chart, show_finding
from meld_lab.ui.widgets import errors_shown, plain
from meld_lab.words.own import CHOSEN_BY, OwnWords
from meld_lab.words.seeds import BUILT_IN_THEMES

FIRST_SWEEP = ("points", "target")
PRESETS, RULEBOOK, DECIDED = "presets", "The rulebook's defaults", "The decided defaults"
USUAL_SIZES = (4, 6, 10)
SWEEPS_KEPT = 20

with Reader.of(store(), Filters()) as people:
    fit = cached(people, "refit", lambda: refit(people))
model = fit.model


@st.cache_resource
def latest_sweeps() -> dict[str, tuple[Sweep, str, str, str]]:
    """By all that went into them. They outlive a session, so a reload finds its sweep from the form in the URL."""
    return {}


def demo_button() -> None:
    if "demo" in simulated.sources(store()):
        if st.button("Remove the demo games", icon=":material/delete:"):
            simulated.remove_games(store(), "demo")
            st.rerun()
        st.caption("To see them on any analysis page, switch its filter to simulated games.")
    elif st.button("Add demo games", icon=":material/add:", help="Simulated games of every mode, to try the pages on."):
        with st.spinner("Playing the demo games"):
            add_demo(store())
        st.rerun()


def values_of(setting: Setting, key: str, own: OwnWords, usual: Value) -> list[Value]:
    options = suggested = suggested_values(setting)
    if setting.limits:
        usual_values = ", ".join(map(str, suggested_values(replace(setting, default=usual))))
        label = f"Its values, from {setting.limits[0]} to {setting.limits[1]}"
        typed = st.text_input(label, usual_values, max_chars=100, key=key, bind="query-params")
        with errors_shown():
            return typed_values(setting, typed, charts.MOST_VALUES)
        return []
    if setting.name in CHOSEN_BY:
        options = [None, *own.titles(CHOSEN_BY[setting.name])]
        suggested = options[:2]
    elif setting.default is None:
        options = [None, *BUILT_IN_THEMES, *(row.name for row in own.of_kind("theme"))]
    names = {setting.shown(own.titled({setting.name: value})[setting.name]): value for value in options}
    default = [name for name, value in names.items() if value in suggested]
    chosen = st.multiselect(
        "Its values", names, default, key=key, max_selections=charts.MOST_VALUES, bind="query-params"
    )
    return [value for name, value in names.items() if name in chosen]


def sweep_form() -> None:
    first, second, third = st.columns([1, 1, 1.5])
    mode = first.selectbox(
        "Mode", MODES, list(MODES).index(FIRST_SWEEP[0]), mode_title, "sweep_mode", bind="query-params"
    )
    own, settings = own_words(store()), sweepable(mode)
    saved = {preset.name: preset.settings for preset in presets(store(), mode)}
    defaults, usual_name = partial(decisions.defaults_under, decisions.standing(store()), mode), RULEBOOK
    if any(defaults(size) != defaults_of(mode) for size in MODES[mode].players):
        saved, usual_name = {RULEBOOK: defaults_of(mode), **saved}, DECIDED
    labels = {name: setting.label for name, setting in settings.items()}
    if saved:
        labels = {PRESETS: "Preset"} | labels
    start = list(labels).index(FIRST_SWEEP[1]) if FIRST_SWEEP[1] in labels else 0
    name = second.selectbox(
        "Setting to sweep", labels, start, labels.__getitem__, key=f"swept_{mode}", bind="query-params"
    )
    variants: dict[str, Settings] = {usual_name: {}, **saved}
    values: list[Value]
    preset = None
    with third:
        if name == PRESETS:
            most = charts.MOST_VALUES
            values = [
                *st.multiselect(
                    "Presets",
                    variants,
                    [*variants][:2],
                    key=f"presets_{mode}",
                    max_selections=most,
                    bind="query-params",
                )
            ]
        else:
            values = values_of(settings[name], f"values_{mode}_{name}", own, defaults(None)[name])
            preset = first.selectbox(
                "Other settings", saved, None, placeholder=usual_name, key=f"others_{mode}", bind="query-params"
            )
    games = second.number_input("Games for each value and size", 20, 2000, 40, 20, key="games", bind="query-params")
    allowed = MODES[mode].players
    usual = [size for size in USUAL_SIZES if size in allowed] or [allowed[0]]
    sizes = third.multiselect("Room sizes (players)", allowed, usual, key=f"sizes_{mode}", bind="query-params")
    asked = repr((mode, name, values, sizes, games, preset, saved, [*map(defaults, sizes)], own, model))
    total = games * len(values) * len(sizes)
    if asked in latest_sweeps():
        st.session_state["sweep"] = latest_sweeps()[asked]
    if st.button(f"Simulate {total:,} games", type="primary", icon=":material/play_arrow:", disabled=not total):
        bar = st.progress(0.0, "Starting")

        def progress(done: int, total: int) -> None:
            if done % 10 == 0:
                bar.progress(done / total, f"{done:,} of {total:,} games. Leaving this page stops them.")

        with errors_shown():
            if name == PRESETS:
                chosen, note = {label: variants[label] for label in variants if label in values}, ""
            else:
                chosen, note = variants_of(mode, name, values, saved.get(preset or ""), own, defaults(0))
            result = sweep(mode, chosen, sizes, games, model, progress, own, defaults)
            rest = (preset or usual_name).lower() if preset in (None, RULEBOOK) else f"the preset {plain(preset or '')}"
            about = (
                f"**Simulated ({standing.label(fit)}):** {mode_title(mode)}, {games:,} games for each mark, otherwise "
                f"with {rest}.{note} Lines are 95% intervals for chance alone, not for the model being wrong."
            )
            st.session_state["sweep"] = latest_sweeps()[asked] = result, labels[name], about, f"{mode} {name}"
            for old in list(latest_sweeps())[:-SWEEPS_KEPT]:
                latest_sweeps().pop(old, None)
        bar.empty()


def sweep_results() -> None:
    result, legend, about, swept = st.session_state["sweep"]
    st.markdown(about)
    for reason in result.skipped:
        st.caption(f"Left out: {plain(reason)}")
    for place, name in enumerate(result.measures):
        if place % 2 == 0:
            columns = st.columns(2, gap="large")
        with columns[place % 2]:
            st.markdown(f"**{MEASURES[name].label}** (simulated)", help=MEASURES[name].explanation)
            show_finding(name, sweep_finding(result.frame, name))
            st.altair_chart(charts.sweep_chart(result.frame, name, legend))
    with st.expander("The figures, with their counts"):
        st.dataframe(result.table(legend), hide_index=True)
    download("sweep", result.frame, simulated=True, about=swept)


def beside_people(reader: Reader) -> None:
    for column, report in zip(st.columns(2, gap="large"), (charts.ROUNDS, charts.SECONDS), strict=True):
        with column:
            show_chart(report, cached(reader, (report.name, model), partial(report.data, reader, model)))


def stored_simulations() -> None:
    st.caption(
        "Sweeps store nothing. To see simulated games on the analysis pages, store some with a command such as "
        "`meld simulate --mode points --players 6 --games 200`. They never count among people's games."
    )
    for batch in simulated.stored_simulations(store()):
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button("Remove", key=f"remove_{batch.id}", icon=":material/delete:"):
                with st.spinner("Removing"):
                    simulated.remove_games(store(), "simulated", batch.id)
                st.rerun()
            st.text(f"{batch.name}: {count(batch.games, 'game')}")


heading, corner = st.columns([3, 1], vertical_alignment="center")
heading.header("Simulator", anchor=False)
with corner:
    demo_button()
st.info(standing.explanation(fit), icon=":material/smart_toy:")
st.subheader("Sweep a setting against room size")
sweep_form()
if "sweep" in st.session_state:
    sweep_results()
with Reader.of(store(), Filters(house_rules="left_out")) as people:
    st.divider()
    beside_people(people)
if fit.games:
    st.subheader("Refitted to your playtests")
    st.caption("Games with AI seats, proposals, a Theme or Odd One Out are left out, and so is Medium.")
    st.dataframe(standing.comparison(fit), hide_index=True)
st.subheader("Stored simulations")
stored_simulations()
