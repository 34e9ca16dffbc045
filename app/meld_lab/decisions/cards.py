"""The cards: section 10's defaults, then section 13's open questions. The aims are starting points to edit."""

from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Card, Default, Question
from meld_lab.stats.measure import Measure

_ARENA = ("points", "elimination", "duos")
_RATED = "Each person's marks, from 1 to 5, are compared with their own where enough people rated both."


def _target(mode: str, ladder: tuple[int, ...]) -> Default:
    return Default(
        name=f"{mode}_target",
        title=f"{mode.title()} Target",
        modes=(mode,),
        setting_name="target",
        pattern="{} points",
        ladder=ladder,
        response="proportional",
        query="target",
        needs={"ending": "target"},
        measure=Measure("Minutes to reach the Target", "minutes", "group", "game"),
        aim=Aim(3, 7),
        explanation="Game-clock minutes until the leader has this many points. Games with a higher Target, or with "
        "none, also tell; games with a lower one or with Odd One Out do not. A game that stopped short counts for its "
        "leader's pace as far as it went.",
        to_play=f"Play {mode.title()}, best with the Target ending.",
    )


CARDS: tuple[Card, ...] = (
    Default(
        name="round_timer",
        title="Round Timer",
        modes=_ARENA,
        setting_name="round_seconds",
        pattern="{} seconds",
        ladder=(5, 8, 10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 90, 120),
        response="tail",
        query="round_timer",
        measure=Measure("Turns that time out", "share", "player", "turn"),
        aim=Aim(high=0.05),
        explanation="Arena turns with no word before the Round Timer ends. A shorter timer is judged from games with "
        "a longer one, never the reverse. Turns that were interrupted, or whose references were seen early, are left "
        "out.",
        to_play="Play any Arena game. One evening with five or more people can settle this.",
    ),
    Default(
        name="game_length",
        title="Game length",
        modes=("points", "duos"),
        setting_name="game_minutes",
        pattern="{} minutes",
        ladder=tuple(range(1, 16)),
        response="proportional",
        query="game_length",
        measure=Measure("Minutes played after the winner took the lead for good", "minutes", "group", "game"),
        aim=Aim(0.5, 2.5),
        explanation="In Points and Duos with the Timer ending. Too few, and the game stops before anyone can pull "
        "ahead (a tie counts as none); too many, and it runs on when it is settled. A shorter game is judged from the "
        "start of longer ones.",
        to_play="Play Points or Duos with the Timer ending.",
    ),
    _target("points", (5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)),
    _target("duos", (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30)),
    Default(
        name="quota",
        title="Quota",
        modes=("elimination",),
        setting_name="quota",
        pattern="{} out a Stage",
        ladder=(1, 2, 3),
        response="inverse",
        query="quota",
        measure=Measure("Minutes until the Final", "minutes", "group", "game"),
        aim=Aim(1, 4),
        explanation="Game-clock minutes that the Stages take, with four or more players. Too few, and players are out "
        "before they have played; too many, and the first out sit waiting. Only games played with a Quota tell about "
        "it. An unfinished game counts for its pace as far as it went.",
        to_play="Play Elimination with four or more.",
    ),
    Default(
        name="stalemate_cap",
        title="Stalemate cap",
        modes=("elimination", "points", "duos"),
        setting_name="stalemate_cap",
        pattern="{} Rounds",
        ladder=(1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30),
        response="tail",
        query="stalemate_cap",
        measure=Measure("Stages and sudden deaths that the cap ends", "share", "group", "contest"),
        aim=Aim(high=0.15),
        explanation="A contest is a Stage or a sudden death. At the cap it ends on speed or as a draw, not by a "
        "match. A lower cap is judged from games with a higher one. A contest that was broken off counts as its chance "
        "of lasting until the cap.",
        to_play="Play Elimination, or Points and Duos games that tie.",
    ),
    Question(
        name="final",
        title="Does the Final reward speed?",
        modes=("elimination",),
        current="First-to-Type",
        alternative="a Final that speed does not decide",
        measure=Measure("Finals won by the finalist who usually answers faster", "share", "group", "Final"),
        aim=Aim(high=0.75),
        explanation="The quicker word always wins a Final; the question is whether that is always the same kind of "
        "player. Usual speed is a person's median time outside Finals and sudden death. 50% means that it does not "
        "matter. Walkovers, and Finals with an interrupted turn or a head start, are left out.",
        to_play="Play Elimination through to the Final.",
    ),
    Question(
        name="odd_one_out",
        title="Replace or Bonus",
        modes=("points",),
        current="Replace",
        alternative="Bonus",
        settings={"odd_one_out": "bonus"},
        sides=("Replace", "Bonus"),
        measure=Measure("Fun with Replace, minus fun with Bonus", "marks", "player", "rating"),
        aim=Aim(low=-0.5),
        explanation="The two kinds of Odd One Out. People choose their words differently under each, so only playing "
        f"both can tell. {_RATED}",
        to_play="Play and rate Points with Replace and with Bonus, best as an A/B comparison.",
    ),
    Question(
        name="lone_points",
        title="Lone points",
        modes=("points",),
        current="1 point a lone word",
        alternative="the largest Match group minus 1",
        settings={"odd_one_out": "replace", "lone_points": "group"},
        measure=Measure("Odd One Out games that end level at the top", "share", "group", "game"),
        aim=Aim(high=0.25),
        explanation="At 1 point each, scores stay close, and a level game is settled by sudden death with Odd One Out "
        "turned off. Scaling is recommended only if scoring the same words that way gives fewer ties.",
        to_play="Play Points with Odd One Out.",
    ),
    Question(
        name="buzzer",
        title="The Round at the buzzer",
        modes=("points", "duos"),
        current="voiding it",
        alternative="finishing it",
        settings={"buzzer": "finish"},
        measure=Measure("Games where the voided Round would have changed who leads", "share", "group", "game"),
        aim=Aim(high=0.2),
        explanation="Games that ended at the buzzer are run again with that Round counted. A game in which someone "
        "had not yet answered cannot tell, and is left out.",
        to_play="Play Points or Duos to the buzzer, best on one keyboard, where everyone answers the last Round.",
    ),
    Question(
        name="accents",
        title="Accents",
        modes=("classic_pair", "triangles", *_ARENA),
        current="counting them",
        alternative="ignoring them",
        settings={"accents": "ignore"},
        measure=Measure("Rounds in which only an accent kept two words apart", "share", "group", "Round"),
        aim=Aim(high=0.02),
        aside="{} had an accented word at all. This says nothing of players in other languages.",
        explanation="Revealed Rounds with two words such as café and cafe, in games where accents count.",
        to_play="Play any game but Medium.",
    ),
    Question(
        name="theme",
        title="Theme strictness",
        modes=(),
        current="the check as it is",
        alternative="a more lenient check, or broader Themes",
        measure=Measure("Themed turns with a word refused as off-Theme", "share", "player", "turn"),
        aim=Aim(high=0.05),
        aside="The facilitator overruled the check in {}.",
        explanation="The rules want only clear misfits refused, and players who are trying to match rarely send one. "
        "The log cannot show misfits that were let through.",
        to_play="Play any game with a Theme.",
    ),
    Question(
        name="ai_seats",
        title="AI seats in Arena",
        modes=(),
        current="people only",
        alternative="letting AI fill small rooms",
        sides=("games of people only", "games with AI seats"),
        measure=Measure("Fun with people only, minus fun with AI seats", "marks", "player", "rating"),
        aim=Aim(low=0.5),
        explanation="Turning small rooms away is worth it only if games of people are clearly more fun. Games with AI "
        f"seats count here whatever the filters say. {_RATED}",
        to_play="Play and rate an Arena mode with and without AI seats.",
    ),
    Question(
        name="leavers",
        title="Leavers",
        modes=(),
        current="playing on without them",
        alternative="another rule for leavers",
        sides=("games that someone left", "other games of the same mode"),
        measure=Measure("Fairness when someone left, minus fairness otherwise", "marks", "player", "rating"),
        aim=Aim(low=-0.5),
        explanation=f"As rated by those who stayed, in Arena games. {_RATED}",
        to_play="Ask for ratings after Arena games, above all when someone leaves one.",
    ),
    Question(
        name="duos_structure",
        title="The Duos structure",
        modes=("shared_duos",),
        current="racing on own Legs",
        alternative="shared Rounds (a proposal)",
        settings={},
        sides=("Duos", "Duos in shared Rounds"),
        measure=Measure("Fun racing, minus fun in shared Rounds", "marks", "player", "rating"),
        aim=Aim(low=-0.5),
        explanation=f"The proposal Duos in shared Rounds counts here whatever the filters say. {_RATED}",
        to_play="Play and rate both Duos and Duos in shared Rounds.",
    ),
)
