from meld_lab.decisions.card import Aim, Measure, Question
from meld_lab.decisions.verdicts import by_measure

CARD = Question(
    name="ai_seats",
    title="AI seats in Arena",
    about=lambda rules: rules.timed,
    current="people only",
    alternative="letting AI fill small rooms",
    sides=("games of people only", "games with AI seats"),
    measure=Measure("Fun with people only, minus fun with AI seats", "marks", "player", "rating"),
    aim=Aim(low=0.5),
    explanation="Turning small rooms away is worth it only if games of people are clearly more fun. Games with AI "
    "seats count here whatever the filters say.",
    to_play="Play and rate an Arena mode with and without AI seats.",
    judge=by_measure,
    counts_ai=True,
)
