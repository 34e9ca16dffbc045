"""A designer's first page: where things stand, and the next thing to do."""

import time
from dataclasses import dataclass, field

import streamlit as st

from meld_engine.wording import count
from meld_lab.decisions import wording
from meld_lab.decisions.board import Board
from meld_lab.decisions.demo import add_demo
from meld_lab.decisions.finding import Finding
from meld_lab.decisions.planning import running
from meld_lab.decisions.planning.outlook import Outlook, outlook
from meld_lab.decisions.rulebook.book import Book
from meld_lab.decisions.rulebook.editions import shelf
from meld_lab.paths import PAGES
from meld_lab.store.evenings import Evening, evenings
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.simulated import remove_games, sources
from meld_lab.ui.context import rooms, store
from meld_lab.ui.evening import was_read
from meld_lab.ui.reports import adding_up
from meld_lab.ui.standing import lab_board
from meld_lab.ui.widgets import plain


@dataclass(frozen=True)
class LoopStep:
    part: str
    """Plan, Play, Review, Decide or Ship."""
    text: str
    button: str
    page: str
    query: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Standing:
    board: Board
    ahead: Outlook
    evenings: list[Evening]
    """The latest first."""
    games: int
    """Undated ones too."""
    under_way: bool
    """Whether a game, or a planned evening, has begun and is not over."""
    summary_read: bool
    """Of the latest evening."""
    book: Book
    """The rulebook as it stands."""

    @property
    def undecided(self) -> list[Finding]:
        return [finding for finding in self.board.findings if finding.decision is None]

    @property
    def ready(self) -> list[Finding]:
        """Safe to ship and not yet decided, with the changes first."""
        return sorted((each for each in self.undecided if each.settled), key=lambda each: not each.departs)

    @property
    def contradicted(self) -> list[Finding]:
        return [finding for finding in self.board.findings if finding.contradicted]

    @property
    def planned(self) -> bool:
        return self.ahead.planned and bool(self.ahead.games)


def next_step(now: Standing) -> LoopStep:
    if now.under_way:
        return LoopStep("Play", "A game or a planned evening is under way.", "Go on playing", "play")
    if now.evenings and not now.summary_read:
        return LoopStep("Review", "See how the latest evening went.", "Read the summary", "evenings")
    if now.contradicted:
        return _card(now.contradicted[0], "Later games contradict your decision on {}.", "Look at it again")
    if now.ready:
        return _card(now.ready[0], "{}: it is safe to ship.", "Decide it")
    if not now.undecided:
        done = "Everything is decided." if now.book.draft else f"Edition {now.book.number} is shipped."
        return LoopStep("Ship", f"{done} Hand the rulebook over.", "Open the rulebook", "rulebook")
    if now.planned:
        return LoopStep("Play", f"Play the agenda. It goes on with {now.ahead.games[0].title}.", "Go to Play", "play")
    if now.games:
        text = f"Plan another evening, or decide the {count(len(now.undecided), 'open question')} by judgement."
        return LoopStep("Plan", text, "Plan an evening", "plan")
    return LoopStep("Plan", "Say who is coming and for how long, and get an agenda.", "Plan your evenings", "plan")


def parts_of(now: Standing) -> list[LoopStep]:
    """Where each part of the loop stands."""
    ahead, decided, cards = now.ahead, len(now.board.findings) - len(now.undecided), len(now.board.findings)
    plan = "No agenda yet."
    if now.planned:
        plan = f"{count(len(ahead.games), 'game')} to play on {count(ahead.evenings, 'evening')}."
        if ahead.outdated:
            plan += " Update it: games or decisions have come in."
        elif ahead.open:
            plan += f" They leave out {count(len(ahead.open), 'open question')}."
    elif now.games and ahead.games:
        plan = "No agenda. One evening is suggested below."
    dated = sum(each.games for each in now.evenings)
    games = [f"{count(dated, 'game')} on {count(len(now.evenings), 'evening')}"] if dated else []
    games += [count(now.games - dated, "undated game")] if now.games > dated else []
    played = f"{', and '.join(games) or 'No games yet'}."
    review = f"Latest: {now.evenings[0].title}." if now.evenings else "Each evening gets a summary."
    decide = f"{decided} of {cards} decided."
    if now.ready:
        decide += f" Safe to ship: {len(now.ready)} more."
    if now.contradicted:
        decide += f" Later games contradict {len(now.contradicted)}."
    ship = f"It has {count(decided, 'decision')}. The rest stays as written." if decided else "All as written so far."
    if not now.book.draft:
        ship = f"Edition {now.book.number} is shipped."
    elif not now.undecided:
        ship = "Everything is decided."
    return [
        LoopStep("Plan", plan, "Plan", "plan"),
        LoopStep("Play", played, "Play", "play"),
        LoopStep("Review", review, "Evenings", "evenings"),
        LoopStep("Decide", decide, "Open the board", "decisions"),
        LoopStep("Ship", ship, "Rulebook", "rulebook"),
    ]


def _card(finding: Finding, text: str, button: str) -> LoopStep:
    said = f"{text.format(finding.card.title)} Best guess: {wording.best_guess(finding)}."
    return LoopStep("Decide", said, button, "decisions", {"card": finding.card.name})


GAMES_SHOWN = 4


def under_way() -> bool:
    with rooms().desk.lock:
        if rooms().laptop_in_play():
            return True
    now = time.time()
    present = running.stored(store(), now)
    return bool(present and present.began and present.next_slot and present.minutes_left(now))


def go_button(step: LoopStep, key: str, demo: bool, primary: bool = False) -> None:
    if st.button(step.button, key, type="primary" if primary else "secondary"):
        filtered = demo and step.page in ("evenings", "decisions")
        st.switch_page(PAGES / f"{step.page}.py", query_params=step.query | ({"simulated": "1"} if filtered else {}))


st.header("Overview", anchor=False)
found = lab_board()
with Reader.of(store(), Filters(simulated=found.demo, ai=True, proposals=True)) as reader:
    played, games, book = evenings(reader), reader.count(), shelf(reader.connection, found.demo)[-1].book
with adding_up():
    ahead = outlook(store(), found.simulated)
now = Standing(found, ahead, played, games, under_way(), bool(played) and was_read(played[0]), book)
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
if (now.planned or games) and ahead.games and now.undecided:
    coming.subheader("Next on the agenda" if now.planned else "A plan for the next evening", anchor=False)
    shown = list({game.title: game for game in ahead.games}.values())[:GAMES_SHOWN]
    coming.markdown("\n".join(f"1. **{plain(game.title)}**. {plain(game.why)}" for game in shown))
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
