"""How a rate divides among categories whose shares drift smoothly.

The shares are the softmax of one curve per category. Given its total, a year's breakdown is
Dirichlet-multinomial around them. That says nothing of the total, so the shares and the rate are
independent in the posterior and are sampled apart.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.special import digamma, gammaln

from wending.methods.rates.field import Curve, Field
from wending.methods.rates.fit import FULL, Parameter, Precision, drift_parameters
from wending.methods.rates.model import CATEGORIES, NOISE, Drift, Interval, Normal
from wending.methods.rates.sampler import Draws, sample_field
from wending.methods.sampling import Floats


def _softmax(curves: Floats) -> Floats:
    heights = np.exp(curves - curves.max(axis=-2, keepdims=True))
    return heights / heights.sum(axis=-2, keepdims=True)


def _sums(groups: np.ndarray, values: Floats, count: int) -> Floats:
    return np.array([np.bincount(groups, own, count) for own in values], np.float64)


class Breakdowns:
    """The likelihood of counts of shape (series, categories, years), with one noise a series."""

    def __init__(self, counts: Floats, noises: Sequence[Interval]) -> None:
        self.noise_mean, self.noise_sd = np.array([Normal.between(np.log(n)) for n in noises]).T
        self._totals = counts.sum(axis=1)
        # A count of zero adds nothing to the likelihood beyond its part in the total.
        self._series, self._cells = np.nonzero(counts.reshape(len(counts), -1))
        self._counts = counts[counts > 0]

    def _terms(self, shares: Floats, log_noise: Floats) -> tuple[Floats, Floats]:
        alphas = shares.reshape(len(shares), -1)[:, self._cells]
        alphas *= np.exp(-2 * log_noise)[:, self._series]
        return alphas, gammaln(self._counts + alphas) - gammaln(alphas)

    def evaluate(self, linked: Floats, log_noise: Floats) -> tuple[Floats, Floats]:
        shares = _softmax(linked)
        alphas, terms = self._terms(shares, log_noise)
        pulls = alphas * (digamma(self._counts + alphas) - digamma(alphas))
        score = _sums(self._cells, pulls, shares[0].size).reshape(shares.shape)
        return terms.sum(axis=1), score - shares * score.sum(axis=1, keepdims=True)

    def by_series(self, linked: Floats, log_noise: Floats) -> Floats:
        return _sums(self._series, self._terms(_softmax(linked), log_noise)[1], len(self._totals))

    def normaliser(self, log_noise: Floats) -> Floats:
        concentration = np.exp(-2 * log_noise)[..., None]
        return (gammaln(concentration) - gammaln(self._totals + concentration)).sum(axis=-1)

    def information(self, linked: Floats, log_noise: Floats) -> Floats:
        concentration = np.exp(-2 * log_noise)[..., None]
        sizes = (self._totals * (1 + concentration) / (self._totals + concentration)).sum(axis=1)
        shares = _softmax(linked)
        return sizes[:, None, None] * (shares * (np.eye(len(shares))[:, :, None] - shares[:, None]))


@dataclass(frozen=True)
class CategoryFit:
    """Posterior draws of the shares, which sum to 1 in every draw and year."""

    draws: Draws
    prior: Drift
    noises: Sequence[Interval]

    @cached_property
    def shares(self) -> Floats:
        """Shape (chains, draws, categories, years)."""
        return _softmax(self.draws.curves)

    def parameters(self, series_names: Sequence[str]) -> list[Parameter]:
        found = drift_parameters(None, self.prior, self.draws.hypers)
        for index, (name, prior) in enumerate(zip(series_names, self.noises, strict=True)):
            found.append(Parameter(name, "noise", np.exp(self.draws.log_noise[..., index]), prior))
        return [parameter._replace(name=f"category_{parameter.name}") for parameter in found]

    def divide(self, rates: Floats) -> Iterator[Floats]:
        """Each category's part of `rates`, with as many draws as the longer of the two fits."""
        count = max(rates.shape[1], self.shares.shape[1])
        for category in range(self.shares.shape[2]):
            yield stretch(self.shares[:, :, category], count) * stretch(rates, count)


def stretch(draws: Floats, count: int) -> Floats:
    """`count` evenly spaced draws of each chain. Repeats are adjacent, so that ESS sees them."""
    return draws[:, np.arange(count) * draws.shape[1] // count]


def fit_categories(
    counts: Floats,
    *,
    seed: int,
    prior: Drift = CATEGORIES,
    noises: Sequence[Interval] | None = None,
    rates: Floats | None = None,
    precision: Precision = FULL,
) -> CategoryFit:
    """Fit shares to counts of shape (series, categories, years), all zero where not broken down.

    The `level` of `prior` is a category's weight in the middle year, and its share is that weight
    over the sum of all. `noises` gives each series' prior of 1 / sqrt(Dirichlet concentration).
    With draws of the total `rates`, it is the categories' rates that must converge, not the shares.
    """
    if counts.ndim != 3 or not np.all(counts >= 0):
        raise ValueError("Expected counts of shape (series, categories, years), none negative")
    noises = noises or [NOISE] * len(counts)
    curve = Curve(Normal.between(np.log(prior.level)), prior)

    def is_enough(draws: Draws) -> bool:
        fit = CategoryFit(draws, prior, noises)
        yearly = [fit.shares] if rates is None else fit.divide(rates)
        return precision.is_met(chain([draws.hypers, draws.log_noise], yearly))

    draws = sample_field(
        Field(counts.shape[2], [curve] * counts.shape[1], pooled=True),
        Breakdowns(counts, noises),
        draws=precision.draws,
        max_draws=precision.max_draws,
        is_enough=is_enough,
        seed=seed,
    )
    return CategoryFit(draws, prior, noises)
