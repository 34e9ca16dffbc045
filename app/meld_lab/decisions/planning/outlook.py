"""From the Decision board to a plan: the questions to play for, and what to play next."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from meld_engine.registry import MODES, defaults_of
from meld_engine.settings import Settings
from meld_lab.decisions.board import Board, board
from meld_lab.decisions.card import NumberCard
from meld_lab.decisions.finding import Finding
from meld_lab.decisions.planning import agenda as agendas
from meld_lab.decisions.planning import running
from meld_lab.decisions.planning.games import PlannedGame, Slot
from meld_lab.decisions.planning.questions import Briefing, OpenQuestion, Trial, fingerprint
from meld_lab.simulation.table_time import measured_pace
from meld_lab.store.database import Store
from meld_lab.store.decisions import defaults_under, fates_in_effect, history, standing_in
from meld_lab.store.evenings import tonight
from meld_lab.store.experiments import Arm, Assignment, running_in
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Decision, Experiment

_SUGGESTED_FOR = 8
"""People, while the roster is empty."""
_LEAST_STAKE = 0.1
"""A guess that would lose little still needs people's games to be safe."""
_MOST_STAKE = 0.5
"""A larger loss is one that a few evenings cannot remove."""
_LENGTH = ("game_minutes", "target")
_GAMES_TO_MEASURE, _GAMES_TO_COMPARE, _TOO_MANY = 3, 8, 20
"""Where the board has no forecast: before the first games, and where it sees no end."""
_PROPOSAL_STAKE = 0.1
"""Of a question about a proposed mode or AI seats: the written game's own settings come first."""
_OWN_STAKE = 10
"""Of the designer's own comparison, as a multiple of the highest among the cards."""


class Outlook(NamedTuple):
    planned: bool
    """False if there is no agenda, and these are suggestions for one evening."""
    evenings: int
    games: list[PlannedGame]
    """One for each slot."""
    open: list[OpenQuestion]
    """The questions that get none of those games."""
    outdated: bool
    """Whether the agenda is older than the latest games or decisions."""


def outlook(store: Store, demo: bool = False) -> Outlook:
    """What to play next, given the board of all real games or of the demo's. It writes nothing."""
    now = time.time()
    with Reader.of(store, Filters()) as reader:
        return reader.cached(("outlook", demo, tonight(store, now)), lambda: _outlook(store, reader, now, demo))


def _outlook(store: Store, reader: Reader, now: float, demo: bool) -> Outlook:
    agenda = running.stored(store, now)
    planned = agenda is not None and bool(agenda.evenings)
    if agenda is None or not planned:
        with reader.refiltered(simulated=demo) as shown:
            suggestion = agendas.Agenda(briefing(reader, board(shown)), last_evening=1)
        agenda = replace(suggestion, venue=agenda.venue, room_size=agenda.room_size) if agenda else suggestion
        people = running.expected(store, agenda)
        if len(people.later) < 2:
            unnamed = tuple(map(str, range(_SUGGESTED_FOR)))
            people = agendas.People(unnamed, unnamed)
        agenda = agendas.replanned(agenda, people)
    elif not (agenda.began and agenda.on_phones):
        agenda = agendas.for_people(agenda, running.expected(store, agenda))
    games = [slot.games[0] for slot in agenda.slots if slot.games]
    left_out = unasked(agenda.briefing, agenda.played + agenda.slots)
    return Outlook(planned, len(agenda.evenings), games, left_out, running.has_news(store, agenda))


def unasked(known: Briefing, slots: Sequence[Slot]) -> list[OpenQuestion]:
    asked = {card for slot in slots for game in slot.games for card in game.cards}
    return [each for each in known.questions if each.stake and each.card not in asked]


def newer_briefing(store: Store, agenda: agendas.Agenda | None) -> Briefing | None:
    """None if the agenda's own is up to date. It works the board out, so do not hold the desk's lock."""
    if agenda and not running.has_news(store, agenda):
        return None
    with Reader.of(store, Filters()) as reader:
        return briefing(reader)


def briefing(reader: Reader, found: Board | None = None) -> Briefing:
    evidence, found = fingerprint(reader.connection), found or board(reader)
    findings, fitted = [finding for finding in found.findings if not finding.fault], found.simulator
    pace = replace(measured_pace(reader.connection), answer=fitted.model.seconds, matching=round(fitted.matching, 2))
    decided = standing_in(history(reader.connection))
    defaults = {
        mode: {size: _starting_point(findings, decided, mode, size) for size in rules.players}
        for mode, rules in MODES.items()
    }
    questions = [_question(finding) for finding in findings if finding.card.section == "questions"]
    closed = {finding.card.name for finding in findings if finding.settled or finding.decision}
    stake = _OWN_STAKE * (max((each.stake for each in questions), default=0) or 1)
    own = [_comparison(each, stake) for each in running_in(reader.connection)]
    questions += [replace(each, stake=0) if each.card in closed else each for each in own]
    fate = fates_in_effect(decided)
    cut = tuple(name for name in fate if fate[name] == "cut")
    successors = tuple(name for name, rules in MODES.items() if fate.get(name) == "ship" and rules.base in cut)
    return Briefing(defaults, pace, tuple(questions), cut, successors, evidence)


def _starting_point(findings: list[Finding], decided: dict[str, Decision], mode: str, players: int) -> Settings:
    """What has been decided, and for each other number its best guess. A guess at a length must be safe to ship."""
    written, settings = defaults_of(mode), defaults_under(decided, mode, players)
    for finding in findings:
        card = finding.card
        if isinstance(card, NumberCard) and MODES[mode].base in card.modes and not finding.decision:
            if finding.settled:
                settings |= card.assigned(finding.value_for(players))
            elif finding.basis.games and card.setting not in _LENGTH:
                settings |= card.to_try(finding.value_for(players))
    return {name: value for name, value in settings.items() if value != written.get(name, value)}


def _question(finding: Finding) -> OpenQuestion:
    """A number is measured at the starting point, and with any Ending."""
    card, games = finding.card, finding.next_games
    trials = tuple(
        Trial(
            each.mode,
            {} if isinstance(card, NumberCard) else each.settings,
            each.ai_seats,
            each.option and f"“{each.option}”",
        )
        for each in games
    )
    stake = 0 if finding.settled or finding.decision else min(max(finding.loss, _LEAST_STAKE), _MOST_STAKE)
    written = not any(each.ai or MODES[each.mode].proposal for each in trials)
    untried = written and (len(trials) == 2 or "theme" in card.needs) and not finding.basis.games
    stake *= 1 if written else _PROPOSAL_STAKE
    usual = _GAMES_TO_COMPARE if len(trials) == 2 else _GAMES_TO_MEASURE
    needed = finding.more_games or (usual if finding.obstacle or not finding.basis.games else _TOO_MANY)
    if "theme" in card.needs:  # Refusals are too rare to play for. One themed game an evening gives them a chance.
        needed = 1
    # Other modes come to a contest only when they tie.
    modes = card.modes[:1] if card.measure.observation == "contest" else card.modes
    return OpenQuestion(card.name, card.title, stake, trials, needed, tuple(modes), card.venues, untried)


def _comparison(experiment: Experiment, stake: float) -> OpenQuestion:
    """It leaves out the presets' names, which may hold a person's."""
    arms: dict[Arm, Settings] = {"a": experiment.settings_a, "b": experiment.settings_b}
    trials = tuple(
        Trial(experiment.mode, settings, label=f"{arm.upper()} of your comparison", arm=Assignment(experiment.id, arm))
        for arm, settings in arms.items()
    )
    title = f"Your comparison of {MODES[experiment.mode].title}"
    return OpenQuestion(f"comparison:{experiment.id}", title, stake, trials, _GAMES_TO_COMPARE, untried=True)
