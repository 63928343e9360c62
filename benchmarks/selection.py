"""Selection regressions: speed

The published partially pooled model on Ventura's 16 clusters by 21 years, 4 chains of 1,000 draws,
in double precision, with each library's default tuning. The score is the smallest bulk effective
sample size of any parameter, per CPU second, compilers' time included. Imports are not timed. A
first fit is the first in its process, and Wending has nothing to compile or to load. A second fit
is the same call again. Only Wending's time includes its diagnostics. The last peer keeps its
compiled model by hand, so its second fit is sampling alone.

The gap is the largest difference from Wending in any parameter's posterior mean, in Monte Carlo
standard errors; with 36 parameters, chance alone often gives 2 to 3. The large data sets are
simulated.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import scipy.linalg  # noqa: F401 (imports are not timed)

from benchmarks.measure import Figure, cpu_timed
from benchmarks.selection_peers import (
    Sampler,
    formal_methods,
    gap,
    numpyro_sampler,
    nutpie_sampler,
    pymc_sampler,
)
from wending.methods.diagnostics import ess
from wending.methods.selection import Counts, Model, fit_drift, fit_selection, simulate_counts

_YEARS = 50
_TARGET = 20
_BY_HAND = "nutpie, compiled once"


def run() -> Iterator[Figure]:
    yield from _beside_peers()
    yield _converges("With drift, `formal-methods`", _with_drift, formal_methods(differenced=True))
    for groups in 40, 1000:
        for name, fit in ("Partial pooling", fit_selection), ("With drift", _with_drift):
            yield _converges(f"{name}, {groups:,} groups by {_YEARS} years", fit, simulated(groups))


def simulated(groups: int) -> Counts:
    rng = np.random.default_rng(groups)
    intercept, slope = rng.normal(-2, 1, (groups, 1)), rng.normal(0.02, 0.02, (groups, 1))
    total = rng.poisson(30, (groups, _YEARS))
    share = Model().share(intercept + slope * np.arange(_YEARS))
    return Counts.from_grid(total, simulate_counts(share, total, rng=rng))


def _ours(counts: Counts) -> dict[str, np.ndarray]:
    effects = fit_selection(counts, seed=1).effects
    population = {f"population_{name}": draws for name, draws in effects.population.items()}
    return {"intercept": effects.intercept, "slope": effects.slope, **population}


def _samplers(counts: Counts) -> Iterator[tuple[str, Sampler]]:
    yield "Wending", partial(_ours, counts)
    yield "PyMC", pymc_sampler(counts)
    yield "PyMC with nutpie", pymc_sampler(counts, nuts_sampler="nutpie")
    yield "NumPyro", numpyro_sampler(counts)
    yield _BY_HAND, nutpie_sampler(counts)


def _beside_peers() -> Iterator[Figure]:
    scores: dict[str, dict[str, float]] = {"first": {}, "second": {}}
    found = {}
    for name, sampler in _samplers(formal_methods(differenced=False)):
        for turn, by_name in scores.items():
            found[name], seconds = cpu_timed(sampler)
            smallest = min(np.min(ess(values)) for values in found[name].values())
            by_name[name] = smallest / seconds
            yield Figure(
                f"{name}, {turn} fit",
                f"{seconds:.2f} s, ESS {smallest:,.0f}, {by_name[name]:,.0f} a second",
            )
    ours = found.pop("Wending")
    for name, theirs in found.items():
        largest = max(gap(draws, theirs[key]) for key, draws in ours.items())
        yield Figure(f"Gap from {name}", f"{largest:.1f}", "under 4", largest < 4)
    first, second = scores.values()
    by_hand = second["Wending"] / second.pop(_BY_HAND)
    for name, ratio in (
        ("the best peer, first fit", first.pop("Wending") / max(first.values())),
        ("the best peer, second fit", second.pop("Wending") / max(second.values())),
        ("nutpie's sampling alone", by_hand),
    ):
        yield Figure(f"Against {name}", f"{ratio:.1f} times", f"{_TARGET} times", ratio >= _TARGET)


def _with_drift(counts: Counts, *, seed: int) -> Any:
    return fit_drift(counts.time, counts.total, counts.selected, counts.group, seed=seed)


def _converges(name: str, fitter: Callable[..., Any], counts: Counts) -> Figure:
    fit, seconds = cpu_timed(partial(fitter, counts, seed=1))
    diagnostics = fit.sampled.diagnostics
    value = f"{seconds:.1f} s, ESS {diagnostics.ess.min():,.0f}, attempt {fit.sampled.attempts}"
    return Figure(name, value, "converges", diagnostics.is_converged)
