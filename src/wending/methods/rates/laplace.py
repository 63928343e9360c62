"""A change of variables under which the posterior of a field is nearly standard normal.

For any hyperparameters, a Laplace approximation gives the weights' centre and precision, and a
position is the weights whitened by them. A share times a rate makes a curved ridge that no Gaussian
follows, so the map then shears the lower tiers along the curve. The shear keeps volume, which
leaves the Jacobian that of the Cholesky factor. The map affects speed only: the density is exact.
"""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np
from scipy.fft import fft
from scipy.linalg.lapack import dpotrf, dpotrs

from wending.methods.rates import kernels
from wending.methods.rates.field import Field
from wending.methods.sampling import Floats

# A weight on which the data hold less than this share of the prior's information needs no
# whitening. Most weights are such, which is what keeps the Cholesky factor small.
INFORMED_THRESHOLD = 0.02


class Likelihood(Protocol):
    """Data whose every observation depends on the linked curves of one year and on one noise."""

    noise_mean: Floats
    noise_sd: Floats

    def evaluate(self, linked: Floats, log_noise: Floats) -> tuple[float, Floats]:
        """The log likelihood up to a term in the noise alone, and its gradient in `linked`."""

    def by_series(self, linked: Floats, log_noise: Floats) -> Floats:
        """Each series' part of what `evaluate` gives."""

    def normaliser(self, log_noise: Floats) -> Floats:
        """What `evaluate` leaves out. It and `log_noise` have shape (walkers, series)."""

    def information(self, linked: Floats, log_noise: Floats) -> Floats:
        """The expected information in `linked`, shape (walkers, curves, curves, years)."""


def noise_terms(likelihood: Likelihood, log_noise: Floats) -> Floats:
    """Each series' part of the log posterior density that no curve bears on."""
    scores = (log_noise - likelihood.noise_mean) / likelihood.noise_sd
    return likelihood.normaliser(log_noise) - 0.5 * scores**2


class Point(NamedTuple):
    """A position, what it maps to, and the log posterior density there."""

    position: Floats
    weights: Floats
    curves: Floats
    linked: Floats
    score: Floats
    log_density: float


class Reference:
    """Where the likelihood is expanded: the average of draws of shape (draws, curves, years)."""

    def __init__(self, field: Field, likelihood: Likelihood, draws: Floats) -> None:
        self.field, self.likelihood, linked = field, likelihood, field.link(draws)
        self.curves, self.linked = draws.mean(axis=0), linked.mean(axis=0)
        self.slope = np.ones_like(self.curves)
        self.slope[field.is_logit] -= np.exp(linked[:, field.is_logit]).mean(axis=0)
        self.tangent = np.stack([self.linked - self.slope * self.curves, self.slope])
        self.departure = self.slope * (self.curves - field.mean)
        self.trend_basis = (field.basis * field.slope).T
        # Most pairs of curves share no observation.
        [information] = likelihood.information(self.linked, likelihood.noise_mean[None])
        self.paired = np.nonzero(np.tril(information.any(axis=2)))
        self.pairs = np.full(information.shape[:2], -1)
        self.pairs[self.paired] = np.arange(len(self.paired[0]))


class Expansion(NamedTuple):
    """The likelihood to second order, at one walker's noises."""

    log_noise: Floats
    coupling: Floats
    """(curves, curves, years): the pull on a curve per unit of another's link."""
    pull: Floats
    spectra: Floats
    with_trend: Floats
    strength: Floats


def _expand(reference: Reference, log_noise: Floats) -> Iterator[Expansion]:
    """One for each row of `log_noise`. They are made together, which shares numpy's overhead."""
    field, likelihood, slope = reference.field, reference.likelihood, reference.slope
    coupling = likelihood.information(reference.linked, log_noise) * slope[:, None]
    pull = slope * [likelihood.evaluate(reference.linked, own)[1] for own in log_noise]
    pull += (coupling * reference.departure).sum(axis=2)
    rows, others = reference.paired
    curvature = coupling[:, rows, others] * slope[others]
    return map(
        Expansion,
        log_noise,
        coupling,
        pull @ field.basis.T,
        fft(curvature, field.ring_years).view(np.float64),
        curvature @ reference.trend_basis,
        np.einsum("wfft,ft->wf", coupling, slope)[..., None],
    )


def laplace_maps(reference: Reference, hypers: Floats, log_noise: Floats) -> list["LaplaceMap"]:
    """A map for each row of `hypers` and of `log_noise`."""
    field = reference.field
    constants = noise_terms(reference.likelihood, log_noise).sum(axis=1)
    constants += field.hyper_log_prior(hypers)
    own = zip(_expand(reference, log_noise), hypers, field.scales(hypers), constants, strict=True)
    return [LaplaceMap(reference, *each) for each in own]


class LaplaceMap:
    """The map for one set of hyperparameters and noises."""

    def __init__(
        self,
        reference: Reference,
        expansion: Expansion,
        hypers: Floats,
        scales: Floats,
        log_constant: float,
    ) -> None:
        field, self._likelihood = reference.field, reference.likelihood
        self.hypers, self.log_noise, self.scales = hypers, expansion.log_noise, scales
        is_informed = scales**2 * expansion.strength > INFORMED_THRESHOLD
        is_informed[0, 0] = True  # LAPACK takes no empty system.
        rows, waves = np.divmod(np.flatnonzero(is_informed), scales.shape[1])
        precision = np.zeros((len(rows), len(rows)))
        kernels.fill_precision(
            reference.pairs, expansion.spectra, expansion.with_trend, scales, rows, waves, precision
        )
        upper, failure = dpotrf(precision.T, clean=False, overwrite_a=True)
        centre, _ = dpotrs(upper, (scales * expansion.pull)[is_informed])
        self._log_constant = -np.inf if failure else log_constant - np.log(upper.diagonal()).sum()
        self._map = kernels.Map(
            basis=field.basis,
            mean=field.mean,
            scales=scales,
            tier_starts=field.tier_starts,
            rows=rows,
            waves=waves,
            informed_starts=rows.searchsorted(field.tier_starts),
            factor=upper.T,
            centre=centre,
            tangent=reference.tangent,
            coupling=expansion.coupling,
        )

    def at(self, position: Floats) -> Point:
        """The point at a position of shape (curves, waves)."""
        weights, curves = position.copy(), self._map.mean.copy()
        linked = np.empty_like(curves)
        kernels.place(self._map, position, weights, curves, linked)
        return self._point(position, weights, curves, linked)

    def adopt(self, point: Point) -> Point:
        """The same curves as a point of another map that has the same hyperparameters."""
        position = point.weights.copy()
        kernels.locate(self._map, point.curves, point.linked, position)
        return self._point(position, point.weights, point.curves, point.linked)

    def gradient(self, point: Point) -> Floats:
        """The gradient of the log density in the position."""
        gradient = -point.weights
        kernels.pull_back(self._map, point.linked, point.score.copy(), gradient)
        return gradient

    def centre_curves(self) -> Floats:
        """The mean of the Laplace approximation, without the shear."""
        weights = np.zeros_like(self._map.scales)
        weights[self._map.rows, self._map.waves] = self._map.centre
        return self._map.mean + (weights * self._map.scales) @ self._map.basis

    def _point(self, position: Floats, weights: Floats, curves: Floats, linked: Floats) -> Point:
        log_likelihood, score = self._likelihood.evaluate(linked, self.log_noise)
        log_density = log_likelihood - 0.5 * np.vdot(weights, weights) + self._log_constant
        return Point(position, weights, curves, linked, score, float(log_density))


def find_reference(field: Field, likelihood: Likelihood) -> Reference:
    """The mode at the priors' central hyperparameters, by Fisher scoring with capped steps."""
    curves = field.mean
    for _ in range(100):
        reference = Reference(field, likelihood, curves[None])
        [central] = laplace_maps(reference, field.hyper_mean[None], likelihood.noise_mean[None])
        step = central.centre_curves() - curves
        largest = np.abs(step).max()
        if largest < 0.01:
            break
        curves = curves + step * min(0.7, 0.5 / largest)
    return reference
