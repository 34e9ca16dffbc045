"""A designer's first page: where things stand, and the next thing to do."""

import time

import streamlit as st

from meld_lab.decisions.demo import add_demo
from meld_lab.decisions.plan import outlook
from meld_lab.paths import PAGES
from meld_lab.planning import agenda
from meld_lab.store.evenings import evenings, tonight
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.simulated import remove_games, sources
from meld_lab.ui.context import rooms, store
from meld_lab.ui.evening import was_read
from meld_lab.ui.overview import LoopStep, Standing, next_step, parts_of
from meld_lab.ui.reports import cached
from meld_lab.ui.standing import lab_board
from meld_lab.ui.widgets import plain

GAMES_SHOWN = 4


def under_way() -> bool:
    with rooms().desk.lock:
        if rooms().laptop_in_play():
            return True
    stored, now = agenda.load(store()), time.time()
    present = stored and agenda.as_of(stored, tonight(store(), now))
    return bool(present and present.began and present.next_slot and present.minutes_left(now))


def go_button(step: LoopStep, key: str, demo: bool, primary: bool = False) -> None:
    if st.button(step.button, key, type="primary" if primary else "secondary"):
        filtered = demo and step.page in ("ratings", "decisions")
        st.switch_page(PAGES / f"{step.page}.py", query_params=step.query | ({"simulated": "1"} if filtered else {}))


st.header("Overview", anchor=False)
found = lab_board()
with Reader.of(store(), Filters(simulated=found.demo, ai=True, proposals=True)) as reader:
    played, games = evenings(reader), reader.count()
    with st.spinner("Working out what to play."):
        ahead = cached(reader, "outlook", lambda: outlook(store(), found))
now = Standing(found, ahead, played, games, under_way(), bool(played) and was_read(played[0]))
if found.demo:
    st.warning(
        "This is the demo. Its games and decisions are simulated, and change no default.", icon=":material/smart_toy:"
    )

step = next_step(now)
with st.container(border=True, key="next-step"):
    st.caption("Next")
    st.subheader(plain(step.text), anchor=False)
    go_button(step, "next", found.demo, primary=True)
parts = parts_of(now)
for number, (column, part) in enumerate(zip(st.columns(len(parts), border=True), parts, strict=True), 1):
    with column, st.container(height="stretch", vertical_alignment="distribute"):
        title = f"{number}. {part.part}"
        st.markdown(f"**{f':primary[{title}]' if part.part == step.part else title}**\n\n{plain(part.text)}")
        go_button(part, f"part-{part.page}", found.demo)

coming, decided = st.columns(2, gap="large")
if (now.planned or games) and ahead.games:
    coming.subheader("Next on the agenda" if now.planned else "A plan for the next evening", anchor=False)
    coming.markdown("\n".join(f"1. **{plain(game.title)}**. {plain(game.why)}" for game in ahead.games[:GAMES_SHOWN]))
else:
    decided = coming
if found.decisions:
    decided.subheader("Decided so far", anchor=False)
    statements = {each.card.title: each.decision.statement for each in found.findings if each.decision}
    decided.markdown("\n".join(f"- **{plain(title)}**: {plain(said)}." for title, said in statements.items()))
if "demo" in sources(store()):
    if st.button("Remove the demo", icon=":material/delete:"):
        remove_games(store(), "demo")
        st.rerun()
elif st.button("See the whole loop with demo games", help="Simulated, and removed again in one click."):
    with st.spinner("Playing the demo games…"):
        add_demo(store())
    st.session_state["demo shown False"] = True
    st.rerun()
