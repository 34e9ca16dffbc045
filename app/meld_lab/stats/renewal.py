"""Races between teams that each complete one wait after another: renewal processes in whole Rounds."""

import numpy as np

from meld_lab.stats.estimators import Numbers

HORIZON = 512
"""Rounds. A race that would take longer counts as this long."""


def still_short(hazards: Numbers, most: int) -> Numbers:
    """The chance of having completed under k waits after r Rounds, as `[..., k - 1, r]`, for k up to `most`.

    The last axis of `hazards` has the chance that a wait ends in its first Round, its second and so on. The last of
    them holds from then on.

    >>> still_short(np.array([0.5]), 2)[:, :4].round(3).tolist()
    [[1.0, 0.5, 0.25, 0.125], [1.0, 1.0, 0.75, 0.5]]
    """
    hazards = hazards[..., np.minimum(np.arange(HORIZON), hazards.shape[-1] - 1)]
    lengths = np.zeros(hazards.shape)
    lengths[..., 1:] = (hazards * np.cumprod(1 - hazards, axis=-1) / (1 - hazards))[..., :-1]
    # Powers of the transform are sums of waits. The damping keeps what lies beyond the horizon from wrapping round.
    damping = np.exp(-12 * np.arange(HORIZON) / HORIZON)
    transform = np.repeat(np.fft.rfft(lengths * damping)[..., None, :], most, axis=-2)
    sums = np.fft.irfft(np.cumprod(transform, axis=-2)) / damping
    return np.asarray(np.clip(1 - np.cumsum(sums, axis=-1), 0, 1))
