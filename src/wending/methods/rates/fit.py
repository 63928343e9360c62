"""Fit the rate model, and simulate from it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.special import expit

from wending.methods import diagnostics
from wending.methods.rates.counts import CountModel
from wending.methods.rates.model import Drift, Evidence, Interval, Role, Series
from wending.methods.rates.sampler import Draws, sample_field
from wending.methods.sampling import Floats


@dataclass(frozen=True)
class Precision:
    """When sampling stops. `draws` and `max_draws` are per chain."""

    max_r_hat: float = diagnostics.MAX_R_HAT
    min_ess: float = diagnostics.MIN_ESS
    draws: int = 300
    max_draws: int = 5000

    def is_met(self, quantities: Iterable[Floats]) -> bool:
        """Whether arrays of shape (chains, draws, ...) all pass. Put the cheapest first."""
        return all(
            np.all(diagnostics.r_hat(draws) <= self.max_r_hat)
            and np.all(diagnostics.ess(draws) >= self.min_ess)
            for draws in quantities
        )


FULL = Precision()
# Enough to place a median within an eighth of a standard deviation.
ROUGH = Precision(max_r_hat=1.05, min_ess=100, draws=135, max_draws=2000)


class Parameter(NamedTuple):
    """Draws of shape (chains, draws) in the units of the prior. No series means the rate."""

    series: str | None
    name: str
    draws: Floats
    prior: Interval


@dataclass(frozen=True, repr=False)
class RateFit:
    """Posterior draws. Every array starts with (chains, draws)."""

    model: CountModel
    draws: Draws

    @cached_property
    def rates(self) -> Floats:
        """The rate in each year of the span."""
        return np.exp(self.draws.curves[:, :, 0])

    @property
    def total(self) -> Floats:
        return self.rates.sum(axis=-1)

    def share(self, series: str) -> Floats:
        """By year, the rate's share of a superset, or the coverage of a partial series."""
        return expit(self.draws.curves[:, :, self.model.rows[series]])

    def parameters(self) -> list[Parameter]:
        """The factors and the hyperparameters."""
        evidence, rows = self.model.evidence, self.model.rows
        names: dict[int, str | None] = {0: None} | {row: name for name, row in rows.items()}
        found = []
        for index, row in enumerate(self.model.field.drifting.tolist()):
            prior = self.model.field.drifts[index]
            level, change = np.moveaxis(self.draws.trends[:, :, row], -1, 0)
            found += [
                Parameter(names[row], "level", expit(level) if row else np.exp(level), prior.level),
                Parameter(names[row], "change", np.exp(change), prior.change),
                *drift_parameters(names[row], prior, self.draws.hypers[..., 2 * index :]),
            ]
        for index, series in enumerate(evidence.series):
            if series.factor:
                factors = np.exp(self.draws.curves[:, :, rows[series.name], 0])
                found.append(Parameter(series.name, "factor", factors, series.factor))
            noises = np.exp(self.draws.log_noise[..., index])
            found.append(Parameter(series.name, "noise", noises, series.noise))
        return found

    def predict_counts(self, rng: np.random.Generator, *, size: int = 2000) -> Floats:
        """Posterior predictive counts, shape (size, series, years)."""
        chains, draws = rng.integers(self.draws.hypers.shape[:2], size=(size, 2)).T
        curves, log_noise = self.draws.curves[chains, draws], self.draws.log_noise[chains, draws]
        return self.model.draw_counts(curves, log_noise, rng)

    def predict_prior_counts(self, rng: np.random.Generator, *, size: int = 1000) -> Floats:
        """Prior predictive counts, shape (size, series, years). Beliefs play no part."""
        curves, log_noise = zip(*(self.model.draw_prior(rng) for _ in range(size)), strict=True)
        return self.model.draw_counts(np.array(curves), np.array(log_noise), rng)

    def meets(self, precision: Precision = FULL) -> bool:
        """Whether the total, every parameter and every yearly rate have converged."""
        scalars = [parameter.draws for parameter in self.parameters()]
        return precision.is_met([self.total, *scalars, self.rates])

    def to_frame(self) -> pl.DataFrame:
        """Each year's median rate and 90% interval, and what its level rests on."""
        evidence = self.model.evidence
        rests_on = [evidence.footing(year)[0] for year in evidence.span]
        return pl.DataFrame({"year": evidence.span, **interval(self.rates), "rests_on": rests_on})

    def __repr__(self) -> str:
        median, low, high = np.quantile(self.total, [0.5, 0.05, 0.95])
        first, last = self.model.evidence.years
        return (
            f"RateFit({first} to {last}: {median:,.0f} in all, 90% interval {low:,.0f} to "
            f"{high:,.0f}, {'converged' if self.meets() else 'not converged'})"
        )


def interval(draws: Floats, prefix: str = "") -> dict[str, Floats]:
    """The median and 90% interval of each quantity on the last axis."""
    ends = np.quantile(draws.reshape(-1, draws.shape[-1]), [0.5, 0.05, 0.95], axis=0)
    return {prefix + name: end for name, end in zip(("median", "q05", "q95"), ends, strict=True)}


def drift_parameters(series: str | None, prior: Drift, hypers: Floats) -> list[Parameter]:
    return [
        Parameter(series, "deviation", np.exp(hypers[..., 0]), prior.deviation),
        Parameter(series, "length_years", np.exp(hypers[..., 1]), prior.length_years),
    ]


def fit_rates(evidence: Evidence, *, seed: int, precision: Precision = FULL) -> RateFit:
    """Sample until `precision` is met or its draws run out. Check `meets` on the result."""
    if not evidence.fixes_level:
        raise ValueError(
            "Nothing fixes the level of the rate: it takes a complete series, a scaled one or a "
            "belief, and supersets and partial series alone give only its shape"
        )
    model = CountModel(evidence)
    draws = sample_field(
        model.field,
        model,
        draws=precision.draws,
        max_draws=precision.max_draws,
        is_enough=lambda draws: RateFit(model, draws).meets(precision),
        seed=seed,
    )
    return RateFit(model, draws)


def estimate_rates(
    years: ArrayLike,
    counts: Mapping[str, ArrayLike],
    roles: Mapping[str, Role],
    *,
    factors: Mapping[str, Interval] | None = None,
    seed: int = 0,
) -> RateFit:
    """`fit_rates` with the default priors. Each series has a count, or NaN, for each of `years`."""
    numbers = np.asarray(years, np.int64).tolist()
    series = []
    for name, values in counts.items():
        pairs = zip(numbers, np.asarray(values, np.float64).tolist(), strict=True)
        given = {year: count for year, count in pairs if not np.isnan(count)}
        series.append(Series(name, roles[name], given, (factors or {}).get(name)))
    return fit_rates(Evidence((min(numbers), max(numbers)), series), seed=seed)
