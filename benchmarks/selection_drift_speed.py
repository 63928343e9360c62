"""The selection model with drift: speed

The main fit on Ventura's 16 clusters by 21 years, beside the same model and priors in PyMC with
nutpie and in NumPyro. The peers take 4 chains of 1,000 draws, with their default tuning and the
usual non-centred form. The score is the smallest bulk effective sample size of the shared
intercept, the shared slope and the six scales, per CPU second of a first fit, compiling included.

The gap is the largest difference from Wending in those parameters' posterior means, in Monte Carlo
standard errors.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import scipy.linalg  # noqa: F401 (imports are not timed)

from benchmarks.measure import Figure, cpu_timed
from benchmarks.selection_peers import Sampler, arrays_of, formal_methods, gap, numpyro_draws
from wending.methods.diagnostics import ess
from wending.methods.selection import Counts, fit_drift
from wending.methods.selection.model import DriftPriors
from wending.methods.selection.walks import PRIOR_DEGREES, SCALES

_TARGET = 20
_NAMES = ("intercept", "slope", *SCALES)


def _logits(counts: Counts, normal: Callable[..., Any], half_t: Callable[..., Any]) -> Any:
    """Each cell's log odds, by a library's `normal(name, sd, shape)` and `half_t(name, scale)`."""
    priors, years, groups = DriftPriors(), int(counts.time.max()) + 1, counts.group_count
    span, time, so_far = years - 1, np.arange(years), np.tri(years)[:, 1:]
    step, shock = priors.step_scale(span), priors.drift_scale
    sizes = step, shock, priors.intercept_spread, priors.change_spread / span, step, shock
    scale = {name: half_t(name, size) for name, size in zip(SCALES, sizes, strict=True)}

    def scaled(name: str, *shape: int) -> Any:
        return scale[name] * normal(f"{name}_z", 1, shape)

    shared = normal("intercept", priors.intercept_sd, ()) + scaled("shock_sd", years)
    shared += normal("slope", priors.change_sd / span, ()) * time
    shared += scaled("drift_sd", span) @ so_far.T
    own = scaled("intercept_sd", groups, 1) + scaled("slope_sd", groups, 1) * time
    own += scaled("group_drift_sd", groups, span) @ so_far.T + scaled("noise_sd", groups, years)
    return (shared + own)[counts.group, counts.time.astype(int)]


def _ours(counts: Counts) -> dict[str, np.ndarray]:
    fit = fit_drift(counts.time, counts.total, counts.selected, counts.group, seed=1)
    return {name: fit.draws(name) for name in _NAMES}


def _pymc(counts: Counts) -> Sampler:
    import pymc as pm

    with pm.Model() as graph:
        logits = _logits(
            counts,
            lambda name, sd, shape: pm.Normal(name, 0, sd, shape=shape),
            lambda name, scale: pm.HalfStudentT(name, nu=PRIOR_DEGREES, sigma=scale),
        )
        pm.Binomial("selected", n=counts.total, logit_p=logits, observed=counts.selected)
    options = {"progressbar": False, "compute_convergence_checks": False, "nuts_sampler": "nutpie"}
    return lambda: arrays_of(pm.sample(model=graph, chains=4, cores=1, random_seed=1, **options))


def _numpyro(counts: Counts) -> Sampler:
    from numpyro import distributions, sample

    def regression() -> None:
        logits = _logits(
            counts,
            lambda name, sd, shape: sample(name, distributions.Normal(0, sd).expand(shape)),
            lambda name, scale: sample(
                name,
                distributions.FoldedDistribution(distributions.StudentT(PRIOR_DEGREES, 0, scale)),
            ),
        )
        sample("selected", distributions.Binomial(counts.total, logits=logits), obs=counts.selected)

    return numpyro_draws(regression)


def run() -> Iterator[Figure]:
    counts = formal_methods(differenced=True)
    makers = {"Wending": partial(partial, _ours), "PyMC with nutpie": _pymc, "NumPyro": _numpyro}
    found, scores = {}, {}
    for name, make in makers.items():
        found[name], seconds = cpu_timed(make(counts))
        smallest = min(float(ess(found[name][key])) for key in _NAMES)
        scores[name] = smallest / seconds
        yield Figure(name, f"{seconds:.1f} s, ESS {smallest:,.0f}, {scores[name]:,.0f} a second")
    ours = found.pop("Wending")
    for name, theirs in found.items():
        largest = max(gap(ours[key], theirs[key]) for key in _NAMES)
        yield Figure(f"Gap from {name}", f"{largest:.1f}", "under 4", largest < 4)
    ratio = scores.pop("Wending") / max(scores.values())
    yield Figure(
        "Against the best peer", f"{ratio:.0f} times", f"{_TARGET} times", ratio >= _TARGET
    )
