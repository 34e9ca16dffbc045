"""The fixed reports, for what is no measure under a split: a file for each question, with its `REPORTS`."""

# ruff: noqa: F401
from meld_lab.reports.questions import (
    answers,
    burned_words,
    chain_lengths,
    daily_paths,
    fairness,
    habits,
    long_games,
    made_up_words,
    medium,
    near_misses,
    records,
    refusals,
    word_steps,
)
