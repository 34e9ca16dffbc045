from meld_lab.decisions.card import Aim, Measure, Question
from meld_lab.decisions.verdicts import by_measure

CARD = Question(
    name="final",
    title="Does the Final reward speed?",
    about=lambda rules: rules.eliminates,
    current="First-to-Type",
    alternative="a Final that speed does not decide",
    measure=Measure("Finals won by the finalist who usually answers faster", "share", "group", "Final"),
    aim=Aim(high=0.75),
    explanation="The quicker word always wins a Final; the question is whether that is always the same kind of "
    "player. Usual speed is a person's median time outside Finals and sudden death. 50% means that it does not "
    "matter. Walkovers, and Finals with an interrupted turn or a head start, are left out.",
    to_play="Play Elimination through to the Final.",
    judge=by_measure,
)
