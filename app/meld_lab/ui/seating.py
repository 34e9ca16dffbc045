"""Who plays on one keyboard, and adding typed names to the roster."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from meld_engine.errors import MeldError
from meld_engine.rules import Rules
from meld_engine.wording import count, listed
from meld_lab import pasted
from meld_lab.store import roster
from meld_lab.store.database import Store
from meld_lab.store.tables import Player
from meld_lab.ui.context import rooms
from meld_lab.ui.draft import Editor, Seats
from meld_lab.ui.widgets import plain

NAMES_HELP = "Or with commas between. A name that the lab already knows, in any letter case, is that same person."
_NAMES_LISTED = 20


def enrol_typed(store: Store, playtest_id: str, text: str) -> list[Player]:
    """The people of a typed or pasted list, put on the roster. One who is named twice is listed twice."""
    if not (names := pasted.entries(text)):
        raise MeldError("There is no name to add. Type one first.")
    return roster.enrol(store, playtest_id, names)


def repeats_warning(players: Sequence[Player], present: Sequence[str], where: str) -> str:
    """What to say if some of these were `where` already, with their ids in `present`, or are named more than once."""
    times, names = Counter(player.id for player in players), {player.id: player.name for player in players}
    repeats = [
        f"{names[key]} is already {where}." if key in present else f"{names[key]} is named {number} times."
        for key, number in times.items()
        if key in present or number > 1
    ]
    if not repeats:
        return ""
    advice = "One name is one person. If these are different people, tell them apart, as in “Sam A” and “Sam B”."
    return " ".join([*repeats[:_NAMES_LISTED], advice])


def added_message(players: Sequence[Player], present: Sequence[str]) -> str:
    names = list({player.id: player.name for player in players if player.id not in present}.values())
    if not names:
        return ""
    return f"Added {count(len(names), 'player')}" + (f": {listed(names)}." if len(names) <= _NAMES_LISTED else ".")


def labels_of(players: Sequence[Player]) -> dict[str, str]:
    """Each player's name by id. Namesakes, as from two laptops, also show the end of their id."""
    times = Counter(player.name for player in players)
    return {each.id: each.name if times[each.name] == 1 else f"{each.name} (id {each.id[-4:]})" for each in players}


def choose_players(editor: Editor, playtest_id: str, rules: Rules, ai: int) -> tuple[list[str], str, str]:
    """Draw the seats. Returns the players' ids, a warning about the names just typed, and why not to start now."""
    store, draft = editor.store, editor.draft
    sizes = [size - ai for size in rules.players if size > ai]
    warning = refusal = ""
    left = rooms().desk.gone_home()

    def keep(players: list[str]) -> None:
        back = {player: left[player] for player in players if player in left}
        draft.seats = Seats(players, playtest_id, sizes[-1], len(labels), back)

    with editor.lock:
        labels = labels_of(roster.roster(store, playtest_id))
        if editor.changed("roster", (playtest_id, list(labels))):
            refusal = "The roster was changed in another window. Check the players, and press Start again."
        gone = {player for player, game in left.items() if not draft.seats or draft.seats.back.get(player) != game}
        seated = _seated(store, draft.seats, playtest_id, list(labels), gone, sizes)
        if (text := st.session_state.get(f"set_up_names_{editor.names_taken}", "")).strip():
            try:
                typed = enrol_typed(store, playtest_id, text)
            except MeldError as error:
                warning = refusal = str(error)
            else:
                warning = repeats_warning(typed, seated, "seated")
                labels = labels_of(roster.roster(store, playtest_id))
                editor.changed("roster", (playtest_id, list(labels)))
                seated = list(dict.fromkeys([*seated, *(player.id for player in typed)]))
                keep(seated)
                editor.names_taken += 1

    low, high = rules.players[0], rules.players[-1]
    label = f"Players ({low if low == high else f'{low} to {high}'}), in seat order"
    picked = editor.field(
        f"players_{hash(tuple(labels.items()))}",
        seated,
        lambda key: st.multiselect(
            f"{label}: each two are a team" if rules.teams else label,
            sorted(labels, key=lambda player: labels[player].casefold()),
            seated,
            format_func=labels.__getitem__,
            key=key,
            placeholder="Guests. Names let the statistics tell people apart",
            filter_mode=None,  # Typing here would take Daniel for Dan, and lose a name that is not entered.
            select_all=False,
            wrap=True,
        ),
    )
    if picked != seated:
        keep(picked)
    if unseated := [labels[player] for player in left if player in labels and player not in picked]:
        st.caption(plain(f"Not seated, having left a game this evening: {listed(unseated)}."))
    if picked and rules.teams:
        names = [labels[player] for player in picked]
        st.caption(plain(" · ".join(" + ".join(names[seat : seat + 2]) for seat in range(0, len(names), 2))))
    # It reports its text on losing the focus, and so before a click on Start.
    key = f"set_up_names_{editor.names_taken}"
    st.text_area("Add players, one a line", key=key, help=NAMES_HELP, height=68)
    return picked, warning, refusal


def _seated(
    store: Store, seats: Seats | None, playtest_id: str, on_roster: list[str], gone: set[str], sizes: list[int]
) -> list[str]:
    """Those picked by hand who are still on the roster and not `gone`. If none are, as many as the mode takes."""
    listed = [player for player in on_roster if player not in gone]
    picked: list[str] = []
    if seats and seats.playtest == playtest_id:
        if not seats.players and seats.roster_size == len(on_roster):
            return []
        picked = [player for player in dict.fromkeys(roster.person_ids(store, seats.players)) if player in listed]
        if picked and (seats.most == sizes[-1] or sizes[0] <= len(picked) < seats.most):
            return picked if seats.most == sizes[-1] else picked[: sizes[-1]]
    # They were picked for a mode of another size, which may have had no room for the rest.
    everyone = list(dict.fromkeys([*picked, *listed]))
    return everyone[: max((size for size in sizes if size <= len(everyone)), default=len(everyone))]
