"""What an evening moved on the Decision board, and what to play next."""

from dataclasses import replace

from meld_lab.decisions import wording
from meld_lab.decisions.board import Board, board
from meld_lab.decisions.finding import Finding
from meld_lab.decisions.planning.outlook import Outlook, outlook
from meld_lab.reports.summaries.render import CardChange, Progress, UpcomingGame
from meld_lab.store.database import Store
from meld_lab.store.evenings import Evening, evenings
from meld_lab.store.reader import EVERYTHING, Filters, Reader

_NEXT_GAMES = 3


def progress(store: Store, evening: Evening, simulated: bool) -> Progress:
    """The board is read as it is shown without filters, and with today's aims. Undated games count before and after."""
    with Reader.of(store, replace(EVERYTHING, simulated=simulated)) as reader:
        listed = tuple(each.id for each in evenings(reader))
    place = listed.index(evening.id)
    cuts = [Filters(simulated=simulated, without_evenings=listed[:later]) for later in (place + 1, place)]
    before, after = (_board(store, cut) for cut in cuts)
    return _compared(before, after, outlook(store))


def _board(store: Store, filters: Filters) -> Board:
    with Reader.of(store, filters) as reader:
        return board(reader)


def _compared(before: Board, after: Board, ahead: Outlook) -> Progress:
    earlier = {finding.card.name: finding for finding in before.findings}
    moves, informed = [], []
    for now in after.findings:
        was = earlier.get(now.card.name)
        if move := was and _move(was, now):
            moves.append(move)
        elif now.basis.games > (was.basis.games if was else 0):
            informed.append(now.card.title)
    moves.sort(key=lambda move: move.what == "New best guess")
    settled_before, settled = (sum(finding.settled for finding in each.findings) for each in (before, after))
    return Progress(settled_before, settled, len(after.findings), moves, informed, _next_games(ahead), ahead.planned)


def _next_games(ahead: Outlook) -> list[UpcomingGame]:
    """The first few kinds of game."""
    whys: dict[str, list[str]] = {}
    for game in ahead.games:
        whys.setdefault(game.title, []).append(game.why)
    return [UpcomingGame(title, len(own), own[0]) for title, own in whys.items()][:_NEXT_GAMES]


def _move(was: Finding, now: Finding) -> CardChange | None:
    if was.fault or now.fault:
        return None
    guess, old_guess = wording.best_guess(now), wording.best_guess(was)
    if now.verdict != was.verdict:
        what = wording.status(now) if now.settled else "Open again"
    elif guess != old_guess:
        what = "New best guess"
    else:
        return None
    return CardChange(now.card.title, what, guess, old_guess if old_guess != guess else "")
