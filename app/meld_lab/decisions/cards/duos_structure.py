from meld_engine.registry import MODES
from meld_lab.decisions.card import Aim, Finding, Measure, Question, Source
from meld_lab.decisions.verdicts import judge_question


def _judge(card: Question, aim: Aim, source: Source) -> Finding:
    racing = [name for name, rules in MODES.items() if rules.secret_lanes]
    return judge_question(card, aim, source.observe("decisions/duos_structure", racing=racing, sharing=card.modes))


CARD = Question(
    name="duos_structure",
    title="The Duos structure",
    about=lambda rules: rules.teams and not rules.secret_lanes,
    current="racing on own Legs",
    alternative="shared Rounds (a proposal)",
    settings={},
    sides=("Duos", "Duos in shared Rounds"),
    measure=Measure("Fun racing, minus fun in shared Rounds", "marks", "player", "rating"),
    aim=Aim(low=-0.5),
    explanation="The proposal Duos in shared Rounds counts here whatever the filters say.",
    to_play="Play and rate both Duos and Duos in shared Rounds.",
    judge=_judge,
    counts_proposals=True,
)
