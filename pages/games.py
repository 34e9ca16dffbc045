"""Browse games, and step through one. The search, the order, the game and the Round live in the URL."""

from dataclasses import replace
from functools import partial

import streamlit as st

from meld_engine.wording import count, listed
from meld_engine.words import normalise
from meld_lab.exchange.archive import table_bytes
from meld_lab.reports.game.figures import standing_figures, story_figure
from meld_lab.reports.game.listing import LISTED, ORDERS, PAGE, list_games
from meld_lab.reports.game.story import Row, Story, read_story, result_of
from meld_lab.reports.report import Report
from meld_lab.reports.style import mode_title
from meld_lab.store import housekeeping
from meld_lab.store.reader import EVERYTHING, Filters, Reader
from meld_lab.store.simulated import SIMULATED
from meld_lab.ui.context import store
from meld_lab.ui.reports import analysis_page, show_chart, show_table
from meld_lab.ui.widgets import download_button, errors_shown, plain, set_url

_PICTURE_WIDTH = 1100
"""On a wider screen, a Round's notes would be too far from its words."""
_ROUNDS_LISTED = 3
"""At each end of a game."""


def show_list(reader: Reader) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        search, order = _search(), _order()
    # The page belongs to the list that it was turned in, so any other list starts at its first.
    listing = repr((reader.filters, search, order))
    turned, skip = st.session_state.get("games_page", (listing, 0))
    skip = skip if turned == listing and skip < reader.count() else 0
    games = list_games(reader, search, order, skip)
    if games.is_empty():
        st.info("No game has that player, word or id. Check the spelling, or empty the search box.")
        return
    found = games["found"][0]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"Games {skip + 1:,} to {skip + games.height:,} of {found:,}, {order} first")
        for label, to in (("Previous", skip - PAGE), ("Next", skip + PAGE)):
            st.button(
                label,
                disabled=not 0 <= to < found,
                on_click=st.session_state.update,
                args=({"games_page": (listing, to)},),
            )
    for game in games.iter_rows(named=True):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.button("Open", key=f"open-{game['game_id']}", on_click=set_url, kwargs={"game": game["game_id"]})
            label = f" {plain(game['label'])}" if game["label"] else ""
            details = (
                f"{game['evening'] or 'Undated'} · {count(game['rounds'], 'Round')} · {result_of(game, game['names'])}"
            )
            heading = f"**{plain(mode_title(game['variant']))}**{label} · {plain(listed(game['names']))}"
            lines = (f"{heading} {_badges(game)}", _words(game["words"]), f":gray[{plain(details)}]")
            st.markdown("  \n".join(line for line in lines if line))


def _search() -> str:
    typed = st.text_input(
        "Search",
        st.query_params.get("search", ""),  # A bound widget would take it out of the URL while a game is open.
        placeholder="Find by a player, a word or a game's id",
        label_visibility="collapsed",
        key="search",
        on_change=lambda: set_url(search=st.session_state["search"] or None),
    )
    return normalise(typed)


def _order() -> str:
    asked = st.query_params.get("order")
    st.session_state["order"] = asked if asked in ORDERS else "latest"
    st.segmented_control(
        "Order",
        list(ORDERS),
        format_func=str.capitalize,
        required=True,
        label_visibility="collapsed",
        key="order",
        on_change=lambda: set_url(order=st.session_state["order"]),
    )
    return str(st.session_state["order"])


def _words(rounds: list[list[str]]) -> str:
    """A game's first and last Rounds, as Markdown: a badge each, which is green if players shared a word."""
    said = []
    for words in rounds:
        different = dict.fromkeys(words)
        said.append(f":{'green' if len(different) < len(words) else 'gray'}-badge[{plain(' · '.join(different))}]")
    if len(said) > 2 * _ROUNDS_LISTED + 1:
        said[_ROUNDS_LISTED:-_ROUNDS_LISTED] = ["…"]
    return " ".join(said)


def show_way_back() -> None:
    back = partial(set_url, game=None, round=None)
    st.button("All games", icon=":material/arrow_back:", type="tertiary", on_click=back)


def show_game(story: Story) -> None:
    game = story.game
    few = len(story.names) <= 3
    who = listed(story.names) if few else count(len(story.names), "player")
    st.header(plain(f"{mode_title(game['variant'])}: {who}"), anchor=False)
    if not few:
        st.caption(plain(listed(story.names)))
    st.markdown(f"**{plain(story.result)}** :gray[{plain(' · '.join(story.facts))}] {_badges(game)}")
    _exclusion(game)
    if game["secret"]:
        until = "the teams have finished racing (D-1)" if story.in_teams else "this part of the game is over"
        st.info(f"The words stay secret until {until}.")
    elif story.rounds.is_empty():
        st.info("No Round of this game has been revealed. If it is still running, go on with it on the Play page.")
    else:
        _show_round(story)
    for figure in standing_figures(story):
        _show_figure(story, figure)
    if not game["secret"] and story.rounds.height:
        content = partial(table_bytes, store(), replace(EVERYTHING, games=(game["id"],)), "log", False)
        download_button("Game log (CSV)", content, f"game-{game['id']}-log.csv", "text/csv")
    if game["notes"]:
        st.subheader("Notes", anchor=False)
        for note in game["notes"]:
            about = ", ".join(filter(None, [note["round"] and f"Round {note['round']}", note["tag"]]))
            st.text(f"{note['text']} ({about})" if about else note["text"])


def _exclusion(game: Row) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if game["excluded"] is not None:
            st.button("Count it again", on_click=housekeeping.include_game, args=(store(), game["id"]))
            st.text(f"Excluded: {game['excluded']}")
            return
        with st.popover("Exclude", icon=":material/block:"), st.form("exclude", border=False), errors_shown():
            reason = st.text_input("Reason", max_chars=housekeeping.MAX_REASON, placeholder="A trial run")
            st.caption("It is left out of every statistic, and stays in the database and in exports.")
            if st.form_submit_button("Exclude this game", type="primary"):
                housekeeping.exclude_game(store(), game["id"], reason)
                st.rerun()


def _show_round(story: Story) -> None:
    asked = st.query_params.get("round", "")
    step = story.step(int(asked) if asked.isdecimal() and len(asked) < 9 else None)
    _stepper(story, step)
    attempt = f" (attempt {step['attempt']} of this turn)" if step["phase"] == "turn" else ""
    heading = f"Round {step['round']}{attempt}{', voided' if step['status'] == 'voided' else ''}"
    st.markdown(f"**{heading}.** {plain(story.why(step))}")
    if figure := story_figure(story, step):
        _show_figure(story, figure)
    if (tries := story.turns_of(step)).height:
        st.subheader(f"Every try of Round {step['round']}", anchor=False)
        show_table(tries)


def _show_figure(story: Story, figure: Report) -> None:
    game = story.game
    with st.container(width=_PICTURE_WIDTH):
        show_chart(
            figure,
            figure.data(),
            game["source"] in SIMULATED,
            [f"game {game['label'] or game['id']}", mode_title(game["variant"])],
        )


def _stepper(story: Story, step: Row) -> None:
    ids = story.rounds["round_id"].to_list()
    place = ids.index(step["round_id"])
    last_of_part = dict(story.rounds.select("part", "round_id").rows())
    first = story.rounds.filter(part=step["part"])["round_id"][0]
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(last_of_part) > 1:
            st.session_state["part"] = step["part"]
            st.selectbox(
                "Part of the game",
                list(last_of_part),
                key="part",
                width=260,
                label_visibility="collapsed",
                on_change=lambda: set_url(round=last_of_part.get(st.session_state["part"])),
            )
        st.button("From the start", disabled=first == step["round_id"], on_click=set_url, kwargs={"round": first})
        for label, key, to in (("Previous Round", "Left", place - 1), ("Next Round", "Right", place + 1)):
            st.button(
                label,
                shortcut=key,
                disabled=not 0 <= to < len(ids),
                on_click=set_url,
                kwargs={"round": ids[to % len(ids)]},
            )


def _badges(game: Row) -> str:
    marks = {
        "Simulated": game["source"] == "simulated",
        "Simulated demo": game["source"] == "demo",
        "AI seats": game["has_ai"],
        "Excluded from statistics": game["excluded"] is not None or game["unplayed"],
    }
    return " ".join(f":orange-badge[{mark}]" for mark, applies in marks.items() if applies)


if game_id := st.query_params.get("game"):
    show_way_back()
    with Reader.of(store(), Filters(games=(game_id,))) as reader:
        show_game(read_story(reader, game_id))
else:
    with analysis_page("Games", **LISTED) as reader:
        show_list(reader)
