"""What each card's measure truly is for a pool of friends, from many games under rules written out afresh here.

It is over all of the pool's tables, on any evening. Only the written rules are covered, but for the card's own setting.
"""

from functools import cached_property

import numpy as np
from scipy.special import ndtr

from tests.decisions.friends import QUESTIONS

TIMER, PAUSE, CAP = 20, 4, 8
GAMES = 500


def _once(work):
    def remembered(truth, *arguments):
        if (key := (work.__name__, *arguments)) not in truth.known:
            truth.known[key] = work(truth, *arguments)
        return truth.known[key]

    return remembered


class Truth:
    def __init__(self, friends):
        self.friends, self.known = friends, {}

    def _tables(self, size, games=GAMES):
        chance = self.friends.chance
        tables = chance.random((games, self.friends.pool)).argsort(axis=1)[:, np.arange(size) % self.friends.pool]
        return tables, self.friends.form(chance.normal(size=(games, 2)), chance.integers(1, 9, games))

    def _round(self, tables, form, bridged, alone=0.0, timer=TIMER):
        """How many are on each player's word, and the seconds until the next Round."""
        words, seconds = self.friends.answers(tables, form, bridged, alone)
        same = (words[..., None] == words[..., None, :]) & (seconds < timer)[..., None] & (seconds < timer)[:, None, :]
        return same.sum(axis=2), np.minimum(seconds, timer).max(axis=1) + PAUSE

    @_once
    def _points(self, size, alone, rounds):
        tables, form = self._tables(size)
        sizes, seconds = zip(*(self._round(tables, form, n * (size < 4), alone) for n in range(rounds)), strict=True)
        sizes = np.stack(sizes, axis=1)
        return sizes, np.broadcast_to((np.stack(seconds, axis=1).cumsum(axis=1)[..., None] - PAUSE) / 60, sizes.shape)

    @_once
    def _duos(self, size):
        tables, form = self._tables(size)
        teams, form = tables.reshape(-1, 2), [np.repeat(each, size // 2) for each in form]
        bridged, matched, seconds = np.zeros(len(teams)), [], []
        for _ in range(400):
            sizes, took = self._round(teams, form, bridged)
            bridged = np.where(sizes[:, 0] > 1, 0, bridged + 1)
            matched.append(sizes[:, 0] > 1)
            seconds.append(took)
        by_game = [np.stack(each).T.reshape(GAMES, size // 2, -1).transpose(0, 2, 1) for each in (matched, seconds)]
        return 1 + by_game[0], (by_game[1].cumsum(axis=1) - PAUSE) / 60

    @_once
    def _scores(self, mode, size, scoring="others"):
        """Each side's points in each Round, and the minute at which that Round ends."""
        if mode == "duos":
            sizes, ends = self._duos(size)
        elif scoring in ("others", "flat"):
            sizes, ends = self._points(size, 0.0, 150)
        else:
            sizes, ends = self._points(size, 0.5 if scoring == "bonus" else 1.0, 70)
        others, lone = np.maximum(sizes - 1, 0), (sizes == 1) & (sizes.max(axis=2, keepdims=True) > 1)
        return {"flat": sizes > 1, "replace": lone, "bonus": others + lone}.get(scoring, others), ends

    @_once
    def minutes_to(self, mode, size, target, scoring="others"):
        points, ends = self._scores(mode, size, scoring)
        return np.where(points.cumsum(axis=1) >= target, ends, ends[:, -1:]).min(axis=(1, 2)).mean()

    @_once
    def matches(self, mode, size, minutes):
        points, ends = self._scores(mode, size)
        return ((points > 0) & (ends < minutes)).sum(axis=1).mean()

    @_once
    def ties(self, size, minutes, scoring, scaled=False):
        points, ends = self._scores("points", size, scoring)
        if scaled:
            sizes = self._points(size, 0.5 if scoring == "bonus" else 1.0, 70)[0]
            points = np.where(sizes == 1, points * (sizes.max(axis=2, keepdims=True) - 1), points)
        return (_leaders((points * (ends < minutes)).sum(axis=1)).sum(axis=1) > 1).mean()

    @_once
    def buzzer(self, mode, size, minutes):
        points, ends = self._scores(mode, size)
        opened = np.concatenate([np.zeros_like(ends[:, :1]), ends[:, :-1] + PAUSE / 60], axis=1)
        before, after = (_leaders((points * (each < minutes)).sum(axis=1)) for each in (ends, opened))
        return (before != after).any(axis=1)[((opened < minutes) & (ends >= minutes)).any(axis=(1, 2))].mean()

    @_once
    def timeouts(self, timer):
        return (self._seconds >= timer).mean()

    @cached_property
    def _seconds(self):
        """A third of Arena turns bridge."""
        return self.friends.answers(*self._tables(6, 20_000), np.arange(20_000) % 3 == 0)[1]

    @_once
    def unmatched(self, size, rescue_after=0):
        """Classic games with no match after 20 Rounds."""
        tables, form = self._tables(size, 4 * GAMES)
        rounds = [self._round(tables, form, n % (rescue_after or 100), timer=np.inf)[0] for n in range(20)]
        return (np.max(rounds, axis=(0, 2)) < size).mean()

    @_once
    def stages(self, size, quota, cap=CAP):
        """The mean minutes until the Final, and the Rounds that each Stage would take without a cap, up to 31."""
        minutes, lengths = -PAUSE / 60, []
        while size > 2:
            out = min(quota, size - 2)
            (tables, form), pending, lasted = self._tables(size), np.full(GAMES, size), np.zeros(GAMES)
            for attempt in range(31):
                for count, at in [(count, pending == count) for count in np.unique(pending[pending > out])]:
                    sizes, seconds = self._round(tables[at, :count], [each[at] for each in form], attempt * (count < 4))
                    tables[at, :count] = np.take_along_axis(tables[at, :count], (sizes > 1).argsort(axis=1), axis=1)
                    pending[at] -= (sizes > 1).sum(axis=1)
                    lasted[at] += 1
                    minutes += (attempt < cap) * seconds.sum() / 60 / GAMES
            lengths.append(lasted)
            size -= out
        return minutes, np.concatenate(lengths)

    @_once
    def sudden_deaths(self, mode):
        """The Rounds that one between two sides would take without a cap, up to 31."""
        lanes = [self._tables(2) for _ in range(2 if mode == "duos" else 1)]
        matched = np.array([[self._round(*lane, n)[0][:, 0] > 1 for n in range(30)] for lane in lanes]).any(axis=0)
        return np.where(matched.any(axis=0), matched.argmax(axis=0) + 1, 31)

    def mark(self, question, mode, settings):
        usual = 3.5 + self.friends.kindness + self.friends.liking(mode, settings)[QUESTIONS.index(question)]
        return 1 + ndtr((usual[:, None] - np.arange(1.5, 5)) / 0.74).sum(axis=1).mean()


def _leaders(scores):
    return scores == scores.max(axis=1, keepdims=True)
