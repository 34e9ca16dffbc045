"""Named settings for a mode."""

from collections.abc import Mapping
from zlib import crc32

from sqlmodel import select

from meld_engine.registry import mode_named, settings_of
from meld_engine.settings import complete
from meld_lab.store import withdrawals
from meld_lab.store.database import Store
from meld_lab.store.roster import MAX_TITLE, checked_name
from meld_lab.store.tables import Preset


def presets(store: Store, mode: str) -> list[Preset]:
    return store.selected(select(Preset).where(Preset.mode == mode).order_by(Preset.name))


def tag_of(name: str | None) -> str | None:
    """Enough to tell a mode's presets apart, and too little to give away a name in the title."""
    return name and f"{crc32(name.encode()) & 0xFFFF:04x}"


def tagged(store: Store, mode: str, tag: str, settings: Mapping[str, object]) -> str | None:
    """The present title of a preset that was picked earlier. If an erasure has changed it, the settings find it."""
    saved = presets(store, mode)
    found = [each for each in saved if tag_of(each.name) == tag]
    found += [each for each in saved if each.settings == each.settings | dict(settings)]
    return found[0].name if found else None


def save_preset(store: Store, mode: str, name: str, settings: Mapping[str, object]) -> Preset:
    """Settings left out take their defaults. A preset of the same mode and name is replaced."""
    whole = complete(mode_named(mode).title, settings_of(mode), settings)
    preset = Preset(mode=mode, name=checked_name(name, "A preset's name", MAX_TITLE), settings=whole)
    with store.transaction() as tx:
        tx.session.merge(preset)
    return preset


def delete_preset(store: Store, mode: str, name: str) -> None:
    with store.transaction() as tx:
        withdrawals.delete(tx, "presets", mode, name)
