"""What people said about play: players' ratings and the facilitator's notes."""

from typing import NamedTuple

import msgspec
from sqlmodel import col, select

from meld_engine.errors import MeldError
from meld_lab.store.database import Store
from meld_lab.store.tables import Note, Rating


class Question(NamedTuple):
    aspect: str
    """Its column in the ratings."""
    text: str
    lowest: str
    highest: str


class Form(msgspec.Struct, frozen=True):
    """The questions on one game, as put to one player."""

    game_id: str
    player_id: str
    position: int = 0
    """Which question is next. Past the last, the form is finished."""

    @property
    def finished(self) -> bool:
        return self.position >= len(QUESTIONS)


QUESTIONS = (
    Question("fun", "How much fun was that?", "None", "Great fun"),
    Question("fairness", "How fair did it feel?", "Unfair", "Very fair"),
    Question("pace", "How good was the pace?", "Poor", "Just right"),
)
ASPECTS = tuple(question.aspect for question in QUESTIONS)
MAX_NOTE = 2000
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


def forms(store: Store) -> list[Form]:
    """The forms lately handed out, oldest first."""
    return msgspec.convert(store.preference("rating_forms", []), list[Form])


def save_forms(store: Store, *changed: Form) -> None:
    latest = {(form.game_id, form.player_id): form for form in (*forms(store), *changed)}
    store.set_preference("rating_forms", msgspec.to_builtins(list(latest.values())[-_FORMS_KEPT:]))


def add_note(store: Store, text: str, playtest_id: str | None, game_id: str | None = None) -> None:
    text = text.strip().encode(errors="replace").decode()
    if not text:
        raise MeldError("The note is empty. Type something first.")
    if len(text) > MAX_NOTE:
        raise MeldError(f"A note can have at most {MAX_NOTE} characters, and this has {len(text)}. Split it in two.")
    note = Note(playtest_id=playtest_id, game_id=game_id, text=text)
    with store.transaction() as tx:
        tx.session.add(note)


def notes(store: Store, playtest_id: str) -> list[Note]:
    """Newest first."""
    with store.session() as session:
        return list(
            session.exec(select(Note).where(Note.playtest_id == playtest_id).order_by(col(Note.created_at).desc()))
        )
