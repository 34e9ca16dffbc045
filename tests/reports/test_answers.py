"""The answers to the designer's questions, and what they are said to show."""

from meld_lab.reports.questions.answers import findings
from meld_lab.store import questions
from meld_lab.store.questions import Respondent
from tests.support.games import enrolled
from tests.support.reports import played, report, rows
from tests.support.sentences import said


def test_answers_are_counted_by_player_and_a_lead_is_clear_only_when_it_is(store):
    people = enrolled(store, [f"Person {number}" for number in range(10)])
    games = [played(store, "classic_pair", 2, "sun sun") for _ in range(3)] + [played(store, "triangles", 3, "a a a")]

    def ask(text, kind, values, about=(None,)):
        question = questions.add_question(store, text, kind, ["Short", "Long"], "game" if about[0] else "evening")
        questions.set_active(store, question.id, False)
        for game_id in about:
            for player, value in zip(people, values, strict=False):
                questions.answer(
                    store, Respondent(player, games[0].playtest_id, games[0].day, game_id), question, value
                )

    ask("Clear", "choice", [2] * 10)
    ask("Close", "choice", [2] * 6 + [1] * 4)
    ask("Level", "choice", [1, 2])
    ask("Two fans", "choice", [1, 1], [game.id for game in games])
    ask("High", "scale", [4, 5] * 5)
    ask("Split", "scale", [1, 5] * 5)
    frame = report(store, "answers")
    words = ("“Long”", "“Short”", "level", "clear", "chance", "clearly above", "not clearly")
    assert {question: said(text, *words) for question, text in findings(frame).items()} == {
        "Clear": ["“Long”", 10, 10, 10, "clear"],
        "Close": ["“Long”", 6, 10, 10, "chance"],
        "Level": ["“Short”", "“Long”", "level", 1, 2, 2],
        "Two fans": ["“Short”", 8, 8, 2, "chance"],
        "High": [4.5, 1, 5, 10, "clearly above"],
        "Split": [3.0, 1, 5, 10, "not clearly"],
    }
    by_mode = frame.filter(question="Two fans", answer="Short")
    assert rows(by_mode, "mode", "total") == [("all", 8), ("classic_pair", 6), ("triangles", 2)]
    assert report(store, "answers", modes=("duos",)).is_empty()
