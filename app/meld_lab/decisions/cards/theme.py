from meld_lab.decisions.card import Aim, Measure, Question
from meld_lab.decisions.verdicts import by_measure

CARD = Question(
    name="theme",
    title="Theme strictness",
    about=lambda rules: not rules.cards,
    current="the check as it is",
    alternative="a more lenient check, or broader Themes",
    measure=Measure("Themed turns with a word refused as off-Theme", "share", "player", "turn"),
    aim=Aim(high=0.05),
    aside="The facilitator overruled the check in {}.",
    explanation="The rules want only clear misfits refused, and players who are trying to match rarely send one. "
    "The log cannot show misfits that were let through.",
    to_play="Play any game with a Theme.",
    judge=by_measure,
)
