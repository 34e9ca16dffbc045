"""A list as people type or paste it: of names, words or answers. Every box that takes one reads it here."""

import re

from meld_engine.words import normalise

_BETWEEN = re.compile(r"[,;\t|，；、]")
_MARKER = re.compile(r"^\s*(?:[-*–—](?:\s+|$)|[•◦▪·\uf0b7]\s*|\(?\d+[.)](?!\d)\s*|\d+\t)")
"""A bullet or a number. Word's own bullet pastes as U+F0B7."""
_QUOTED = re.compile(r'["“”]([^"“”]*)["“”]?|([^"“”]*)["“”]')


def entries(text: str, sentences: bool = False) -> list[str]:
    """Without bullets, numbers or quotes around them. Several lines of `sentences` are parted only at line ends."""
    lines = [_MARKER.sub("", line) for line in text.splitlines() if line.strip()]
    parts = lines if sentences and len(lines) > 1 else [part for line in lines for part in _BETWEEN.split(line)]
    return [entry for entry in map(_bare, parts) if normalise(entry).strip()]


def _bare(part: str) -> str:
    part = _MARKER.sub("", part.strip())
    return (part.strip('"“”') if _QUOTED.fullmatch(part) else part).strip()
