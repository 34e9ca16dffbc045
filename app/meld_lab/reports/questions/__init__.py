"""The fixed reports, for what is no measure under a split: a file for each topic, with its `REPORTS`."""

# ruff: noqa: F401
from meld_lab.reports.questions import (
    answers,
    fairness,
    long_games,
    medium,
    near_misses,
    proposals,
    records,
    referee,
    word_steps,
)
