"""Marked demo games: eight evenings of every mode, with the slips, ratings, answers and notes that a real playtest has.

The slips and the feedback are made up to give each page something to show. They say nothing about people.
"""

import random
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

import polars as pl
from msgspec.structs import replace
from sqlmodel import SQLModel

from meld_engine import commands as c
from meld_engine.events import Event
from meld_engine.outcome import outcome_of
from meld_engine.registry import MODES, TOGGLES, checked_settings, settings_of
from meld_engine.state import State
from meld_engine.views import Prompt
from meld_lab.simulation.driver import Facilitator, play_game
from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.player import SimulatedAnswer, SimulatedPlayer, new_group
from meld_lab.store import facts, tables
from meld_lab.store.bulk import add_games, as_frames
from meld_lab.store.database import Store
from meld_lab.store.simulated import add_players, sources
from meld_lab.store.tables import Batch, Comment, Experiment, Game, Note, Playtest, Question, Rating
from meld_lab.words.seeds import BUILT_IN_THEMES
from meld_lab.words.themes import Theme

NAMES = {f"demo-{number}": f"Demo player {number}" for number in range(1, 25)}
_AI = "demo-ai"
NAMES[_AI] = "Demo AI"
_ROOM_SIZES = (6, 4, 8, 6, 4, 6, 10, 6)
_ARMS: dict[str, dict[str, object]] = {"a": {}, "b": {"round_seconds": 10}}
_TWISTS = tuple(settings_of("medium")[0].choices)
_NOTES = {
    "elimination": ("dragging", "Demo note: those who went out first had a long wait."),
    "duos": ("confusion", "Demo note: the teams asked for the score more than once."),
}
_COMMENTS = (
    "Demo comment: ten seconds is too short to think.",
    "Demo comment: Odd One Out got the biggest laughs.",
    "Demo comment: I would like to see the scores more often.",
    "Demo comment: one more game of Duos next time, please.",
)


class _DemoGame(NamedTuple):
    mode: str
    settings: dict[str, object]
    arm: str | None = None
    ai: bool = False
    leaver: bool = False


class _Fallible(NamedTuple):
    """A simulated player who slips as people do."""

    player: SimulatedPlayer

    def answer(self, prompt: Prompt, theme: Theme | None, lone_aim: float, chance: random.Random) -> SimulatedAnswer:
        luck = 1 if prompt.refusal else chance.random()
        if luck < 0.2:  # Forgets what has been played.
            prompt = replace(prompt, used=frozenset())
        elif luck < 0.26:
            theme = None
        word, ms = self.player.answer(prompt, theme, lone_aim, chance)
        if word and 0.26 <= luck < 0.28 and not word.endswith("s"):
            word += "s"
        elif word and 0.28 <= luck < 0.29:
            word = word[:-2] + word[:-3:-1]
        elif word and 0.29 <= luck < 0.295:
            word = word.replace("e", "é", 1)
        elif word and 0.295 <= luck < 0.3:
            word = f"the {word}"
        elif self.player.taste % 3 == 0 and 0.3 <= luck < 0.3 + lone_aim / 4:  # Makes a word up, to be alone.
            word = "".join(chance.choice("bfgklmvz") + chance.choice("aiou") for _ in range(4))
        return SimulatedAnswer(word, ms // 2 if prompt.refusal else ms)

    def card(self, hand: Sequence[str], table: Sequence[str], chance: random.Random) -> str:
        return self.player.card(hand, table, chance)


def add_demo(store: Store) -> int:
    """Add the demo games, unless they are there already. Returns how many were added."""
    if "demo" in sources(store):
        return 0
    batch = Batch(kind="demo", name="Demo games")
    games, rows = play_evenings(batch.id)
    with store.bulk_transaction() as tx:
        if "demo" in sources(store):  # A second click, or a second window.
            return 0
        add_players(tx, pl.DataFrame({"id": list(NAMES), "name": list(NAMES.values())}))
        for row in (batch, *rows):
            if getattr(row, "id", "").startswith("demo-"):  # Kept from an earlier demo, if it was put to use.
                tx.session.merge(row)
            else:
                tx.session.add(row)
        add_games(tx, *as_frames(games))
    facts.refresh(store)
    return len(games)


def play_evenings(batch_id: str) -> tuple[list[tuple[Game, list[Event]]], list[SQLModel]]:
    """The games with their events, and the playtests, A/B comparison and feedback that go with them."""
    chance = random.Random("demo")
    cast = {player_id: new_group(shipped_model(), 1, chance)[0] for player_id in NAMES}
    people = [player_id for player_id in NAMES if player_id != _AI]
    playtests = [Playtest(id=f"demo-{number}", name=f"Demo playtest {number} (simulated)") for number in (1, 2)]
    experiment = Experiment(
        id="demo-timer",
        mode="points",
        name_a="Demo: 20-second Rounds",
        name_b="Demo: 10-second Rounds",
        settings_a=checked_settings("points", 4, _ARMS["a"]),
        settings_b=checked_settings("points", 4, _ARMS["b"]),
        active=False,
    )
    games: list[tuple[Game, list[Event]]] = []
    question = Question(
        id="demo-question",
        text="Demo question: which Round Timer did you prefer?",
        kind="choice",
        choices="20 seconds\n10 seconds",
        asked_after="evening",
        active=False,
    )
    rows: list[SQLModel] = [*playtests, experiment, question]
    for evening, size in enumerate(_ROOM_SIZES):
        present = [people[(3 * evening + place) % len(people)] for place in range(size)]
        day = date.today() - timedelta(3 * (len(_ROOM_SIZES) - evening))
        opening = datetime.combine(day, time(17)).astimezone(UTC).replace(tzinfo=None)
        playtest = playtests[2 * evening // len(_ROOM_SIZES)]
        for number, plan in enumerate(_programme(evening)):
            seats = max(count for count in MODES[plan.mode].players if count <= size)
            ids = [*chance.sample(present, seats - 1), _AI] if plan.ai else chance.sample(present, seats)
            start = c.Start(plan.mode, tuple(ids), plan.settings, "simulated", ai=(seats - 1,) if plan.ai else ())
            players = [cast[each] if each == _AI else _Fallible(cast[each]) for each in ids]
            state, events = play_game(start, players, chance, day, _facilitator(plan, chance))
            game = Game(
                source="demo",
                playtest_id=playtest.id,
                batch_id=batch_id,
                started_at=opening + timedelta(minutes=8 * number),
                day=day,
                evening=day,
                experiment_id=experiment.id if plan.arm else None,
                arm=plan.arm,
                preset={"a": experiment.name_a, "b": experiment.name_b}.get(plan.arm or ""),
            )
            games.append((game, events))
            rows += _ratings(game, state, cast, chance)
            if plan.leaver and plan.mode in _NOTES:
                tag, text = _NOTES[plan.mode]
                rows.append(Note(playtest_id=playtest.id, game_id=game.id, text=text, tag=tag))
        rows += _after_the_evening(question, playtest, day, present)
    return games, rows


def _programme(evening: int) -> Iterator[_DemoGame]:
    theme = BUILT_IN_THEMES[evening % len(BUILT_IN_THEMES)]
    for mode in ("classic_pair",) * 4 + ("daily", *MODES):
        yield _DemoGame(mode, {})
    yield _DemoGame("classic_pair", {"theme": theme})
    yield _DemoGame("classic_pair", {}, ai=True)
    for arm in "ba" if evening % 2 else "ab":
        yield _DemoGame("points", _ARMS[arm], arm)
    yield _DemoGame("points", {"theme": theme, "ending": "both", "game_minutes": 3}, leaver=evening % 3 == 0)
    yield _DemoGame("points", {"ending": "target"})
    yield _DemoGame("points", {"game_minutes": 3}, ai=True)
    for scoring in ("replace", "bonus"):
        yield _DemoGame("points", {"odd_one_out": scoring, "lone_points": "group" if evening % 4 == 3 else "one"})
    yield _DemoGame("elimination", {"quota": 1 + evening % 3}, leaver=evening % 3 == 1)
    yield _DemoGame("duos", {"ending": "target"}, leaver=evening % 3 == 2)
    twist = _TWISTS[1 + evening % (len(_TWISTS) - 1)]
    yield _DemoGame("medium", {"twist": twist})
    for name, toggle in TOGGLES.items():
        yield _DemoGame(next(mode for mode, rules in MODES.items() if rules.family in toggle.families), {name: True})


def _facilitator(plan: _DemoGame, chance: random.Random) -> Facilitator:
    def interject(state: State) -> c.Command | None:
        if plan.leaver and not state.left and state.opened >= 2:
            return c.Leave(chance.choice(state.seats))
        open_lanes = [index for index, lane in enumerate(state.lanes) if lane.round]
        return c.Void(open_lanes[0]) if open_lanes and chance.random() < 0.002 else None

    return interject


def _ratings(game: Game, state: State, cast: dict[str, SimulatedPlayer], chance: random.Random) -> Iterator[Rating]:
    """Winners enjoy a game more, slow players doubt its fairness, and everyone marks down a long one."""
    outcome = outcome_of(state)
    winners = {seat for side in outcome.winners for seat in state.setup.sides[side]}
    for seat, player_id in enumerate(state.setup.players):
        if player_id != _AI and seat not in state.left and chance.random() < 0.85:
            player = cast[player_id]
            missed = sum(seat in played.round.turns and seat not in played.round.words for played in state.history)
            means = (
                3.7 + 0.6 * (seat in winners) - 0.2 * min(missed, 5),
                3.9 - (player.pace - 1) * 2 * (state.limit_ms is not None),
                4.4 - 0.2 * min(outcome.minutes or 0, 10),
            )
            mood = player.taste % 5 / 5 - 0.4
            fun, fairness, pace = (min(5, max(1, round(chance.gauss(mean + mood, 0.7)))) for mean in means)
            yield Rating(game_id=game.id, player_id=player_id, fun=fun, fairness=fairness, pace=pace)


def _after_the_evening(question: Question, playtest: Playtest, day: date, present: list[str]) -> Iterator[SQLModel]:
    """Everyone answers the question, most for its first choice, and two leave a comment."""
    chance = random.Random(present[0])
    for player_id in present:
        yield tables.Answer(
            id=tables.new_id(),
            question_id=question.id,
            playtest_id=playtest.id,
            day=day,
            player_id=player_id,
            value=1 if chance.random() < 0.7 else 2,
        )
    for player_id, text in zip(present, chance.sample(_COMMENTS, 2), strict=False):
        yield Comment(playtest_id=playtest.id, day=day, player_id=player_id, text=text)
