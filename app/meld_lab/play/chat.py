"""Reads players' words from the lines of a call's chat."""

import re
from collections.abc import Sequence

from meld_engine.words import normalise

_TIME = re.compile(r"\b\d{1,2}:\d\d(?::\d\d)?(?:\s?[ap]m\b)?", re.IGNORECASE)


def words_in_chat(text: str, names: Sequence[str]) -> dict[int, str]:
    """Each seat's last message. The word follows "Ana:", or stands under a line that names her.

    Whatever else the heading holds, such as a time or "to me", is passed over, and so are other people's lines.
    """
    words: dict[int, str] = {}
    sender: int | None = None
    for line in filter(None, (_TIME.sub("", line).strip() for line in text.splitlines())):
        heading, colon, message = (part.strip() for part in line.rpartition(":"))
        if colon:
            sender = _sender(heading, names)
        elif sender is None:
            sender, message = _sender(line, names), ""
        if sender is not None and message:
            words[sender], sender = message, None
    return words


def _sender(heading: str, names: Sequence[str]) -> int | None:
    """The seat named first, by the longest name that fits. Whoever follows "to" only received it."""
    heading = re.split(r"\sto\s", normalise(heading))[0]
    found = {
        seat: match
        for seat, name in enumerate(names)
        if (match := re.search(rf"(?<![\w'-]){re.escape(normalise(name))}(?![\w'-])", heading))
    }
    return min(found, key=lambda seat: (found[seat].start(), -found[seat].end()), default=None)
