"""The former home of `meld_lab.store.jobs`."""

from meld_lab.store.jobs import reading, run

__all__ = ["reading", "run"]
