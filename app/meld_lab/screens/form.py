"""One player's form: the screen of its next question, and what each press on it stores."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from meld_lab.play.live import LiveGame
from meld_lab.screens.display import Display
from meld_lab.screens.parts import Actions, Body, Message
from meld_lab.store import feedback, questions, roster
from meld_lab.store.evenings import evening_of
from meld_lab.store.feedback import ASPECTS, COMMENT, RatingForm
from meld_lab.store.questions import MAX_COMMENT, Respondent
from meld_lab.store.tables import Question


class QuestionShown(Body, frozen=True):
    template = "rating"
    private = True
    display: Display
    form: RatingForm
    name: str
    colour: int
    question: Question
    questions: int
    given: int | str | None
    replaces: bool
    comment_id: str
    earlier: bool
    max_comment: int = MAX_COMMENT


@dataclass
class OpenForm:
    form: RatingForm
    game: LiveGame
    """The game that it is about, or with which its evening ended."""

    @cached_property
    def questions(self) -> list[Question]:
        return feedback.questions_of(self.game.store, self.form, self.game.state.setup.mode)

    @property
    def question(self) -> Question:
        return COMMENT if self.form.commenting else self.questions[self.form.position]

    @cached_property
    def respondent(self) -> Respondent:
        row = self.game.row
        if self.form.evening:
            return Respondent(
                self.form.player_id, row.playtest_id, evening_of(self.game.store, row.id) or row.day, None
            )
        return Respondent(self.form.player_id, row.playtest_id, row.day, row.id)

    @property
    def has_more(self) -> bool:
        return self.form.commenting or self.form.position < len(self.questions)

    def at(self, position: int, commenting: bool = False) -> RatingForm:
        asked = tuple(question.id for question in self.questions)
        return replace(self.form, position=position, commenting=commenting, asked=asked)

    def go_to(self, position: int, commenting: bool = False) -> None:
        feedback.save_forms(self.game.store, self.at(position, commenting))

    def go_back(self) -> None:
        self.go_to(min(self.form.position, len(self.questions)) - 1)

    def body(self, present: LiveGame | None, private: bool, more_actions: Actions) -> QuestionShown:
        """Only a `private` screen, which is a phone's, shows what the player has answered."""
        form, question, players = self.form, self.question, self.game.state.setup.players
        given = self._given()
        return QuestionShown(
            Display(self.game),
            form,
            name=roster.names_of(self.game.store, [form.player_id])[0],
            colour=players.index(form.player_id) if form.player_id in players else 9,
            question=question,
            questions=len(self.questions),
            given=given if private else None,
            replaces=bool(given) and not private,
            comment_id=self.respondent.row_id(COMMENT.id),
            earlier=present is None or present.row.id != form.game_id,
            key=f"{form.game_id}:rate:{form.player_id}:{question.id}:{form.evening}",
            actions=self._actions(private) | more_actions,
        )

    def _actions(self, private: bool) -> Actions:
        form, store, position = self.form, self.game.store, self.form.position
        after = position if form.commenting else position + 1

        def rate(message: Message) -> None:
            if self.question.id in ASPECTS:
                feedback.rate(store, form.game_id, form.player_id, self.question.id, message.number())
            else:
                questions.answer(store, self.respondent, self.question, message.number())
            self.go_to(after)

        def comment(message: Message) -> None:
            if private or message.text("text").strip():  # A shared screen's box is always empty at first.
                questions.comment(store, self.respondent, message.text("text"))
            self.go_to(after)

        def no_opinion(_: Message) -> None:
            questions.answer(store, self.respondent, self.question, None)
            self.go_to(after)

        actions: Actions
        if self.question is COMMENT:
            actions = {"comment": comment, "no_comment": lambda _: self.go_to(after)}
        else:
            actions = {"rate": rate, "skip": lambda _: self.go_to(len(self.questions))}
            if self.question.id not in ASPECTS:
                actions["pass"] = no_opinion
            if not form.evening:  # The evening's form ends with a comment.
                actions["write_comment"] = lambda _: self.go_to(position, commenting=True)
        if position and not form.commenting:
            actions["back"] = lambda _: self.go_back()
        return actions

    def _given(self) -> int | str | None:
        store, question = self.game.store, self.question
        if question.id in ASPECTS:
            return feedback.mark_given(store, self.form.game_id, self.form.player_id, question.id)
        if question is COMMENT:
            return questions.comment_given(store, self.respondent)
        return questions.answer_given(store, self.respondent, question)
