"""A/B: set up a comparison of two presets, and read it."""

import streamlit as st

from meld_lab.reports.style import mode_title
from meld_lab.store.experiments import experiments
from meld_lab.ui.comparisons import set_up_comparison, show_comparison
from meld_lab.ui.context import store

st.header("A/B comparison", anchor=False)
known = {experiment.id: experiment for experiment in experiments(store())}
with st.expander("Set up a comparison", expanded=not known, key=f"set-up-{len(known)}"):
    set_up_comparison()

if known:
    ids = list(known)
    asked = st.query_params.get("comparison")
    controls = st.container(horizontal=True, vertical_alignment="center")
    chosen = controls.selectbox(
        "Comparison",
        ids,
        index=ids.index(asked) if asked in known else 0,
        # The number tells apart two comparisons of the same presets: a list cannot hold one label twice.
        format_func=lambda key: (
            f"{len(ids) - ids.index(key)}. {mode_title(known[key].mode)}: {known[key].name_a} against "
            f"{known[key].name_b} ({known[key].created_at:%Y-%m-%d})"
        ),
        key=f"comparison-{len(known)}",
        label_visibility="collapsed",
    )
    st.query_params["comparison"] = chosen
    show_comparison(known[chosen], controls)
