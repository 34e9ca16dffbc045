"""What if this setting were different? Recorded games answer where they can tell, and the simulator otherwise."""

from dataclasses import replace
from functools import partial

import polars as pl
import streamlit as st

from meld_engine.errors import MeldError
from meld_engine.registry import MODES
from meld_engine.settings import Setting, Settings, Value
from meld_engine.wording import count, listed
from meld_lab.reports import sweeps, what_if
from meld_lab.reports.picking import filters_in_words
from meld_lab.reports.style import mode_title, setting_name, with_unit
from meld_lab.simulation.refit import Refit, refit
from meld_lab.simulation.sweep import MEASURES, Sweep, suggested_values, sweep, sweepable, typed_values, variants_of
from meld_lab.simulation.what_if.games import changeable
from meld_lab.simulation.what_if.recorded import Recorded
from meld_lab.store import decisions, simulated
from meld_lab.store.presets import presets
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.word_lists import own_words
from meld_lab.ui.context import store
from meld_lab.ui.filters import sidebar_filters
from meld_lab.ui.reports import adding_up, download, mark_house_rules, reading, show_chart, show_table
from meld_lab.ui.widgets import errors_shown, plain, url_choice
from meld_lab.words.own import CHOSEN_BY
from meld_lab.words.seeds import BUILT_IN_THEMES

FIRST_MODE, FIRST_SETTING = what_if.FIRST_ASKED
PRESETS = "presets"
USUAL_SIZES = (4, 6, 10)
MOST_VALUES, SWEEPS_KEPT = 8, 20
Variants = dict[str, Settings]
"""What each value to try changes, by its label."""
own = own_words(store())


def values_of(setting: Setting, key: str, usual: Value) -> list[Value]:
    options = suggested = suggested_values(setting, usual)
    if setting.limits:
        label = f"Values to try, from {setting.limits[0]} to {with_unit(setting, setting.limits[1])}"
        typed = st.text_input(label, ", ".join(map(str, suggested)), max_chars=100, key=key, bind="query-params")
        return typed_values(setting, typed, MOST_VALUES)
    if setting.name in CHOSEN_BY:
        options = [None, *own.titles(CHOSEN_BY[setting.name])]
        suggested = options[:2]
    elif setting.default is None:
        options = [None, *BUILT_IN_THEMES, *(row.name for row in own.of_kind("theme"))]
    names = {setting.shown(own.titled({setting.name: value})[setting.name]): value for value in options}
    return [names[name] for name in several(key, list(names), [name for name in names if names[name] in suggested])]


def several(key: str, options: list[str], usual: list[str]) -> list[str]:
    chosen = st.multiselect("Values to try", options, usual, key=key, max_selections=MOST_VALUES, bind="query-params")
    return [each for each in options if each in chosen]


def question(reader: Reader) -> tuple[str, Setting | None, Variants, str]:
    """The mode, the setting (none if presets are compared), its values, and a note on what else they need."""
    first, second, third = st.columns([1, 1.2, 1.4])
    mode = first.selectbox("In", MODES, list(MODES).index(FIRST_MODE), mode_title, "game", bind="query-params")
    settings, saved = sweepable(mode), {preset.name: preset.settings for preset in presets(store(), mode)}
    labels = {name: setting_name(each) for name, each in settings.items()} | ({PRESETS: "The preset"} if saved else {})
    start = list(labels).index(FIRST_SETTING) if FIRST_SETTING in labels else 0
    name = second.selectbox(
        "What if we changed", labels, start, labels.__getitem__, f"{mode}_setting", bind="query-params"
    )
    key, defaults = f"{mode}_{name}", decisions.decided_defaults(store(), mode, None)
    with third:
        if name == PRESETS:
            chosen = several(key, list(saved), list(saved)[:2])
            return mode, None, {"the defaults": {}} | {f"“{reader.hide(each)}”": saved[each] for each in chosen}, ""
        setting, values = settings[name], values_of(settings[name], key, defaults[name])
    variants, note = variants_of(mode, name, values, None, own, defaults)

    def called(label: str, value: Value) -> str:
        shown = with_unit(setting, value)
        if setting.limits and value and setting.unit in ("", "Rounds", "players"):  # Those also measure a game.
            return f"{setting_name(setting)} {value}"
        return shown if shown[0].isdecimal() else f"“{reader.hide(label)}”"

    return mode, setting, {called(label, changes[name]): changes for label, changes in variants.items()}, note


def from_records(reader: Reader, mode: str, setting: Setting | None, variants: Variants) -> dict[str, str]:
    """Show what the recorded games can tell. Returns why they cannot, for each value that is left."""
    if not setting or any(set(each) - {one.name for one in changeable(mode)} for each in variants.values()):
        return dict.fromkeys(
            variants, "players would have seen other prompts" if setting else "a preset changes too much"
        )
    mark_house_rules(reader, [mode])
    if not what_if.games_of(reader, mode):
        return dict.fromkeys(variants, f"no chosen game of {mode_title(mode)} is over yet")
    main, usual, left, told, reruns = sweeps.moved_by(mode, setting), [], {}, {}, {}
    for label, changes in variants.items():
        try:
            affected, frame = what_if.run_again(reader, mode, changes)
        except MeldError:
            left[label] = "those games had too few players"
            continue
        if not affected:
            usual.append(label)
            continue
        effects = what_if.effects(frame, main)
        if main == "timed_out" and not frame["turns"].sum():
            left[label] = "those games have no answer times"
        elif next(iter(effects.values())).after is None:
            left[label] = what_if.gaps(frame)[0][0].lower() if what_if.gaps(frame) else "the log does not hold enough"
        else:
            told[label], reruns[label] = effects, (affected, frame)
    if told:
        report, rerun = what_if.answer(told), max(frame.height for _, frame in reruns.values())
        about = [
            mode_title(mode),
            setting_name(setting),
            f"{count(rerun, 'game')} run again",
            *filters_in_words(reader),
        ]
        show_chart(report, report.data(), bool(reader.filters.simulated), about)
        for label, (affected, frame) in reruns.items():
            fold = st.expander(plain(f"Every figure and game, with {label}"), key=f"every {label}", on_change="rerun")
            if fold.open:
                with fold:
                    st.table(what_if.headline(told[label]), hide_index=True)  # Unlike a dataframe, it wraps its text.
                    show_games(reader, label, affected, frame)
        notes = (note for label, rerun in reruns.items() for note in what_if.caveats(*rerun, variants[label]))
        st.caption(" ".join(dict.fromkeys(notes)))
    if usual:
        st.caption(plain(f"With {listed(usual)}, most recorded games would be as they were played."))
    return left


def show_games(reader: Reader, label: str, games: list[Recorded], frame: pl.DataFrame) -> None:
    for reason, unknown in what_if.gaps(frame):
        st.caption(f"The log cannot tell the end of {count(unknown, 'game')}: {reason[0].lower()}{reason[1:]}.")
    names = dict(reader.frame("what_if/names").rows())
    show_table(what_if.changed_games(games, frame, names))
    download(f"what-if {label}", what_if.flat(frame), "Download every game, both ways", bool(reader.filters.simulated))


def fitted() -> Refit:
    with Reader.of(store(), Filters()) as people:
        return people.cached("refit", lambda: refit(people))


@st.cache_resource
def latest_sweeps() -> dict[str, Sweep]:
    """By all that went into them. They outlive a session, so a reload finds its sweep from the form in the URL."""
    return {}


def from_simulator(mode: str, setting: Setting | None, variants: Variants, note: str) -> None:
    allowed = MODES[mode].players
    usual = [size for size in USUAL_SIZES if size in allowed] or [allowed[0]]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sizes = st.multiselect("Room sizes", allowed, usual, key=f"{mode}_sizes", bind="query-params", width=340)
        games = st.number_input("Games of each", 20, 2000, 40, 20, key="games", bind="query-params", width=160)
        total = games * len(variants) * len(sizes)
        pressed = st.button(
            f"Simulate {total:,} games", type="primary", icon=":material/play_arrow:", disabled=not total
        )
    defaults = partial(decisions.defaults_under, decisions.standing(store()), mode)
    asked = repr((mode, variants, sizes, games, store().data_revision))
    if pressed and asked not in latest_sweeps():
        bar = st.progress(0.0, "Starting")

        def progress(done: int, total: int) -> None:
            if done % 10 == 0:
                bar.progress(done / total, f"{done:,} of {total:,} games. Leaving this page stops them.")

        latest_sweeps()[asked] = sweep(mode, variants, sizes, games, fitted().model, progress, own, defaults)
        for old in list(latest_sweeps())[:-SWEEPS_KEPT]:
            latest_sweeps().pop(old, None)
        bar.empty()
    if result := latest_sweeps().get(asked):
        main = sweeps.moved_by(mode, setting)
        measures = {name: MEASURES[name].label for name in sorted(result.measures, key=lambda name: name != main)}
        heading = st.container(horizontal=True, vertical_alignment="center")
        title = heading.empty()
        with heading:
            report = sweeps.sweep_report(url_choice("Measure", "measure", measures, width=300), note)
        about = [mode_title(mode), setting_name(setting) if setting else "presets", count(total, "game")]
        show_chart(report, result.frame, True, about, title=title)
        for reason in result.skipped:
            st.caption(f"Left out: {plain(reason)}")
        st.caption(sweeps.explanation(fitted()))


def about_the_simulator() -> None:
    fit = fitted()
    st.markdown(sweeps.explanation(fit))
    if fit.games:
        st.dataframe(sweeps.beside_people(fit), hide_index=True)
    st.caption("This page stores no games. `meld simulate` does, and they never count among people's.")
    for batch in simulated.stored_simulations(store()):
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button("Remove", key=f"remove_{batch.id}", icon=":material/delete:"):
                with st.spinner("Removing"):
                    simulated.remove_games(store(), "simulated", batch.id)
                st.rerun()
            st.text(f"{batch.name}: {count(batch.games, 'game')}")


st.header("Try", anchor=False)
with reading(replace(sidebar_filters(), modes=())) as reader, errors_shown():
    mode, setting, variants, note = question(reader)
    if note:
        st.caption(plain(note))
    with adding_up():
        left = from_records(reader, mode, setting, variants)
    for reason in dict.fromkeys(left.values()):
        values = listed([label for label in left if left[label] == reason])
        st.info(plain(f"Recorded games cannot tell about {values}: {reason}. The simulator can predict it."))
    from_simulator(mode, setting, variants, note)
if (fold := st.expander("About the simulator", key="about_simulator", on_change="rerun")).open:
    with fold:
        about_the_simulator()
