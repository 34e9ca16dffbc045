"""Re-run recorded games under other rules."""

import streamlit as st

from meld_engine.registry import MODES
from meld_engine.settings import Setting, Value
from meld_engine.wording import count
from meld_lab.reports import what_if as summary
from meld_lab.reports.style import mode_title
from meld_lab.simulation.what_if.games import changeable, compare
from meld_lab.simulation.what_if.recorded import SAMPLE, recorded_games
from meld_lab.store.roster import names_of
from meld_lab.ui.context import store
from meld_lab.ui.reports import analysis_page, cached, download, show_chart

AS_PLAYED = "As played"
COLUMNS = 4
SIMULATED_SAMPLE = 100


def changed_value(setting: Setting, key: str) -> Value:
    """None leaves each game's own value."""
    label, about = setting.label, setting.help
    if setting.limits:
        low, high = setting.limits
        return st.number_input(label, low, high, None, key=key, help=about, placeholder=AS_PLAYED, bind="query-params")
    if setting.choices:
        names = setting.choices
        return st.selectbox(
            label, names, None, names.__getitem__, key, about, placeholder=AS_PLAYED, bind="query-params"
        )
    return st.toggle(label, key=key, help=about, bind="query-params") or None


with analysis_page("What-if", counts_rounds=False) as reader:
    ended = dict(cached(reader, "what-if modes", lambda: reader.frame("what_if/modes")).iter_rows())
    if not ended:
        st.info("None of the chosen games is over yet. Finish one on the Play page.")
        st.stop()
    columns = st.columns(COLUMNS, vertical_alignment="bottom")
    modes = [mode for mode in MODES if mode in ended]
    mode = columns[0].selectbox(
        "Re-run the games of",
        modes,
        modes.index("points") if "points" in modes else 0,
        mode_title,
        "rerun",
        bind="query-params",
    )
    changes: dict[str, Value] = {}
    # A proposal's own settings matter only where it was played.
    offered = [
        setting
        for setting in changeable(mode)
        if reader.filters.proposals or setting in MODES[mode].settings or not setting.only_if
    ]
    for place, setting in enumerate(offered, 1):
        if place % COLUMNS == 0:
            columns = st.columns(COLUMNS, vertical_alignment="bottom")
        with columns[place % COLUMNS]:
            if (value := changed_value(setting, f"{mode}_{setting.name}")) is not None:
                changes[setting.name] = value

    games = recorded_games(reader, [mode], SIMULATED_SAMPLE if reader.filters.simulated else SAMPLE)
    frame = compare(games, changes)
    if len(games) < ended[mode]:
        st.caption(f"A fixed sample of {len(games):,} of the {ended[mode]:,} games is re-run.")
    ids = list({player for game in games for player in game.state.setup.players})
    changed = summary.changed_games(games, frame, dict(zip(ids, names_of(store(), ids), strict=True)))
    if not changes:
        st.info(
            "Change a setting above to see what would have happened. Re-run as played, "
            f"{frame.height - changed.height:,} of {count(frame.height, 'game')} came out exactly as recorded."
        )
        st.stop()

    for note in summary.idle_changes(games, changes):
        st.info(note)
    st.subheader("What changes", anchor=False)
    st.dataframe(summary.headline(frame), hide_index=True)
    st.caption(
        "The same words and Timestamps go through the engine again. Each figure compares the same games both ways, and "
        "only those in which the log can tell it. Intervals take the group of players as the unit. "
        + " ".join(summary.caveats(games, frame, changes))
    )
    if gaps := summary.gaps(frame):
        st.warning(
            f"**The log cannot say how {sum(games for _, games in gaps):,} of {count(frame.height, 'game')} would have "
            "ended,** and the rest may not be typical. The Simulator page can predict what the log cannot tell.\n"
            + "".join(f"\n- {reason}: {count(games, 'game')}." for reason, games in gaps)
        )
    show_chart(summary.LENGTHS, summary.LENGTHS.data(frame))
    st.subheader("Games that come out differently")
    if changed.is_empty():
        st.info("None. Every game has the same length and result.")
    else:
        narrow = {name: st.column_config.Column(width="medium") for name in ("Would win", "Why the log cannot say")}
        link = {"Game": st.column_config.LinkColumn(display_text="Open", pinned=True)}
        linked = changed.with_columns(Game="games?game=" + changed["Game"])
        st.dataframe(linked, hide_index=True, column_config=narrow | link, placeholder="")
    download("what-if", summary.flat(frame), "Download every game, both ways")
