"""The Meld playtest lab. In a notebook, start with `lab = meld_lab.Lab()`; docs/notebook.md has the rest."""

from typing import TYPE_CHECKING

from meld_engine.errors import MeldError
from meld_lab.processor import advice_on_old_processors

if TYPE_CHECKING:
    from meld_lab.notebook import Lab

__all__ = ["Lab", "MeldError"]


def __getattr__(name: str) -> object:
    """Every command passes through this package, so the notebook's libraries load only when it is asked for."""
    if name != "Lab":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with advice_on_old_processors():
        from meld_lab.notebook import Lab
    return Lab


def __dir__() -> list[str]:
    return __all__
