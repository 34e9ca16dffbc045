"""Plays a typed-up game through the engine.

Classic has no score, and is recorded as played: a word that breaks a rule is flagged, and stays. The other modes are
refereed: by their seconds or, without them, as slips are.
"""

import random
import re
import unicodedata
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar, cast

from msgspec.structs import replace

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine import slips
from meld_engine.decide import play
from meld_engine.endings import buzzer_ms
from meld_engine.errors import MeldError
from meld_engine.evolve import evolve
from meld_engine.registry import rules_of
from meld_engine.steps import lane_step
from meld_engine.sudden_death import SUDDEN_DEATH
from meld_engine.words import normalise
from meld_lab.exchange import cells
from meld_lab.exchange.typed_up import TypedGame, TypedRound, has_session_times
from meld_lab.exchange.wrong_rows import Entry, WrongRow, absent
from meld_lab.play.supply import WordSupply
from meld_lab.words.filter import WordFilter

T = TypeVar("T")
Remark = Callable[[int, str], None]
"""Takes a row's number, and what is worth knowing about it."""
_UNKNOWN = "unknown-seed"
"""The engine needs a Seed where the sheet gives none. This one is never stored."""
_NO_CHANCE = random.Random(0)
"""Nothing is drawn, and a new generator for each game would take as long as playing it."""
_REFUSALS = {
    "invalid": "is no single word",
    "filtered": "is on the word filter",
    "repeat": "had been used before",
    "blocked": "was blocked",
    "off_theme": "is not on the Theme's list",
}


class _SheetSupply(WordSupply):
    def __init__(self, game: TypedGame, word_filter: WordFilter) -> None:
        super().__init__(_NO_CHANCE, word_filter)
        self.game = game
        self.seed = next((lane[0].seed for lane in game.lanes if lane[0].seed), None)

    def seeds(self, theme: str | None) -> Iterable[tuple[str, bool]]:
        return [(seed, False) for seed in (self.seed, _UNKNOWN) if seed]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Lots were won by those who went on to play."""
        last = {seat: place for place, played in enumerate(self.game.lanes[0]) for seat in played.turns}
        return sorted(items, key=lambda seat: -last[cast(int, seat)])

    def bridges(self, references: Sequence[str], used: Collection[str], count: int, theme: str | None) -> Sequence[str]:
        return () if _UNKNOWN in references else super().bridges(references, used, count, theme)

    def today(self) -> str:
        if self.game.day is None:
            raise MeldError("Its Seed follows from its date. Give that in a column date.")
        return self.game.day.isoformat()


def played(game: TypedGame, players: tuple[str, ...], word_filter: WordFilter, remark: Remark) -> list[e.Event]:
    """Raises WrongRow if the rules could not have led to these rows."""
    try:
        return _Table(game, players, word_filter, remark).run()
    except WrongRow:
        raise
    except MeldError as error:
        raise WrongRow(max(game.seats), f': game "{game.label}" cannot be played. {error}') from error


class _Table:
    def __init__(self, game: TypedGame, players: tuple[str, ...], word_filter: WordFilter, remark: Remark) -> None:
        self.game, self.remark = game, remark
        self.supply = _SheetSupply(game, word_filter)
        self.queues = [deque(lane) for lane in game.lanes]
        self.timed = any(each.more.get("seconds") for each in game.entries)  # A formula never calculated may give 0.
        if has_session_times(game.entries):
            self.timed = False
            remark(game.entries[0].row, "each player has one long time in every Round, so the game is untimed.")
        self.recorded = game.rules.family == "classic"
        self.masks: dict[str, str] = {}
        start = c.Start(game.rules.name, players, dict(game.settings), self._venue(), game.ai)
        self.state, self.events = play(None, start, self.supply)

    def _venue(self) -> c.Venue:
        untimed = next((each for each in self.game.entries if each.word and "seconds" not in each.more), None)
        if self.recorded or (self.timed and not untimed):
            return "recorded" if self.recorded else "scripted"
        if self.game.rules.secret_lanes:
            raise WrongRow(
                untimed or self.game.entries[0],
                f" has no seconds, which every word needs where teams race. Add them or, if the teams revealed "
                f'together, give game "{self.game.label}" the mode Duos in shared Rounds.',
            )
        if self.timed and untimed:
            self.remark(
                untimed.row, "a word has no seconds, so its game is untimed, and the others give only an order."
            )
        return "slips"

    def run(self) -> list[e.Event]:
        while not self.state.result:
            ready = [lane for lane in range(len(self.queues)) if lane_step(self.state, lane)]
            if due := [lane for lane in ready if self._is_due(lane)]:
                lane = min(due, key=lambda lane: self.state.lanes[lane].clock_ms)
                self._play(lane, self.queues[lane].popleft())
            elif not self._run_out(ready):
                self._do(c.End())
                self._stopped()
        for left in (_first(queue[0]) for queue in self.queues if queue):
            if len(self.queues) == 1 or left.round > cells.SUDDEN_DEATH:
                raise self._after_the_end(left)
            self.remark(left.row, "this and the team's later Rounds came after the race was over, and were left out.")
        return [self._shown(event) for event in self.events]

    def _do(self, command: c.Command) -> list[e.Event]:
        self.state, events = play(self.state, command, self.supply)
        self.events += events
        return events

    def _record(self, event: e.Event) -> None:
        self.state = evolve(self.state, event)
        self.events.append(event)

    def _is_due(self, lane: int) -> bool:
        """Not if the next Round is of a sudden death that has yet to begin: marked so, or with only its players."""
        state, queue = self.state, self.queues[lane]
        if not queue or state.lanes[lane].phase.kind == SUDDEN_DEATH:
            return bool(queue)
        if _first(queue[0]).round > cells.SUDDEN_DEATH:
            return False
        seats = set(queue[0].turns)
        if len(seats) == len(state.lanes[lane].seats) or buzzer_ms(state, lane) is None or len(self.queues) > 1:
            return True
        after = play(state, c.Buzzer(), self.supply)[0]
        return bool(after.result) or set(after.phase.seats) != seats

    def _run_out(self, ready: list[int]) -> bool:
        """Where the rows end the Timer runs out, or a team that is behind is still thinking when another wins."""
        state, lane = self.state, ready[0]
        self.supply.seed = next((queue[0].seed for queue in self.queues if queue), None)
        if buzzer_ms(state, lane) is not None:
            return bool(self._do(c.Buzzer()))
        if cut_off := rules_of(state).cut_off(state, lane):
            self._open(lane, None)
            self._do(c.Reveal(lane, cut_off[0] - state.lanes[lane].clock_ms))
        return cut_off is not None

    def _stopped(self) -> None:
        why = "The record ends without a match." if self.recorded else "The record ends before the game does."
        self.events[-1] = replace(cast(e.GameEnded, self.events[-1]), reason="record_ended", why=why)
        last = [normalise(each.word or "") for each in self.game.lanes[0][-1].turns.values()]
        bare = {re.sub(r"[\s!-/:-@’…]", "", unicodedata.normalize("NFKC", word)) for word in last}
        row = max(self.game.entries).row
        if not self.recorded:
            self.remark(row, "the rows end before the game is decided, so it is unfinished.")
        elif all(last) and len(bare) == 1 < len(set(last)):
            self.remark(row, "the last words differ only in punctuation, spaces or width, and so are no match.")

    def _play(self, lane: int, typed: TypedRound) -> None:
        opened, first = self._open(lane, typed.seed), _first(typed)
        if missing := opened.references.keys() - typed.turns.keys():
            raise absent(
                self.game.seats[min(missing)], {each.player: each for each in typed.turns.values()}, self.game.entries
            )
        for seat, entry in typed.turns.items():
            if entry.word and seat not in opened.references:
                raise WrongRow(
                    entry,
                    f': by the rules {entry.name} is not in {cells.round_name(entry.round)} of game "{entry.label}", '
                    "being Safe, out or not in the tie. Delete the row, or check the earlier Rounds and the settings.",
                )
        start, whole = len(self.events), all("seconds" in each.more and each.word for each in typed.turns.values())
        for seat in opened.references:
            if self.recorded:
                self._record_turn(opened.round, seat, typed.turns[seat], whole)
            else:
                self._referee_turn(seat, typed.turns[seat])
        for place, seat in enumerate(opened.references if self.recorded and not whole else (), start):
            if isinstance(turn := self.events[place], e.WordAccepted):  # The Round has no length, but these have times.
                self.events[place] = replace(turn, ms=self._ms(typed.turns[seat]))
        self.supply.seed = next((queue[0].seed for queue in self.queues if queue), None)
        order = self._order(typed) if self.state.setup.venue == "slips" else ()
        revealed = self._do(c.Reveal(lane, order=order))[0]
        if isinstance(revealed, e.RoundVoided) and revealed.reason == "buzzer":
            self.remark(first.row, "this Round ends after the Timer has run out, and is void.")
        elif isinstance(revealed, e.RoundRevealed) and revealed.replay:
            self.remark(first.row, "equal seconds make this Round a dead heat, which the rules replay.")

    def _open(self, lane: int, seed: str | None) -> e.RoundOpened:
        """With the sheet's Seed, even one that the rules would have passed over, or with none."""
        self.supply.seed = seed = None if seed and self.supply.blocks(seed) else seed
        before = self.state
        self.state, (opened,) = play(before, c.Open(lane), self.supply)
        assert isinstance(opened, e.RoundOpened)
        drawn, last = opened.seed, before.lanes[lane].phase.last
        if self.recorded and last and len(last.round.words) < len(last.round.turns):
            shown = dict.fromkeys(opened.references, tuple(sorted(set(last.round.words.values()))))
            opened = replace(opened, references=shown, seed=None, seed_base=None)
        elif drawn == _UNKNOWN or (drawn and seed and seed != drawn and opened.number == 1):
            shown = {
                seat: tuple(sorted(filter(None, (seed if word == drawn else word for word in words))))
                for seat, words in opened.references.items()
            }
            opened = replace(opened, references=shown, seed=seed, seed_base=None)
        else:
            self.events.append(opened)
            return opened
        self.state = before
        self._record(opened)
        return opened

    def _ms(self, entry: Entry) -> int | None:
        return round(entry.more["seconds"] * 1000) if self.timed and "seconds" in entry.more else None

    def _record_turn(self, round_id: int, seat: int, entry: Entry, with_time: bool) -> None:
        if not (text := entry.word):
            return self._record(e.TurnMissed(round_id, seat, None))
        ms = self._ms(entry) if with_time else None
        after, (tried,) = play(self.state, c.Submit(seat, text, ms), self.supply)
        if isinstance(tried, e.WordRefused):
            word = rules_of(after).read(after, text) or normalise(text)
            flag = "filtered" if self.supply.blocks(text) else tried.reason
            if flag == "filtered":
                self.masks[word], text = "*" * len(word), "*" * len(text)
            return self._record(e.WordAccepted(round_id, seat, text, word, ms, flag))
        self.state = after
        return self.events.append(tried)

    def _referee_turn(self, seat: int, entry: Entry) -> None:
        tried = self._do(c.Submit(seat, entry.word, self._ms(entry)))[0] if entry.word else None
        if isinstance(tried, e.TurnMissed):
            self.remark(entry.row, "the word came after the Round Timer (round_seconds), and is a miss.")
        elif (
            isinstance(tried, e.WordRefused)
            and tried.reason == "off_theme"
            and self.state.setting("theme_check") == "judge"
        ):
            self._do(c.Overrule(seat))  # The table allowed it.
        elif not isinstance(tried, e.WordAccepted):
            if isinstance(tried, e.WordRefused):
                self.remark(entry.row, f"the word {_REFUSALS[tried.reason]}, so the rules refuse it, and it is a miss.")
            self._do(c.Miss(seat))

    def _order(self, typed: TypedRound) -> e.Seats:
        """As far as the sheet tells it: all whose order decides, or else the first, second and so on."""
        if not (contenders := slips.contenders(self.state, self.supply)):
            return ()
        column = "order" if any("order" in each.more for each in typed.turns.values()) or not self.timed else "seconds"
        ranks = {seat: each.more[column] for seat, each in typed.turns.items() if column in each.more}
        current = self.state.lanes[0].round
        assert current
        all_ranked = ranks.keys() >= set(contenders)
        ranked = sorted(ranks.keys() & (contenders if all_ranked else current.words), key=ranks.__getitem__)
        for known in range(len(ranked) + 1):
            if not slips.contenders(self.state, self.supply, tuple(ranked[:known])):
                return tuple(ranked[:known])
            rank = ranks[ranked[known]] if known < len(ranked) else None
            if [ranks[seat] for seat in ranked].count(rank) != 1 or not (all_ranked or rank == known + 1):
                break
        first, names = _first(typed), ", ".join(self.game.seats[seat].name for seat in contenders)
        raise WrongRow(
            first,
            f': First-to-Type decides {cells.round_name(first.round)} of game "{first.label}". '
            f"Give the words of {names} their seconds, or different numbers in a column order.",
        )

    def _after_the_end(self, left: Entry) -> WrongRow:
        result, rounds = cast(e.GameEnded, self.events[-1]), len(self.state.history)
        how = {"match": " with the match", "timer": " by game_minutes", "target": " by its target"}.get(
            result.reason, ""
        )
        return WrongRow(
            left,
            f': game "{left.label}" goes on to {cells.round_name(left.round)}, though it ended{how} in Round {rounds}. '
            "If this is another game, give it its own game_id and number its Rounds from 1.",
        )

    def _shown(self, event: e.Event) -> e.Event:
        """Without the unknown Seed, and with filtered words masked now that they have been compared."""
        if isinstance(event, e.PhaseBegan) and (event.seed == _UNKNOWN or event.seed in self.masks):
            return replace(event, seed=self.masks.get(event.seed or ""))
        if self.masks and isinstance(event, e.WordAccepted):
            return replace(event, word=self.masks.get(event.word, event.word))
        if self.masks and isinstance(event, e.RoundOpened):
            shown = {
                seat: tuple(sorted({self.masks.get(each, each) for each in own}))
                for seat, own in event.references.items()
            }
            return replace(event, references=shown, seed=self.masks.get(event.seed or "", event.seed))
        return event


def _first(typed: TypedRound) -> Entry:
    return next(iter(typed.turns.values()))
