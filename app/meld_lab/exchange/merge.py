"""Carries out an import's plan."""

from dataclasses import replace

import polars as pl

from meld_lab.exchange.changes import ImportPlan, plan_import
from meld_lab.exchange.incoming import Incoming
from meld_lab.store import erased_names, erasure, facts, free_text, jobs
from meld_lab.store.database import Store
from meld_lab.store.erased_names import ErasedNames
from meld_lab.store.exchange import bad_values_refused
from meld_lab.store.imports import Changes, add_import


def merge(store: Store, incoming: Incoming, name: str) -> ImportPlan:
    """Import what a file called `name` holds: all of it, or nothing."""
    with store.bulk_work():
        facts.refresh(store)
        plan = plan_import(store, incoming)
        if plan.erases:  # First, so that no kill can leave a name linked to an erased player.
            stuck, said = erasure.erase(store, plan.erases, unreviewed=True), plan.remarks
            plan = replace(plan_import(store, incoming), remarks=said)
            plan.remarks += [f"{file} could not be changed and may still hold the name. Delete it." for file in stuck]
        if plan.changes_anything:
            with store.bulk_transaction(first=facts.refresh) as tx, bad_values_refused():
                erased_names.remember(tx.duck, erased_names.hashed(plan.erased_names))
                free_text.keep_former_names(tx.duck, [*free_text.former_names(tx.duck), *plan.other_names])
                add_import(tx, ErasedNames(tx.duck).taken_out_of(name), _changes(plan, store.laptop))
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
