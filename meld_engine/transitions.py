"""How each event changes a game's state. Nothing is decided here, so no mode's rules are consulted."""

from msgspec.structs import replace

from meld_engine import events as e
from meld_engine.errors import MeldError
from meld_engine.growing import Log, WordSet
from meld_engine.state import Cards, Phase, Played, Round, State, Turn, UndoPoint

_REVEALING = (e.LotsDrawn, e.RoundRevealed)
_NEW_TURN = Turn()
_UNDOABLE = (e.PlayerLeft, e.MatchRuled, e.RefusalOverruled)


def next_state(state: State, event: e.Event) -> State:
    after = _turn_changed(state, event) if isinstance(event, e.TurnEvent) else _changed(state, event)
    if isinstance(event, _UNDOABLE) or (isinstance(event, e.TurnInterrupted) and event.reason == "appeal"):
        return replace(after, undo=UndoPoint(replace(state, undo=None, last_leaver=None), (event,)))
    if state.setup.venue == "slips" and _begins_a_reveal(state, event):  # A mistyped slip can then be corrected.
        return replace(after, undo=UndoPoint(replace(state, undo=None), (event,)))
    if state.undo is None:
        return after
    if _is_final(state.undo, event):
        return replace(after, undo=None)
    return replace(after, undo=UndoPoint(state.undo.before, (*state.undo.since, event)))


def _begins_a_reveal(state: State, event: e.Event) -> bool:
    after_lots = state.undo is not None and isinstance(state.undo.since[-1], e.LotsDrawn)
    return isinstance(event, _REVEALING) and not after_lots


def _is_final(point: UndoPoint, event: e.Event) -> bool:
    """Whether no undo can go back past this event: words were shown, time was spent, or the facilitator chose it."""
    if isinstance(point.since[0], _REVEALING) and isinstance(event, e.RoundOpened | e.PlayerReturned | e.RoundRevealed):
        return not isinstance(event, e.RoundRevealed)
    match event:
        case e.RoundVoided():
            return event.reason == "facilitator" or event.length_ms is not None
        case e.GameEnded():
            return event.reason == "facilitator"
    return isinstance(event, e.RoundRevealed | e.ClockRanOut | e.Undone)


def _changed(state: State, event: e.Event) -> State:
    match event:
        case e.RoundOpened():
            lane = state.lanes[event.lane]
            used = lane.used.added(filter(None, [event.seed, event.seed_base]))
            opened = Round(event, dict.fromkeys(event.references, _NEW_TURN))
            return replace(_with_lane(state, event.lane, round=opened, used=used), opened=event.round)
        case e.SlipsCollected():
            index, current = _open_round(state, event.round)
            return _with_lane(state, index, round=replace(current, written_ms=event.length_ms))
        case e.ClockRanOut():
            lanes = (replace(lane, clock_ms=max(lane.clock_ms, event.clock_ms)) for lane in state.lanes)
            return replace(state, lanes=tuple(lanes))
        case e.RoundRevealed():
            return _revealed(state, event)
        case e.RoundVoided():
            return _voided(state, event)
        case e.PhaseBegan():
            lane = state.lanes[event.lane]
            return _with_lane(
                replace(state, last_leaver=None) if event.reset_clock else state,
                event.lane,
                phase=Phase(event.kind, event.number, event.seats, event.spots, event.seed, event.general_seed),
                clock_ms=0 if event.reset_clock else lane.clock_ms,
                used=WordSet() if event.reset_used else lane.used,
            )
        case e.PlayersEliminated():
            return replace(state, eliminated=state.eliminated | dict.fromkeys(event.seats, event.stage))
        case e.PlayerLeft():
            return _left(state, event.seat)
        case e.PlayerReturned():
            return replace(state, left=state.left - {event.seat}, last_leaver=None)
        case e.Undone():
            if state.undo is None or len(state.undo.since) != event.events:
                raise MeldError("An undo does not follow the ruling or Has left that it takes back.")
            return state.undo.before
        case e.GamePaused():
            return replace(state, pause_reason=event.reason)
        case e.GameResumed():
            return replace(state, pause_reason=None)
        case e.MatchRuled():
            ruled = state.history[-1]
            ruled = replace(ruled, ruled_same=event.same, reveal=replace(ruled.reveal, points=event.points))
            state = replace(state, history=Log([*state.history[:-1], ruled]), scores=_scored(state, event.points))
            return _with_lane(state, 0, phase=replace(state.phase, last=ruled))
        case e.DeckShuffled() | e.CardsDrawn() | e.CardPlayed() | e.CardsDiscarded():
            cards = _cards_moved(state.cards, event)
            return _with_lane(replace(state, cards=cards), 0, used=state.lanes[0].used.added(cards.table))
        case e.GameEnded():
            return replace(state, result=event, pause_reason=None)
    return state


def _with_lane(state: State, index: int, **changes: object) -> State:
    lanes = list(state.lanes)
    lanes[index] = replace(lanes[index], **changes)
    return replace(state, lanes=tuple(lanes))


def _open_round(state: State, round_id: int) -> tuple[int, Round]:
    for index, lane in enumerate(state.lanes):
        if lane.round and lane.round.opened.round == round_id:
            return index, lane.round
    raise MeldError(f"An event belongs to Round {round_id}, which is not open.")


def _scored(state: State, points: dict[int, int], sign: int = 1) -> tuple[int, ...]:
    if not points:
        return state.scores
    return tuple(score + sign * points.get(side, 0) for side, score in enumerate(state.scores))


def _turn_changed(state: State, event: e.TurnEvent) -> State:
    index, current = _open_round(state, event.round)
    turn = current.turns[event.seat]
    moves = turn.moves + 1
    match event:
        case e.WordAccepted():
            turn = Turn(done=True, word=event.word, ms=event.ms, moves=moves, appealed=turn.appealed, base=event.base)
        case e.TurnMissed():
            turn = Turn(done=True, moves=moves)
        case e.WordRefused():
            turn = replace(turn, refusal=event, moves=moves)
        case e.TurnStarted():
            turn = replace(turn, started=True, moves=moves)
        case e.TurnInterrupted():
            turn = replace(turn, started=False, appealing=False, spent_ms=event.ms, moves=moves)
        case e.TurnAway():  # No move: a word that is on its way must still count.
            turn = replace(turn, away=True)
        case e.RefusalAppealed():
            turn = replace(turn, appealing=True, appealed=True, spent_ms=event.ms, moves=moves)
        case e.RetypeAllowed():
            turn = Turn(ms=turn.ms, retyping=True, moves=moves, appealed=turn.appealed)
    return _with_lane(state, index, round=replace(current, turns={**current.turns, event.seat: turn}))


def _next_opening(state: State, closed: Round, length_ms: int | None) -> int:
    if length_ms is None:
        return closed.opened.clock_ms
    return closed.opened.clock_ms + length_ms + state.number("reveal_seconds") * 1000


def _revealed(state: State, event: e.RoundRevealed) -> State:
    index, current = _open_round(state, event.round)
    if state.setup.venue == "slips":
        current = replace(current, order=event.order)
    lane, played, words = state.lanes[index], Played(current, event), current.words
    phase = replace(
        lane.phase,
        safe=lane.phase.safe + event.safe,
        rounds=lane.phase.rounds + (not event.replay),
        last_words=lane.phase.last_words | words,
        last=played,
    )
    state = _with_lane(
        state,
        index,
        phase=phase,
        round=None,
        clock_ms=_next_opening(state, current, event.length_ms),
        used=lane.used.added([*words.values(), *(turn.base for turn in current.turns.values() if turn.base)]),
        revealed=lane.revealed + 1,
    )
    return replace(state, history=state.history.appended(played), scores=_scored(state, event.points))


def _voided(state: State, event: e.RoundVoided) -> State:
    is_open = any(lane.round and lane.round.id == event.round for lane in state.lanes)
    for played in () if is_open else state.history:
        if played.round.id == event.round:
            index = played.round.opened.lane
            state = _with_lane(state, index, phase=replace(state.lanes[index].phase, last=None))
            history = Log([other for other in state.history if other is not played])
            return replace(state, history=history, scores=_scored(state, played.reveal.points, -1))
    index, current = _open_round(state, event.round)
    state = _with_lane(state, index, round=None, clock_ms=_next_opening(state, current, event.length_ms))
    return replace(state, voided=state.voided.appended(current))


def _left(state: State, seat: int) -> State:
    index = state.lane_of(seat)
    if current := state.lanes[index].round:
        turns = {other: turn for other, turn in current.turns.items() if other != seat}
        state = _with_lane(state, index, round=replace(current, turns=turns))
    return replace(state, left=state.left | {seat}, last_leaver=seat)


def _cards_moved(cards: Cards, event: e.Event) -> Cards:
    match event:
        case e.DeckShuffled():
            return replace(cards, deck=event.cards, discards=())
        case e.CardsDrawn():
            hand = cards.hands.get(event.seat, ()) + event.cards
            return replace(cards, hands={**cards.hands, event.seat: hand}, deck=cards.deck[len(event.cards) :])
        case e.CardPlayed():
            hands = {seat: tuple(card for card in hand if card != event.card) for seat, hand in cards.hands.items()}
            deck = cards.deck[1:] if event.seat is None else cards.deck
            return Cards(hands, deck, (*cards.table, event.card), cards.discards)
    return replace(cards, table=(), discards=cards.discards + cards.table)
