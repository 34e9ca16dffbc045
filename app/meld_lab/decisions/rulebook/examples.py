"""The worked examples and the players' sheets, as the rulebook shows them."""

from typing import NamedTuple

from meld_engine import events as e
from meld_engine.errors import MeldError
from meld_engine.registry import MODES, TOGGLES, checked_settings, rules_of
from meld_engine.state import Played, State
from meld_engine.sudden_death import SUDDEN_DEATH
from meld_engine.teaching import how_to_play
from meld_engine.text import OVERVIEW, RULES, lines_under, taught
from meld_engine.wording import listed, with_names
from meld_lab.decisions.rulebook.changes import label_of
from meld_lab.decisions.rulebook.rehearsal import Rehearsal
from meld_lab.decisions.rulebook.ruleset import Ruleset
from meld_lab.decisions.rulebook.scenarios import Scenario, rehearsals

_PHASES = {"stage": "Stage {}", "final": "Final", "leg": "Leg {}", "turn": "Turn {}", SUDDEN_DEATH: "Sudden death"}
_FINER_POINTS = {
    "classic": taught("U-1", "U-2"),
    "arena": taught("U-1", "U-2 U-8", "A-9"),
    "medium": taught("M-5"),
}


class ExampleWord(NamedTuple):
    player: str
    word: str | None
    seconds: float | None
    """Where speed can decide."""
    matched: bool
    refused: list[str]


class ExampleRound(NamedTuple):
    phase: str
    number: int
    references: list[tuple[str, e.Words]]
    """Each with who is shown it, unless all are."""
    blocked: e.Words
    answers: list[ExampleWord]
    why: str


class Example(NamedTuple):
    mode: str
    title: str
    setup: str
    rounds: list[ExampleRound]
    standing: str


class PlayerSheet(NamedTuple):
    mode: str
    aim: str
    players: str
    steps: tuple[str, ...]
    finer_points: tuple[str, ...]
    references: tuple[tuple[str, str], ...]
    example: Example | None

    @property
    def type_size(self) -> float:
        """In points: as large as leaves it room on one page of A4 or Letter."""
        length = sum(len(line) + 40 for line in (*self.steps, *self.finer_points)) + 300 * bool(self.references)
        length += sum(150 + len(each.why) for each in self.example.rounds) if self.example else 0
        return min(12, round(475 / length**0.5, 1))


def examples(ruleset: Ruleset) -> list[Example]:
    return [_example(ruleset, scenario, game) for scenario, game in rehearsals(ruleset, examples=True)]


def sheet(ruleset: Ruleset, mode: str, played: list[Example]) -> PlayerSheet:
    """`played` are the worked examples, of which a mode's first is its usual game."""
    rules, defaults = MODES[mode], ruleset.defaults(mode)
    terms = rules.terms(ruleset.terms[mode])
    sizes = [size for size in rules.players if _allows(ruleset, mode, size)]
    players = (
        f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 2 and sizes[1] - sizes[0] == 1 else listed(list(map(str, sizes)))
    )
    points = _FINER_POINTS[rules.family] + (taught("E-3 E-9") if rules.eliminates else ())
    options = [f"{TOGGLES[name].explanation} (Optional.)" for name in ruleset.toggles(mode) if not defaults[name]]
    example = next((each for each in played if each.mode == mode), None)
    if example and rules.eliminates:  # Its whole game would not fit.
        example = example._replace(rounds=example.rounds[:2], standing="")
    return PlayerSheet(
        mode,
        " ".join(filter(None, OVERVIEW.rules[-1].sentences(terms))),
        players.replace(" and ", " or "),
        how_to_play(mode, defaults, ruleset.by_size(mode)).lines,
        (*lines_under(points, terms), *options),
        RULES["A-4"].table if rules.timed and not rules.teams else (),
        example,
    )


def _allows(ruleset: Ruleset, mode: str, size: int) -> bool:
    try:
        checked_settings(mode, size, ruleset.defaults(mode, size))
    except MeldError:
        return False
    return True


def _example(ruleset: Ruleset, scenario: Scenario, game: Rehearsal) -> Example:
    state = game.told or game.state
    mode, rounds = state.setup.mode, list(state.history)[game.told_from :]
    settings = {each.name: each for each in ruleset.settings(mode)}
    changed = [f"{label_of(settings[name])}: {settings[name].shown(game.settings[name])}." for name in game.changed]
    teams = [listed([game.names[seat] for seat in side]) for side in state.setup.sides]
    players = " play against ".join(teams) + "." if MODES[mode].teams else f"{listed(game.names)} play."
    if game.told_from:
        changed.append(f"After {game.told_from} Rounds the scores are {_by_side(state, state.scores)}.")
    told = [_round(game, each) for each in rounds]
    return Example(
        mode, f"{ruleset.title(mode)}: {scenario.about}", " ".join([players, *changed]), told, _standing(state)
    )


def _round(game: Rehearsal, played: Played) -> ExampleRound:
    opened, names = played.round.opened, game.names
    shown = set(opened.references.values())
    references = [("" if len(shown) == 1 else names[seat], words) for seat, words in opened.references.items()]
    timed = MODES[game.state.setup.mode].eliminates or opened.phase == SUDDEN_DEATH
    refusals = [each for each in game.events if isinstance(each, e.WordRefused) and each.round == opened.round]
    answers = [
        ExampleWord(
            names[seat],
            turn.word,
            turn.ms / 1000 if timed and turn.word and turn.ms else None,
            any(seat in group for group in played.reveal.groups),
            [each.text for each in refusals if each.seat == seat],
        )
        for seat, turn in sorted(played.round.turns.items())
    ]
    why = played.reveal.why
    if played.ruled_same is False:
        why = (*why, "It does not.")
    return ExampleRound(
        _PHASES.get(opened.phase, "").format(opened.phase_number),
        opened.attempt if opened.phase in _PHASES else opened.number,
        list(dict.fromkeys(references)),
        tuple(dict.fromkeys(word for words in opened.blocked.values() for word in words)),
        answers,
        with_names(" ".join(why), names),
    )


def _standing(state: State) -> str:
    if state.result:
        places = f" Places: {_by_side(state, state.result.places)}." if state.result.places else ""
        return with_names(state.result.why, state.setup.players) + places
    return (
        f"The game goes on. Scores: {_by_side(state, state.scores)}." if rules_of(state).scored else "The game goes on."
    )


def _by_side(state: State, values: tuple[int, ...]) -> str:
    sides = (" & ".join(state.setup.players[seat] for seat in side) for side in state.setup.sides)
    return ", ".join(f"{side} {value}" for side, value in zip(sides, values, strict=True))
