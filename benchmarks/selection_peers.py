"""The published partially pooled regression as one would write it in PyMC and in NumPyro.

Each sampler returns a function that draws 4 chains and gives the arrays by name.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from benchmarks.measure import SHARED
from wending.methods.diagnostics import mean_error
from wending.methods.selection import Counts

Sampler = Callable[[], dict[str, np.ndarray]]


def formal_methods(*, differenced: bool) -> Counts:
    folder = SHARED / "studies" / "formal-methods" / "shares" / "formal-methods"
    grids = [
        np.loadtxt(folder / name, delimiter=",", skiprows=1, dtype=int)[:, 1:]
        for name in ("total.csv", "selected.csv")
    ]
    return Counts.from_grid(*(np.diff(grid, prepend=0) if differenced else grid for grid in grids))


def gap(ours: np.ndarray, theirs: np.ndarray) -> float:
    """The largest difference of posterior means, in Monte Carlo standard errors."""
    difference = ours.mean(axis=(0, 1)) - theirs.mean(axis=(0, 1))
    return float(np.max(np.abs(difference) / np.hypot(mean_error(ours), mean_error(theirs))))


def _pymc_model(counts: Counts) -> Any:
    import pymc as pm

    def effect(name: str, population_sd: float, rate: float) -> Any:
        mean = pm.Normal(f"population_{name}", 0, population_sd)
        spread = pm.Exponential(f"population_{name}_sd", rate)
        return pm.Normal(name, mean, spread, shape=counts.group_count)[counts.group]

    with pm.Model() as graph:
        logits = effect("intercept", 2, 2) + effect("slope", 0.2, 0.7) * counts.time
        pm.Binomial(
            "selected", n=counts.total, p=pm.math.invlogit(logits), observed=counts.selected
        )
    return graph


def arrays_of(trace: Any) -> dict[str, np.ndarray]:
    found = trace.posterior.items()
    return {name: values.to_numpy() for name, values in found if not name.endswith("__")}


def pymc_sampler(counts: Counts, **options: Any) -> Sampler:
    import pymc as pm

    graph, quiet = _pymc_model(counts), {"progressbar": False, "compute_convergence_checks": False}
    return lambda: arrays_of(
        pm.sample(model=graph, chains=4, cores=1, random_seed=1, **quiet, **options)
    )


def nutpie_sampler(counts: Counts) -> Sampler:
    """The first call compiles the model, and later ones use it again."""
    import nutpie

    compiled = cache(partial(nutpie.compile_pymc_model, _pymc_model(counts)))
    return lambda: arrays_of(
        nutpie.sample(compiled(), chains=4, cores=1, seed=1, progress_bar=False)
    )


def numpyro_sampler(counts: Counts) -> Sampler:
    import numpyro
    from numpyro import distributions

    def effect(name: str, population_sd: float, rate: float) -> Any:
        mean = numpyro.sample(f"population_{name}", distributions.Normal(0, population_sd))
        spread = numpyro.sample(f"population_{name}_sd", distributions.Exponential(rate))
        each = distributions.Normal(mean, spread).expand([counts.group_count])
        return numpyro.sample(name, each)[counts.group]

    def regression() -> None:
        logits = effect("intercept", 2, 2) + effect("slope", 0.2, 0.7) * counts.time
        outcome = distributions.Binomial(counts.total, logits=logits)
        numpyro.sample("selected", outcome, obs=counts.selected)

    return numpyro_draws(regression)


def numpyro_draws(regression: Callable[[], None]) -> Sampler:
    import jax
    import numpyro
    from numpyro.infer import MCMC, NUTS

    numpyro.enable_x64()
    mcmc = MCMC(
        NUTS(regression),
        num_warmup=1000,
        num_samples=1000,
        num_chains=4,
        chain_method="sequential",
        progress_bar=False,
    )

    def draw() -> dict[str, np.ndarray]:
        mcmc.run(jax.random.key(1))
        return {name: np.array(v) for name, v in mcmc.get_samples(group_by_chain=True).items()}

    return draw
