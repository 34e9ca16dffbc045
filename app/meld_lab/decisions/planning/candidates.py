"""The games that a plan can choose from: every mix of the settings that the open questions ask about."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from meld_engine.registry import MODES, defaults_of, house_rules_on, settings_of
from meld_engine.settings import Settings, Value
from meld_lab.decisions.planning.games import PlannedGame, minutes_for
from meld_lab.decisions.planning.needs import Briefing, Need
from meld_lab.simulation.table_time import top_score

SHORTEST_RATED = 3
"""Minutes on the game clock. A shorter game warms people up or fills a gap, and is not rated."""
_FILLERS = (1, 2)
AI = "ai"


class Candidate(NamedTuple):
    game: PlannedGame
    varied: frozenset[tuple[str, Value]]
    """What it changes for a question's sake: settings, and AI seats or a proposed mode."""
    length: int | None
    """The minutes that its game clock has been shortened to."""


def asked_for(need: Need) -> set[tuple[str, Value]]:
    sides = [side for sides in need.evidence for side in sides]
    asked = {pair for side in sides for pair in side.settings.items()} | {(AI, side.ai) for side in sides}
    return asked | {("mode", side.modes[0]) for side in sides if len(side.modes) == 1}


def candidates(briefing: Briefing, needs: Sequence[Need], sizes: Collection[int], keyboard: bool) -> list[Candidate]:
    found = []
    named = {mode for need in needs for sides in need.evidence for side in sides for mode in side.modes}
    for mode, rules in MODES.items():
        if not (rules.sudden_death or rules.eliminates or rules.ends_on_match) or (
            rules.proposal and mode not in named
        ):
            continue
        for people in sorted(set(sizes) & set(rules.players)):
            base = defaults_of(mode) | briefing.defaults.get(mode, {}).get(people, {})
            for changes, ai, length in _variations(mode, base, needs):
                values = base | changes
                if people + ai not in rules.players or (rules.warning(people + ai, values) and max(sizes) > 2):
                    continue
                if rules.timed and (changes or ai) and people < min(max(*sizes, 3), 4):
                    continue  # Rooms this small bridge each other's words, so they would not speak for the others.
                if rules.sudden_death and (length or "ending" in changes):
                    values |= _lasting(mode, people + ai, length or int(base["game_minutes"] or 0), briefing)
                rated = rules.timed and (length is None or length >= SHORTEST_RATED)
                game = PlannedGame(mode, off_default(mode, values), people, ai, rated)
                varied: set[tuple[str, Value]] = set(changes.items())
                if ai:
                    varied.add((AI, ai))
                if rules.proposal:
                    varied.add(("mode", mode))
                game = replace(game, minutes=minutes_for(game, keyboard, briefing.pace))
                found.append(Candidate(game, frozenset(varied), length))
    return found


def off_default(mode: str, values: Settings) -> Settings:
    return {each.name: values[each.name] for each in settings_of(mode) if each.is_changed(values)}


def _variations(mode: str, base: Settings, needs: Sequence[Need]) -> Iterator[tuple[Settings, int, int | None]]:
    """Changes, AI seats and a shorter length. A house rule or an AI seat goes alone, since no other card counts it."""
    lengths: list[int | None] = [None]
    if MODES[mode].sudden_death:
        if int(base["game_minutes"] or 0) > SHORTEST_RATED:
            lengths.append(SHORTEST_RATED)
        if not MODES[mode].proposal:
            yield from (({}, 0, length) for length in _FILLERS)
    choices: dict[str, dict[Value, None]] = {}
    for side in (side for need in needs for sides in need.evidence for side in sides if mode in side.modes):
        changes = {name: value for name, value in side.settings.items() if base.get(name, value) != value}
        if side.ai or house_rules_on(mode, changes):
            yield from ((changes, side.ai, length) for length in lengths)
        else:
            for name, value in changes.items():
                choices.setdefault(name, {base[name]: None})[value] = None
    for values, length in product(product(*choices.values()), lengths):
        yield {name: value for name, value in zip(choices, values, strict=True) if value != base[name]}, 0, length


def _lasting(mode: str, players: int, minutes: int, briefing: Briefing) -> Settings:
    """A Timer and a Target that take equally long, so that comparing Endings is not comparing lengths."""
    low, high = next(each.limits for each in settings_of(mode) if each.name == "target" and each.limits)
    target = round(top_score(mode, players, minutes, briefing.pace))
    return {"game_minutes": minutes, "target": min(max(target, low), high)}
