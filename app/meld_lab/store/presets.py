"""Named settings for a mode."""

from collections.abc import Mapping

from sqlmodel import select

from meld_engine.registry import mode_named, settings_of
from meld_engine.settings import complete
from meld_lab.store.database import Store
from meld_lab.store.roster import MAX_TITLE, checked_name
from meld_lab.store.tables import Preset


def presets(store: Store, mode: str) -> list[Preset]:
    return store.selected(select(Preset).where(Preset.mode == mode).order_by(Preset.name))


def current_name(store: Store, name: str | None) -> str | None:
    """A preset's name that was read earlier, without any person's name that has been erased from it since."""
    if name is None or name not in store.retitled:
        return name
    saved_again = store.selected(select(Preset).where(Preset.name == name))
    return name if saved_again else store.retitled[name]


def save_preset(store: Store, mode: str, name: str, settings: Mapping[str, object]) -> Preset:
    """Settings left out take their defaults. A preset of the same mode and name is replaced."""
    whole = complete(mode_named(mode).title, settings_of(mode), settings)
    preset = Preset(mode=mode, name=checked_name(name, "A preset's name", MAX_TITLE), settings=whole)
    with store.transaction() as tx:
        tx.session.merge(preset)
    return preset


def delete_preset(store: Store, mode: str, name: str) -> None:
    with store.transaction() as tx:
        if preset := tx.session.get(Preset, (mode, name)):
            tx.session.delete(preset)
