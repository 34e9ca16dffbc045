"""The measures of Explore. Each is declared here once, and can then be split by anything in splits.py."""

from meld_engine.registry import TOGGLES
from meld_engine.variant import Variant
from meld_lab.reports.kinds import Mean, Median, Metric, Share, Survival
from meld_lab.reports.style import KIND_SYMBOLS
from meld_lab.store.tally import GAME, ROUND, SEAT, TURN, Observations

NO_PAIRS = "None of the chosen games has a Round with two revealed words yet. Play one on the Play page."
_NO_ROUNDS = "None of the chosen games has a revealed Round yet. Play one on the Play page."
_PAIRS = "Counting pairs lets rooms of any size be compared. Split by player, a pair counts for both of its players."
_UNTIMED = (
    "A turn is no evidence on timing, and is left out, if it was not timed (as with slips) or was interrupted, if "
    "its phone was away, or if its references were seen early, as in every Classic Round after the first on one "
    "keyboard."
)
_MEDIAN = "The dot is the median, and the bar holds the middle half."
_CLOCKS = {"table": "At the table", "game": "On the game clock"}
_TWO_CLOCKS = (
    "The clocks differ most on one keyboard, where the game clock counts as if everyone had typed at once. Only games "
    f"played in the app have a time at the table, and it includes pauses. {_MEDIAN}"
)


def spoken(seconds: float) -> str:
    if seconds < 9.95:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    if not minutes:
        return f"{rest} s"
    return f"{minutes} min {rest} s" if rest else f"{minutes} min"


def _rounds(rounds: float) -> str:
    return "1 Round" if rounds == 1 else f"{rounds:g} Rounds"


def _run(mode: str) -> str:
    """What goes on until a match: a game, a Medium turn, or else a run of Rounds."""
    variant = Variant.named(mode)
    if variant.rules and variant.rules.cards:
        return "turn"
    toggled = any(name in TOGGLES for name, _ in variant.changes)
    return "game" if variant.rules and variant.rules.ends_on_match and not toggled else "run"


MEASURES: list[Metric] = [
    Share(
        name="turn-matches",
        title="Matches",
        explanation="The share of turns in which a player's word was also someone else's. Two of three counts, and so "
        "does a Medium ruling. A big room matches more just for being big; *Matches by pair* takes that out.",
        rows=Observations("turns", TURN, {"matched": "matched", "turns": "1"}),
        noun="turn",
        unit="game",
        lead="the share of turns that match is",
        empty=_NO_ROUNDS,
    ),
    Share(
        name="pair-matches",
        title="Matches by pair",
        explanation=f"Of every two words revealed together, the share that were the same. {_PAIRS}",
        rows=Observations("measures/pairs", TURN, {"matched": "matched", "pairs": "pairs"}),
        noun="pair",
        lead="the chance that two given players match is",
        axis="Share of pairs of words",
        empty=NO_PAIRS,
    ),
    Survival(
        name="rounds-to-match",
        title="Rounds to a match",
        explanation="The share of runs that had ended in a match by each Round. A run is a Classic game, a Duos Leg, a "
        "Final or a Medium turn. In Points and Elimination Stages it is one player's Rounds until anyone shares their "
        "word, so modes are not alike here. One that was cut short counts for the Rounds that it lasted (the "
        "Kaplan-Meier method). An imported game without a Seed had a harder Round 1.",
        rows=Observations(
            "measures/waits", TURN, {"count": "1", "events": "matched"}, {"round": "rounds"}, in_final="phase = 'final'"
        ),
        value="round",
        names={"share": "share_matched", "events": "matched"},
        noun="run",
        noun_in=_run,
        lead="a match typically takes",
        shown=_rounds,
        verb="match",
        when="by Round {:g}",
        axis="Rounds",
        y_axis="Matched by then",
        every_step=True,
        empty=_NO_ROUNDS,
    ),
    Share(
        name="near-misses",
        title="Near-misses",
        explanation="Of every two words revealed together, the share that differed only in *form* (rain, rainy), "
        f"*spelling* (colour, color) or *meaning* (sofa, couch). None counted as a match (U-4). {_PAIRS}",
        rows=Observations(
            "measures/pairs",
            TURN,
            {kind: kind for kind in KIND_SYMBOLS} | {"near_misses": " + ".join(KIND_SYMBOLS), "pairs": "pairs"},
        ),
        parts=tuple(KIND_SYMBOLS),
        noun="pair",
        lead="the near-miss rate is",
        axis="Share of pairs of words",
        empty=NO_PAIRS,
    ),
    Share(
        name="crossed-rounds",
        title="Crossed Rounds",
        explanation="A Round is crossed when each of two players lands near the other's last word, so they pass each "
        "other. It is counted out of the Rounds in which two players bridged their own last words.",
        rows=Observations("fact_closeness", ROUND, {"crossed": "crossed", "rounds": "1"}, where="crossed NOTNULL"),
        noun="Round",
        lead="the share of Rounds in which the players cross is",
        axis="Share of two-player Rounds",
        empty="No two players have reached a second Round yet. Play a Classic Pair.",
    ),
    Share(
        name="timeouts",
        title="Timeouts",
        explanation=f"The share of turns in which the Round Timer ran out. {_UNTIMED}",
        rows=Observations("turns", TURN, {"timeouts": "timed_out", "turns": "1"}, where="timed AND timer NOTNULL"),
        noun="turn",
        unit="player",
        lead="the share of turns that time out is",
        empty="None of the chosen games has a timed turn under a Round Timer. Play an Arena game.",
    ),
    Share(
        name="refusals",
        title="Refusals",
        explanation="The share of tries that the referee refused, in revealed Rounds. The player tried again with "
        "their clock running. Imported games were not refereed, and are left out.",
        rows=Observations(
            "turns",
            TURN,
            {"refused": "refused", "tries": "observed.refused + (word NOTNULL)::INTEGER"},
            where="venue != 'recorded'",
        ),
        noun="word",
        unit="player",
        lead="the share of words that are refused is",
        axis="Share of tries",
        empty="None of the chosen games was refereed. Play one on the Play page.",
    ),
    Survival(
        name="seconds-to-answer",
        title="Seconds to answer",
        explanation="The share of turns with an accepted word by each second. A turn that timed out counts for as long "
        f"as it lasted (the Kaplan-Meier method). {_UNTIMED}",
        rows=Observations("fact_times", TURN, {"count": "1", "events": "answered"}, {"seconds": "by_ms / 1000"}),
        value="seconds",
        names={"share": "share_answered", "events": "answered", "censored": "timed_out"},
        noun="turn",
        unit="player",
        lead="the typical answer takes",
        shown="{:g} s".format,
        verb="are answered",
        when="within {:g} s",
        axis="Seconds",
        y_axis="Answered by then",
        empty="None of the chosen games has a timed turn that counts. Play an Arena game on a keyboard or phones.",
    ),
    Median(
        name="round-times",
        title="Seconds a Round",
        explanation="From a Round's opening to its Reveal. On the game clock that is its slowest word, or the whole "
        f"Round Timer if anyone missed. {_TWO_CLOCKS}",
        rows=Observations(
            "measures/times", ROUND, {"count": "1"}, {"clock": "clock", "seconds": "seconds"}, "round_id NOTNULL"
        ),
        value="seconds",
        panel="clock",
        panels=_CLOCKS,
        noun="Round",
        lead="{} a typical Round takes",
        shown=spoken,
        axis="Seconds",
        empty="None of the chosen games has a timed Round. Play one on the Play page.",
    ),
    Median(
        name="game-times",
        title="Minutes a game",
        explanation="Finished games only, so one that was given up because it dragged is missing. The game clock runs "
        f"to the last Reveal before any sudden death, and the time at the table to the very last. {_TWO_CLOCKS}",
        rows=Observations(
            "measures/times", GAME, {"count": "1"}, {"clock": "clock", "seconds": "seconds"}, "round_id ISNULL"
        ),
        value="seconds",
        panel="clock",
        panels=_CLOCKS,
        noun="game",
        lead="{} a typical game takes",
        shown=spoken,
        axis="Minutes",
        per=60,
        empty="None of the chosen games is finished and timed. Play one to its end on the Play page.",
    ),
    Median(
        name="game-rounds",
        title="Rounds a game",
        explanation="The Rounds of each game that is over, before any sudden death; in Duos, of the team that had "
        f"most. A game that was given up counts as far as it went. {_MEDIAN}",
        rows=Observations("fact_outcomes", GAME, {"count": "1"}, {"rounds": "rounds"}, "is_over AND rounds > 0"),
        value="rounds",
        noun="game",
        unit="game",
        lead="a typical game has",
        shown=_rounds,
        axis="Rounds",
        empty="None of the chosen games is over yet. Finish one on the Play page.",
    ),
    Mean(
        name="points",
        title="Points",
        explanation="The points that a turn earns its player, or their team or pair. Each game's mean counts about "
        "alike, so that a long one does not set the figure.",
        rows=Observations("turns", TURN, {"points": "points", "turns": "1"}, where="points NOTNULL"),
        noun="turn",
        unit="game",
        lead="the mean of the points a turn is",
        axis="Points a turn",
        empty="None of the chosen games keeps a score. Play Points, Duos or Medium.",
    ),
    Share(
        name="wins",
        title="Wins",
        explanation="How often a player comes first, alone or with others, in games that end in placings. Fewer "
        "players make that likelier, so split it by player or by seat.",
        rows=Observations("measures/wins", SEAT, {"wins": "won", "results": "1"}),
        noun="result",
        unit="game",
        lead="the chance of winning is",
        axis="Share of games won",
        empty="None of the chosen games has a winner yet. Play an Arena game to its end.",
    ),
    Share(
        name="ties",
        title="Ties",
        explanation="Games in which several sides had the top score when play was over, before any sudden death.",
        rows=Observations("fact_outcomes", GAME, {"ties": "tied", "games": "1"}, where="tied NOTNULL"),
        noun="game",
        unit="game",
        lead="the share of games that are tied for first is",
        empty="None of the chosen games was played for points to its end.",
    ),
    Mean(
        name="ratings",
        title="Ratings",
        explanation="Players' marks, from 1 (poor) to 5 (great). Each player's mean counts about alike. Different "
        "people may have rated different games: a comparison on the Decide page balances players and order.",
        rows=Observations("measures/ratings", SEAT, {"total": "mark", "count": "1"}, {"question": "question"}),
        panel="question",
        panels={"fun": "Fun", "fairness": "Fairness", "pace": "Pace"},
        noun="rating",
        unit="player",
        scale="marks",
        shown="{:.1f}",
        lead="the average mark for {} is",
        axis="Average mark, from 1 (poor) to 5 (great)",
        across_modes=True,
        empty="Nobody has rated these games. The Play page offers ratings when a game ends.",
    ),
]
