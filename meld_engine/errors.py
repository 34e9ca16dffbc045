"""The error that is meant for users."""


class MeldError(Exception):
    """Something the user can put right. The message names the cause and the fix, and is shown without a traceback."""


class IllegalMove(MeldError):
    """A command that the game cannot take in its present state."""
