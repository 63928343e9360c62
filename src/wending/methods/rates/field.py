"""Latent curves, each a trend plus a Gaussian process, as independent weights on fixed waves.

A stationary process on a ring of years is diagonal in the Hartley basis. The ring is longer than
the span by three long length scales, so that the two ends of the span do not feel each other.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.fft import next_fast_len

from wending.methods.rates.model import BEND_YEARS, Drift, Normal
from wending.methods.sampling import Floats

PADDING_LENGTH_SCALES = 3
ALIASES = 2 * np.pi * np.arange(-2, 3)


@dataclass(frozen=True)
class Curve:
    """The prior of one curve. Without a `drift` it is constant.

    The likelihood sees a curve of tier 0 as it is, and any other through log(invlogit(curve)).
    Where such a curve bends a ridge of the posterior, the curves of lower tiers follow it.
    """

    level: Normal
    drift: Drift | None = None
    tier: int = 0


class Field:
    """The joint prior of curves over `year_count` years, given in order of tier.

    Its hyperparameters are the log deviation and the log length scale of each curve that drifts,
    flat and in that order; with `pooled`, all the curves share one pair.
    """

    def __init__(self, year_count: int, curves: Sequence[Curve], *, pooled: bool = False) -> None:
        self.drifting = np.flatnonzero([curve.drift is not None for curve in curves])
        self.drifts = drifts = [curve.drift for curve in curves if curve.drift is not None]
        priors = [
            Normal.between(np.log(bounds))
            for drift in (drifts[:1] if pooled else drifts)
            for bounds in (drift.deviation, drift.length_years)
        ]
        self.hyper_mean, self.hyper_sd = np.array(priors).T

        longest = max(drift.length_years[1] for drift in drifts)
        bends = np.array([drift.bend for drift in drifts])
        padding = max(int(PADDING_LENGTH_SCALES * longest), 2 * BEND_YEARS if bends.any() else 0)
        self.ring_years = next_fast_len(year_count + padding + 1)
        frequencies = 2 * np.pi * np.fft.fftfreq(self.ring_years)
        angles = np.outer(frequencies, np.arange(year_count))
        self.slope = (np.arange(year_count) - (year_count - 1) / 2) / max(year_count - 1, 1)
        # Wave 0 is constant and so carries the level too. The last row carries the trend.
        self.basis = np.vstack([np.cos(angles) + np.sin(angles), self.slope])
        distinct, self._wave_frequency = np.unique(np.abs(frequencies), return_inverse=True)
        self._decay = -((distinct + ALIASES[:, None]) ** 2) / 4

        changes = [Normal.between(np.log(c.drift.change if c.drift else (1, 1))) for c in curves]
        trends = np.array([[curve.level for curve in curves], changes])
        self._trend_mean, trend_sd = trends.transpose(2, 1, 0)
        self.mean = self._trend_mean @ self.basis[[0, -1]]
        self._trend_variance = np.zeros((len(curves), len(self.basis)))
        self._trend_variance[:, [0, -1]] = trend_sd**2
        self._fixed_variance = self._trend_variance.copy()
        self._fixed_variance[self.drifting, :-1] += self._spectra(bends, np.array([BEND_YEARS]))

        tiers = np.array([curve.tier for curve in curves])
        self.is_logit = tiers > 0
        self.tier_starts = np.append(np.unique(tiers, return_index=True)[1], len(curves))

    def scales(self, hypers: Floats) -> Floats:
        """The prior standard deviation of each weight, shape (walkers, curves, waves)."""
        spectra = self._spectra(*np.exp(hypers).reshape(-1, 2).T)
        variance = np.repeat(self._fixed_variance[None], len(hypers), axis=0)
        variance[:, self.drifting, :-1] += spectra.reshape(len(hypers), -1, self.ring_years)
        return np.sqrt(variance)

    def _spectra(self, deviation: Floats, length: Floats) -> Floats:
        # Waves far too short for the length scale are floored: denormal numbers are slow.
        spectrum = np.exp(np.maximum(length[:, None, None] ** 2 * self._decay, -100)).sum(axis=1)
        height = deviation**2 * length * (np.sqrt(np.pi) / self.ring_years)
        return (spectrum * height[:, None])[:, self._wave_frequency]

    def hyper_log_prior(self, hypers: Floats) -> Floats:
        return -0.5 * np.square((hypers - self.hyper_mean) / self.hyper_sd).sum(axis=-1)

    def draw_hypers(self, rng: np.random.Generator) -> Floats:
        return rng.normal(self.hyper_mean, self.hyper_sd)

    def draw_curves(self, hypers: Floats, rng: np.random.Generator) -> Floats:
        """One prior draw, shape (curves, years)."""
        return self.mean + rng.normal(0, self.scales(hypers[None])[0]) @ self.basis

    def draw_trends(self, scales: Floats, weights: Floats, rng: np.random.Generator) -> Floats:
        """Each curve's level and change, from the scales and weights of its first and last waves.

        All have shape (..., curves, 2). The constant wave sums the level and a part of the process,
        so the level is drawn given that sum.
        """
        variance = self._trend_variance[:, [0, -1]]
        part = np.minimum(variance / np.maximum(scales**2, 1e-300), 1)
        return self._trend_mean + rng.normal(
            part * scales * weights, np.sqrt(variance * (1 - part))
        )

    def link(self, curves: Floats) -> Floats:
        """Curves of shape (..., curves, years) as the likelihood sees them."""
        linked = curves.copy()
        linked[..., self.is_logit, :] = -np.logaddexp(0, -curves[..., self.is_logit, :])
        return linked
