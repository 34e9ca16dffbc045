"""A file's games, as they were understood, to look over before saving."""

import polars as pl

from meld_engine import events as e
from meld_engine.evolve import replay
from meld_engine.registry import MODES
from meld_engine.wording import with_names
from meld_lab.exchange.cells import NO_WORD
from meld_lab.exchange.changes import ImportPlan
from meld_lab.exchange.incoming import by_game
from meld_lab.store.codec import decode
from meld_lab.store.database import Store
from meld_lab.store.roster import names_by_id

SHOWN_GAMES = 200
_SHOWN_ROUNDS = 30
_COLUMNS = ("Game", "Status", "Mode", "Players", "Rounds", "Outcome", "Flagged words", "Words")


def preview(store: Store, plan: ImportPlan) -> pl.DataFrame:
    """A row for each of the first SHOWN_GAMES games, as once saved. Corrections and conflicts come first."""
    status = dict.fromkeys(plan.added["games"]["id"], "New") | dict.fromkeys(plan.extended, "Extended")
    status |= dict.fromkeys(plan.dated, "Now dated") | dict.fromkeys(plan.refused, "Conflict")
    status |= {key: f"Corrected: {changes}" for key, changes in plan.corrected.items()}
    games = (
        plan.tables["games"]
        .sort(~pl.col("id").is_in({*plan.refused, *plan.corrected}), maintain_order=True)
        .head(SHOWN_GAMES)
    )
    logs = {
        game_id: [decode(*row) for row in log.select("type", "version", "payload").rows()]
        for game_id, log in by_game(plan.tables["events"].filter(pl.col("game_id").is_in(games["id"].implode())))
    }
    states = {game_id: replay(events) for game_id, events in logs.items()}
    seated = {game_id: state.setup.players for game_id, state in states.items()}
    ids = list({player for players in seated.values() for player in players})
    names = names_by_id(store, ids) | dict(plan.added["players"].select("id", "name").rows())
    rows = []
    for game_id, label in games.select("id", "label").rows():
        state = states[game_id]
        flagged = [
            f"{each.text} ({each.flag})" for each in logs[game_id] if isinstance(each, e.WordAccepted) and each.flag
        ]
        words = [
            " + ".join(turn.word or NO_WORD for turn in played.round.turns.values())
            for played in state.history[:_SHOWN_ROUNDS]
        ]
        rows.append(
            (
                label or game_id,
                status.get(game_id, "Already here"),
                MODES[state.setup.mode].title,
                ", ".join(names[player] for player in seated[game_id]),
                len(state.history),
                with_names(state.result.why, [names[key] for key in seated[game_id]]) if state.result else "running",
                ", ".join(flagged),
                " → ".join(words if len(state.history) <= _SHOWN_ROUNDS else [*words, "…"]),
            )
        )
    frame = pl.DataFrame(rows, _COLUMNS, orient="row")
    playtests = plan.tables["playtests"]
    playtest = pl.col("playtest_id").replace_strict(playtests["id"], playtests["name"], default=None)
    where = games.select(Day=pl.col("evening").cast(pl.String), Playtest=playtest.cast(pl.String))
    where = where.select(
        pl.when(frame["Status"].is_in(["New", "Now dated"])).then(pl.all()).fill_null("")
    )  # The others stay as they are.
    return pl.concat([frame.drop("Words"), where, frame.select("Words")], how="horizontal")
