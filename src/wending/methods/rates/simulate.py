"""Evidence drawn from the model itself, with the true rates that made it."""

from collections.abc import Mapping
from dataclasses import replace
from statistics import NormalDist

import numpy as np

from wending.methods.rates.counts import CountModel
from wending.methods.rates.model import RATE, Evidence, Series
from wending.methods.sampling import Floats

BELIEF_PROBABILITIES = (0.05, 0.5, 0.95)


def simulate(
    design: Evidence, rng: np.random.Generator, *, belief_sds: Mapping[int, float] | None = None
) -> tuple[Evidence, Floats]:
    """Draw every unknown from the priors of `design`, then a count wherever it has one.

    `belief_sds` names the years in which an expert gives quantiles, and how far off the expert
    tends to be on the log scale. Returns the evidence and the true rate of each year.
    """
    model = CountModel(design)
    curves, log_noise = model.draw_prior(rng)
    counts = model.draw_counts(curves, log_noise, rng)
    first_year = design.years[0]
    series = [
        replace(source, counts={year: float(drawn[year - first_year]) for year in source.counts})
        for source, drawn in zip(design.series, counts, strict=True)
    ]
    beliefs = {}
    for year, sd in (belief_sds or {}).items():
        belief = NormalDist(rng.normal(curves[0, year - first_year], sd), sd)
        beliefs[year] = {p: float(np.exp(belief.inv_cdf(p))) for p in BELIEF_PROBABILITIES}
    return Evidence(design.years, series, beliefs, design.rate_prior()), np.exp(curves[0])


def simulate_five_sources(
    rng: np.random.Generator, *, years: tuple[int, int] = (1800, 1919)
) -> tuple[Evidence, Floats]:
    """The paper's priors and five kinds of source, over the same parts of the span."""

    def at(paper_year: int) -> int:
        return years[0] + round((paper_year - 1800) / 119 * (years[1] - years[0]))

    def run(first: int, last: int) -> dict[int, float]:
        return dict.fromkeys(range(at(first), at(last) + 1), 0)

    catalogued = {year: 0 for year in run(1801, 1870) if year % 5}
    reviewed = {at(year): 0 for year in range(1860, 1901, 5)}
    sources = [
        Series("bibliography", "complete", run(1800, 1836)),
        Series("circular", "superset", run(1843, 1919)),
        Series("catalogue", "scaled", catalogued, factor=(1.1, 2), of="circular"),
        Series("reviews", "scaled", reviewed, factor=(0.3, 0.7)),
    ]
    design = Evidence(years, sources, rate=replace(RATE, level=(150, 500), change=(5, 40)))
    belief_sds = {at(year): 0.25 for year in (1886, 1891, 1894)}
    return simulate(design.as_in_paper(), rng, belief_sds=belief_sds)


def simulate_ten_series(rng: np.random.Generator) -> tuple[Evidence, Floats]:
    """Five hundred years seen by ten overlapping series, of every role."""

    def run(first: int, last: int, step: int = 1) -> dict[int, float]:
        return dict.fromkeys(range(first, last + 1, step), 0)

    sources = [
        Series("early", "complete", run(1500, 1600)),
        Series("late", "complete", run(1940, 1999)),
        Series("register", "superset", run(1550, 1850)),
        Series("trade", "superset", run(1780, 1999)),
        Series("catalogue", "scaled", run(1500, 1800), factor=(1.1, 2), of="register"),
        Series("deposit", "scaled", run(1850, 1999), factor=(0.6, 0.95), of="trade"),
        Series("reviews", "scaled", run(1750, 1900, 5), factor=(0.3, 0.7)),
        Series("adverts", "scaled", run(1650, 1820), factor=(0.1, 0.5)),
        Series("library", "partial", run(1600, 1780)),
        Series("collector", "partial", run(1760, 1950)),
    ]
    rate = replace(RATE, level=(150, 500), change=(20, 200))
    return simulate(Evidence((1500, 1999), sources, rate=rate), rng)
