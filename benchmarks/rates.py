"""Publication rates.

Ours and PyMC fit the `english-novel` study without categories or the partial bibliography, in four
chains on one core. Times are CPU seconds without compilation. PyMC uses nutpie, 1,000 draws a chain
and a Hilbert-space basis, its faster form. ESS is the smallest over the 120 yearly rates. Our time
includes warm-up and the checks that decide when to stop. PyMC seldom converges here, so its ESS
varies several-fold between runs, and each ratio pools three seeds, taken in turn. The long case is
simulated.

The rows on independent draws count each of our draws as a whole effective one. They show how far
better tuning could take this sampler, whose draws each factor a matrix of about 90 rows.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from benchmarks.measure import SHARED, Figure, cpu_timed
from wending.areas import AREAS
from wending.areas.rates.analysis import evidence_of
from wending.areas.rates.load import load
from wending.formats.problems import Problems
from wending.methods.diagnostics import MAX_R_HAT, MIN_ESS, ess, r_hat
from wending.methods.rates.fit import Precision, fit_rates
from wending.methods.rates.model import Evidence
from wending.methods.rates.simulate import simulate_ten_series
from wending.methods.sampling import Floats
from wending.pipeline.study import Study

SPEED_RATIO = 100
SEEDS = range(1, 4)


def real_evidence() -> Evidence:
    study = Study.open(SHARED / "studies" / "english-novel", AREAS)
    counts = load(study, Problems())["counts"]
    return evidence_of(counts.filter(pl.col("is_used")), study.settings.counts["novels"])


def _mixing(rates: Floats, seconds: float) -> str:
    return f"ESS {ess(rates).min():,.0f}, R-hat {r_hat(rates).max():.3f} in {seconds:.1f} s"


def _converged(name: str, evidence: Evidence) -> Figure:
    fit, seconds = cpu_timed(lambda: fit_rates(evidence, seed=1))
    target = f"ESS {MIN_ESS}, R-hat {MAX_R_HAT}"
    return Figure(name, _mixing(fit.rates, seconds), target, fit.meets())


def _beside_pymc(priors: str, evidence: Evidence) -> Iterator[Figure]:
    from benchmarks import rates_pymc

    compiled = rates_pymc.compile_model(evidence, basis=True)
    ours, theirs, draws = np.zeros(2), np.zeros(2), 0
    for seed in SEEDS:
        fit, seconds = cpu_timed(partial(fit_rates, evidence, seed=seed))
        ours += ess(fit.rates).min(), seconds
        draws += fit.total.size
        yield Figure(f"{priors}: Wending, seed {seed}", _mixing(fit.rates, seconds))
        trace, seconds = cpu_timed(partial(rates_pymc.sample, compiled, seed, draws=1000))
        rates, divergences = trace.posterior["rate"].values, int(trace.sample_stats.diverging.sum())
        theirs += ess(rates).min(), seconds
        yield Figure(
            f"{priors}: PyMC, seed {seed}", f"{_mixing(rates, seconds)}, {divergences} divergences"
        )
    ratio = (ours[0] / ours[1]) / (theirs[0] / theirs[1])
    name = f"{priors}: effective draws per second, over PyMC's"
    yield Figure(name, f"{ratio:.0f} times", f"{SPEED_RATIO} times", ratio >= SPEED_RATIO)
    yield Figure(f"{priors}: if our draws were independent", f"{ratio * draws / ours[0]:.0f} times")


def run() -> Iterator[Figure]:
    evidence = real_evidence()
    fit_rates(evidence, seed=0, precision=Precision(draws=10, max_draws=10))  # compiles
    shared_series = [series for series in evidence.series if series.role != "partial"]
    shared = replace(evidence, series=shared_series)
    yield from _beside_pymc("Default priors", shared)
    yield from _beside_pymc("The paper's priors", shared.as_in_paper())
    yield _converged("With the partial bibliography", evidence)
    yield _converged("500 years, 10 series", simulate_ten_series(np.random.default_rng(1))[0])
