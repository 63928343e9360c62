"""This area's paragraphs of the report's methods."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

import polars as pl
from duckdb import DuckDBPyConnection

from wending.areas.rates.findings import year_runs
from wending.areas.rates.settings import Counts
from wending.methods.rates.model import BEND_YEARS, RATE
from wending.report.methods_text import convergence
from wending.report.parts import Cite, Values
from wending.report.sources import Source
from wending.report.wording import figure, listed

RIDDELL = Source(
    ("Riddell, Allen", "Betancourt, Michael"),
    2021,
    "Reassembling the English Novel, 1789-1919",
    "Journal of Cultural Analytics",
    "6",
    doi="10.22148/001c.19102",
)


def describe(warehouse: DuckDBPyConnection, settings: Values, cite: Cite) -> Iterator[str]:
    yield (
        f"Following {cite(RIDDELL)}, the yearly rate is an exponential trend with Gaussian-process "
        "departures, and each series a negative binomial count tied to that rate by its role. It "
        "was sampled in four chains, by Hamiltonian Monte Carlo in coordinates from a Laplace "
        "approximation. Intervals are central 90%."
    )
    datasets = warehouse.sql("select distinct dataset from publication_rates order by 1")
    for (dataset,) in datasets.fetchall():
        yield ""
        yield from _data_set(warehouse, dataset, settings["counts"][dataset])


def _data_set(warehouse: DuckDBPyConnection, dataset: str, given: Values) -> Iterator[str]:
    def rows(columns: str, table: str, clauses: str = "") -> list[Values]:
        query = f"select {columns} from publication_{table} where dataset = ? {clauses}"
        return pl.DataFrame(warehouse.sql(query, params=[dataset])).to_dicts()

    years = "list(distinct year order by year) as years"
    [fit] = rows(f"{years}, bool_and(is_converged) as is_converged", "rates")
    evidence = [
        f"{row['series']} ({row['role']}, {year_runs(row['years'])})"
        for row in rows(f"series, role, {years}", "predictions", "group by all order by series")
    ]
    if given["beliefs"]:
        evidence.append(f"stated beliefs about {listed(given['beliefs'])}")
    yield f"For {dataset}, {year_runs(fit['years'])}, the evidence was {listed(evidence)}."
    unused = "group by series, year having not bool_or(is_used) order by series, year"
    for series, left in groupby(rows("series, year", "counts", unused), itemgetter("series")):
        yield f"The counts of {series} for {listed(row['year'] for row in left)} were left out."
    priors = rows("*", "parameters", "order by series nulls first, parameter")
    for series, parameters in groupby(priors, itemgetter("series")):
        bounds = (
            f"{figure(row['prior_low'])} to {figure(row['prior_high'])} for "
            f"{row['parameter'].replace('_years', ' in years').replace('_', ' ')}"
            for row in parameters
        )
        yield f"The priors of {series or 'the rate'} had 90% intervals of {listed(bounds)}."
    if bend := Counts.model_validate(given).rate.over(RATE).bend:
        yield (
            f"Unlike the paper’s, the trend could also bend, by a Gaussian process with a standard "
            f"deviation of {bend:g} in logs and a length scale of {BEND_YEARS} years."
        )
    if any(row["parameter"].startswith("category_") for row in priors):
        yield "Breakdowns by category were Dirichlet-multinomial, around smoothly drifting shares."
    yield f"The rates {convergence(fit['is_converged'])}."
    yield (
        "The total was recomputed with each prior of a level, change or factor moved by a standard "
        "deviation either way, by reweighting the draws."
    )
    if rows("1", "priors", "and variant = 'paper'"):
        yield "It was also fitted as in the paper, with a steady trend and shares that rise gently."
    if rows("1", "sensitivity", "and fixes_level"):
        yield "It was fitted again without each source in turn."
    for row in rows("series, first_year, last_year", "backtests", "order by series"):
        yield (
            f"As a backtest, the counts of {row['series']} from {row['first_year']} to "
            f"{row['last_year']} were hidden and then predicted."
        )
