"""Works out what every word calls to mind, by learning from the listed cues how their answers look."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from meld_lab.words.arrays import Flags, Floats, Rows, unit
from tools.word_table import ranker

_SHORTLIST, _BLOCK, _SIMILAR_CUES = 192, 512, 24
_RIDGE = 1.0
_INHERITED = 0.6  # How much of its base form's list an inflected word takes over.


@dataclass(frozen=True)
class Evidence:
    playable: int
    spaces: list[Floats]  # Unit vectors from each source; the last blends the others.
    frequency: Floats
    base: Rows
    plural: Floats
    noun: Floats
    listed: csr_array
    lexical: list[csr_array]


def find_links(evidence: Evidence) -> tuple[Rows, Floats]:
    """For each word, its likeliest playable answers, best first, and the share of people expected to give each."""
    signals = _Signals(evidence)
    taught = [signals.of(cues) for cues in _blocks(signals.cues)]
    answers = np.concatenate([shortlist for shortlist, _ in taught])
    wanted = np.take_along_axis(signals.listed[signals.cues].toarray(), answers, 1)
    model = ranker.train(np.concatenate([values for _, values in taught]), wanted)

    targets, shares = [], []
    for cues in _blocks(np.arange(len(evidence.base))):
        shortlist, values = signals.of(cues)
        mixed = signals.listed[cues].toarray()
        mixed += _INHERITED * signals.listed[evidence.base[cues]].toarray() * ~mixed.any(1, keepdims=True)
        mixed[np.arange(len(cues))[:, None], shortlist] += model.shares(values) * (
            0.8 - mixed.sum(1, keepdims=True) * 0.6
        )
        mixed[signals.same_word(cues)] = 0
        top = _highest(mixed, _SHORTLIST)
        top = np.take_along_axis(top, np.argsort(-np.take_along_axis(mixed, top, 1), 1, kind="stable"), 1)
        targets.append(top)
        shares.append(np.take_along_axis(mixed, top, 1))
    return np.concatenate(targets), np.concatenate(shares)


class _Signals:
    """No signal for a cue draws on that cue's own list, so what is learnt holds for cues that have none."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        playable, blend = evidence.playable, evidence.spaces[-1]
        self.listed = evidence.listed[:, :playable]
        self.cues = np.flatnonzero(self.listed.sum(1))
        roots = evidence.listed.sqrt()
        self.mentions = self.listed.sqrt().sum(0)
        backward = csr_array(roots.T)
        self.sparse = [signal[:, :playable] for signal in evidence.lexical]
        self.sparse += [backward[:, :playable], backward[evidence.base][:, :playable]]
        self.sparse.append(csr_array(backward @ roots)[:, :playable].sqrt())  # Answers to the same cues.

        # A ridge regression from a cue's vector to its answers' mean, with leave-one-out values for the listed cues.
        inputs, outputs = blend[self.cues], unit(self.listed[self.cues] @ blend[:playable])
        solved = np.linalg.solve(inputs.T @ inputs + _RIDGE * np.eye(inputs.shape[1], dtype=np.float32), inputs.T)
        self.expected = blend @ (solved @ outputs)
        leverage = np.einsum("ij,ji->i", inputs, solved)[:, None]
        self.expected[self.cues] = (self.expected[self.cues] - leverage * outputs) / (1 - leverage)
        self.expected = unit(self.expected)

    def same_word(self, cues: Rows) -> Flags:
        same: Flags = self.evidence.base[cues, None] == self.evidence.base[: self.evidence.playable]
        return same

    def of(self, cues: Rows) -> tuple[Rows, Floats]:
        """A shortlist of answers for each cue, and their signals: cues by answers by signals."""
        evidence, playable = self.evidence, self.evidence.playable
        similar = [space[cues] @ space[:playable].T for space in evidence.spaces[:-1]]
        similar.append(self.expected[cues] @ evidence.spaces[-1][:playable].T)
        borrowed = self._borrowed(cues)
        mentions = np.log1p(np.maximum(self.mentions - self.listed[cues].sqrt().toarray(), 0))
        sparse = [signal[cues] for signal in self.sparse]
        support = sum(sparse[1:], sparse[0]).toarray()
        rough = sum(similar) / len(similar) + 0.06 * mentions + 0.3 * borrowed + 0.12 * np.minimum(support, 2)
        rough[self.same_word(cues)] = -1
        shortlist = _highest(rough, _SHORTLIST)

        cells = np.arange(len(cues))[:, None], shortlist
        columns = [dense[cells] for dense in (*similar, borrowed, mentions)]
        columns += [column - column.max(1, keepdims=True) for column in columns[: len(similar)]]
        columns += [signal.toarray()[cells] for signal in sparse]
        for trait in (
            evidence.frequency,
            evidence.plural,
            evidence.noun,
            evidence.base != np.arange(len(evidence.base)),
        ):
            columns += [trait[shortlist], np.broadcast_to(trait[cues, None], shortlist.shape)]
        return shortlist, np.stack(columns, -1, dtype=np.float32)

    def _borrowed(self, cues: Rows) -> Floats:
        """The answers of the listed cues that are most like each of these."""
        blend, base = self.evidence.spaces[-1], self.evidence.base
        likeness = blend[cues] @ blend[self.cues].T
        likeness[base[cues, None] == base[self.cues]] = 0
        nearest = _highest(likeness, _SIMILAR_CUES)
        weights = np.maximum(np.take_along_axis(likeness, nearest, 1), 0) ** 3
        starts = np.arange(len(cues) + 1) * nearest.shape[1]
        voters = csr_array((weights.ravel(), nearest.ravel(), starts), shape=likeness.shape)
        borrowed: Floats = (voters @ self.listed[self.cues].sqrt()).sqrt().toarray()
        return borrowed


def _blocks(rows: Rows) -> list[Rows]:
    return [rows[start : start + _BLOCK] for start in range(0, len(rows), _BLOCK)]


def _highest(scores: Floats, count: int) -> Rows:
    return np.argpartition(scores, -count, axis=1)[:, -count:].copy()
