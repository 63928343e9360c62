"""How far to trust a fit: whether it predicts hidden years, and what other priors would give."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import expit, logit, softmax

from wending.methods import diagnostics
from wending.methods.rates.counts import gamma_between
from wending.methods.rates.fit import ROUGH, Parameter, RateFit, fit_rates, interval
from wending.methods.rates.model import Evidence, Normal
from wending.methods.sampling import Floats
from wending.methods.seeds import derive_rng


@dataclass(frozen=True, repr=False)
class Backtest:
    """Hidden counts, and joint predictions of them of shape (draws, years)."""

    years: list[int]
    counts: Floats
    predicted: Floats
    is_converged: bool

    @property
    def coverage(self) -> float:
        """The share of the counts that lie in their 90% intervals."""
        return 1 - float(self._misses(self.counts)) / len(self.years)

    @property
    def p_value(self) -> float:
        """Of the number of misses and of the sum, with Bonferroni's correction for the two.

        Neighbouring years miss together, so each is judged against whole predicted histories.
        """
        sums, found = self.predicted.sum(axis=1), self.counts.sum()
        as_many = self._misses(self.predicted) >= self._misses(self.counts)
        misses, low, high = (
            (np.count_nonzero(tail) + 1) / (len(sums) + 1)
            for tail in (as_many, sums <= found, sums >= found)
        )
        return min(2 * min(misses, 2 * low, 2 * high), 1)

    def to_frame(self) -> pl.DataFrame:
        return pl.DataFrame({"year": self.years, "count": self.counts, **interval(self.predicted)})

    def __repr__(self) -> str:
        return (
            f"Backtest({len(self.years)} years, {self.coverage:.0%} held, p = {self.p_value:.2g})"
        )

    def _misses(self, counts: Floats) -> Floats:
        ends = interval(self.predicted)
        return ((counts < ends["q05"]) | (counts > ends["q95"])).sum(axis=-1)


def backtest(evidence: Evidence, name: str, years: Collection[int], *, seed: int = 0) -> Backtest:
    """Hide the counts that one series has in `years`, and predict them from all else."""
    series = evidence.named(name)
    hidden = sorted(year for year in series.counts if year in years)
    if not hidden:
        raise ValueError(f"{name} has no count in the years to hide")
    shown = {year: count for year, count in series.counts.items() if year not in years}
    fit = fit_rates(evidence.with_counts(name, shown), seed=seed, precision=ROUGH)
    predicted = fit.predict_counts(derive_rng(seed, "hidden"))[:, evidence.series.index(series)]
    return Backtest(
        hidden,
        np.array([series.counts[year] for year in hidden], np.float64),
        predicted[:, np.subtract(hidden, evidence.years[0])],
        fit.meets(ROUGH),
    )


def shift_priors(fit: RateFit) -> pl.DataFrame:
    """The total with each level, change and factor's prior a standard deviation lower and higher.

    The draws are reweighted, which needs no new fit, and `ess` is what is left of them.
    """
    total, ess = fit.total.ravel(), diagnostics.ess(fit.total[..., None]).item()
    rows = []
    for parameter in fit.parameters():
        if parameter.name in ("level", "change", "factor"):
            for variant, sign in ("lower", -1), ("higher", 1):
                (low, high), log_ratios = _shifted(parameter, sign)
                weights = softmax(log_ratios.ravel())
                ends = np.quantile(total, [0.5, 0.05, 0.95], weights=weights, method="inverted_cdf")
                kept = 1 / (weights @ weights) / len(weights)
                key = variant, parameter.series, parameter.name
                rows.append((*key, low, high, *ends, ess * kept))
    columns = ["variant", "series", "parameter", "prior_low", "prior_high", "median", "q05", "q95"]
    return pl.DataFrame(rows, [*columns, "ess"], orient="row")


def _shifted(parameter: Parameter, sign: int) -> tuple[Floats, Floats]:
    """The moved prior's interval, and its log density over the first's, up to a constant."""
    is_share = parameter.name == "level" and parameter.series is not None
    link, inverse = (logit, expit) if is_share else (np.log, np.exp)
    mean, sd = Normal.between(link(parameter.prior))
    bounds = inverse(link(parameter.prior) + sign * sd)
    if parameter.name == "factor":
        _, rate = gamma_between(parameter.prior)
        return bounds, -rate * np.expm1(-sign * sd) * parameter.draws
    return bounds, sign * (link(parameter.draws) - mean) / sd
