"""A file for each question, with its `REPORTS`. A page's tabs come in this order."""

# ruff: noqa: F401, I001
from meld_lab.reports.questions import (
    rounds_to_match,
    durations,
    seconds_to_answer,
    word_steps,
    long_games,
    habits,
    near_misses,
    closeness,
    two_of_three,
    crossed_rounds,
    pair_matches,
    refusals,
    medium_attempts,
    medium_scores,
    medium_rulings,
    daily_paths,
    chain_lengths,
    ratings,
    answers,
    faster_typist,
    seats,
    seeds,
    burned_words,
    made_up_words,
)
