"""An evening: one day's sitting of a playtest, with any games that ran on past midnight.

It is known by the day on which it began. A game is given its evening when it is stored, and everything else reads that.
"""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from meld_lab.store.database import Store
from meld_lab.store.reader import Reader

EVENING_GAP = timedelta(hours=4)
"""Past midnight, an evening goes on for as long as its games start less than this far apart."""
_LONGEST_NIGHT = timedelta(hours=12)
"""From its last game before midnight. It also keeps today's games from following one that was moved to yesterday."""


@dataclass(frozen=True)
class Evening:
    day: date
    playtest_id: str | None
    playtest: str | None
    games: int
    past_midnight: bool = False

    @property
    def id(self) -> str:
        """As sql/chosen.sql spells it."""
        return f"{self.day}-{self.playtest_id or ''}"

    @property
    def title(self) -> str:
        written = f"{self.day:%A} {self.day.day} {self.day:%B %Y}"
        return f"{self.playtest}, {written}" if self.playtest else written


def evenings(reader: Reader) -> list[Evening]:
    """Those with a game that the reader picks, the latest first."""
    return [Evening(*row) for row in reader.frame("evenings/list").rows()]


def evening_at(store: Store, day: date, moment: datetime) -> date:
    """Of a game that starts on this laptop at this `moment` (UTC) of this `day`."""
    yesterday = day - timedelta(days=1)
    query = """SELECT arg_max(evening, (started_at, key)), max(started_at), max(started_at) FILTER (day = $yesterday)
        FROM games WHERE laptop = $laptop AND day IN ($yesterday, $yesterday + 1)"""
    [(evening, latest, last_of_yesterday)] = store.once_a_revision(
        ("evening", day), lambda: store.fetch(query, {"yesterday": yesterday, "laptop": store.laptop})
    )
    if evening != yesterday or last_of_yesterday is None:
        return day
    return yesterday if moment < min(latest + EVENING_GAP, last_of_yesterday + _LONGEST_NIGHT) else day


def tonight(store: Store, now: float) -> date:
    """The evening that is on at `now`, in seconds since 1970."""
    return evening_at(store, date.fromtimestamp(now), datetime.fromtimestamp(now, UTC).replace(tzinfo=None))


def evening_of(store: Store, game_id: str) -> date | None:
    """As it is stored now: a game in memory may have been moved since it was read."""
    query = "SELECT max(evening) FROM games WHERE id = ?"
    found: date | None = store.once_a_revision(("evening", game_id), lambda: store.fetch(query, [game_id]))[0][0]
    return found


def last_finished_game(store: Store, playtest_id: str) -> str | None:
    """The id of the game with which the playtest's latest evening on this laptop has ended, so far."""
    query = """SELECT arg_max(id, (evening, started_at)) FROM games WHERE playtest_id = ? AND laptop = ?
        AND key IN (SELECT game_key FROM events WHERE type = 'game_ended')"""
    found: str | None = store.fetch(query, [playtest_id, store.laptop])[0][0]
    return found


def latest_evening(store: Store, playtest_id: str) -> date | None:
    """Of the playtest's games on this laptop, finished or not."""
    query = "SELECT max(evening) FROM games WHERE playtest_id = ? AND laptop = ?"
    found: date | None = store.once_a_revision(
        ("latest evening", playtest_id), lambda: store.fetch(query, [playtest_id, store.laptop])
    )[0][0]
    return found
