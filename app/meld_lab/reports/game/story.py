"""One game as it was played, Round by Round."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from meld_engine.errors import MeldError
from meld_engine.registry import MODES, settings_of
from meld_engine.wording import as_last, listed, with_names
from meld_lab.reports.style import REFUSALS, VENUES
from meld_lab.store.reader import Reader
from meld_lab.words.own import CHOSEN_BY

Row = dict[str, Any]
_PHASES = {
    "stage": "Stage {}",
    "final": "The Final",
    "sudden_death": "Sudden death",
    "turn": "Turn {}",
    "link": "Link {}",
}
_VOIDS = {
    "facilitator": "The facilitator voided this Round.",
    "buzzer": "The buzzer went before the Reveal, so this Round was voided.",
    "after_end": "Another team had already won, so this Round was voided.",
    "left": "A player left, so this Round was voided.",
    "ended": "The game was ended, so this Round was voided.",
}


@dataclass(frozen=True)
class Story:
    game: Row
    """The row of sql/game/find.sql."""
    seats: pl.DataFrame
    all_rounds: pl.DataFrame
    tries: pl.DataFrame
    points: pl.DataFrame
    near_misses: pl.DataFrame
    dodges: pl.DataFrame

    @cached_property
    def names(self) -> list[str]:
        """By seat. Namesakes are told apart by theirs."""
        names = self.seats["player"].to_list()
        return [f"{name} (seat {seat + 1})" if names.count(name) > 1 else name for seat, name in enumerate(names)]

    @cached_property
    def side_names(self) -> list[str]:
        return [" & ".join(self.names[seat] for seat in side) for side in self.game["sides"]]

    @property
    def in_teams(self) -> bool:
        """Whether each side plays its own Rounds on its own clock."""
        return self.seats["lane"].n_unique() > 1

    @property
    def match_size(self) -> int:
        return MODES[self.game["mode"]].match_size(len(self.names)) if self.game["mode"] in MODES else 2

    @cached_property
    def rounds(self) -> pl.DataFrame:
        """The closed Rounds in reading order, each with the `part` of the game that is drawn as one picture."""
        rounds = self.all_rounds.sort("lane", "round_id")
        parts = [self._part(row) for row in rounds.iter_rows(named=True)]
        return rounds.with_columns(part=pl.Series(parts, dtype=pl.String))

    def _part(self, row: Row) -> str:
        if self.in_teams:
            return self.side_names[row["lane"]]
        return _PHASES.get(row["phase"], "The game").format(row["phase_number"] + (row["phase"] == "link"))

    def step(self, round_id: int | None = None) -> Row:
        """That Round's row. Without one, or for one that it lacks, the last revealed Round of the first part."""
        found = self.rounds.filter(pl.col("round_id") == (round_id or 0))
        if found.is_empty():
            found = self.rounds.filter(pl.col("part") == pl.col("part").first())
            found = found.sort(pl.col("status") == "revealed", maintain_order=True)
        return found.row(-1, named=True)

    def words_until(self, step: Row) -> pl.DataFrame:
        """The revealed words and the misses of that Round's part, as far as that Round.

        Forms that matched are drawn as one word, such as "goose / geese". `near_miss` is the kind of near-miss that a
        word was part of, and `used_word` the word that it is another form of.
        """
        spellings = pl.col("word").unique(maintain_order=True).str.join(" / ").over("round_id", "match_group")
        word = pl.when(pl.col("match_group").is_null()).then("word").otherwise(spellings)
        shown = self.rounds.filter(pl.col("round_id") <= step["round_id"], part=step["part"], status="revealed")
        near = self.near_misses.unpivot(["seat_a", "seat_b"], index=["round_id", "kind"], value_name="seat")
        near = near.group_by("round_id", "seat").agg(near_miss=pl.col("kind").first())
        return (
            self.tries.filter(pl.col("status").is_in(["accepted", "missed"]))
            .join(self.dodges.select("round_id", "word", "used_word"), on=["round_id", "word"], how="left")
            .sort("seq")
            .select("round_id", "seat", word, "reference_words", "used_word", player=self._player())
            .join(near, on=["round_id", "seat"], how="left")
            .join(shown.select("round_id", "round", "attempt", "seed", "crossed", "ruled_same"), on="round_id")
            .sort("round_id", "seat")
        )

    def turns_of(self, step: Row) -> pl.DataFrame:
        """Every try of a Round, with what became of it."""
        tries = self.tries.filter(round_id=step["round_id"]).sort("seat", "seq")
        fates = [self._fate(row, step["ruled_same"]) for row in tries.iter_rows(named=True)]
        return tries.select(
            player=self._player(),
            bridging="reference_words",
            word="typed",
            seconds=(pl.col("ms") / 1000).round(2),
            what_happened=pl.Series(fates, dtype=pl.String),
        )

    def why(self, step: Row) -> str:
        """Why the Round came out as it did."""
        if step["status"] == "voided":
            return _VOIDS.get(step["void_reason"], "This Round was voided.")
        why = step["why"] or ("A match." if step["match_groups"] else "No match.")
        last = self.rounds.filter(lane=step["lane"], status="revealed")["round_id"].max() == step["round_id"]
        sentences = [with_names(as_last(why) if last and self.game["outcome"] != "running" else why, self.names)]
        if step["ruled_same"] is not None:
            sentences.append("It ruled that they do." if step["ruled_same"] else "It ruled that they do not.")
        near = self.near_misses.filter(round_id=step["round_id"]).unique(["word_a", "word_b"], maintain_order=True)
        sentences += [
            f"A near-miss in {kind}: {a} and {b}." for a, b, kind in near.select("word_a", "word_b", "kind").rows()
        ]
        if step["crossed"]:
            sentences.append("Crossed: each landed near the other's last word.")
        return " ".join(sentences)

    @property
    def result(self) -> str:
        return result_of(self.game, self.names)

    @property
    def facts(self) -> list[str]:
        """Who played, when, where and under which settings."""
        game, settings = self.game, json.loads(self.game["settings"] or "{}")
        settings |= {name: game["list_title"] for name in CHOSEN_BY if settings.get(name)}
        known = settings_of(game["mode"]) if game["mode"] in MODES else ()
        changed = [
            setting.label if value is True else f"{setting.label}: {setting.shown(value)}"
            for setting in known
            if (value := settings.get(setting.name)) != setting.default and setting.applies(settings)
        ]
        left = [self.names[seat] for seat in self.seats.filter("has_left")["seat"]]
        facts = [
            str(game["evening"] or "Undated"),
            game["playtest"],
            game["label"] and f"Game {game['label']}",
            VENUES.get(game["venue"]),
        ]
        return [fact for fact in (*facts, *changed, left and f"{listed(left)} left") if fact]

    def _player(self) -> pl.Expr:
        return pl.col("seat").replace_strict(dict(enumerate(self.names)), return_dtype=pl.String)

    def _fate(self, tried: Row, ruled_same: bool | None) -> str:
        if tried["status"] == "refused":
            fate = f"Refused: {REFUSALS.get(tried['refusal'], tried['refusal'])}"
            fate += "; overruled" if tried["overruled"] else ""
        elif tried["status"] == "missed":
            fate = "Passed" if tried["phase"] == "turn" else "Timed out"
        elif tried["status"] != "accepted":
            fate = {"retyped": "A slip, typed again", "withdrawn": "Left before the Reveal"}[tried["status"]]
        elif tried["group_size"] is None:
            fate = "Voided"
        elif ruled_same:
            fate = "Ruled a match"
        elif (size := tried["group_size"]) == 1:
            fate = "Alone"
        else:
            fate = f"Matched, {size} on this word" if size >= self.match_size else f"Only {size} on this word"
        marks = {
            "through": tried["safe"],
            f"flagged: {REFUSALS.get(tried['flag'], tried['flag'])}": tried["flag"],
            "references seen early": tried["seen_early"],
            "interrupted": tried["interrupted"],
            "phone away": tried["away"],
        }
        return "; ".join([fate, *(mark for mark, applies in marks.items() if applies)])


def result_of(game: Row, names: list[str]) -> str:
    if game["outcome"] == "running":
        return "Still running."
    return with_names(game["why"] or f"{game['outcome'].capitalize()}.", names)


def read_story(reader: Reader, game_id: str) -> Story:
    """Any game of the database, whatever the reader's filters."""
    found = reader.frame("game/find", id=game_id)
    if found.is_empty():
        raise MeldError("That game is not in this database. It may have been removed, or be on another laptop.")
    game = found.row(0, named=True)
    key = game["game_key"]

    def facts(table: str, *order: str) -> pl.DataFrame:
        return reader.frame("game/facts", table=table, key=key).sort(order)

    return Story(
        game,
        reader.frame("game/seats", key=key),
        reader.frame("game/rounds", key=key),
        facts("fact_submissions", "seq"),
        facts("fact_points", "round_id", "side"),
        facts("fact_near_misses", "round_id", "seat_a", "seat_b"),
        facts("fact_dodges", "round_id"),
    )
