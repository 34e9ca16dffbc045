"""What-if: recorded games re-run under other rules, each beside what really happened."""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from meld_engine import events as e
from meld_engine.errors import MeldError
from meld_engine.outcome import Outcome, in_sudden_death, outcome_of, pair_matches
from meld_engine.registry import MODES, TOGGLES, checked_settings, settings_of
from meld_engine.settings import Setting
from meld_engine.state import State
from meld_engine.sudden_death import leaders
from meld_lab.simulation.what_if.recorded import Recorded
from meld_lab.simulation.what_if.rerun import rerun

# Under other values of these, players would have seen other prompts.
_FIXED = {"theme", "twist", "rescue_after", *TOGGLES}

_OUTCOMES = ("rounds", "minutes", "winners", "tied", "stalemate", "lead_changes")
_PAIRED = {name: Outcome.__annotations__[name] for name in _OUTCOMES}
_PAIRED |= {"leaders": tuple[int, ...], "matched_pairs": int, "misses": int}
COLUMNS: dict[str, Any] = {"game_id": str, "group_id": pl.UInt64, "mode": str, "players": int, "answered": bool}
COLUMNS |= {"gap": str, "winner_changed": bool, "turns": int, "doubtful_turns": int}
COLUMNS |= {f"{name}_{when}": kind for name, kind in _PAIRED.items() for when in ("before", "after")}


def changeable(mode: str) -> tuple[Setting, ...]:
    """The settings that what-if can change in a mode's games."""
    return tuple(each for each in settings_of(mode) if each.name not in _FIXED and not each.chooses_words)


def compare(games: Iterable[Recorded], changes: Mapping[str, object]) -> pl.DataFrame:
    """A row for each game that has the settings in `changes` and can be played with them, re-run that way.

    `..._before` is what happened and `..._after` what would have. Where the log cannot answer, `answered` is false,
    `gap` says why, and the `..._after` that depend on the missing play are null. docs/simulator.md lists the gaps.
    """
    modes = _modes_with(changes)
    rows, refusal, asked = [], None, repr(sorted(changes.items()))
    for game in games:
        setup = game.state.setup
        if setup.mode in modes:
            try:
                checked_settings(setup.mode, len(setup.players), {**setup.settings, **changes})
            except MeldError as error:
                refusal = error
            else:
                if asked not in game.reruns:
                    game.reruns[asked] = _row(game, changes)
                rows.append({"game_id": game.game_id, "group_id": game.group_id, **game.reruns[asked]})
    if refusal and not rows:
        raise refusal
    return pl.DataFrame(rows, COLUMNS)


def _modes_with(changes: Mapping[str, object]) -> list[str]:
    names = {mode: [setting.name for setting in changeable(mode)] for mode in MODES}
    known = dict.fromkeys(name for each in names.values() for name in each)
    for name in changes:
        if name not in known:
            why = "players would have seen other prompts" if name in _FIXED else "there is no such setting"
            raise MeldError(f"What-if cannot change {name!r}: {why}. It can change {', '.join(known)}.")
    modes = [mode for mode in MODES if set(changes) <= set(names[mode])]
    if not modes:
        raise MeldError(f"No mode has all of {', '.join(changes)}. Change them one mode at a time.")
    return modes


def _row(game: Recorded, settings: Mapping[str, object]) -> dict[str, object]:
    state, gap = rerun(game.log, settings)
    before, after = _figures(game.state), _figures(state)
    if gap:
        settled = ("rounds", "minutes", "leaders", "tied", "lead_changes") if in_sudden_death(state) else ("leaders",)
        after = {name: after[name] for name in settled}
    times, doubtful = _times(game)
    if old := game.state.limit_ms:
        new = state.limit_ms or old
        before["misses"] = times.count(None)
        after["misses"] = None if new > old and None in times else sum(ms is None or ms >= new for ms in times)
    return {
        "mode": state.setup.mode,
        "players": len(state.seats),
        "answered": gap is None,
        "gap": gap,
        "winner_changed": None
        if gap or not (before["winners"] or after["winners"])
        else before["winners"] != after["winners"],
        "turns": len(times),
        "doubtful_turns": doubtful,
        **{f"{name}_before": value for name, value in before.items()},
        **{f"{name}_after": value for name, value in after.items()},
    }


def _figures(state: State) -> dict[str, object]:
    figures = outcome_of(state)._asdict()
    ahead = None if figures["top_score"] is None else leaders(state)
    return figures | {"leaders": ahead, "matched_pairs": pair_matches(state.history)[0]}


def _times(game: Recorded) -> tuple[list[int | None], int]:
    """The Timestamps in revealed Rounds (None for a miss), and how many are left out as no evidence on time."""
    doubtful = {
        (event.round, event.seat)
        for event in game.log
        if isinstance(event, e.TurnInterrupted | e.TurnAway) or (isinstance(event, e.TurnStarted) and event.seen_early)
    }
    timed = () if game.state.setup.venue == "slips" else game.state.history
    turns = {(each.round.id, seat): turn.ms for each in timed for seat, turn in each.round.turns.items()}
    return [ms for turn, ms in turns.items() if turn not in doubtful], len(doubtful.intersection(turns))
