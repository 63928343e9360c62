"""How widely each reader ranges, against books drawn from what others were reading at the time.

Breadth is the mean squared Hellinger distance between two of a reader's books: 0 if all have the
same topics, and 1 if no two share any. As a mean over pairs, it does not grow with a log's length.
"""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from wending.methods._compiler import compiled, lanes
from wending.methods._compiler.lanes import WIDTH, load, prefetch, store
from wending.methods.communities.loans import Ints, Loans, Stock, has_topics, unit_roots
from wending.methods.communities.pooling import Floats
from wending.methods.parallel import ALL_CORES, Workers
from wending.methods.seeds import derive_rng

LEAST_BOOKS = 3
_TRIES = 40
_DRAWS_AT_ONCE = 128
_LOANS_AT_ONCE = 20_000
_TIE = 1e-5

_kernel = compiled(nogil=True, error_model="numpy")
Roots = NDArray[np.float32]
Places = NDArray[np.uint32]


def measure_breadth(
    readers: ArrayLike,
    books: ArrayLike,
    mixtures: ArrayLike,
    days: ArrayLike | None = None,
    *,
    stock_days: float = 90,
    draws: int = 500,
    seed: int = 0,
    workers: Workers = ALL_CORES,
) -> pl.DataFrame:
    """One row for each reader of three or more books that have topics.

    `readers`, `books` and `days` have an entry for each reading, and a book is a row of `mixtures`.
    The null replaces each book by one that another reader took within half of `stock_days`, and
    never holds a book twice.
    """
    loans = Loans.of(readers, books, days)
    roots = unit_roots(mixtures, loans.books.max(initial=-1) + 1)
    roots = np.vstack([roots, np.zeros(roots.shape[1])])  # The last row stands for no book.
    loans = loans.where(has_topics(roots)[loans.books])
    stock = Stock(loans, stock_days / 2)
    measured = np.flatnonzero(loans.counts >= LEAST_BOOKS)
    logs = np.stack([measured, np.cumsum(loans.counts)[measured], loans.counts[measured]], axis=1)
    seeds = derive_rng(seed, "breadth").integers(2**63, size=len(measured), dtype=np.uint64)
    entries = np.stack([loans.readers, loans.books], axis=1).astype(np.uint32)
    windows = np.stack([loans.by_reader, stock.first, stock.last - stock.first], axis=1)
    shelf = list(map(workers.share, (lanes.padded(roots), entries, windows.astype(np.uint32))))
    parts = np.array_split(np.arange(len(measured)), 1 + len(loans.books) // _LOANS_AT_ONCE)
    calls = ((*shelf, logs[part], seeds[part], draws) for part in parts)
    return pl.concat(workers.map(_measure, calls)).with_columns(reader=loans.labels[measured])


def _measure(
    roots: Roots, loans: Places, windows: Places, logs: Ints, seeds: NDArray[np.uint64], draws: int
) -> pl.DataFrame:
    longest = logs[:, 2].max(initial=0)
    observed, null = np.empty(len(logs)), np.empty((len(logs), draws))
    offers = np.empty((_DRAWS_AT_ONCE, longest), np.uint32)
    scratch = offers, *np.empty((2, longest + 4), np.uint32), np.zeros(len(roots), np.uint32)
    _fill(roots, loans, windows, logs, seeds, *scratch, lanes.zeros(roots.shape[1]), observed, null)
    null.sort(axis=1)
    mean, outside = null.mean(axis=1), int(0.025 * (draws - 1))
    gaps = null - observed[:, None]
    tail = np.minimum((gaps <= _TIE).sum(axis=1), (gaps >= -_TIE).sum(axis=1))
    varies = null[:, -1] - null[:, 0] > _TIE
    return pl.DataFrame(
        {
            "reader": logs[:, 0],
            "book_count": logs[:, 2],
            "breadth": observed,
            "null_mean": mean,
            "null_sd": np.where(varies, null.std(axis=1), 0 * mean),
            "null_low": null[:, outside] + 0 * mean,
            "null_high": null[:, -1 - outside] + 0 * mean,
            "excess": observed - mean,
            "p_value": np.where(varies, np.minimum(2 * (tail + 1) / (draws + 1), 1), np.nan),
        },
        nan_to_null=True,
    )


@_kernel
def _fill(
    roots: Roots,
    loans: Places,
    windows: Places,
    logs: Ints,
    seeds: NDArray[np.uint64],
    offers: Places,
    books: Places,
    waiting: Places,
    drawn_in: Places,
    total: Roots,
    observed: Floats,
    null: Floats,
) -> None:
    """A loan is (reader, book), a window (loan, first, length), a log (reader, end, length).

    Waiting for memory and mispredicted branches would be most of the work. So each window makes
    many draws' first `offers` while it is in the cache, and a refused offer is set `waiting` by
    arithmetic.
    """
    width, no_book = roots.shape[1], np.uint32(len(roots) - 1)

    def pick(state: np.uint64, window: tuple[np.uint32, np.uint32], reader: int) -> Any:
        # The high bits of Knuth's 64-bit linear congruential generator.
        state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
        loan = window[0] + ((state >> np.uint64(32)) * window[1] >> np.uint64(32))
        book = loans[loan, 1]
        return state, no_book if loans[loan, 0] == reader else book

    def take(book: np.uint32, i: np.uint32, stamp: np.uint32, count: int, refused: int) -> Any:
        prefetch(roots, book * width)
        is_new = drawn_in[book] != stamp
        drawn_in[book], books[np.uint32(count)], waiting[np.uint32(refused)] = stamp, book, i
        return count + is_new, refused + 1 - is_new

    def start(i: int) -> int:
        return books[np.uint32(i)] * width

    def mean_distance(count: int) -> float:
        """The pairs' inner products add up to the square of the sum, less each book's own 1."""
        for spare in range(count, count + 4):
            books[np.uint32(spare)] = no_book
        for i in range(0, count, 4):
            a, b, c, d = start(i), start(i + 1), start(i + 2), start(i + 3)
            for k in range(0, width, WIDTH):
                pair, other = load(roots, a + k) + load(roots, b + k), load(roots, c + k)
                store(total, k, load(total, k) + pair + (other + load(roots, d + k)))
        squares = lanes.repeat(0.0)
        for k in range(0, width, WIDTH):
            squares = squares + load(total, k) * load(total, k)
            store(total, k, lanes.repeat(0.0))
        pairs = count * (count - 1)
        return max(1 - (np.float64(lanes.total(squares)) - count) / pairs, 0.0) if pairs else np.nan

    for row in range(len(logs)):
        reader, end, length = logs[row]
        own, state = windows[end - length : end], seeds[row]
        for i in range(length):
            books[i] = loans[own[i, 0], 1]
        observed[row] = mean_distance(length)
        for draw in range(null.shape[1]):
            turn = np.uint64(draw % _DRAWS_AT_ONCE)
            if turn == 0:
                for i in range(length):
                    window = own[i, 1], own[i, 2]
                    for later in range(min(_DRAWS_AT_ONCE, null.shape[1] - draw)):
                        state, offers[later, i] = pick(state, window, reader)
            drawn_in[no_book] = stamp = np.uint32(row * null.shape[1] + draw + 1)
            count = refused = 0
            for i in range(length):
                count, refused = take(offers[turn, i], np.uint32(i), stamp, count, refused)
            # Where the stock has run out the log is one book shorter, which breadth ignores.
            for _ in range(_TRIES):
                if not refused:
                    break
                left, refused = refused, 0
                for place in range(left):
                    loan = waiting[place]
                    state, book = pick(state, (own[loan, 1], own[loan, 2]), reader)
                    count, refused = take(book, loan, stamp, count, refused)
            null[row, draw] = mean_distance(count)
