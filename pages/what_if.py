"""Re-run recorded games under other rules."""

from dataclasses import replace

import streamlit as st

from meld_engine.registry import MODES
from meld_engine.settings import Setting, Value
from meld_engine.wording import count
from meld_lab.reports import what_if as summary
from meld_lab.reports.report import written_rules
from meld_lab.reports.style import mode_title
from meld_lab.simulation.what_if.games import changeable, compare
from meld_lab.simulation.what_if.recorded import SAMPLE, recorded_games
from meld_lab.store.roster import names_by_id
from meld_lab.ui.context import store
from meld_lab.ui.filters import filters_in_brief
from meld_lab.ui.reports import METHOD, analysis_page, cached, download, mark_house_rules, show_chart, show_finding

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
    most_to_change = max(modes, key=lambda mode: MODES[mode].sudden_death and not MODES[mode].teams)
    mode = columns[0].selectbox(
        "Re-run the games of", modes, modes.index(most_to_change), mode_title, "rerun", bind="query-params"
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

    simulated = bool(reader.filters.simulated)
    sample = SIMULATED_SAMPLE if simulated else SAMPLE
    mark_house_rules(reader, [mode])
    with written_rules(reader) as own:
        games = recorded_games(own, [mode], sample)
    if not games:
        st.stop()
    if len(games) == sample < ended[mode]:
        st.caption(f"A fixed sample of {len(games):,} of the {ended[mode]:,} games is re-run.")
    if changes:
        for note in summary.idle_changes(games, changes):
            st.info(note)
        chosen, games = len(games), summary.affected(games, changes)
        if not games:
            st.info("These changes alter the rules of none of the chosen games. Try another value.")
            st.stop()
        if len(games) < chosen:
            st.caption(f"Left out, since their rules would be the same: {count(chosen - len(games), 'game')}.")
    frame = compare(games, changes)
    names = names_by_id(store(), {player for game in games for player in game.state.setup.players})
    changed = summary.changed_games(games, frame, names)
    if not changes:
        st.info(
            "Change a setting above to see what would have happened. Re-run as played, "
            f"{frame.height - changed.height:,} of {count(frame.height, 'game')} came out exactly as recorded."
        )
        st.stop()

    st.subheader("What changes (simulated)" if simulated else "What changes", anchor=False)
    show_finding("what-if", summary.finding(frame))
    st.table(summary.headline(frame), hide_index=True)  # Unlike a dataframe, it wraps its text.
    if caveats := summary.caveats(games, frame, changes):
        st.caption(" ".join(caveats))
    st.expander(METHOD).markdown(
        "The same words and Timestamps go through the engine again. Whether the log can tell a game's end depends on "
        "how that game went, so the games that tell are no fair sample. If over one in twenty is missing, a mean is "
        "not given, and a share gets the range that it must lie in. Intervals take the group of players as the unit."
    )
    if gaps := summary.gaps(frame):
        st.warning(
            f"**The log cannot say how {sum(games for _, games in gaps):,} of {count(frame.height, 'game')} would have "
            "ended.** The Simulator page can predict what the log cannot tell.\n"
            + "".join(f"\n- {reason}: {count(games, 'game')}." for reason, games in gaps)
        )
    changed_to = [f"{name} {value}" for name, value in changes.items()]
    about = " ".join([mode, *changed_to, filters_in_brief(replace(reader.filters, modes=()))])
    show_chart(summary.LENGTHS, summary.LENGTHS.data(frame), simulated, about)
    st.subheader("Games that come out differently")
    if changed.is_empty():
        st.info("None. Every game has the same length and result.")
    else:
        narrow = {name: st.column_config.Column(width="medium") for name in ("Would win", "Why the log cannot say")}
        link = {"Game": st.column_config.LinkColumn(display_text="Open", pinned=True)}
        linked = changed.with_columns(Game="games?game=" + changed["Game"])
        st.dataframe(linked, hide_index=True, column_config=narrow | link, placeholder="")
    download("what-if", summary.flat(frame), "Download every game, both ways", simulated, about)
