from meld_lab.decisions.card import MARGIN, Option, QuestionCard, marks_by_setting, marks_for

CARD = QuestionCard(
    name="ending",
    title="Ending",
    about=lambda rules: rules.sudden_death,
    setting="ending",
    options={
        "timer": Option("the Timer", "End Points and Duos on the Timer"),
        "target": Option("the Target", "End Points and Duos on the Target"),
        "both": Option("Timer and Target", "End Points and Duos on the Timer or Target, whichever is first"),
    },
    measure=marks_for("fun", "with the Timer", "with the other Ending"),
    aim=MARGIN,
    explanation="The Timer is compared with each other Ending that has been rated.",
    to_play="Play and rate Points or Duos with the Timer and with the Target, on the same evenings.",
    observe=marks_by_setting("fun", "target", "game_minutes"),
)
