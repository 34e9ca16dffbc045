from collections.abc import Callable

from meld_engine.rules import Rules
from meld_lab.decisions.card import Aim, Default, Finding, Measure, Source
from meld_lab.decisions.verdicts import judge_default


def _judge(card: Default, aim: Aim, source: Source) -> Finding:
    return judge_default(card, aim, source.observe("decisions/target", modes=card.modes, ladder=card.values(aim)))


def _target(mode: str, about: Callable[[Rules], bool], ladder: tuple[int, ...]) -> Default:
    return Default(
        name=f"{mode}_target",
        title=f"{mode.title()} Target",
        about=about,
        setting_name="target",
        pattern="{} points",
        ladder=ladder,
        response="proportional",
        judge=_judge,
        needs={"ending": "target"},
        measure=Measure("Minutes to reach the Target", "minutes", "group", "game"),
        aim=Aim(3, 7),
        explanation="Game-clock minutes until the leader has this many points. Games with a higher Target, or with "
        "none, also tell; games with a lower one or with Odd One Out do not. A game that stopped short counts for its "
        "leader's pace as far as it went.",
        to_play=f"Play {mode.title()}, best with the Target ending.",
    )


_POINTS = (5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)
POINTS = _target("points", lambda rules: rules.sudden_death and not rules.teams, _POINTS)
DUOS = _target("duos", lambda rules: rules.secret_lanes, (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30))
