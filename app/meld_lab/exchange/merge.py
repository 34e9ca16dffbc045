"""Carries out an import's plan."""

import polars as pl

from meld_lab.exchange.changes import ImportPlan, plan_import
from meld_lab.exchange.incoming import Incoming
from meld_lab.store import facts, jobs
from meld_lab.store.database import Store
from meld_lab.store.exchange import bad_values_refused
from meld_lab.store.imports import Changes, add_import


def merge(store: Store, incoming: Incoming, name: str) -> ImportPlan:
    """Import what a file called `name` holds: all of it, or nothing."""
    with store.bulk_transaction(first=facts.refresh) as tx:
        plan = plan_import(store, incoming)
        if plan.changes_anything:
            with bad_values_refused():
                add_import(tx, name, _changes(plan, store.laptop))
                remark = "The app stopped just after it had stored this import."
                jobs.record_result(tx, {"summary": plan.summary(), "conflicts": [], "remarks": [remark]})
    return plan


def _changes(plan: ImportPlan, laptop: str) -> Changes:
    events = plan.tables["events"]
    # A game whose secrets were withheld cannot go on, even in the database that it came from.
    partial = pl.col("id").is_in(events.filter(type="withheld")["game_id"].implode())
    adjusted = {
        "games": pl.when(~(partial & (pl.col("laptop") == laptop))).then("laptop"),
        "players": pl.lit(None, pl.String).alias("same_as"),
    }
    added = plan.added | {table: plan.added[table].with_columns(column) for table, column in adjusted.items()}
    replaced = {*plan.extended, *plan.corrected}
    return Changes(added, events, replaced, plan.dated, plan.marks, plan.exclusions, plan.links, plan.summary())
