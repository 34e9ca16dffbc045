"""The game's name is a placeholder, so this is the one place that spells it for display."""

GAME = "Meld"
TITLE = f"{GAME} playtest lab"
