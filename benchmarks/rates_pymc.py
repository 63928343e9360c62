"""The rate model written again in PyMC, sharing nothing with ours but the `Evidence` it reads."""

from typing import Any

import numpy as np
import nutpie
import pymc as pm
from scipy import optimize, special, stats

from wending.methods.rates.model import BEND_YEARS, Drift, Evidence, Interval

_Z95 = stats.norm.ppf(0.95)


def _normal(name: str, bounds: Any) -> Any:
    return pm.Normal(name, np.mean(bounds), (bounds[1] - bounds[0]) / (2 * _Z95))


def _gamma(name: str, bounds: Interval) -> Any:
    def misses(logs: np.ndarray) -> np.ndarray:
        return np.log(stats.gamma.ppf([0.05, 0.95], np.exp(logs[0])) / bounds) - logs[1]

    return pm.Gamma(name, *np.exp(optimize.fsolve(misses, [2, 2])))


def _curve(name: str, prior: Drift, link: Any, year_count: int, *, basis: bool) -> Any:
    time = np.arange(year_count, dtype=float)
    level = _normal(f"{name}_level", link(prior.level))
    change = _normal(f"{name}_change", np.log(prior.change))
    deviation = pm.math.exp(_normal(f"{name}_log_deviation", np.log(prior.deviation)))
    length = pm.math.exp(_normal(f"{name}_log_length", np.log(prior.length_years)))
    curve = level + change * (time / time[-1] - 0.5)
    curve += _process(f"{name}_process", time, deviation, length, prior.length_years, basis)
    if prior.bend:
        lengths = BEND_YEARS, BEND_YEARS + 1
        curve += _process(f"{name}_bend", time, prior.bend, BEND_YEARS, lengths, basis)
    return curve


def _process(
    name: str, time: np.ndarray, deviation: Any, length: Any, lengths: Interval, basis: bool
) -> Any:
    # PyMC's kernel has a factor 2 that the paper's lacks.
    kernel = deviation**2 * pm.gp.cov.ExpQuad(1, length / np.sqrt(2))
    if not basis:
        return pm.gp.Latent(cov_func=kernel).prior(name, X=time[:, None])
    waves, margin = pm.gp.hsgp_approx.approx_hsgp_hyperparams(
        [0, time[-1]], list(np.divide(lengths, np.sqrt(2))), "expquad"
    )
    process = pm.gp.HSGP([min(waves, len(time))], c=margin, cov_func=kernel)
    return process.prior(name, X=time[:, None])


def compile_model(evidence: Evidence, *, basis: bool) -> Any:
    """Exact Gaussian processes, or with `basis` their Hilbert-space approximation."""
    year_count, first_year = len(evidence.span), evidence.years[0]
    with pm.Model() as model:
        log_rate = _curve("rate", evidence.rate_prior(), np.log, year_count, basis=basis)
        rate = pm.Deterministic("rate", pm.math.exp(log_rate))
        means: dict[str | None, Any] = {None: rate}
        for series in sorted(evidence.series, key=lambda series: len(evidence.lineage(series))):
            name, mean = series.name, means[series.of]
            if series.factor:
                mean = mean * _gamma(f"{name}_factor", series.factor)
            elif series.role != "complete":
                odds = _curve(
                    name, evidence.share_prior(series), special.logit, year_count, basis=basis
                )
                share = pm.math.invlogit(odds)
                mean = mean / share if series.role == "superset" else mean * share
            means[name] = mean
            pm.NegativeBinomial(
                name,
                mu=mean[np.array(list(series.counts)) - first_year],
                alpha=pm.math.exp(-2 * _normal(f"{name}_log_noise", np.log(series.noise))),
                observed=np.array(list(series.counts.values()), dtype=int),
            )
        for year, quantiles in evidence.beliefs.items():
            sd, centre = np.polyfit(stats.norm.ppf([*quantiles]), np.log([*quantiles.values()]), 1)
            belief = pm.Normal.dist(centre, sd)
            pm.Potential(f"belief_{year}", pm.logp(belief, log_rate[year - first_year]))
    return nutpie.compile_pymc_model(model)


def sample(compiled: Any, seed: int = 1, **options: Any) -> Any:
    """Four chains on one core."""
    return nutpie.sample(compiled, chains=4, cores=1, seed=seed, progress_bar=False, **options)
