from meld_lab.decisions.card import MARGIN, Option, QuestionCard, marks_by_setting, marks_for

CARD = QuestionCard(
    name="odd_one_out",
    title="Replace or Bonus",
    about=lambda rules: rules.sudden_death and not rules.teams,
    setting="odd_one_out",
    only_when="games with Odd One Out",
    options={
        "replace": Option("Replace", "In Odd One Out, score lone words only (Replace)"),
        "bonus": Option("Bonus", "In Odd One Out, score matches too (Bonus)"),
    },
    measure=marks_for("fun", "with Replace", "with Bonus"),
    aim=MARGIN,
    explanation="People choose their words differently under each, so only playing both can tell.",
    to_play="Play and rate Points with Replace and with Bonus, on the same evenings.",
    observe=marks_by_setting("fun"),
)
