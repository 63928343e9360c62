"""A change of variables under which the posterior of a field is nearly standard normal.

For any hyperparameters, a Laplace approximation gives the weights' centre and precision, and a
position is the weights whitened by them. A share times a rate makes a curved ridge that no Gaussian
follows, so the map then shears the lower tiers along the curve. The shear keeps volume, which
leaves the Jacobian that of the Cholesky factor. The map affects speed only: the density is exact.
"""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.fft import fft
from scipy.linalg.lapack import dpotrf, dpotrs

from wending.methods.rates import kernels
from wending.methods.rates.field import Field
from wending.methods.sampling import Floats, squares

# A weight on which the data hold less than this share of the prior's information needs no
# whitening. Most weights are such, which is what keeps the Cholesky factor small.
INFORMED_THRESHOLD = 0.02


class Likelihood(Protocol):
    """Data whose every observation depends on the linked curves of one year and on one noise.

    `linked` has shape (walkers, curves, years), and `log_noise` (walkers, series).
    """

    noise_mean: Floats
    noise_sd: Floats

    def evaluate(self, linked: Floats, log_noise: Floats) -> tuple[Floats, Floats]:
        """The log likelihood up to a term in the noise alone, and its gradient in `linked`."""

    def by_series(self, linked: Floats, log_noise: Floats) -> Floats:
        """Each series' part of what `evaluate` gives."""

    def normaliser(self, log_noise: Floats) -> Floats:
        """Each series' part of what `evaluate` leaves out."""

    def information(self, linked: Floats, log_noise: Floats) -> Floats:
        """The expected information at one `linked`, shape (walkers, curves, curves, years)."""


def noise_terms(likelihood: Likelihood, log_noise: Floats) -> Floats:
    """Each series' part of the log posterior density that no curve bears on."""
    scores = (log_noise - likelihood.noise_mean) / likelihood.noise_sd
    return likelihood.normaliser(log_noise) - 0.5 * scores**2


class Frame(NamedTuple):
    """Each walker's map, for its hyperparameters and noises. The maps differ in size."""

    maps: NDArray[np.object_]
    scales: Floats
    log_noise: Floats
    log_constant: Floats


class Point(NamedTuple):
    """What each walker's position maps to, and the log posterior density there."""

    position: Floats
    weights: Floats
    curves: Floats
    linked: Floats
    score: Floats
    log_density: Floats


class Reference:
    """Where the likelihood is expanded: the average of draws of shape (draws, curves, years)."""

    def __init__(self, field: Field, likelihood: Likelihood, draws: Floats) -> None:
        self.field, self.likelihood, linked = field, likelihood, field.link(draws)
        self.curves, self.linked = draws.mean(axis=0), linked.mean(axis=0)
        self.slope = np.ones_like(self.curves)
        self.slope[field.is_logit] -= np.exp(linked[:, field.is_logit]).mean(axis=0)
        self.tangent = np.stack([self.linked - self.slope * self.curves, self.slope])
        self.departure = self.slope * (self.curves - field.mean)
        # Most pairs of curves share no observation.
        [information] = likelihood.information(self.linked, likelihood.noise_mean[None])
        self.paired = np.nonzero(np.tril(information.any(axis=2)))
        self.pairs = np.full(information.shape[:2], -1)
        self.pairs[self.paired] = np.arange(len(self.paired[0]))


class _Expansion(NamedTuple):
    """The likelihood to second order, at each walker's noises."""

    coupling: Floats
    """(walkers, curves, curves, years): the pull on a curve per unit of another's link."""
    pull: Floats
    spectra: Floats
    with_trend: Floats
    strength: Floats


def _expand(reference: Reference, log_noise: Floats) -> _Expansion:
    field, likelihood, slope = reference.field, reference.likelihood, reference.slope
    coupling = likelihood.information(reference.linked, log_noise) * slope[:, None]
    linked = reference.linked[None].repeat(len(log_noise), axis=0)
    pull = slope * likelihood.evaluate(linked, log_noise)[1]
    pull += (coupling * reference.departure).sum(axis=2)
    rows, others = reference.paired
    curvature = coupling[:, rows, others] * slope[others]
    # One product of two matrices is far quicker than one for each walker.
    by_year = np.concatenate([pull, curvature * field.slope], axis=1)
    by_wave = np.tensordot(by_year, field.basis.T, 1)
    return _Expansion(
        coupling,
        by_wave[:, : len(slope)],
        fft(curvature, field.ring_years).view(np.float64),
        by_wave[:, len(slope) :],
        np.einsum("wfft,ft->wf", coupling, slope)[..., None],
    )


class LaplacePosterior:
    """The posterior as `sampling.Sampler` sees it. Hyperparameters end with the log noises."""

    def __init__(self, field: Field, likelihood: Likelihood) -> None:
        self.field, self.likelihood = field, likelihood
        self.size = len(field.mean) * len(field.basis)
        self.reference = Reference(field, likelihood, field.mean[None])
        self._find_mode()

    def frame(self, hypers: Floats, scales: Floats | None = None) -> Frame:
        """`scales` are the field's at these hyperparameters, if they are known already."""
        field, count = self.field, len(self.field.hyper_mean)
        own, log_noise = hypers[:, :count], hypers[:, count:].copy()
        scales = field.scales(own) if scales is None else scales
        expansion = _expand(self.reference, log_noise)
        is_informed = scales**2 * expansion.strength > INFORMED_THRESHOLD
        is_informed[:, 0, 0] = True  # LAPACK takes no empty system.
        rows, waves = np.divmod(np.flatnonzero(is_informed) % self.size, len(field.basis))
        pulls, maps = (scales * expansion.pull)[is_informed], np.empty(len(hypers), object)
        log_constant = noise_terms(self.likelihood, log_noise).sum(axis=1)
        log_constant += field.hyper_log_prior(own)
        end = 0
        for walker, size in enumerate(is_informed.sum(axis=(1, 2)).tolist()):
            part = slice(end, end := end + size)
            informed, precision = (scales[walker], rows[part], waves[part]), np.zeros((size, size))
            terms = self.reference.pairs, expansion.spectra[walker], expansion.with_trend[walker]
            kernels.fill_precision(*terms, *informed, precision)
            upper, failure = dpotrf(precision.T, clean=False, overwrite_a=True)
            log_constant[walker] -= np.inf if failure else np.log(upper.diagonal()).sum()
            maps[walker] = kernels.Map(
                field.basis,
                field.tier_starts,
                # A copy, since the rows of a frame are overwritten where a step is refused.
                scales[walker].copy(),
                rows[part],
                waves[part],
                informed_starts=rows[part].searchsorted(field.tier_starts),
                factor=upper.T,
                centre=dpotrs(upper, pulls[part])[0],
                tangent=self.reference.tangent,
                coupling=expansion.coupling[walker],
            )
        return Frame(maps, scales, log_noise, log_constant)

    def point(self, frame: Frame, position: Floats) -> Point:
        weights = position.reshape(frame.scales.shape).copy()
        curves = self.field.mean[None].repeat(len(position), axis=0)
        linked = np.empty_like(curves)
        for own in zip(frame.maps, weights, curves, linked, strict=True):
            kernels.place(*own)
        return self._scored(frame, position.copy(), weights, curves, linked)

    def force(self, frame: Frame, point: Point) -> Floats:
        gradient = -point.weights
        for own in zip(frame.maps, point.linked, point.score.copy(), gradient, strict=True):
            kernels.pull_back(*own)
        return gradient.reshape(-1, self.size) + point.position

    def adopt(self, frame: Frame, point: Point) -> Point:
        """The point of the same curves, in a frame that has the same scales."""
        position = point.weights.copy()
        for own in zip(frame.maps, point.curves, point.linked, position, strict=True):
            kernels.locate(*own)
        return self._scored(
            frame, position.reshape(-1, self.size), point.weights, point.curves, point.linked
        )

    def _scored(
        self, frame: Frame, position: Floats, weights: Floats, curves: Floats, linked: Floats
    ) -> Point:
        log_likelihood, score = self.likelihood.evaluate(linked, frame.log_noise)
        log_density = log_likelihood - 0.5 * squares(weights) + frame.log_constant
        return Point(position, weights, curves, linked, score, log_density)

    def _find_mode(self) -> None:
        """At the priors' central hyperparameters, by Fisher scoring with capped steps."""
        field, likelihood = self.field, self.likelihood
        for _ in range(100):
            [central] = self.frame(np.append(field.hyper_mean, likelihood.noise_mean)[None]).maps
            weights, curves = np.zeros_like(central.scales), self.reference.curves
            weights[central.rows, central.waves] = central.centre
            step = field.mean + (weights * central.scales) @ field.basis - curves
            if (largest := np.abs(step).max()) < 0.01:
                break
            moved = curves + step * min(0.7, 0.5 / largest)
            self.reference = Reference(field, likelihood, moved[None])
