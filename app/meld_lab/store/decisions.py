"""The designer's decisions, and the defaults that follow from them.

Rows are only ever added, so a card's rows are its history and its latest row is what stands.
"""

import json
from collections.abc import Iterable, Mapping

from meld_engine.errors import MeldError
from meld_engine.registry import MODES, defaults_of, mode_named, settings_of
from meld_engine.settings import Settings
from meld_lab.store.connection import Connection
from meld_lab.store.database import Store
from meld_lab.store.masking import as_stored
from meld_lab.store.tables import Decision

MAX_REASON = 2000
ACTIONS = ("decided", "reopened")
BASES = ("evidence", "judgement")
SOURCES = ("designer", "adopted", "demo")
FATES = ("ship", "rework", "cut")
MODE_CARD = "mode:"
"""The start of the name of the card that decides the fate of a mode or toggle."""
SUPPORT = ("for", "open", "against")


def history(connection: Connection, demo: bool = False) -> list[Decision]:
    """Oldest first. The demo's decisions and the designer's are never mixed."""
    columns = list(Decision.model_fields)
    query = f"SELECT {', '.join(columns)} FROM decisions WHERE (source = 'demo') = ? ORDER BY created_at, id"
    return [Decision(**dict(zip(columns, row, strict=True))) for row in connection.execute(query, [demo]).fetchall()]


def has_demo(connection: Connection) -> bool:
    return bool(connection.execute("SELECT 1 FROM games WHERE source = 'demo' LIMIT 1").fetchall())


def standing_in(rows: Iterable[Decision]) -> dict[str, Decision]:
    """By card, of a history."""
    latest = {row.card: row for row in rows}
    return {card: row for card, row in latest.items() if row.action == "decided"}


def standing(store: Store) -> dict[str, Decision]:
    """The designer's decisions that have not been reopened, by card."""
    with store.cursor() as cursor:
        return standing_in(history(cursor))


def fates(decisions: Mapping[str, Decision]) -> dict[str, str]:
    """One of FATES for each mode and toggle that has been decided."""
    own = {card: each for card, each in decisions.items() if card.startswith(MODE_CARD)}
    return {card.removeprefix(MODE_CARD): str(each.value_for(None)) for card, each in own.items()}


def fates_in_effect(decisions: Mapping[str, Decision]) -> dict[str, str]:
    """As `fates`, with Duos in shared Rounds in the race's place if that is the decided structure."""
    fate, structure = fates(decisions), decisions.get("duos_structure")
    if structure and structure.value_for(None) == "shared" and "cut" not in (fate.get("duos"), fate.get("shared_duos")):
        fate |= {"duos": "cut", "shared_duos": "ship"}
    return fate


def bearing_on(decisions: Mapping[str, Decision], mode: str) -> list[Decision]:
    """A proposed mode follows the written one that it is based on."""
    names = {mode, mode_named(mode).base}
    return [each for each in decisions.values() if names.intersection(each.modes.split())]


def defaults_under(decisions: Mapping[str, Decision], mode: str, players: int | None) -> Settings:
    """Every setting of a mode in a room of this size, or (None) in general: as decided, or else as written."""
    written = defaults_of(mode)
    own = bearing_on(decisions, mode)
    return written | {each.setting: each.value_for(players) for each in own if each.setting in written and each.setting}


def decided_defaults(store: Store, mode: str, players: int | None) -> Settings:
    return defaults_under(standing(store), mode, players)


def check(decision: Decision) -> None:
    """Raise MeldError unless games could be played by it."""
    if len(decision.reason or "") > MAX_REASON:
        raise MeldError(f"A reason can have at most {MAX_REASON:,} characters. Shorten it.")
    values = [decision.value_for(None), *decision.sizes.values()]
    for mode in decision.modes.split():
        settings = {each.name: each for each in settings_of(mode)}
        if decision.setting and decision.action == "decided":
            if decision.setting not in settings or not set(decision.sizes) <= set(MODES[mode].players):
                raise MeldError(f"{MODES[mode].title} has no such setting or room size.")
            for value in values:
                settings[decision.setting].checked(value)


def record(store: Store, *entries: Decision) -> None:
    """Add each to its card's history, unless it only repeats the latest entry, as a double click would."""
    for entry in entries:
        check(entry)
        if entry.setting == "theme" and isinstance(theme := entry.value_for(None), str):
            entry.value = json.dumps(as_stored(store, theme))
    said = {"action", "value", "by_players", "statement", "reason"}
    with store.transaction() as tx:
        latest = {(row.card, demo): row for demo in (False, True) for row in history(tx.duck, demo)}
        for entry in entries:
            earlier = latest.get((entry.card, entry.source == "demo"))
            if (
                earlier is None
                or earlier.model_dump(include=said) != entry.model_dump(include=said)
                or entry.games > earlier.games
            ):
                tx.session.add(Decision(**entry.model_dump(exclude={"id", "created_at"})))
