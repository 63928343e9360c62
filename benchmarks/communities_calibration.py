"""Error rates of the readers' effects and contrasts.

All readers here are simulated. Their logs run from 3 to 600 books, with a median of 15. They differ
in how often they stay with a subject and in their loyalty to one, both of which grow as the years
pass, and they follow changing fashions. Their excesses come from the nulls that a build uses, so
they are skewed, depend on a log's length, and have errors that are only roughly right.

Each row draws 800 communities from a population of 8,000, and measures four quantities in each. A
contrast is false if it has p < 0.05 before any correction, between groups that do not differ among
like logs. The truth of a mean or a difference is that of the whole population. The targets are
under 7% false, and 92% or more covered. One quantity's rate has a standard error of 0.8 points.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse

from wending.methods import reading
from wending.methods.communities.adoption import earliness_by_reader, measure_earliness
from wending.methods.communities.breadth import measure_breadth
from wending.methods.communities.contrasts import compare
from wending.methods.communities.covariates import log_covariates
from wending.methods.communities.pooling import Estimate, Floats, pool
from wending.methods.communities.simulate import (
    Readings,
    simulate_readings,
    simulate_shelves,
    unequal_lengths,
)
from wending.methods.seeds import derive_rng

HEADER = ("Case", "Rate", "Text to text", "Text to past", "Breadth", "Earliness", "")
QUANTITIES = ("text_to_text", "text_to_past", "breadth", "earliness")
POPULATION, COMMUNITIES = 8000, 800
KINDS, COPIES = 100, 40
SHELVES = simulate_shelves(derive_rng(1, "shelves"))

Rng = np.random.Generator


def _orders(readings: Readings) -> Iterator[tuple[int, str, int, float, float]]:
    texts = reading.Texts.of(SHELVES.mixtures)
    logs = np.split(readings.books, np.flatnonzero(np.diff(readings.readers)) + 1)
    for reader, books in enumerate(logs):
        order = books[np.diff(books, prepend=-1) != 0]
        if (
            len(order) > 2
            and (null := reading.Null(order, permutations=200, seed=reader)).is_testable
        ):
            for measure in reading.text_to_text, reading.text_to_past:
                found = reading.compare_with_null(texts, null, measure(len(order)))
                draws = found.null_order_means
                yield (
                    reader,
                    measure.__name__,
                    len(order),
                    found.mean_bits - draws.mean(),
                    draws.std(),
                )


def _population(name: str, count: int, copies: int = 1, extra: float = 0) -> pl.DataFrame:
    """A row for each reader and quantity. The odd readers stay with an `extra` chance."""
    rng = derive_rng(1, name)
    starts, is_odd = rng.uniform(0, 0.8, count), np.arange(count) % 2
    habits = {
        "lengths": unequal_lengths(rng, count),
        "stay": 0.5 * rng.beta(1, 2, count) + 0.3 * starts + extra * is_odd,
        "loyalty": 0.5 * rng.beta(1, 2, count) + 0.3 * starts,
        "favourites": rng.integers(8, size=count),
        "starts": starts,
    }
    readings = simulate_readings(
        rng,
        SHELVES.subjects,
        SHELVES.popularity,
        fashion=0.3,
        **{name: np.tile(values, copies) for name, values in habits.items()},
    )
    columns = ["reader", "quantity", "length", "excess", "error"]
    others = {
        "breadth": measure_breadth(*readings[:2], SHELVES.mixtures, readings.days),
        "earliness": earliness_by_reader(measure_earliness(*readings)),
    }
    parts = [pl.DataFrame(list(_orders(readings)), columns, orient="row")] + [
        frame.select(
            "reader",
            quantity=pl.lit(quantity),
            length="book_count",
            excess="excess",
            error="null_sd",
        )
        for quantity, frame in others.items()
    ]
    day = pl.col("days")
    logs = (
        pl.DataFrame(readings._asdict())
        .group_by(reader="readers")
        .agg(first=day.min(), last=day.max())
    )
    rows = pl.concat(parts, how="vertical_relaxed").filter(pl.col("error") > 1e-6)
    return rows.join(logs, on="reader").sort("quantity", "reader")


@dataclass
class _Sample:
    rows: pl.DataFrame
    sharing: sparse.csr_array | None = None

    def __getitem__(self, column: str) -> Floats:
        return self.rows[column].to_numpy()

    def fit(self, method: Callable, *attribute: np.ndarray) -> Any:
        covariates = log_covariates(self["length"], self["first"], self["last"], self["error"])
        given = self["excess"], self["error"], *attribute
        return method(*given, covariates=covariates, sharing=self.sharing)

    def contrast(self, attribute: np.ndarray) -> Estimate:
        [found] = self.fit(compare, attribute).differences.values()
        return found


def _chosen(rng: Rng, scores: Floats, share: float) -> np.ndarray:
    """A group of this share of the readers, likelier where the score is high."""
    noisy = scores + rng.logistic(size=len(scores))
    return np.where(noisy > np.quantile(noisy, 1 - share), "a", "b")


def _covers(found: Estimate, truth: float) -> bool:
    return found.low <= truth <= found.high


def _row(
    name: str, population: pl.DataFrame, trial: Callable[[pl.DataFrame, Rng], float], is_error: bool
) -> tuple[str, ...]:
    rng, rates = derive_rng(1, name), []
    for quantity in QUANTITIES:
        rows = population.filter(quantity=quantity)
        rates.append(np.mean([trial(rows, rng) for _ in range(COMMUNITIES)]))
    is_met = np.mean(rates) < 0.07 if is_error else np.mean(rates) >= 0.92
    cells = (f"{rate:.1%}" for rate in (np.mean(rates), *rates))
    return name, *cells, "met" if is_met else "**missed**"


def _draw(rows: pl.DataFrame, rng: Rng, count: int) -> _Sample:
    return _Sample(rows[rng.choice(rows.height, count, replace=False)])


def _false_contrasts(population: pl.DataFrame) -> Iterator[tuple[str, ...]]:
    def is_false(count: int, assign: Callable[[_Sample, Rng], np.ndarray]) -> Callable:
        def trial(rows: pl.DataFrame, rng: Rng) -> bool:
            sample = _draw(rows, rng, count)
            return sample.contrast(assign(sample, rng)).p_value < 0.05

        return trial

    def with_split_accounts(rows: pl.DataFrame, rng: Rng) -> bool:
        accounts = np.arange(90) % 60
        sample = _Sample(
            _draw(rows, rng, 60).rows[accounts], sparse.csr_array(np.eye(60)[accounts])
        )
        return sample.contrast(_chosen(rng, np.zeros(60), 0.5)[accounts]).p_value < 0.05

    cases: dict[str, Callable] = {
        "20 readers in equal groups": is_false(
            20, lambda s, rng: _chosen(rng, 0 * s["first"], 0.5)
        ),
        "5 readers against 95": is_false(100, lambda s, rng: _chosen(rng, 0 * s["first"], 0.05)),
        "a fifth of 300, with far longer logs": is_false(
            300, lambda s, rng: _chosen(rng, 2 * np.log(s["length"]), 0.2)
        ),
        "half of 300, who read years later": is_false(
            300, lambda s, rng: _chosen(rng, s["first"] / 400, 0.5)
        ),
        "300 by a number that follows the period": is_false(
            300, lambda s, rng: rng.normal(s["first"], 600)
        ),
        "60 accounts, of which 30 are split in two": with_split_accounts,
    }
    for name, trial in cases.items():
        yield _row(f"False contrasts: {name}", population, trial, is_error=True)


def run() -> Iterator[tuple[str, ...]]:
    population = _population("alike", POPULATION)
    yield from _false_contrasts(population)
    for count in 20, 100, 500:

        def holds_mean(rows: pl.DataFrame, rng: Rng, count: int = count) -> bool:
            return _covers(_draw(rows, rng, count).fit(pool).mean, rows["excess"].to_numpy().mean())

        yield _row(f"Means covered: {count} readers", population, holds_mean, is_error=False)

    def holds_difference(rows: pl.DataFrame, rng: Rng) -> bool:
        excess, is_odd = rows["excess"].to_numpy(), rows["reader"].to_numpy() % 2 == 1
        sample = _draw(rows, rng, 100)
        found = sample.contrast(np.where(sample["reader"] % 2, "a", "b"))
        return _covers(found, excess[is_odd].mean() - excess[~is_odd].mean())

    planted = _population("unlike", POPULATION // 2, extra=0.2)
    yield _row(
        "Planted differences covered: 100 readers", planted, holds_difference, is_error=False
    )

    def holds_readers(rows: pl.DataFrame, rng: Rng) -> float:
        sample = _Sample(rows.filter(pl.col("reader") // KINDS == rng.integers(COPIES)))
        found = sample.fit(pool)
        return np.mean((found.low <= sample["truth"]) & (sample["truth"] <= found.high))

    repeated = _population("repeated", KINDS, COPIES).with_columns(
        truth=pl.col("excess").mean().over("quantity", pl.col("reader") % KINDS)
    )
    name = f"Single readers covered: {KINDS}, each against the mean of {COPIES} logs of their own"
    yield _row(name, repeated, holds_readers, is_error=False)
