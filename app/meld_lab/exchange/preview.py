"""A file's games, as they were understood, to look over before saving."""

import polars as pl

from meld_engine import events as e
from meld_engine.evolve import replay
from meld_engine.registry import MODES
from meld_lab.exchange.incoming import Incoming, by_game
from meld_lab.exchange.plan import Plan
from meld_lab.store.codec import decode

SHOWN_GAMES = 200
_COLUMNS = ("Game", "Status", "Mode", "Players", "Rounds", "Outcome", "Flagged words", "Words")


def preview(incoming: Incoming, plan: Plan) -> pl.DataFrame:
    """A row for each of the first SHOWN_GAMES games, those in conflict first."""
    status = dict.fromkeys(plan.added["games"]["id"], "New") | dict.fromkeys(plan.grown, "Extended")
    status |= dict.fromkeys(plan.refused, "Conflict")
    games = incoming.tables["games"].sort(~pl.col("id").is_in(plan.refused), maintain_order=True).head(SHOWN_GAMES)
    logs = dict(by_game(incoming.tables["events"].filter(pl.col("game_id").is_in(games["id"].implode()))))
    names = dict(incoming.tables["players"].select("id", "name").rows())
    rows = []
    for game_id, label in games.select("id", "label").rows():
        events = [decode(*row) for row in logs[game_id].select("type", "version", "payload").rows()]
        state = replay(events)
        flagged = [
            f"{event.text} ({event.flag})" for event in events if isinstance(event, e.WordAccepted) and event.flag
        ]
        rows.append(
            (
                label or game_id,
                status.get(game_id, "Already here"),
                MODES[state.setup.mode].title,
                ", ".join(names.get(player, "Unknown") for player in state.setup.players),
                len(state.history),
                state.result.outcome if state.result else "running",
                ", ".join(flagged),
                " → ".join(" + ".join(played.round.words.values()) for played in state.history),
            )
        )
    return pl.DataFrame(rows, _COLUMNS, orient="row")
