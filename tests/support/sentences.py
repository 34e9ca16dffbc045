"""What a sentence says, apart from its wording."""

import re

_NUMBER = r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?"


def said(text, *words):
    """The text's numbers, and any of these `words`, in the order in which it has them."""
    pattern = "|".join([_NUMBER, *(rf"(?<!\w){re.escape(word)}(?!\w)" for word in words)])
    return [found if found in words else float(found.replace(",", "")) for found in re.findall(pattern, text)]
