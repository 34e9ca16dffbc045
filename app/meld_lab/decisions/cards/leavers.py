from meld_lab.decisions.card import Aim, Measure, Question
from meld_lab.decisions.verdicts import by_measure

CARD = Question(
    name="leavers",
    title="Leavers",
    about=lambda rules: rules.timed,
    current="playing on without them",
    alternative="another rule for leavers",
    sides=("games that someone left", "other games of the same mode"),
    measure=Measure("Fairness when someone left, minus fairness otherwise", "marks", "player", "rating"),
    aim=Aim(low=-0.5),
    explanation="As rated by those who stayed, in Arena games.",
    to_play="Ask for ratings after Arena games, above all when someone leaves one.",
    judge=by_measure,
)
