"""The two halves of the A/B page."""

import polars as pl
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from meld_engine.registry import MODES, defaults_of
from meld_lab.decisions.comparison import MEASURES, Gap, compare, conclusion, gap_table, measures_for
from meld_lab.reports.style import mode_title
from meld_lab.store.experiments import active_experiment, differences, set_running, start_experiment
from meld_lab.store.presets import presets
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Experiment, Preset
from meld_lab.store.word_lists import own_words
from meld_lab.ui.context import store
from meld_lab.ui.reports import cached, download
from meld_lab.ui.widgets import errors_shown, plain


def set_up_comparison() -> None:
    st.caption(
        "While a comparison runs, each new game of its mode gets one of the two presets, in an order that is balanced "
        "for every player. Rate each game: six evenings of six games usually find half a mark of fun."
    )
    saved = {mode: presets(store(), mode) for mode in MODES}
    modes = list(MODES)
    columns = st.columns(4)
    likely = modes.index(max(modes, key=lambda mode: (len(saved[mode]), MODES[mode].sudden_death)))
    mode = columns[0].selectbox("Mode", modes, likely, format_func=mode_title)
    listed = [Preset(mode=mode, name="Rulebook defaults", settings=defaults_of(mode)), *saved[mode]]
    options = {preset.name: preset for preset in listed}
    a = columns[1].selectbox("Preset A", list(options))
    b = columns[2].selectbox("Preset B", list(options), len(options) - 1)
    measure = columns[3].selectbox(
        "Decided by",
        measures_for(mode),
        format_func=lambda name: MEASURES[name].label,
        help="Chosen now, because among many measures one will often differ by chance.",
    )
    if len(options) < 2:
        st.info(f"{mode_title(mode)} has no presets yet. Save one on the Play page, or from the Decision board.")
        return
    if running := active_experiment(store(), mode):
        st.caption(plain(f"This will stop “{running.name_a} against {running.name_b}”, which keeps its games."))
    if st.button("Start comparing", type="primary"):
        with errors_shown():
            st.query_params["comparison"] = start_experiment(store(), options[a], options[b], measure).id
            st.rerun()


def show_comparison(experiment: Experiment, controls: DeltaGenerator) -> None:
    """Its buttons go into `controls`."""
    with Reader.of(store(), Filters(games=("",))) as reader:  # No games: `compare` picks its own.
        found = cached(reader, ("comparison", experiment.id), lambda: compare(reader, experiment))
    with controls:
        running = active_experiment(store(), experiment.mode)
        is_running = running is not None and running.id == experiment.id
        if st.button("Stop comparing" if is_running else "Resume comparing"):
            set_running(store(), experiment, not is_running)
            st.rerun()
        download("comparison", gap_table(found.gaps))
        st.caption(f"Running: new {mode_title(experiment.mode)} games get A or B." if is_running else "Stopped.")
    if found.simulated:
        st.warning("These games are simulated.")
    deciding = found.gaps[0]
    show = st.success if deciding.higher else st.info
    show(plain(conclusion(deciding, experiment)))

    changes = differences(experiment, own_words(store()))
    for place, (column, name) in enumerate(zip(st.columns(2), (experiment.name_a, experiment.name_b), strict=True)):
        arm, played = "AB"[place], found.played[place]
        settings = "; ".join(f"{label}: {values[place]}" for label, *values in changes)
        column.markdown(
            f"**{arm}: {plain(name)}** ({plain(settings)}): {played.text if played.games else 'No games yet'}"
        )

    if rows := [_row(gap) for gap in found.gaps if gap.games.height]:
        st.table(pl.DataFrame(rows), border="horizontal")
        st.caption(
            "Only ★ decides; the other measures must clear a stricter bar. Differences allow for who played, the "
            "evening and the order. Look as often as you like, and stop at a winner. Games with AI seats do not count."
        )


def _row(found: Gap) -> dict[str, str]:
    measure = found.measure
    a, b = ("" if mean is None else measure.number(mean) + measure.suffix for mean in found.arms)
    name = f"★ {measure.label}" if found.deciding else measure.label
    return {"Measure": name, "A": a, "B": b, "B minus A (its range)": found.text, "Verdict": found.verdict}
