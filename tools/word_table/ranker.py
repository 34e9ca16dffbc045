"""A network of one hidden layer that learns to rank a cue's candidate answers from their signals."""

from dataclasses import dataclass

import numpy as np

from meld_lab.words.arrays import Floats

_HIDDEN, _STEPS, _BATCH, _RATE, _DECAY = 48, 2500, 48, 0.006, 1e-4


@dataclass(frozen=True)
class Ranker:
    mean: Floats
    spread: Floats
    inner: Floats
    bias: Floats
    outer: Floats

    def hidden(self, signals: Floats) -> Floats:
        hidden: Floats = np.maximum((signals - self.mean) / self.spread @ self.inner + self.bias, 0)
        return hidden

    def shares(self, signals: Floats) -> Floats:
        """From cues by candidates by signals, the share of answers that each candidate should get."""
        return _softmax(self.hidden(signals) @ self.outer)


def train(signals: Floats, shares: Floats) -> Ranker:
    """Fits the cross-entropy with Adam. `shares` is cues by candidates."""
    random = np.random.default_rng(0)
    width = signals.shape[-1]
    flat = signals.reshape(-1, width)[::7].astype(np.float64)
    mean, spread = flat.mean(0).astype(np.float32), (flat.std(0) + 0.05).astype(np.float32)
    weights = [random.normal(0, 0.1, shape).astype(np.float32) for shape in ((width, _HIDDEN), _HIDDEN, _HIDDEN)]
    ranker = Ranker(mean, spread, *weights)
    moments = [(np.zeros_like(weight), np.zeros_like(weight)) for weight in weights]
    for step in range(1, _STEPS + 1):
        batch = random.integers(len(signals), size=_BATCH)
        inputs, wanted = signals[batch].reshape(-1, width), shares[batch]
        hidden = ranker.hidden(inputs)
        given = _softmax((hidden @ ranker.outer).reshape(wanted.shape))
        error = (given * wanted.sum(1, keepdims=True) - wanted).ravel() / _BATCH
        back = np.outer(error, ranker.outer) * (hidden > 0)
        gradients = ((inputs - mean) / spread).T @ back, back.sum(0), hidden.T @ error
        for weight, gradient, (first, second) in zip(weights, gradients, moments, strict=True):
            gradient += _DECAY * weight
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            weight -= _RATE * (1 - step / _STEPS) * first / (np.sqrt(second / (1 - 0.99**step)) + 1e-8)
    return ranker


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    shares: Floats = odds / odds.sum(-1, keepdims=True)
    return shares
