"""The menu, in the order of the loop: plan, play, review, decide, ship."""

HOME = "play"
"""The page at `/`, where a facilitator starts a game."""
MENU = {
    "": {"overview": "Overview", "plan": "Plan", HOME: "Play"},
    "Review": {
        "evenings": "Evenings",
        "games": "Games",
        "word_paths": "Word paths",
        "near_misses": "Near-misses",
        "round_lengths": "Round lengths",
        "explore": "Explore",
    },
    "Decide and ship": {
        "decisions": "Decide",
        "try": "Try",
        "rulebook": "Rulebook",
    },
    "Manage": {"words": "Words", "data": "Data"},
}
"""By section, each page's title under its file in pages/, which is also its address."""
