"""The Meld playtest lab."""
