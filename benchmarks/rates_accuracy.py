"""Accuracy of publication rates.

Coverage: each simulated data set has the paper's five sources over 120 years, with every unknown
drawn from the paper's prior, and is fitted to R-hat 1.05 and ESS 100. Errors are across data sets.

Agreement: a simulated case of 10 years and small counts, with every role and a belief, fitted by an
independent PyMC model with exact Gaussian processes. A difference is in Monte Carlo standard errors
of the two fits, and is the largest over the yearly rates and their total.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from arviz_stats.base import array_stats

from benchmarks.measure import Figure
from wending.methods.diagnostics import diagnose
from wending.methods.rates.fit import ROUGH, Precision, fit_rates
from wending.methods.rates.model import COVERAGE, RATE, SHARE, Evidence, Series
from wending.methods.rates.simulate import simulate, simulate_five_sources
from wending.methods.sampling import Floats
from wending.methods.seeds import derive_rng

DATA_SETS = 100
MAX_STANDARD_ERRORS = 3.5


def _with_total(rates: Floats) -> Floats:
    return np.concatenate([rates, rates.sum(axis=-1, keepdims=True)], axis=-1)


def coverage() -> Iterator[Figure]:
    covered, converged = [], 0
    for number in range(DATA_SETS):
        evidence, truth = simulate_five_sources(derive_rng(1, "coverage", number))
        fit = fit_rates(evidence, seed=number, precision=ROUGH)
        low, high = np.quantile(_with_total(fit.rates), [0.05, 0.95], axis=(0, 1))
        covered.append((low <= _with_total(truth)) & (_with_total(truth) <= high))
        converged += fit.meets(ROUGH)
    yield Figure("Simulated data sets that converged", f"{converged} of {DATA_SETS}")
    hits = np.array(covered)
    for name, shares in (("yearly rates", hits[:, :-1].mean(axis=1)), ("totals", hits[:, -1])):
        share, error = shares.mean(), shares.std(ddof=1) / np.sqrt(DATA_SETS)
        value, is_near = f"{share:.1%} ± {error:.1%}", abs(share - 0.9) <= 2.5 * error
        yield Figure(f"True {name} inside their 90% intervals", value, "about 90%", is_near)


def _small_case() -> Evidence:
    def run(first: int, last: int) -> dict[int, float]:
        return dict.fromkeys(range(first, last + 1), 0)

    sources = [
        Series("bibliography", "complete", run(1, 5)),
        Series("circular", "superset", run(4, 10), drift=replace(SHARE, level=(0.15, 0.4))),
        Series("catalogue", "scaled", run(2, 5), factor=(1.1, 2), of="circular"),
        Series("reviews", "scaled", {4: 0, 7: 0, 9: 0}, factor=(0.3, 0.7)),
        Series("library", "partial", run(5, 9), drift=replace(COVERAGE, level=(0.2, 0.95))),
    ]
    design = Evidence((1, 10), sources, rate=replace(RATE, level=(5, 12), change=(1, 4)))
    return simulate(design.as_in_paper(), derive_rng(1, "agreement"), belief_sds={9: 0.3})[0]


def _estimate(draws: Floats, probability: float) -> tuple[Floats, Floats]:
    error = array_stats.mcse(draws, chain_axis=0, draw_axis=1, method="quantile", prob=probability)
    return np.quantile(draws, probability, axis=(0, 1)), error


def agreement() -> Iterator[Figure]:
    from benchmarks import rates_pymc

    evidence = _small_case()
    ours = _with_total(fit_rates(evidence, seed=1, precision=Precision(draws=1500)).rates)
    compiled = rates_pymc.compile_model(evidence, basis=False)
    trace = rates_pymc.sample(compiled, draws=1000, tune=600, target_accept=0.99)
    theirs = _with_total(trace.posterior["rate"].values)
    mixing = diagnose(theirs, int(trace.sample_stats.diverging.sum()))
    yield Figure(
        "PyMC on the small case",
        f"ESS {mixing.ess.min():,.0f}, R-hat {mixing.r_hat.max():.3f}, "
        f"{mixing.divergences} divergences",
        "converges",
        mixing.is_converged,
    )
    for probability in (0.05, 0.5, 0.95):
        (one, one_error), (other, other_error) = (_estimate(d, probability) for d in (ours, theirs))
        gap = np.max(np.abs(one - other) / np.hypot(one_error, other_error))
        yield Figure(
            f"Difference from PyMC at the {probability:.0%} quantile",
            f"{gap:.1f} standard errors, {np.abs(one / other - 1).max():.1%}",
            f"under {MAX_STANDARD_ERRORS}",
            gap < MAX_STANDARD_ERRORS,
        )


def run() -> Iterator[Figure]:
    yield from agreement()
    yield from coverage()
