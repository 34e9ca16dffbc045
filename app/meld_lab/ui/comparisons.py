"""A/B comparisons on the page Decide: setting one up, and all its measures."""

import polars as pl
import streamlit as st

from meld_engine.registry import MODES, USUAL_ROOM_SIZE
from meld_lab.decisions.comparison import MEASURES, Gap, gap_table, gaps, measures_for, more_is_better
from meld_lab.decisions.sample import sampled
from meld_lab.reports.style import mode_title
from meld_lab.store import decisions
from meld_lab.store.experiments import active_experiment, differences, set_running, start_experiment
from meld_lab.store.presets import presets
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Experiment, Preset
from meld_lab.store.word_lists import own_words
from meld_lab.ui.context import store
from meld_lab.ui.reports import adding_up, download, reading
from meld_lab.ui.widgets import errors_shown, plain, set_url


def set_up_comparison() -> None:
    st.caption(
        "While a comparison runs, each new game of its mode gets one of the two presets, in an order that is balanced "
        "for every player. It gets its own row here. Have each game rated."
    )
    saved = {mode: presets(store(), mode) for mode in MODES}
    modes = list(MODES)
    columns = st.columns(2)
    likely = modes.index(max(modes, key=lambda mode: (len(saved[mode]), MODES[mode].sudden_death)))
    mode = columns[0].selectbox("Mode", modes, likely, format_func=mode_title)
    decided, size = decisions.standing(store()), None
    if any(each.sizes for each in decisions.bearing_on(decided, mode)):
        sizes = list(MODES[mode].players)
        size = columns[0].selectbox(
            "Defaults for a room of", sizes, sizes.index(USUAL_ROOM_SIZE) if USUAL_ROOM_SIZE in sizes else 0
        )
    defaults = Preset(mode=mode, name="Rulebook defaults", settings=decisions.defaults_under(decided, mode, size))
    listed = [defaults, *saved[mode]]
    options = {preset.name: preset for preset in listed}
    a = columns[1].selectbox("Preset A", list(options))
    b = columns[1].selectbox("Preset B", list(options), len(options) - 1)
    measure = columns[0].selectbox(
        "Decided by",
        measures_for(mode),
        format_func=lambda name: f"{MEASURES[name].label}: {'higher' if more_is_better(name) else 'lower'} wins",
        help="Chosen now, because among many measures one will often differ by chance.",
    )
    if len(options) < 2:
        st.info(f"{mode_title(mode)} has no presets yet. Save one on the Play page, or from a row here.")
        return
    if running := active_experiment(store(), mode):
        st.caption(plain(f"This will stop “{running.name_a} against {running.name_b}”, which keeps its games."))
    if st.button("Start comparing", type="primary"):
        with errors_shown():
            set_url(card=f"comparison:{start_experiment(store(), options[a], options[b], measure).id}")
            st.rerun()


def show_comparison(experiment: Experiment, filters: Filters) -> None:
    with reading(filters) as reader, adding_up():
        found = reader.cached(("comparison", experiment.id), lambda: _gaps(reader, experiment))
    changes = differences(experiment, own_words(store()))
    for place, (arm, name) in enumerate(zip("AB", (experiment.name_a, experiment.name_b), strict=True)):
        st.text(f"{arm}, “{name}”: " + "; ".join(f"{label}: {values[place]}" for label, *values in changes))
    if rows := [_row(gap) for gap in found if gap.games.height]:
        st.table(pl.DataFrame(rows), border="horizontal")
        st.caption("Only ★ decides; the other measures must clear a stricter bar. Games with AI seats do not count.")
    running = active_experiment(store(), experiment.mode)
    is_running = running is not None and running.id == experiment.id
    notice = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        if not filters.simulated and st.button("Stop comparing" if is_running else "Resume comparing"):
            with notice, errors_shown():
                set_running(store(), experiment, not is_running)
                st.rerun()
        download("comparison", gap_table(found), simulated=bool(filters.simulated))
        st.caption(f"Running: new {mode_title(experiment.mode)} games get A or B." if is_running else "Stopped.")


def _gaps(reader: Reader, experiment: Experiment) -> list[Gap]:
    with sampled(reader) as sample:
        return gaps(sample, experiment)


def _row(found: Gap) -> dict[str, str]:
    measure = found.measure
    a, b = ("" if mean is None else measure.number(mean) + measure.suffix for mean in found.arms)
    name = f"★ {measure.label}" if found.deciding else measure.label
    return {"Measure": name, "A": a, "B": b, "B minus A (its range)": found.text, "Verdict": found.verdict}
