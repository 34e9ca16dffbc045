"""What needs NumPy and the word table, loaded on first use. Most scripted games need neither."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["forms", "suggest", "themes"]

if TYPE_CHECKING:
    from meld_lab.words import forms, suggest, themes
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(name)
        return globals().setdefault(name, import_module(f"meld_lab.words.{name}"))
