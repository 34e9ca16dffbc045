"""Reads the lab's own game log. It lacks much of each game, so one is added only if it replays to the same places."""

import re
from collections.abc import Collection
from contextlib import suppress

import polars as pl

from meld_engine import events as e
from meld_engine.errors import MeldError
from meld_engine.sudden_death import SUDDEN_DEATH
from meld_engine.wording import count
from meld_lab.exchange import headings, limits, recorded, typed_up
from meld_lab.exchange.cells import NO_WORD
from meld_lab.exchange.headings import Header
from meld_lab.exchange.new_games import NewGames
from meld_lab.exchange.sheets import Sheet
from meld_lab.exchange.spreadsheet import unguarded
from meld_lab.exchange.wrong_rows import listed

_AS_IT_IS = ("game_id", "mode", "player", "team", "seed", "ai", *headings.MARKS)
_OF_THE_GAME = ("label", "playtest", "source", "excluded", "outcome", "place")


def add_log(header: Header, sheet: Sheet, here: Collection[str], games: NewGames) -> None:
    """`here` is the ids of the stored games."""
    width = len(header.cells)
    rows = [(row + [""] * width)[:width] for _, row in sheet.rows if any(row)]
    limits.check_rows("The file", len(rows), limits.TYPED_ROWS)
    try:
        log = pl.DataFrame(rows, dict.fromkeys(header.cells, pl.String), orient="row").with_columns(unguarded(pl.all()))
        shaped, log = _as_typed_up(log), log.select("game_id", "player", "word", *_OF_THE_GAME)
    except pl.exceptions.PolarsError as error:
        raise MeldError(
            "It is the lab's game log, with columns changed. Export it again, and import it unedited."
        ) from error
    own, left_out = Header(0, shaped.columns, shaped.columns), []
    for (game_id,), part in log.with_row_index().group_by("game_id", maintain_order=True):
        if game_id in here:
            games.known.add(game_id)
        elif not _add(
            part, typed_up.SheetReader(own, Sheet(enumerate(map(list, shaped[part["index"]].rows())))), games
        ):
            left_out.append(game_id)
    if left_out:
        games.remarks.append(
            f"Left out {count(len(left_out), 'game')} that the log cannot bring back as played: {listed(left_out, 5)}."
        )
    if log["game_id"].n_unique() > len(games.known):
        games.remarks.append("A game log lacks refused words, notes and more. To merge laptops, import every table.")


def _as_typed_up(log: pl.DataFrame) -> pl.DataFrame:
    """A time that is no evidence still says who came first."""
    number, tie = pl.col("round").cast(pl.Int32), pl.col("phase") == SUDDEN_DEATH
    lane = "game_id", "phase", pl.when(pl.col("mode") == "duos").then("team")
    return log.select(
        *_AS_IT_IS,
        *(name for name in headings.settings() if name in log.columns),
        date="evening",
        round=pl.when(tie).then(pl.format("SD{}", number - number.min().over(lane) + 1)).otherwise("round"),
        word=pl.col("word").replace("", NO_WORD),
        seconds=pl.when(pl.col("timed").str.to_lowercase() == "true").then("seconds").otherwise(pl.lit("")),
        order=pl.when(pl.col("seconds") != "").then("seconds").otherwise("order"),
    )


def _add(log: pl.DataFrame, reader: typed_up.SheetReader, games: NewGames) -> bool:
    about = log.row(0, named=True)
    if reader.faults or about["source"] not in ("played", "imported") or about["excluded"]:
        return False
    with suppress(MeldError):
        game = typed_up.read_game(reader.entries)
        names, doubts = [each.name for each in game.seats], list[int]()
        events = recorded.played(
            game, games.player_ids(names, game.ai), games.word_filter, lambda row, _: doubts.append(row)
        )
        start, end = events[0], events[-1]
        assert isinstance(start, e.GameStarted) and isinstance(end, e.GameEnded)
        places = {
            names[seat]: str(place) for side, place in zip(start.sides, end.places, strict=False) for seat in side
        }
        same = places == dict(log.filter(pl.col("place") != "")["player", "place"].rows())
        if same and end.outcome == about["outcome"] and not doubts and "*" not in "".join(log["word"]):
            key = about["game_id"] if re.fullmatch("m[0-9a-f]{15}", about["game_id"]) else None
            games.add(about["label"] or None, events, about["playtest"] or None, game.day, game.ratings, key)
            return True
    return False
