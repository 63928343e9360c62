"""The rate model as a latent field and a negative binomial likelihood."""

import numpy as np
from scipy.optimize import brentq
from scipy.special import gammaincinv, gammaln, logit, polygamma

from wending.methods.rates.field import Curve, Field
from wending.methods.rates.kernels import Ints, kernel
from wending.methods.rates.model import (
    Evidence,
    Interval,
    Normal,
    Series,
    belief_on_log_scale,
)
from wending.methods.sampling import Floats

# Coverage bends most, so it leads; shares of supersets follow it, and the rate follows both.
TIERS = {"scaled": 0, "superset": 1, "partial": 2}


def gamma_between(bounds: Interval) -> tuple[float, float]:
    """The shape and rate of the Gamma distribution with 5% of its mass beyond each bound."""

    def excess_width(log_shape: float) -> float:
        low, high = gammaincinv(np.exp(log_shape), [0.05, 0.95])
        return np.log(high / low) - np.log(bounds[1] / bounds[0])

    shape = np.exp(brentq(excess_width, -4, 40))
    return shape, gammaincinv(shape, 0.05) / bounds[0]


def _curve(evidence: Evidence, series: Series) -> Curve:
    if series.factor is None:
        prior = evidence.share_prior(series)
        return Curve(Normal.between(logit(prior.level)), prior, TIERS[series.role])
    # A normal stands in for the Gamma in the field, and the likelihood carries the difference.
    shape, rate = gamma_between(series.factor)
    return Curve(Normal(np.log(shape / rate), np.sqrt(polygamma(1, shape))))


class CountModel:
    """Curve 0 is the log rate. Every series but a complete one adds a curve: `rows` says which."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        owners = [series for series in evidence.series if series.role != "complete"]
        owners.sort(key=lambda series: TIERS[series.role])
        self.rows = {series.name: row for row, series in enumerate(owners, start=1)}
        rate = evidence.rate_prior()
        curves = [
            Curve(Normal.between(np.log(rate.level)), rate),
            *(_curve(evidence, series) for series in owners),
        ]
        self.field = Field(len(evidence.span), curves)

        # A series' log mean is its row of `design` times the linked curves.
        self.design = np.zeros((len(evidence.series), len(curves)))
        self.design[:, 0] = 1
        self.counts = np.full((len(evidence.series), len(evidence.span)), np.nan)
        for index, series in enumerate(evidence.series):
            for link in evidence.lineage(series):
                if link.name in self.rows:
                    self.design[index, self.rows[link.name]] = -1 if link.role == "superset" else 1
            for year, count in series.counts.items():
                self.counts[index, year - evidence.years[0]] = count
        self._is_counted = ~np.isnan(self.counts)
        counted_series, counted_years = np.divmod(
            np.flatnonzero(self._is_counted), len(evidence.span)
        )
        self._observed = self.design, counted_series, counted_years, self.counts[self._is_counted]
        self._is_of_series = np.eye(len(evidence.series))[counted_series]
        self._year_counts, self._sums = self._is_counted.sum(axis=1), np.nansum(self.counts, axis=1)
        self._pairs = np.einsum("sf,sg->fgs", self.design, self.design).reshape(
            len(curves) ** 2, -1
        )
        noises = [Normal.between(np.log(series.noise)) for series in evidence.series]
        self.noise_mean, self.noise_sd = np.array(noises).reshape(-1, 2).T.copy()

        self._beliefs = np.zeros((2, len(evidence.span)))
        for year, quantiles in evidence.beliefs.items():
            belief = belief_on_log_scale(quantiles)
            self._beliefs[:, year - evidence.years[0]] = belief.mean, belief.sd**-2

        scaled = [(self.rows[series.name], series.factor) for series in owners if series.factor]
        self.factor_rows = np.array([row for row, _ in scaled], dtype=np.int64)
        self.factor_priors = np.array(
            [(*gamma_between(bounds), *curves[row].level) for row, bounds in scaled]
        ).reshape(-1, 4)

    def evaluate(self, linked: Floats, log_noise: Floats) -> tuple[Floats, Floats]:
        score, totals = np.zeros(linked.shape), np.zeros(len(linked))
        _score_counts(*self._observed, log_noise, linked, score, np.zeros(log_noise.shape), totals)
        _score_priors(self._beliefs, self.factor_rows, self.factor_priors, linked, score, totals)
        return totals, score

    def by_series(self, linked: Floats, log_noise: Floats) -> Floats:
        score, parts = np.zeros(linked.shape), np.zeros(log_noise.shape)
        _score_counts(*self._observed, log_noise, linked, score, parts, np.zeros(len(linked)))
        return parts

    def normaliser(self, log_noise: Floats) -> Floats:
        _, series, _, counts = self._observed
        phi = np.exp(-2 * log_noise)
        own = gammaln(counts + phi[:, series]) @ self._is_of_series
        return own - self._year_counts * gammaln(phi) + 2 * self._sums * log_noise

    def information(self, linked: Floats, log_noise: Floats) -> Floats:
        variance = np.exp(-self.design @ linked) + np.exp(2 * log_noise)[..., None]
        information = self._pairs @ (self._is_counted / variance)
        information[:, 0] += self._beliefs[1]
        return information.reshape(len(log_noise), len(linked), len(linked), -1)

    def draw_counts(self, curves: Floats, log_noise: Floats, rng: np.random.Generator) -> Floats:
        """Counts of shape (..., series, years) for curves of shape (..., curves, years)."""
        phi = np.exp(-2 * log_noise)[..., None]
        means = rng.gamma(phi, np.exp(self.design @ self.field.link(curves)) / phi)
        # numpy's Poisson stops near 1e19, which the far tail of a weak prior can pass.
        return rng.poisson(np.minimum(means, 1e18)).astype(np.float64)

    def draw_prior(self, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """Curves and log noises before any count or belief is seen."""
        curves = self.field.draw_curves(self.field.draw_hypers(rng), rng)
        shapes, rates = self.factor_priors.T[:2]
        curves[self.factor_rows] = np.log(rng.gamma(shapes, 1 / rates))[:, None]
        return curves, rng.normal(self.noise_mean, self.noise_sd)


@kernel
def _score_counts(
    design: Floats,
    series: Ints,
    years: Ints,
    counts: Floats,
    log_noise: Floats,
    linked: Floats,
    score: Floats,
    parts: Floats,
    totals: Floats,
) -> None:
    """Add each walker's log likelihood to `totals`, and to `parts` by series, with its `score`."""
    for walker in range(len(linked)):
        phi = 0.0
        for i in range(len(counts)):
            s, t = series[i], years[i]
            if i == 0 or s != series[i - 1]:
                phi = np.exp(-2 * log_noise[walker, s])
            log_mean = 0.0
            for row in range(design.shape[1]):
                log_mean += design[s, row] * linked[walker, row, t]
            mean = np.exp(log_mean)
            term = counts[i] * log_mean - (counts[i] + phi) * np.log1p(mean / phi)
            totals[walker] += term
            parts[walker, s] += term
            residual = phi * (counts[i] - mean) / (phi + mean)
            for row in range(design.shape[1]):
                score[walker, row, t] += design[s, row] * residual


@kernel
def _score_priors(
    beliefs: Floats,
    factor_rows: Ints,
    factor_priors: Floats,
    linked: Floats,
    score: Floats,
    totals: Floats,
) -> None:
    """Add the log density of the beliefs, and of each factor's Gamma over its stand-in."""
    for walker in range(len(linked)):
        total = 0.0
        for t in range(linked.shape[2]):
            miss = linked[walker, 0, t] - beliefs[0, t]
            total -= 0.5 * beliefs[1, t] * miss * miss
            score[walker, 0, t] -= beliefs[1, t] * miss
        for i in range(len(factor_rows)):
            shape, rate, mean, sd = factor_priors[i]
            log_factor = linked[walker, factor_rows[i], 0]
            miss = (log_factor - mean) / sd
            total += shape * log_factor - rate * np.exp(log_factor) + 0.5 * miss * miss
            score[walker, factor_rows[i], 0] += shape - rate * np.exp(log_factor) + miss / sd
        totals[walker] += total
