"""Medium by the house rules: neighbours play two cards and have three attempts to meet, for 3, 2 and 1 points."""

from collections.abc import Collection

from meld_engine import events as e
from meld_engine.commands import Command, PlayCard, Rule
from meld_engine.errors import IllegalMove, MeldError
from meld_engine.modes.duos import teams_of_two
from meld_engine.move import Move
from meld_engine.rules import References, Rules, Step, Verdict
from meld_engine.scoring import places_by
from meld_engine.settings import CARD_LIST, Setting, Settings
from meld_engine.state import Played, Round, State
from meld_engine.sudden_death import leaders
from meld_engine.text import taught
from meld_engine.wording import count, who
from meld_engine.words import read_answer, without_signs

HAND_SIZE = 6
ATTEMPTS = 3
TWIST = Setting(
    "twist",
    "Twist",
    "none",
    "One optional change at a time.",
    choices={
        "none": "None",
        "one_circuit": "One circuit",
        "random_opening": "Random opening cards",
        "written_reveal": "Written reveal",
        "cooperative": "Cooperative table",
        "fixed_partners": "Fixed partners",
    },
    badge=True,
)


class Medium(Rules):
    name = "medium"
    title = "Medium"
    family = "medium"
    players = range(2, 9)
    settings = (TWIST, CARD_LIST)
    base = "medium"
    cards = scored = True
    how_to_play = taught("M-2", "M-1 M-3", "M-4", "M-6", "M-7")

    def check(self, players: int, settings: Settings) -> None:
        super().check(players, settings)
        if settings["twist"] == "fixed_partners" and players not in (4, 6, 8):
            raise MeldError(f"Fixed partners needs 4, 6 or 8 players, not {players}. Change the twist or the players.")

    def sides(self, players: int, settings: Settings) -> tuple[e.Seats, ...]:
        if settings["twist"] == "fixed_partners" or players == 2:
            return teams_of_two(players)
        return tuple((seat, (seat + 1) % players) for seat in range(players))

    def begin(self, move: Move) -> None:
        sets = move.supply.card_sets()[: len(move.state.seats) - 1]
        move.emit(e.DeckShuffled(tuple(move.supply.shuffled([card for cards in sets for card in cards]))))
        _refill(move, move.state.seats)
        _begin_turn(move)

    def between_rounds(self, state: State, lane: int) -> Step | None:
        if len(state.cards.table) < 2:
            return Step("card", 0, (state.phase.seats[len(state.cards.table)],))
        last = state.phase.last
        return Step("ruling") if last and last.ruled_same is None else Step("open")

    def carry_out(self, move: Move, command: Command) -> None:
        state = move.state
        step = None if state.lanes[0].round else self.between_rounds(state, 0)
        if isinstance(command, PlayCard) and step == Step("card", 0, (command.seat,)):
            if command.card not in state.cards.hands[command.seat]:
                raise IllegalMove("That card is not in your hand. Pick one of your six.")
            move.emit(e.CardPlayed(command.seat, command.card))
        elif isinstance(command, Rule) and step == Step("ruling") and state.phase.last:
            played = state.phase.last.round
            move.emit(e.MatchRuled(played.id, command.same, _points(state, played) if command.same else {}))
            if command.same or state.phase.rounds == ATTEMPTS:
                _end_turn(move)
        else:
            raise IllegalMove("It is not the time for that move.")

    def references(self, move: Move, lane: int, seats: e.Seats) -> References:
        clues = move.state.phase.last_words.values() or move.state.cards.table
        return References(dict.fromkeys(seats, tuple(sorted(clues))))

    def read(self, state: State, text: str) -> str | None:
        return read_answer(text)

    def repeats(self, word: str, used: Collection[str]) -> bool:
        """A clue cannot come back inside a longer answer either."""
        return any(f" {without_signs(clue)} " in f" {without_signs(word)} " for clue in used)

    def spoken(self, state: State) -> bool:
        return state.setup.venue == "hot_seat" and state.choice("twist") != "written_reveal"

    def may_miss(self, state: State) -> bool:
        return True

    def score(self, state: State, played: Round, groups: tuple[e.Seats, ...]) -> Verdict:
        if groups:
            points = _points(state, played)
            worth = count(sum(points.values()), "point")
            return Verdict((f"{who(played.turns)} matched on attempt {played.opened.attempt}: {worth}.",), points)
        if len(played.words) < 2:
            return Verdict(("A pass ends the turn for no points.",))
        return Verdict(("The answers differ. The table may rule that they mean the same.",))

    def proceed(self, move: Move, lane: int, played: Played | None) -> None:
        if played and (played.all_matched or len(played.round.words) < 2):
            _end_turn(move)


def turn_order(state: State) -> list[e.Seats]:
    """For each turn: who plays the first card, and who the second."""
    twist, players = state.choice("twist"), len(state.seats)
    if twist == "fixed_partners":
        return [pair[::-1] if lap % 2 == 0 else pair for lap in range(3) for pair in state.setup.sides]
    circuits = 1 if twist == "one_circuit" else 3
    return [((turn + 1) % players, turn % players) for turn in range(circuits * players)]


def _points(state: State, played: Round) -> dict[int, int]:
    side = next(side for side, pair in enumerate(state.setup.sides) if set(pair) == set(played.turns))
    return {side: ATTEMPTS + 1 - played.opened.attempt}


def _begin_turn(move: Move) -> None:
    done = move.state.phase.number
    move.emit(e.PhaseBegan(0, "turn", done + 1, turn_order(move.state)[done], reset_used=True))
    if move.state.choice("twist") == "random_opening":
        move.emit(e.CardPlayed(None, _top_card(move)))


def _end_turn(move: Move) -> None:
    move.emit(e.CardsDiscarded())
    state = move.state
    turns = len(turn_order(state))
    if state.phase.number < turns:
        _refill(move, state.phase.seats)
        _begin_turn(move)
    elif state.choice("twist") == "cooperative" or len(state.scores) == 1:
        why = f"Together you scored {sum(state.scores)} out of {ATTEMPTS * turns}."
        move.end("completed", "circuits", why, scores=state.scores)
    else:
        pairs, points = [who(state.setup.sides[side]) for side in leaders(state)], count(max(state.scores), "point")
        shared = f"{len(pairs)} pairs share the win with {points} each: {'; '.join(pairs)}."
        why = shared if len(pairs) > 1 else f"{pairs[0]} won with {points}."
        move.end("won", "circuits", why, places_by(state.scores), state.scores)


def _top_card(move: Move) -> str:
    if not move.state.cards.deck:
        move.emit(e.DeckShuffled(tuple(move.supply.shuffled(move.state.cards.discards))))
    return move.state.cards.deck[0]


def _refill(move: Move, seats: e.Seats) -> None:
    for seat in seats:
        while lacking := HAND_SIZE - len(move.state.cards.hands.get(seat, ())):
            _top_card(move)
            move.emit(e.CardsDrawn(seat, move.state.cards.deck[:lacking]))
