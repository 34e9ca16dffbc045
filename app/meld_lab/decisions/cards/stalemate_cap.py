from meld_lab.decisions.card import Aim, Default, Measure
from meld_lab.decisions.verdicts import by_value

CARD = Default(
    name="stalemate_cap",
    title="Stalemate cap",
    about=lambda rules: rules.timed,
    setting_name="stalemate_cap",
    pattern="{} Rounds",
    ladder=(1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30),
    response="tail",
    measure=Measure("Stages and sudden deaths that the cap ends", "share", "group", "contest"),
    aim=Aim(high=0.15),
    explanation="A contest is a Stage or a sudden death. At the cap it ends on speed or as a draw, not by a "
    "match. A lower cap is judged from games with a higher one. A contest that was broken off counts as its chance "
    "of lasting until the cap.",
    to_play="Play Elimination, or Points and Duos games that tie.",
    judge=by_value,
)
