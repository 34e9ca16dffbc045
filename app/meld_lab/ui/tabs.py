"""The reports on each tab of the three chart pages."""

WORD_PATHS = {
    "Where people go": ["word-steps", "ending-words"],
    "Why some games drag": ["match-by-round", "long-games", "closing-in", "match-after", "longest-games"],
    "Rehearsals and dodges": ["dodged-repeats", "rehearsed-openings"],
}
NEAR_MISSES = {
    "How often": ["near-misses", "near-miss-examples", "near-miss-cost"],
    "How close": ["pair-closeness", "echoes"],
    "Passing each other": ["crossed-rounds", "crossed-examples", "two-of-three", "two-of-three-examples"],
}
ROUND_LENGTHS = {
    "Rounds to a match": ["rounds-to-match"],
    "Seconds to answer": ["seconds-to-answer", "round-times", "turns-left-out"],
    "Whole games": ["game-times", "game-rounds"],
}
