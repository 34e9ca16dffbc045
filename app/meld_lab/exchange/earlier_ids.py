"""The id that release 0.1 gave a typed-up game, so that a file imported then still adds nothing.

That release compared words by the rules frozen here, took only a dash for no word, and read times only from a column
called seconds.
"""

import re
import unicodedata
from functools import lru_cache

from meld_lab.exchange.new_games import game_id
from meld_lab.exchange.typed_up import TypedGame, natural_order

_PLAIN_JOINERS = str.maketrans("\u2018\u2019\u02bc\u2010\u2011", "'''--")


def earlier_id(game: TypedGame) -> str:
    names = [_normalised(name) for name in game.names or ()]
    seats = sorted(range(len(names)), key=lambda seat: natural_order(names[seat])) or range(len(game.rounds[0]))
    played = [
        [(_word(answers[seat].text), None if game.times_inferred else answers[seat].ms) for seat in seats]
        for answers in game.rounds
    ]
    return game_id((_normalised(game.label), sorted(names, key=natural_order), played[0]), played)


def _normalised(text: str) -> str:
    return text.lower() if text.isascii() else text.lower().translate(_PLAIN_JOINERS)


@lru_cache(maxsize=1 << 14)
def _word(text: str) -> str | None:
    word = _normalised(text)
    parts = re.split("['-]", word)
    if len(parts) <= 2 and all(
        part[:1].isalpha() and all(unicodedata.category(character)[0] in "LM" for character in part) for part in parts
    ):
        return word[:24].rstrip("'-")
    return None if text in ("-", "–", "—") else word
