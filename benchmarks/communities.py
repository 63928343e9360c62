"""Communities of readers.

The readers are simulated: 10,000 with 500,000 readings of 20,000 books, on 80 topics that the study
supplies. Times are CPU seconds on one core, without compilation. Plain numpy does the same sums in
single precision, one reader at a time for breadth and on dense tables for neighbours. It is timed
on every 50th reader and scaled up, and its null does not trouble to avoid drawing a book twice.

Breadth adds up 250 million rows of 80 numbers, each from a random place in memory. Its last row is
the time on the clock with every core, which is how a build runs it. numpy still has one.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks.measure import Figure, timed
from wending.methods.blas import one_blas_thread
from wending.methods.communities.breadth import measure_breadth
from wending.methods.communities.loans import Loans
from wending.methods.communities.neighbours import find_neighbours
from wending.methods.communities.simulate import (
    Readings,
    simulate_readings,
    simulate_shelves,
    unequal_lengths,
)
from wending.methods.parallel import ALL_CORES, ONE_CORE

READERS, READINGS_EACH, EVERY = 10_000, 50, 50
SPEED_RATIO = 20


def community(readers: int) -> tuple[Readings, np.ndarray]:
    rng = np.random.default_rng(readers)
    shelves = simulate_shelves(rng, books=2 * readers, subjects=30, topics=80)
    weights = unequal_lengths(rng, readers, median=28)
    lengths = 3 + rng.multinomial((READINGS_EACH - 3) * readers, weights / weights.sum())
    books, favourites = (shelves.subjects, shelves.popularity), rng.integers(30, size=readers)
    readings = simulate_readings(rng, *books, lengths, stay=0.3, loyalty=0.3, favourites=favourites)
    return readings, shelves.mixtures


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    with one_blas_thread():
        work()
    return time.process_time() - start


def _plain_breadth(loans: Loans, roots: np.ndarray) -> float:
    rng = np.random.default_rng(0)

    def measure() -> None:
        for reader in range(0, len(loans.labels), EVERY):
            is_own = loans.readers == reader
            days, stock = loans.days[~is_own], loans.books[~is_own]
            first, last = (np.searchsorted(days, loans.days[is_own] + d) for d in (-45, 46))
            sums = roots[stock[rng.integers(first, last, (500, len(first)))]].sum(axis=1)
            np.quantile((sums**2).sum(axis=1), [0.025, 0.975])

    return EVERY * _seconds(measure)


def _plain_neighbours(loans: Loans, roots: np.ndarray) -> float:
    periods, tastes = loans.periods(24, 300), []

    def describe() -> None:
        activity = np.zeros((len(loans.labels), periods.max() + 1), np.float32)
        stock = np.zeros((periods.max() + 1, len(roots)), np.float32)
        np.add.at(activity, (loans.readers, periods), 1)
        np.add.at(stock, (periods, loans.books), 1)
        books = -activity @ (stock / stock.sum(axis=1, keepdims=True))
        books[loans.readers, loans.books] += 1
        tastes.extend([books @ roots, books])
        books /= np.sqrt(np.maximum(stock.sum(axis=0), 1))
        for taste in tastes:
            taste /= np.sqrt(np.einsum("ij,ij->i", taste, taste))[:, None]

    def search() -> None:
        np.argpartition(-sum(taste[::EVERY] @ taste.T for taste in tastes), 11, axis=1)

    return _seconds(describe) + EVERY * _seconds(search)


def run() -> Iterator[Figure]:
    for size in 100, READERS:  # The first compiles.
        readings, mixtures = community(size)
        given = readings.readers, readings.books, mixtures, readings.days
        methods = partial(measure_breadth, workers=ONE_CORE), find_neighbours
        ours = [_seconds(partial(method, *given)) for method in methods]
    loans, roots = Loans.of(*readings), np.sqrt(mixtures, dtype=np.float32)
    theirs = [plain(loans, roots) for plain in (_plain_breadth, _plain_neighbours)]
    for name, one, other in zip(
        ("Breadth and its null", "Neighbours and map"), ours, theirs, strict=True
    ):
        value = f"{one:.1f} s against {other:.0f} s: {other / one:.0f} times"
        yield Figure(
            f"{name}, beside numpy", value, f"{SPEED_RATIO} times", other >= SPEED_RATIO * one
        )
    _, seconds = timed(partial(measure_breadth, *given))
    value = f"{seconds:.1f} s: {theirs[0] / seconds:.0f} times"
    yield Figure(f"Breadth on {ALL_CORES.count} cores", value)
