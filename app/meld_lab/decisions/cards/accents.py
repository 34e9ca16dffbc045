from meld_lab.decisions.card import Aim, Measure, Question
from meld_lab.decisions.verdicts import by_measure

CARD = Question(
    name="accents",
    title="Accents",
    about=lambda rules: not rules.cards,
    current="counting them",
    alternative="ignoring them",
    settings={"accents": "ignore"},
    measure=Measure("Rounds in which only an accent kept two words apart", "share", "group", "Round"),
    aim=Aim(high=0.02),
    aside="{} had an accented word at all. This says nothing of players in other languages.",
    explanation="Revealed Rounds with two words such as café and cafe, in games where accents count.",
    to_play="Play any game but Medium.",
    judge=by_measure,
)
