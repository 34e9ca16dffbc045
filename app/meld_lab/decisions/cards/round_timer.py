from meld_lab.decisions.card import Aim, Default, Measure
from meld_lab.decisions.verdicts import by_value

CARD = Default(
    name="round_timer",
    title="Round Timer",
    about=lambda rules: rules.timed,
    setting_name="round_seconds",
    pattern="{} seconds",
    ladder=(5, 8, 10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 90, 120),
    response="tail",
    measure=Measure("Turns that time out", "share", "player", "turn"),
    aim=Aim(high=0.05),
    explanation="Arena turns with no word before the Round Timer ends. A shorter timer is judged from games with "
    "a longer one, never the reverse. Turns that were interrupted, or whose references were seen early, are left "
    "out.",
    to_play="Play any Arena game. One evening with five or more people can settle this.",
    judge=by_value,
)
