"""Altair, loaded when a chart is first drawn. `meld report` draws none, and would spend a quarter of its time on it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from altair import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name.startswith("__"):  # Python's own tools look for such names in every module.
            raise AttributeError(name)
        import altair

        return getattr(altair, name)
