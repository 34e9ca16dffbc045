"""Choosing a game: its mode, its players and its settings."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from meld_engine import slips
from meld_engine.decide import check_theme
from meld_engine.errors import MeldError
from meld_engine.registry import MODES, USUAL_ROOM_SIZE, checked_settings
from meld_engine.rules import Rules
from meld_engine.settings import Settings
from meld_engine.teaching import how_to_play
from meld_engine.variant import Variant
from meld_engine.wording import count, listed
from meld_lab.branding import TITLE
from meld_lab.play.desk import Desk, GameSetup, Showing
from meld_lab.play.rooms import Rooms
from meld_lab.play.supply import WordSupply
from meld_lab.play.venues import LIVE_VENUES, LiveVenue
from meld_lab.simulation.shortages import shortages
from meld_lab.simulation.table_time import measured_pace, minutes_at_the_table
from meld_lab.store import decisions, experiments, roster
from meld_lab.store.presets import tag_of
from meld_lab.store.tables import Experiment
from meld_lab.store.word_lists import own_words
from meld_lab.ui import context
from meld_lab.ui.draft import Editor, ModeDraft, check_whole, editor_of, number_box
from meld_lab.ui.phones import ask_for_phones, offer_phones
from meld_lab.ui.seating import choose_players
from meld_lab.ui.settings_form import Typed, badges, check_numbers, settings_form
from meld_lab.ui.widgets import errors_shown, plain
from meld_lab.words.own import OwnWords

_WAYS = {
    "hot_seat": "Players pass the laptop, and each types in turn.",
    "slips": "Everyone writes at once, on paper or in a call's chat, and you type the words in.",
    "room": "Everyone types at once, on their own phone.",
}
_OFFERED_FIRST = 2
"""The room and the games set aside that are offered above the form. Older ones follow it."""
_ROOM_WINDOW = (
    '<a href="/screen" target="room" rel="opener" title="A second window for a projector. It follows every game." '
    'style="display: block; padding: .4rem .75rem; border: 1px solid #85858566; border-radius: .5rem; color: inherit; '
    'font-size: .875rem; text-decoration: none">Room window ↗</a>'
)
"""Streamlit's link button opens a window for every click. This one has a name, as on the screens of play."""


def set_up(rooms: Rooms) -> None:
    desk = rooms.desk
    editor, playtest = editor_of(desk.store), roster.current_playtest(desk.store)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header(TITLE, anchor=False)
        if not rooms.addresses.urls():
            offer_phones()
        st.markdown(_ROOM_WINDOW, unsafe_allow_html=True, width="content")
    waiting = _waiting(rooms)
    with st.container(horizontal=True):
        _offer_to_go_on(desk, waiting[:_OFFERED_FIRST])
    rules = _mode(editor)
    draft = editor.draft.modes.setdefault(rules.name, ModeDraft())
    left, right = st.columns(2, gap="large")
    with left:
        venue, minutes = _venue(editor)
        phones = venue == "room"
        ai = _table_options(editor, draft, rules, venue)
        players, warning, refusal = ([], "", "") if phones else choose_players(editor, playtest.id, rules, ai)
        with desk.lock:
            room = rooms.hosted()
            ends_game = phones and room is not None and rooms.in_play(room)
        label = "End the room's game and open the room" if ends_game else "Open the room" if phones else "Start"
        if unreachable := phones and not rooms.addresses.urls():
            ask_for_phones("Phones cannot join yet.")
        pressed = not unreachable and st.button(label, type="primary", width="stretch")
    if phones:
        size = USUAL_ROOM_SIZE if USUAL_ROOM_SIZE in rules.players else rules.players[-1]
        size = min(each for each in rules.players if each >= size and each > ai)
    else:
        size = len(players) + ai if players else min(each for each in rules.players if each > ai)
    with right:
        experiment = experiments.active_experiment(desk.store, rules.name)
        if editor.changed(f"{rules.name}_experiment", experiment and experiment.id):
            refusal = "The A/B comparison was changed in another window. Check the settings, and press again."
        compared = experiment is not None and _plays_comparison(editor, draft, experiment)
        typed, preset = (
            (experiment.settings_a, None) if experiment and compared else settings_form(editor, rules.name, draft, size)
        )
        by_size = _left_to_the_room(desk, rules, draft) if phones and not (compared or preset) else []
        if by_size:
            st.caption(f"Shown for {size} players. The game takes the decided values for as many as join.")

    with left:
        with errors_shown():
            editor.save()
        notice, outlook = st.container(), st.container()
        st.caption(f"Playtest: {plain(playtest.name)}. Name it, and keep its roster, on the Plan page.")
        settings, own = None, own_words(desk.store)
        try:
            if pressed and refusal:
                raise MeldError(refusal)
            settings = _checked(rules, draft, size, typed, own)
            if venue == "slips" and (obstacle := slips.obstacle(rules.name)):
                raise MeldError(obstacle)
            if pressed:
                chosen: dict[str, object] = {name: value for name, value in settings.items() if name not in by_size}
                setup = GameSetup(rules.name, chosen, tag_of(preset), ai, editor.draft.hide_reveals, compared)
                with desk.lock:
                    if desk.showing:  # A double click, or another tab, was first.
                        pass
                    elif phones:
                        rooms.host(setup, end_game=ends_game)
                    else:
                        _start(desk, setup, playtest.id, players, size - ai, venue)
                st.rerun()
        except MeldError as error:
            if pressed:
                notice.error(f"Not started. {plain(str(error))}")
            else:
                notice.info(plain(str(error)))
        if warning and not pressed:
            notice.warning(plain(warning))
        _offer_to_go_on(desk, waiting[_OFFERED_FIRST:])
    if settings is not None:
        with outlook, errors_shown():  # Last, since it simulates games.
            _outlook(rules, size, settings, venue, own, minutes)


def _title(mode: str) -> str:
    return Variant(mode).title


def _mode(editor: Editor) -> Rules:
    mode = editor.draft.mode if editor.draft.mode in MODES else next(iter(MODES))
    editor.draft.mode = editor.field(
        "mode", mode, lambda key: st.pills("Mode", MODES, default=mode, format_func=_title, key=key, required=True)
    )
    return MODES[editor.draft.mode]


def _venue(editor: Editor) -> tuple[LiveVenue, dict[LiveVenue, DeltaGenerator]]:
    """The way to play, and a place under each way for its minutes."""
    venue = editor.draft.venue
    with st.container(gap=None):
        editor.draft.venue = editor.field(
            "venue",
            venue,
            lambda key: st.segmented_control(
                "Play on",
                list(LIVE_VENUES),
                default=venue,
                format_func=LIVE_VENUES.__getitem__,
                key=key,
                required=True,
                width="stretch",
                help="\n\n".join(f"**{title}.** {_WAYS[each]}" for each, title in LIVE_VENUES.items()),
            ),
        )
        places = [column.container(height=28, border=False) for column in st.columns(len(LIVE_VENUES), gap=None)]
    return editor.draft.venue, dict(zip(LIVE_VENUES, places, strict=True))


def _ai_label(rules: Rules) -> str:
    return "AI partners" if rules.ends_on_match else "AI seats"


def _table_options(editor: Editor, draft: ModeDraft, rules: Rules, venue: LiveVenue) -> int:
    """Draw the choice of AI seats and of hiding Reveals. Returns the AI seats, or 0 while that number is refused."""
    if venue == "slips":  # An AI writes no slip, and every Reveal is shown to all.
        return 0
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if not rules.cards:
            hint = "For solo practice. Such games are left out of statistics unless asked for."
            with st.container(width=170):
                draft.ai = editor.field(
                    f"{rules.name}_ai", draft.ai, lambda key: number_box(_ai_label(rules), draft.ai, key, hint)
                )
        if rules.timed and venue == "hot_seat" and not rules.secret_lanes:
            editor.draft.hide_reveals = editor.field(
                "hide_reveals",
                editor.draft.hide_reveals,
                lambda key: st.checkbox(
                    "Hide Reveals that would give the next prompt away",
                    editor.draft.hide_reveals,
                    key,
                    "Where speed can decide, the room then sees only who matched until the Stage or game is over.",
                ),
            )
    return int(draft.ai) if draft.ai in range(rules.players[-1]) else 0


def _plays_comparison(editor: Editor, draft: ModeDraft, experiment: Experiment) -> bool:
    label = plain(f"Play the A/B comparison of “{experiment.name_a}” and “{experiment.name_b}”")
    on = draft.declined != experiment.id
    on = editor.field(f"experiment_{experiment.id}", on, lambda key: st.toggle(label, on, key))
    draft.declined = "" if on else experiment.id
    if on:
        st.caption("The lab picks each game's preset, in balanced order.")
        for name, settings in ((experiment.name_a, experiment.settings_a), (experiment.name_b, experiment.settings_b)):
            if shown := badges(editor.store, experiment.mode, settings):
                st.markdown(f"{plain(name)} {shown}")
    return on


def _left_to_the_room(desk: Desk, rules: Rules, draft: ModeDraft) -> list[str | None]:
    """The settings whose default depends on the room's size, and for which the facilitator has chosen nothing."""
    decided = decisions.bearing_on(decisions.standing(desk.store), rules.name)
    return [each.setting for each in decided if each.sizes and each.setting not in draft.settings]


def _checked(rules: Rules, draft: ModeDraft, players: int, typed: Typed, own: OwnWords) -> Settings:
    check_whole(_ai_label(rules), draft.ai, 0, rules.players[-1] - 1)
    check_numbers(rules.name, typed)
    settings = checked_settings(rules.name, players, typed)
    check_theme(settings, WordSupply(lists=own.for_game(settings, players)))
    return settings


def _start(desk: Desk, setup: GameSetup, playtest_id: str, players: list[str], guests: int, venue: LiveVenue) -> None:
    players = players or [guest.id for guest in roster.guests(desk.store, playtest_id, guests)]
    desk.show(Showing("game", desk.start(setup, players, venue).row.id))


def _outlook(
    rules: Rules,
    players: int,
    settings: Settings,
    venue: LiveVenue,
    own: OwnWords,
    places: dict[LiveVenue, DeltaGenerator],
) -> None:
    if warning := rules.warning(players, settings):
        st.warning(warning)
    for shortage in shortages(rules.name, players, settings, own):
        st.warning(plain(shortage))
    with context.store().cursor() as cursor:
        pace = measured_pace(cursor)
    for each, place in places.items():
        if each == "slips" and slips.obstacle(rules.name):
            place.caption("Not for this mode", text_alignment="center")
            continue
        low, high = minutes_at_the_table(rules.name, players, tuple(settings.items()), each, pace)
        span = f"{low} to {high} minutes" if low < high else count(low, "minute")
        place.caption(span, text_alignment="center")
        if each == venue:
            st.markdown(f"Expect about **{span}** at the table with {players} players (simulated).")
            if venue != "room":
                st.caption(f"That allows {pace.basis(venue)}.")
    with st.expander(f"How to play {rules.title}"):
        st.markdown("\n".join(f"1. {plain(line)}" for line in how_to_play(rules.name, settings).lines))


def _waiting(rooms: Rooms) -> list[tuple[Showing, str]]:
    with rooms.desk.lock:
        room = rooms.hosted()
    choices = [(Showing("room", room.code), f"room {room.code}: {_title(room.setup.mode)}")] if room else []
    for game_id, mode, names in rooms.desk.set_aside():
        if mode in MODES:  # Its variant may have been removed.
            choices.append((Showing("game", game_id), f"{_title(mode)}: {listed(names)}"))
    return choices


def _offer_to_go_on(desk: Desk, choices: list[tuple[Showing, str]]) -> None:
    for showing, label in choices:
        st.button(plain(f"Go on with {label}"), key=f"go_on_{showing.name}", on_click=desk.show, args=(showing,))
