"""The versions of what is stored. docs/data.md says how to raise one."""

FORMAT_VERSION = 2
"""Of the stored tables."""
EVENT_VERSION = 2
