"""The fits of one data set, each summarised as frames."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np
import polars as pl

from wending.methods import diagnostics
from wending.methods.rates.categories import fit_categories, stretch
from wending.methods.rates.checks import backtest, shift_priors
from wending.methods.rates.fit import (
    FULL,
    ROUGH,
    Parameter,
    Precision,
    RateFit,
    fit_rates,
    interval,
)
from wending.methods.rates.model import Drift, Evidence, Series
from wending.methods.sampling import Floats
from wending.methods.seeds import derive_rng, derive_seed
from wending.pipeline.frames import Tables

PUBLISHED_DRAWS_PER_CHAIN = 250


def fit_all(evidence: Evidence, breakdowns: pl.DataFrame, prior: Drift, seed: int) -> Tables:
    """The main fit. `breakdowns` has series, category, year and count; `prior` is of categories."""
    fit = fit_rates(evidence, seed=seed)
    parameters = fit.parameters()
    published = stretch(fit.rates, PUBLISHED_DRAWS_PER_CHAIN)
    layers = [_rate_tables(evidence, fit.rates, published)]
    if not breakdowns.is_empty():
        names, categories, counts = _breakdown_array(breakdowns, evidence.span)
        division = fit_categories(
            counts,
            seed=derive_seed(seed, "categories"),
            prior=prior,
            noises=[evidence.named(name).noise for name in names],
            rates=fit.rates if fit.meets() else None,
        )
        parameters += division.parameters(names)
        for index, rates in enumerate(division.divide(fit.rates)):
            shares = division.shares[:, :, index]
            part = published * stretch(shares, PUBLISHED_DRAWS_PER_CHAIN)
            layers.append(_rate_tables(evidence, rates, part, categories[index], shares))

    frames = {name: [layer[name] for layer in layers] for name in layers[0]} | {
        "publication_parameters": list(map(_parameter_row, parameters)),
        "publication_shares": list(_shares(fit)),
        "publication_bibliographies": list(_bibliographies(fit)),
        "publication_predictions": list(_predictions(fit, derive_rng(seed, "checks"))),
        "publication_priors": [
            shift_priors(fit).with_columns(
                is_converged=fit.meets() & (pl.col("ess") >= ROUGH.min_ess)
            )
        ],
    }
    return {
        name: pl.concat(parts, how="vertical_relaxed") for name, parts in frames.items() if parts
    }


def leave_out(evidence: Evidence, name: str | None, seed: int) -> Tables:
    """The total without one series, or with no name without the beliefs."""
    row: dict[str, Any]
    if name is None:
        rest, row = replace(evidence, beliefs={}), {"series": None, "role": "beliefs"}
    else:
        rest, row = evidence.with_counts(name, {}), _labels(evidence.named(name))
    if rest.fixes_level:
        fit = fit_rates(rest, seed=derive_seed(seed, "without", name or ""), precision=ROUGH)
        row |= _summary(fit.total[..., None], ROUGH)
    else:
        row |= dict.fromkeys(["median", "q05", "q95", "r_hat", "ess", "is_converged"])
    return {"publication_sensitivity": pl.DataFrame(row)}


def fit_as_paper(evidence: Evidence, seed: int) -> Tables:
    """The total under the paper's priors."""
    fit = fit_rates(evidence.as_in_paper(), seed=derive_seed(seed, "paper"), precision=ROUGH)
    row = {"variant": "paper", **dict.fromkeys(["series", "parameter", "prior_low", "prior_high"])}
    total = pl.DataFrame(row | _summary(fit.total[..., None], ROUGH))
    return {"publication_priors": total.drop("r_hat")}


def hide_years(evidence: Evidence, name: str, years: list[int], seed: int) -> Tables:
    """Some counts of one series, predicted from all else."""
    test = backtest(evidence, name, years, seed=derive_seed(seed, "backtest", name))
    labels = _labels(evidence.named(name)) | {"kind": "backtest", "is_converged": test.is_converged}
    sums = {
        "series": name,
        "hidden_count": test.counts.sum(),
        **interval(test.predicted.sum(axis=1, keepdims=True), "sum_"),
        "p_value": test.p_value,
    }
    return {
        "publication_predictions": pl.DataFrame(labels | test.to_frame().to_dict()),
        "publication_backtests": pl.DataFrame(sums),
    }


def _labels(series: Series) -> dict[str, str]:
    return {"series": series.name, "role": series.role}


def _summary(draws: Floats, precision: Precision = FULL) -> dict[str, Any]:
    r_hat, ess = diagnostics.r_hat(draws), diagnostics.ess(draws)
    return interval(draws) | {
        "r_hat": np.where(np.isfinite(r_hat), r_hat, np.nan),
        "ess": ess,
        "is_converged": (r_hat <= precision.max_r_hat) & (ess >= precision.min_ess),
    }


def _rate_tables(
    evidence: Evidence,
    rates: Floats,
    published: Floats,
    category: str | None = None,
    shares: Floats | None = None,
) -> Tables:
    span = evidence.span
    rests_on, rests_on_series = zip(*map(evidence.footing, span), strict=True)
    periods = [list(span), *(list(years) for _, years in groupby(span, lambda year: year // 10))]
    sums = [rates[..., np.subtract(years, span[0])].sum(axis=-1) for years in periods]
    columns = {
        "publication_rates": {
            "year": span,
            **_summary(rates),
            **interval(np.full((1, len(span)), np.nan) if shares is None else shares, "share_"),
            "rests_on": rests_on,
            "rests_on_series": rests_on_series,
        },
        "int_publication_draws": {
            "year": span,
            "rates": pl.Series(np.concatenate(published).T).arr.to_list(),
        },
        "publication_totals": {
            "period": ["overall", *["decade"] * (len(periods) - 1)],
            "first_year": [years[0] for years in periods],
            "last_year": [years[-1] for years in periods],
            **_summary(np.stack(sums, axis=-1)),
        },
    }
    label = pl.lit(category, pl.String)
    return {name: pl.DataFrame(part).with_columns(category=label) for name, part in columns.items()}


def _breakdown_array(rows: pl.DataFrame, span: range) -> tuple[list[str], list[str], Floats]:
    names, series = np.unique(rows["series"].to_numpy(), return_inverse=True)
    categories, category = np.unique(rows["category"].to_numpy(), return_inverse=True)
    counts = np.zeros((len(names), len(categories), len(span)))
    counts[series, category, rows["year"].to_numpy() - span[0]] = rows["count"].to_numpy()
    return list(names), list(categories), counts


def _parameter_row(parameter: Parameter) -> pl.DataFrame:
    (low, high), draws = parameter.prior, parameter.draws
    return pl.DataFrame(
        {
            "series": parameter.series,
            "parameter": parameter.name,
            "prior_low": float(low),
            "prior_high": float(high),
            "probability_outside_prior": np.mean((draws < low) | (draws > high)),
            **_summary(draws[..., None]),
        }
    )


def _shares(fit: RateFit) -> Iterator[pl.DataFrame]:
    evidence = fit.model.evidence
    for series in evidence.series:
        if series.role in ("superset", "partial"):
            shares = interval(fit.share(series.name))
            yield pl.DataFrame({**_labels(series), "year": evidence.span, **shares})


def _bibliographies(fit: RateFit) -> Iterator[pl.DataFrame]:
    evidence = fit.model.evidence
    for series in evidence.series:
        if series.role in ("complete", "partial") and series.counts:
            years, found = list(series.counts), sum(series.counts.values())
            in_own_years = fit.rates[..., np.subtract(years, evidence.years[0])].sum(axis=-1)
            yield pl.DataFrame(
                {
                    **_labels(series),
                    "first_year": min(years),
                    "last_year": max(years),
                    "found_count": found,
                    "checked_share": np.mean([evidence.footing(y)[0] == "counts" for y in years]),
                    **interval(found / in_own_years[..., None], "own_years_"),
                    **interval(found / fit.total[..., None], "all_years_"),
                }
            )


def _predictions(fit: RateFit, rng: np.random.Generator) -> Iterator[pl.DataFrame]:
    evidence = fit.model.evidence
    for kind, predicted, is_converged in (
        ("prior", fit.predict_prior_counts(rng), None),
        ("posterior", fit.predict_counts(rng), fit.meets()),
    ):
        for index, series in enumerate(evidence.series):
            if years := list(series.counts):
                yield pl.DataFrame(
                    {
                        **_labels(series),
                        "kind": kind,
                        "year": years,
                        "count": list(series.counts.values()),
                        **interval(predicted[:, index, np.subtract(years, evidence.years[0])]),
                        "is_converged": is_converged,
                    }
                )
