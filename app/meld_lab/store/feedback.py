"""What people said about play: players' ratings and forms, and the facilitator's notes."""

import msgspec
from sqlmodel import col, select

from meld_engine.errors import MeldError
from meld_lab.store import questions
from meld_lab.store.database import Store
from meld_lab.store.state import StateKey
from meld_lab.store.tables import Note, Question, Rating


class RatingForm(msgspec.Struct, frozen=True):
    """The questions on one game, or on the evening that ended with it, as put to one player."""

    game_id: str
    player_id: str
    position: int = 0
    """Which question is next. Past the last, the form is finished."""
    asked: tuple[str, ...] = ()
    """The questions' ids. They are fixed at the player's first press, so that a new question moves nobody's place."""
    evening: bool = False
    commenting: bool = False
    """The player has turned from the questions to write a comment."""

    @property
    def finished(self) -> bool:
        return not self.commenting and self.position >= len(self.asked or ASPECTS)


_RATINGS = tuple(
    Question(id=aspect, text=text, kind="scale", choices=ends, asked_after="game")
    for aspect, text, ends in (
        ("fun", "How much fun was that?", "None\nGreat fun"),
        ("fairness", "How fair did it feel?", "Unfair\nVery fair"),
        ("pace", "How good was the pace?", "Poor\nJust right"),
    )
)
ASPECTS = tuple(question.id for question in _RATINGS)
"""The questions that follow every game, by their columns in the ratings."""
COMMENT = Question(
    id="comment", text="Anything to tell the designer?", kind="comment", choices="", asked_after="evening"
)
MAX_NOTE = 2000
TAGS = ("confusion", "delight", "dragging", "dispute", "idea", "bug")
_FORMS = StateKey("rating_forms", list[RatingForm], [])
_FORMS_KEPT = 200
"""Several games of every room that can be open. The marks themselves are kept for good."""


def rate(store: Store, game_id: str, player_id: str, aspect: str, mark: int) -> None:
    if aspect not in ASPECTS or mark not in range(1, 6):
        raise MeldError(f"A rating is a mark from 1 to 5 for one of: {', '.join(ASPECTS)}.")
    with store.transaction() as tx:
        rating = tx.session.get(Rating, (game_id, player_id)) or Rating(game_id=game_id, player_id=player_id)
        setattr(rating, aspect, mark)
        tx.session.add(rating)


def mark_given(store: Store, game_id: str, player_id: str, aspect: str) -> int | None:
    with store.session() as session:
        return getattr(session.get(Rating, (game_id, player_id)), aspect, None)


def forms(store: Store) -> list[RatingForm]:
    """The forms lately handed out, oldest first."""
    return store.get(_FORMS)


def questions_of(store: Store, form: RatingForm, mode: str) -> list[Question]:
    """In order, for a form on a game of this mode. One that the designer has since deleted is left out."""
    if form.asked:
        known = {question.id: question for question in (*_RATINGS, COMMENT, *questions.questions(store))}
        return [known[key] for key in form.asked if key in known]
    if form.evening:
        return [*questions.asked_after(store, "evening"), COMMENT]
    return [*_RATINGS, *questions.asked_after(store, "game", mode)]


def save_forms(store: Store, *changed: RatingForm) -> None:
    latest = {(form.game_id, form.player_id, form.evening): form for form in (*forms(store), *changed)}
    store.put(_FORMS, list(latest.values())[-_FORMS_KEPT:])


def add_note(
    store: Store,
    text: str,
    playtest_id: str | None,
    game_id: str | None = None,
    tag: str | None = None,
    round_id: int | None = None,
) -> None:
    text = text.strip().encode(errors="replace").decode()
    if not text:
        raise MeldError("The note is empty. Type something first.")
    if len(text) > MAX_NOTE:
        raise MeldError(f"A note can have at most {MAX_NOTE} characters, and this has {len(text)}. Split it in two.")
    if tag not in (None, *TAGS):
        raise MeldError(f"A note's tag is one of: {', '.join(TAGS)}.")
    note = Note(playtest_id=playtest_id, game_id=game_id, text=text, tag=tag, round_id=round_id)
    with store.transaction() as tx:
        tx.session.add(note)


def notes(store: Store, playtest_id: str) -> list[Note]:
    """Newest first."""
    return store.selected(select(Note).where(Note.playtest_id == playtest_id).order_by(col(Note.created_at).desc()))
