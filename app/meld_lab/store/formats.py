"""The versions of what is stored, which docs/extending.md says how to raise, and the scale of stored marks."""

FORMAT_VERSION = 3
"""Of the stored tables."""
EVENT_VERSION = 2
MARKS = 5
