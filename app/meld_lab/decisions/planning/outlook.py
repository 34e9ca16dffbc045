"""From the Decision board to a plan: what each card still needs, and what to play next."""

import time
from typing import NamedTuple

from msgspec.structs import replace

from meld_engine.registry import MODES, defaults_of, house_rules_on, written_modes
from meld_engine.settings import Settings
from meld_lab.decisions.board import Board, board
from meld_lab.decisions.card import NumberCard, QuestionCard
from meld_lab.decisions.finding import Finding
from meld_lab.decisions.planning import agenda as agendas
from meld_lab.decisions.planning.attendance import expected
from meld_lab.decisions.planning.games import PlannedGame
from meld_lab.decisions.planning.needs import Briefing, Need, Side
from meld_lab.decisions.planning.prospects import Prospect, prospects
from meld_lab.simulation.refit import refit
from meld_lab.simulation.table_time import measured_pace
from meld_lab.stats.posterior import MOST_GAMES
from meld_lab.stats.sequential import FEWEST_GAMES
from meld_lab.store.connection import Connection, sql
from meld_lab.store.database import Store
from meld_lab.store.decisions import bearing_on, history, standing_in
from meld_lab.store.evenings import tonight
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Decision

_USUAL_GAMES = {"rating": 16, "turn": 6, "contest": 35, "game": 25}
_USUAL_FOR_A_RATE = 5
"""With the above, by what a card counts: the games for an even chance, until the card has a forecast of its own."""
_SUGGESTED_FOR = 8
"""People, while the roster is empty."""


class Outlook(NamedTuple):
    planned: bool
    """False if there is no agenda, and these are suggestions for one evening."""
    evenings: int
    games: list[PlannedGame]
    open: list[Prospect]
    """The questions that those games will leave open."""


def outlook(store: Store, found: Board) -> Outlook:
    """What to play next, given the board of all real games. It writes nothing."""
    now, stored = time.time(), agendas.load(store)
    with Reader.of(store, Filters()) as reader:
        latest = briefing(reader, found)
    agenda = agendas.as_of(stored, tonight(store, now)) if stored else None
    planned = agenda is not None and bool(agenda.evenings)
    if agenda is None or not planned:
        agenda = agendas.Agenda(latest, last_evening=1, venue=stored.venue if stored else "hot_seat")
    elif agenda.briefing.evidence != latest.evidence:
        agenda = agendas.briefed(agenda, latest)
    people = expected(store, agenda)
    if len(people.later) < 2:
        unnamed = tuple(map(str, range(_SUGGESTED_FOR)))
        people = agendas.People(unnamed, unnamed)
    slots = agendas.adapted(agenda, people, now).slots
    still_open = [each for each in prospects(latest, slots, agenda.one_keyboard) if each.stays_open]
    return Outlook(planned, len(agenda.evenings), [game for slot in slots for game in slot.games], still_open)


def newer_briefing(store: Store, agenda: agendas.Agenda | None) -> Briefing | None:
    """None if the agenda's own is up to date. It works the board out, so do not hold the desk's lock."""
    with store.cursor() as cursor:
        if agenda and agenda.briefing.evidence == _fingerprint(cursor):
            return None
    with Reader.of(store, Filters()) as reader:
        return briefing(reader)


def briefing(reader: Reader, found: Board | None = None) -> Briefing:
    evidence, fitted = _fingerprint(reader.connection), refit(reader)
    findings = [finding for finding in (found or board(reader)).findings if not finding.fault]
    pace = replace(measured_pace(reader.connection), answer=fitted.model.seconds, matching=round(fitted.matching, 2))
    decided = standing_in(history(reader.connection))
    defaults = {
        mode: {size: _starting_point(findings, decided, mode, size) for size in rules.players}
        for mode, rules in MODES.items()
    }
    needs = tuple(_need(finding, finding.card.name in decided) for finding in findings)
    return Briefing(needs, defaults, pace, evidence)


def _fingerprint(cursor: Connection) -> str:
    return str(cursor.execute(sql("planning/evidence")).fetchall()[0][0])


def _starting_point(findings: list[Finding], decided: dict[str, Decision], mode: str, players: int) -> Settings:
    """What has been decided; and for each other number the value that is being judged, or that has settled."""
    settings: Settings = {}
    for finding in findings:
        card = finding.card
        if isinstance(card, NumberCard) and MODES[mode].base in card.modes:
            if not card.by_size:
                settings[card.setting] = finding.next_games[0].settings[card.setting]
            else:
                settings[card.setting] = finding.value_for(players) if finding.settled else finding.current
    settings |= {each.setting: each.value_for(players) for each in bearing_on(decided, mode) if each.setting}
    written = defaults_of(mode)
    return {name: value for name, value in settings.items() if value != written.get(name, value)}


def _need(finding: Finding, decided: bool) -> Need:
    card, more = finding.card, finding.more_games
    by_size = isinstance(card, NumberCard) and card.by_size
    usual = _USUAL_FOR_A_RATE if by_size else _USUAL_GAMES.get(card.measure.observation, _USUAL_GAMES["game"])
    usual = card.games_for_a_plan or usual
    games, obstacle = max(usual - finding.basis.games, usual / 3, FEWEST_GAMES), ""
    if not finding.next_games:
        obstacle = f"No game can be set up for it. {card.to_play}"
    elif more is None:
        if not finding.settled:
            obstacle = "Your games disagree: see its card, and use the filters to judge each kind by itself."
    elif more.likely:
        games = max(more.likely, FEWEST_GAMES)
    elif not finding.provisional:
        obstacle = f"It is too close to its aim to settle within {MOST_GAMES} games. Decide it by judgement."
    need = Need(card.name, card.title, _evidence(finding), games, closed=finding.settled or decided, obstacle=obstacle)
    need = replace(need, on_phones=card.on_phones, on_one_keyboard=card.on_one_keyboard)
    if card.rated:
        return replace(need, grows_with="raters", fewest_players=3)
    if by_size or card.measure.observation == "turn":
        return replace(need, grows_with="turns", fewest_players=4 if by_size else 2)
    return need


def _evidence(finding: Finding) -> tuple[tuple[Side, ...], ...]:
    """The games that the card's SQL counts."""
    card, asked = finding.card, finding.next_games
    modes = tuple(card.modes)
    if not asked:
        return ()
    if isinstance(card, NumberCard):
        if card.measure.observation == "contest":  # Other modes get to one only when they tie.
            return ((Side(tuple(mode for mode in modes if MODES[mode].eliminates)),),)
        return ((Side(modes, {"odd_one_out": "off"} if card.by_size else {}),),)
    assert isinstance(card, QuestionCard)
    if not card.rated:
        return ((Side(modes, asked[0].settings | card.planned_with),),)
    labels = "", card.say(finding.alternative)
    first, second = (
        Side((each.mode,), each.settings, each.ai_seats, label) for each, label in zip(asked, labels, strict=True)
    )
    if first.modes != second.modes:
        return ((first, second),)
    by_stand_in = finding.stand_in or not finding.basis.games
    if card.listed is None and house_rules_on(modes[0], second.settings) and by_stand_in:
        others = tuple(name for name, rules in written_modes().items() if rules.timed and name not in modes)
        return ((first, Side(others)),)  # The card lets those stand in for its house rule.
    return tuple((replace(first, modes=(mode,)), replace(second, modes=(mode,))) for mode in modes)
