"""The designer's own questions, and players' answers and comments."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlmodel import col, select

from meld_engine.errors import MeldError
from meld_engine.registry import mode_named
from meld_lab.store import withdrawals
from meld_lab.store.database import Store
from meld_lab.store.formats import MARKS
from meld_lab.store.ids import response_id
from meld_lab.store.names import clean_name, name_key
from meld_lab.store.roster import checked_name
from meld_lab.store.tables import Answer, Comment, Question

KINDS = ("scale", "choice")
MOST_ASKED = {"game": 3, "evening": 6}
"""By what they come after: how many can be asked at a time. Each is one more press for every player."""
MAX_QUESTIONS = 200
MAX_TEXT = 140
MAX_CHOICES = 6
MAX_CHOICE = 50
MAX_COMMENT = 500


class Respondent(NamedTuple):
    """A player, and what they are asked about: a game or, without one, that day of the playtest."""

    player_id: str
    playtest_id: str | None
    day: date
    game_id: str | None

    def row_id(self, subject: str) -> str:
        return response_id(subject, *self)


def questions(store: Store) -> list[Question]:
    """Oldest first, which is the order in which they are asked."""
    in_order = select(Question).order_by(col(Question.created_at), Question.id)
    return list(store.once_a_revision("questions", lambda: store.selected(in_order)))


def asked_after(store: Store, what: str, mode: str | None = None) -> list[Question]:
    """The questions to put after a `game` of this mode, or after the `evening`."""
    return [each for each in questions(store) if each.active and each.asked_after == what and each.mode in (None, mode)]


def add_question(
    store: Store, text: str, kind: str, choices: Sequence[str], after: str, mode: str | None = None
) -> Question:
    """A scale's `choices` are the words for its two ends. There is no editing: it would change what answers mean."""
    if kind not in KINDS or after not in MOST_ASKED:
        raise MeldError("A question is a scale or a choice, and comes after a game or the evening.")
    question = Question(
        text=checked_name(text, "A question", MAX_TEXT),
        kind=kind,
        choices="\n".join(_checked_choices(kind, choices)),
        asked_after=after,
        mode=mode_named(mode).name if mode and after == "game" else None,
    )
    with store.transaction() as tx:
        stored = questions(store)
        if len(stored) >= MAX_QUESTIONS:
            raise MeldError(f"A database can have at most {MAX_QUESTIONS} questions. Delete one that has no answers.")
        _check_room(stored, question)
        tx.session.add(question)
    return question


def set_active(store: Store, question_id: str, active: bool) -> None:
    """Stop asking a question, or ask it again. Its answers stay."""
    with store.transaction() as tx:
        if (question := tx.session.get(Question, question_id)) is None:
            raise MeldError("That question is not in this database. It may have been deleted.")
        if active:
            _check_room(questions(store), question)
        question.active = active


def delete_question(store: Store, question_id: str) -> None:
    with store.transaction() as tx:
        if tx.duck.execute("SELECT 1 FROM answers WHERE question_id = ?", [question_id]).fetchall():
            raise MeldError("That question has answers, so it stays. You can stop asking it.")
        withdrawals.delete(tx, "questions", question_id)


def answer_counts(store: Store) -> dict[str, int]:
    return dict(store.fetch("SELECT question_id, count(*) FROM answers GROUP BY ALL"))


def answer(store: Store, who: Respondent, question: Question, value: int | None) -> None:
    """`value` is a mark, or the number of a choice from 1. None is no opinion, and removes an earlier answer."""
    most = MARKS if question.kind == "scale" else len(question.options)
    if value is not None and not 1 <= value <= most:
        raise MeldError(f"An answer to this question is a number from 1 to {most}.")
    with store.transaction() as tx:
        if value is None:
            withdrawals.delete(tx, "answers", who.row_id(question.id))
        else:
            tx.session.merge(Answer(id=who.row_id(question.id), question_id=question.id, value=value, **who._asdict()))


def answer_given(store: Store, who: Respondent, question: Question) -> int | None:
    with store.session() as session:
        return getattr(session.get(Answer, who.row_id(question.id)), "value", None)


def comment(store: Store, who: Respondent, text: str) -> None:
    """Replaces the player's earlier comment on the same game or evening. An empty one only removes that."""
    text = clean_name(text)
    if len(text) > MAX_COMMENT:
        raise MeldError(f"A comment can have at most {MAX_COMMENT} characters, and this has {len(text)}. Shorten it.")
    with store.transaction() as tx:
        if text:
            tx.session.merge(Comment(id=who.row_id("comment"), text=text, **who._asdict()))
        else:
            withdrawals.delete(tx, "comments", who.row_id("comment"))


def comment_given(store: Store, who: Respondent) -> str:
    with store.session() as session:
        return getattr(session.get(Comment, who.row_id("comment")), "text", "")


def _checked_choices(kind: str, typed: Sequence[str]) -> list[str]:
    choices = [checked_name(each, "An answer", MAX_CHOICE) for each in typed if clean_name(each)]
    if kind == "scale" and len(choices) != 2:
        raise MeldError(f"A scale needs words for both of its ends, 1 and {MARKS}.")
    if not 2 <= len(choices) <= MAX_CHOICES:
        raise MeldError(f"A choice needs 2 to {MAX_CHOICES} answers, one a line, and this has {len(choices)}.")
    if len(set(map(name_key, choices))) < len(choices):
        raise MeldError("Two of the answers are the same. Change or remove one.")
    return choices


def _check_room(stored: list[Question], question: Question) -> None:
    after = question.asked_after
    asked = [each for each in stored if each.active and each.asked_after == after and each.id != question.id]
    if any((name_key(each.text), each.mode) == (name_key(question.text), question.mode) for each in asked):
        raise MeldError("That question is being asked already. To change its answers, stop asking it first.")
    if len(asked) >= MOST_ASKED[after]:
        raise MeldError(
            f"At most {MOST_ASKED[after]} questions can be asked after the {after}, so that players are soon done. "
            "Stop asking one first."
        )
