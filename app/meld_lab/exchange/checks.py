"""Makes sure that another laptop's games are whole and can be replayed, before any of them is stored."""

import json
from collections.abc import Collection, Iterable, Iterator

import polars as pl

from meld_engine import events as e
from meld_engine.errors import MeldError
from meld_engine.evolve import evolve
from meld_engine.registry import MODES, TOGGLES, checked_settings, settings_of
from meld_engine.settings import complete
from meld_engine.state import State
from meld_lab.exchange.copies import EXPORT_AGAIN
from meld_lab.exchange.incoming import KEYS, Incoming, by_game
from meld_lab.store import codec, decisions, feedback, formats, questions, roster_records, tables
from meld_lab.store.migrations import upgraded
from meld_lab.store.schema import SHARED
from meld_lab.words import own

_CHOICES = {
    ("games", "source"): ("played", "imported", "simulated", "demo"),
    ("games", "arm"): ("a", "b"),
    ("players", "kind"): ("person", "unnamed", "ai", "simulated"),
    ("decisions", "action"): decisions.ACTIONS,
    ("decisions", "source"): decisions.SOURCES,
    ("decisions", "basis"): decisions.BASES,
    ("decisions", "support"): decisions.SUPPORT,
    ("presets", "mode"): tuple(MODES),
    ("experiments", "mode"): tuple(MODES),
    ("word_lists", "kind"): (*own.KINDS, *own.MARKS),
    ("notes", "tag"): feedback.TAGS,
    ("questions", "kind"): questions.KINDS,
    ("questions", "asked_after"): tuple(questions.MOST_ASKED),
    ("questions", "mode"): tuple(MODES),
    ("answers", "value"): tuple(range(1, questions.MAX_CHOICES + 1)),
    ("roster_records", "kind"): roster_records.KINDS,
    **{("ratings", mark): (1, 2, 3, 4, 5) for mark in ("fun", "fairness", "pace")},
}
_LONGEST_MS = 10**12
_SCORES = range(-(10**6), 10**6)
_REFERENCES = [("events", "game_id", "games")] + [
    (name, column.name, column.refers_to.table)
    for name, table in SHARED.items()
    for column in table.exported
    if column.refers_to and column.refers_to.table not in ("playtests", "experiments")  # A row does without these.
]
_SETTINGS = (("presets", "settings"), ("experiments", "settings_a"), ("experiments", "settings_b"))


def check(incoming: Incoming) -> None:
    """Raise MeldError, or leave the events in the order of their games and exactly as this release writes them."""
    frames = incoming.tables
    _check_rows(frames)
    order = frames["games"].select(game_id="id").with_row_index("place")
    for game_id in order.join(frames["events"], on="game_id", how="anti")["game_id"].head(1):
        raise MeldError(f"Game {game_id} has no events. {EXPORT_AGAIN}")
    events = frames["events"].join(order, on="game_id").sort("place", "seq").drop("place")
    rewritten: dict[int, tuple[str, str]] = {}
    row = 0
    for game_id, log in by_game(events):
        rows = log.select("seq", "type", "version", "payload").rows()
        for (_, kind, _, payload), event in zip(rows, _replayed(game_id, rows), strict=True):
            if (written := codec.encode(event)) != (kind, payload):
                rewritten[row] = written
            row += 1
    for place, column in enumerate(("type", "payload") if rewritten else ()):
        events = events.with_columns(
            events[column].scatter(list(rewritten), [new[place] for new in rewritten.values()])
        )
    frames["events"] = events.with_columns(version=pl.lit(formats.EVENT_VERSION, pl.Int32))


def _check_rows(frames: dict[str, pl.DataFrame]) -> None:
    for name, frame in frames.items():
        if name != "events" and (twice := frame.select(KEYS[name]).is_duplicated()).any():
            raise MeldError(f"Row {twice.arg_true()[0] + 2} of the table {name} is there twice. {EXPORT_AGAIN}")
    for (name, column), choices in _CHOICES.items():
        if (odd := ~frames[name][column].is_in(choices)).any():
            raise MeldError(f"Row {odd.arg_true()[0] + 2} of the table {name} has an unknown {column}. {EXPORT_AGAIN}")
    for name, column, target in _REFERENCES:
        if (odd := ~frames[name][column].is_in(frames[target]["id"].implode())).any():
            raise MeldError(
                f"Row {odd.arg_true()[0] + 2} of the table {name}: its {column} is not in {target}. {EXPORT_AGAIN}"
            )
    for row, (kind, text) in enumerate(frames["word_lists"].select("kind", "words").rows(), 2):
        own.check_size(words := own.split(text))
        if (kind in own.MARKS and len(words) > 1) or tuple({own.playable(kind, word): 0 for word in words}) != words:
            raise MeldError(f"Row {row} of the table word_lists has words that cannot be played. {EXPORT_AGAIN}")
    for row, fields in enumerate(frames["decisions"].to_dicts(), 2):
        try:
            decisions.check(tables.Decision(**fields))
        except (MeldError, ValueError, AttributeError, RecursionError) as error:
            raise MeldError(f"Row {row} of the table decisions cannot be used. {EXPORT_AGAIN}") from error
    for name, column in _SETTINGS:
        for row, (mode, text) in enumerate(frames[name].select("mode", column).rows(), 2):
            try:
                complete(mode, settings_of(mode), dict(json.loads(text).items()))
            except (MeldError, ValueError, AttributeError, RecursionError) as error:
                raise MeldError(
                    f"Row {row} of the table {name} has settings that cannot be used. {EXPORT_AGAIN}"
                ) from error


def _replayed(game_id: str, rows: list[tuple[int, str, int, str]]) -> Iterator[e.Event]:
    state, withheld = None, False
    for place, (seq, kind, version, payload) in enumerate(rows, 1):
        try:
            if seq != place:
                raise MeldError("It is missing, or an earlier one is there twice.")
            if version < formats.EVENT_VERSION:
                (kind, payload), version = upgraded(kind, version, payload), formats.EVENT_VERSION
            event = codec.decode(kind, version, payload)
            withheld |= kind == "withheld"
            if not _fits(state, event) or (withheld and kind == "game_ended" and place == len(rows)):
                raise ValueError(kind)
            state = evolve(state, event)
        except MeldError as error:
            raise MeldError(f"Event {place} of game {game_id} cannot be used. {error}") from error
        except (LookupError, ValueError, TypeError, RecursionError) as error:
            raise MeldError(f"Event {place} of game {game_id} does not fit that game. {EXPORT_AGAIN}") from error
        yield event


def _fits(state: State | None, event: e.Event) -> bool:
    """Whether the engine could have written this event next. `evolve` itself does not check."""
    if state is None:
        return isinstance(event, e.GameStarted) and _can_start(event)
    if isinstance(event, e.Undone):  # It may follow the game's end, and take that back.
        return state.undo is not None and event.events == len(state.undo.since)
    if state.result:
        return False
    if isinstance(event, e.TurnEvent):
        return 0 <= (getattr(event, "ms", None) or 0) < _LONGEST_MS
    if not all(0 <= (getattr(event, span, None) or 0) < _LONGEST_MS for span in ("clock_ms", "length_ms")):
        return False
    seats, sides, lanes = (range(len(part)) for part in (state.setup.players, state.setup.sides, state.lanes))
    match event:
        case e.RoundOpened():
            is_next = event.round == state.opened + 1 and 1 <= min(event.number, event.attempt) <= event.round
            in_lane = event.lane in lanes and not state.lanes[event.lane].round and event.number <= event.round
            return is_next and in_lane and bool(event.references) and _among(seats, event.references, event.blocked)
        case e.RoundRevealed():
            return _among(seats, event.safe, event.order, *event.groups) and _are_points(event.points, sides)
        case e.PhaseBegan():
            return event.lane in lanes and _among(seats, event.seats)
        case e.PlayersEliminated():
            return _among(seats, event.seats) and not state.eliminated.keys() & event.seats
        case e.PlayerLeft():
            return event.seat not in state.left
        case e.PlayerReturned():
            return event.seat in state.left
        case e.MatchRuled():
            last = state.history[-1]
            return _are_points(event.points, sides) and last.round.id == event.round and last.ruled_same is None
        case e.CardsDrawn() | e.CardPlayed():
            return event.seat is None or event.seat in seats
        case e.GameEnded():
            return {len(event.places), len(event.scores)} <= {0, len(sides)} and _among(
                _SCORES, event.places, event.scores
            )
    return not isinstance(event, e.GameStarted)


def _can_start(start: e.GameStarted) -> bool:
    seats = range(len(start.players))
    checked_settings(start.mode, len(seats), start.settings)
    seated = sorted(seat for lane in start.lanes for seat in lane) == list(seats) and len({*start.players}) == len(
        seats
    )
    return seated and bool(start.sides) and _among(seats, start.ai, *start.sides) and _among(TOGGLES, start.toggles)


def _are_points(points: dict[int, int], sides: range) -> bool:
    return _among(sides, points) and _among(_SCORES, points.values())


def _among(known: Collection[object], *groups: Iterable[object]) -> bool:
    return all(member in known for group in groups for member in group)
