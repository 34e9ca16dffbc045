from meld_lab.decisions.card import Aim, Default, Measure
from meld_lab.decisions.verdicts import by_value

CARD = Default(
    name="game_length",
    title="Game length",
    about=lambda rules: rules.sudden_death,
    setting_name="game_minutes",
    pattern="{} minutes",
    ladder=tuple(range(1, 16)),
    response="proportional",
    measure=Measure("Minutes played after the winner took the lead for good", "minutes", "group", "game"),
    aim=Aim(0.5, 2.5),
    explanation="In Points and Duos with the Timer ending. Too few, and the game stops before anyone can pull "
    "ahead (a tie counts as none); too many, and it runs on when it is settled. A shorter game is judged from the "
    "start of longer ones.",
    to_play="Play Points or Duos with the Timer ending.",
    judge=by_value,
)
