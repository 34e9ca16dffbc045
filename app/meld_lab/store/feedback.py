"""What people said about play: players' ratings and the facilitator's notes."""

from sqlmodel import col, select

from meld_engine.errors import MeldError
from meld_lab.store.database import Store
from meld_lab.store.tables import Note, Rating
from meld_lab.store.word_filter import word_filter

ASPECTS = ("fun", "fairness", "pace")
MAX_NOTE = 2000


def rate(store: Store, game_id: str, player_id: str, aspect: str, mark: int) -> None:
    if aspect not in ASPECTS or mark not in range(1, 6):
        raise MeldError(f"A rating is a mark from 1 to 5 for one of: {', '.join(ASPECTS)}.")
    with store.transaction() as tx:
        rating = tx.session.get(Rating, (game_id, player_id)) or Rating(game_id=game_id, player_id=player_id)
        setattr(rating, aspect, mark)
        tx.session.add(rating)


def add_note(store: Store, text: str, playtest_id: str | None, game_id: str | None = None) -> None:
    text = text.strip().encode(errors="replace").decode()
    if not text:
        raise MeldError("The note is empty. Type something first.")
    if len(text) > MAX_NOTE:
        raise MeldError(f"A note can have at most {MAX_NOTE} characters, and this has {len(text)}. Split it in two.")
    note = Note(playtest_id=playtest_id, game_id=game_id, text=word_filter(store).mask(text))
    with store.transaction() as tx:
        tx.session.add(note)


def notes(store: Store, playtest_id: str) -> list[Note]:
    """Newest first."""
    with store.session() as session:
        return list(
            session.exec(select(Note).where(Note.playtest_id == playtest_id).order_by(col(Note.created_at).desc()))
        )
