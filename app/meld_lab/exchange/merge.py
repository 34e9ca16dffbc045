"""Carries out an import's plan."""

import duckdb
import polars as pl

from meld_engine.errors import MeldError
from meld_lab.exchange.incoming import Incoming
from meld_lab.exchange.plan import Plan, plan_import
from meld_lab.store import facts, jobs
from meld_lab.store.database import Store
from meld_lab.store.imports import Changes, add_import


def merge(store: Store, incoming: Incoming, name: str) -> Plan:
    """Import what a file called `name` holds: all of it, or nothing."""
    with store.bulk_lock:
        facts.refresh(store)
        plan = plan_import(store, incoming)
        if plan.changes_anything:
            try:
                with store.transaction() as tx:
                    add_import(tx, name, _changes(plan, store.laptop))
                    remark = "The app stopped just after it had stored this import."
                    jobs.record_result(tx, {"summary": plan.summary(), "conflicts": [], "remarks": [remark]})
            except (duckdb.DataError, duckdb.InvalidInputException) as error:
                cause = str(error).splitlines()[0]
                raise MeldError(f"It holds a value that no game can have ({cause}). Export it again.") from error
    return plan


def _changes(plan: Plan, laptop: str) -> Changes:
    events = plan.events
    # A game whose secrets were withheld cannot go on, even in the database that it came from.
    partial = pl.col("id").is_in(events.filter(type="withheld")["game_id"].implode())
    adjusted = {
        "games": pl.when(~(partial & (pl.col("laptop") == laptop))).then("laptop"),
        "players": pl.lit(None, pl.String).alias("same_as"),
        "experiments": pl.lit(False).alias("active"),
    }
    added = plan.added | {table: plan.added[table].with_columns(column) for table, column in adjusted.items()}
    return Changes(added, events, plan.grown, plan.exclusions, plan.links, plan.summary())
