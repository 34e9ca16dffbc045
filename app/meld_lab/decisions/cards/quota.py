from meld_lab.decisions.card import Aim, Default, Finding, Measure, Source
from meld_lab.decisions.verdicts import judge_default


def _judge(card: Default, aim: Aim, source: Source) -> Finding:
    return judge_default(card, aim, source.observe("decisions/quota"))


CARD = Default(
    name="quota",
    title="Quota",
    about=lambda rules: rules.eliminates,
    setting_name="quota",
    pattern="{} out a Stage",
    ladder=(1, 2, 3),
    response="inverse",
    measure=Measure("Minutes until the Final", "minutes", "group", "game"),
    aim=Aim(1, 4),
    explanation="Game-clock minutes that the Stages take, with four or more players. Too few, and players are out "
    "before they have played; too many, and the first out sit waiting. Only games played with a Quota tell about "
    "it. An unfinished game counts for its pace as far as it went.",
    to_play="Play Elimination with four or more.",
    judge=_judge,
)
