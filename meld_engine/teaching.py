"""How to play a game with its settings, and the badges that remind the table of them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar, cast

from meld_engine import commands as c
from meld_engine.decide import play
from meld_engine.errors import MeldError
from meld_engine.events import Words
from meld_engine.registry import TOGGLES, defaults_of, mode_named, rules_for, settings_of, toggles_on
from meld_engine.settings import Settings, Value
from meld_engine.state import Played
from meld_engine.steps import next_step
from meld_engine.sudden_death import SUDDEN_DEATH
from meld_engine.text import lines_under, taught
from meld_engine.text.clauses import BySize
from meld_engine.views import View
from meld_engine.wording import with_names

T = TypeVar("T")
EXAMPLE_NAMES = ("Ann", "Ben", "Cat", "Dev", "Eve", "Fin", "Gil", "Hal", "Ivy", "Joe")
_WORDS = ("wave", "waves", "sand", "sand", "shell", "towel", "crab", "pier", "gull", "kite")
_PLAYERS = 5  # Enough to show a match, a near-miss and a lone word.
_SETTINGS_LINES = dict(zip(("ending", "round_seconds", "theme"), taught("P-4", "A-5", "TH-3 TH-4"), strict=True))
"""Any mode that has the setting gets the line."""


class Lesson(NamedTuple):
    """The rules in a few lines, then one worked Round: what was shown, who typed what, and what came of it."""

    lines: tuple[str, ...]
    references: Words = ()
    words: Mapping[str, str] = {}
    why: tuple[str, ...] = ()


def how_to_play(mode: str, given: Mapping[str, Value], by_size: Mapping[str, BySize] | None = None) -> Lesson:
    """`by_size` has the numbers that depend on the room's size, for when that is not known."""
    settings = defaults_of(mode) | dict(given)
    toggles = toggles_on(settings)
    rules = rules_for(mode, toggles)
    # The hook is for one room's settings. Ours only fills them in, so it can take those by size too.
    stated = cast(Settings, {**settings, **(by_size or {})})
    own = [line for name, line in _SETTINGS_LINES.items() if name in settings]
    lines = list(lines_under([*rules.instructions(stated), *own], rules.terms(stated)))
    lines += filter(None, (setting.sentence(settings) for setting in settings_of(mode)))
    lines += [said for name in toggles if (said := TOGGLES[name].explanation) not in " ".join(lines)]
    try:
        played = _worked_round(mode, settings)
    except MeldError:  # A variant may refuse the example's words or players.
        return Lesson(tuple(lines))
    words = {EXAMPLE_NAMES[seat]: word for seat, word in played.round.words.items()}
    why = tuple(with_names(sentence, EXAMPLE_NAMES) for sentence in played.reveal.why)
    return Lesson(tuple(lines), next(iter(played.round.opened.references.values())), words, why)


def badges(view: View) -> list[str]:
    """What sets this game apart from its mode's usual game, as far as it applies now."""
    setup = view.setup
    sudden_death = any(lane.phase == SUDDEN_DEATH for lane in view.lanes)
    shown = [f"Theme: {setup.settings['theme']}"] if setup.settings.get("theme") else []
    if setup.settings.get("ending") in ("target", "both") and not sudden_death:
        shown.append(f"First to {setup.settings['target']}")
    for setting in settings_of(setup.mode):
        applies_now = not (sudden_death and setting.scoring)
        if setting.name in setup.toggles:
            shown.append(setting.label)
        elif (setting.badge or setting.house_rule) and setting.is_changed(setup.settings) and applies_now:
            shown.append(f"{setting.label}: {setting.shown(setup.settings[setting.name])}")
    if setup.proposal and not setup.toggles:
        shown.append("Proposal")
    return shown


def _worked_round(mode: str, settings: Settings) -> Played:
    """The engine plays it, so it is right for every setting and variant."""
    sizes = mode_named(mode).players
    players = min(sizes, key=lambda size: abs(size - (4 if mode_named(mode).cards else _PLAYERS)))
    supply = _ExampleSupply()
    state, _ = play(None, c.Start(mode, EXAMPLE_NAMES[:players], dict(settings)), supply)
    answers = iter(enumerate(_WORDS))
    while not state.history and (step := next_step(state)):
        command: c.Command = c.Open(step.lane) if step.kind == "open" else c.Reveal(step.lane)
        if step.kind == "card":
            command = c.PlayCard(step.seats[0], state.cards.hands[step.seats[0]][0])
        elif step.kind == "answer" and (answer := next(answers, None)):
            command = c.Submit(step.seats[0], answer[1], 2000 + 300 * answer[0])
        state, _ = play(state, command, supply)
    return state.history[0]


class _ExampleSupply:
    def seeds(self, theme: str | None) -> Iterable[tuple[str, bool]]:
        return [(seed, False) for seed in self.all_seeds()] + [("holiday", False), ("summer", False)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return list(items)

    def blocks(self, text: str) -> bool:
        return False

    def mask(self, text: str) -> str:
        return text

    def fits(self, word: str, theme: str) -> bool:
        return True

    def has_list(self, theme: str) -> bool:
        return True

    def listed(self, word: str, theme: str) -> bool:
        return True

    def base_form(self, word: str) -> str:
        return word.removesuffix("s")

    def bridges(self, references: Sequence[str], used: Collection[str], count: int, theme: str | None) -> Sequence[str]:
        return ("sea", "sun", "ocean")[:count]

    def all_seeds(self) -> Sequence[str]:
        return ["beach"]

    def card_sets(self) -> Sequence[Sequence[str]]:
        return [["beach"] * 6 + ["storm"] * 54]

    def today(self) -> str:
        return "2000-01-01"
