from meld_lab.decisions.card import Aim, Measure, Question
from meld_lab.decisions.verdicts import by_measure

CARD = Question(
    name="odd_one_out",
    title="Replace or Bonus",
    about=lambda rules: rules.sudden_death and not rules.teams,
    current="Replace",
    alternative="Bonus",
    settings={"odd_one_out": "bonus"},
    sides=("Replace", "Bonus"),
    measure=Measure("Fun with Replace, minus fun with Bonus", "marks", "player", "rating"),
    aim=Aim(low=-0.5),
    explanation="The two kinds of Odd One Out. People choose their words differently under each, so only playing "
    "both can tell.",
    to_play="Play and rate Points with Replace and with Bonus, best as an A/B comparison.",
    judge=by_measure,
)
