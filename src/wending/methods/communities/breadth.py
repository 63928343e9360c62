"""How widely each reader ranges, against books drawn from what others were reading at the time.

Breadth is the mean squared Hellinger distance between two of a reader's books: 0 if all have the
same topics, and 1 if no two share any. As a mean over pairs, it does not grow with a log's length.
"""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from wending.methods._compiler import compiled, lanes
from wending.methods._compiler.lanes import WIDTH, load, prefetch, store
from wending.methods.communities.loans import Ints, Loans, Stock, has_topics, unit_roots
from wending.methods.communities.pooling import Floats
from wending.methods.seeds import derive_rng

LEAST_BOOKS = 3
_TRIES = 40
_DRAWS_AT_ONCE = 128
_LANES_PER_CACHE_LINE = 16
_TIE = 1e-5

_kernel = compiled(nogil=True, error_model="numpy")
Roots = NDArray[np.float32]


def measure_breadth(
    readers: ArrayLike,
    books: ArrayLike,
    mixtures: ArrayLike,
    days: ArrayLike | None = None,
    *,
    stock_days: float = 90,
    draws: int = 500,
    seed: int = 0,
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
    observed, null = np.empty(len(measured)), np.empty((len(measured), draws))
    _fill(
        lanes.padded(roots),
        np.stack([loans.readers, loans.books], axis=1).astype(np.uint32),
        np.stack([loans.by_reader, stock.first, stock.last - stock.first], axis=1),
        np.stack([measured, np.cumsum(loans.counts)[measured], loans.counts[measured]], axis=1),
        derive_rng(seed, "breadth").integers(2**63, size=len(measured), dtype=np.uint64),
        np.empty((_DRAWS_AT_ONCE, loans.counts.max(initial=0), 2), np.uint32),
        np.empty(loans.counts.max(initial=0) + 3, np.int64),
        np.full(len(roots), -1),
        lanes.zeros(roots.shape[1] + WIDTH),
        observed,
        null,
    )
    null.sort(axis=1)
    mean, outside = null.mean(axis=1), int(0.025 * (draws - 1))
    gaps = null - observed[:, None]
    tail = np.minimum((gaps <= _TIE).sum(axis=1), (gaps >= -_TIE).sum(axis=1))
    varies = null[:, -1] - null[:, 0] > _TIE
    return pl.DataFrame(
        {
            "reader": loans.labels[measured],
            "book_count": loans.counts[measured],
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
    loans: NDArray[np.uint32],
    windows: Ints,
    logs: Ints,
    seeds: NDArray[np.uint64],
    offers: NDArray[np.uint32],
    starts: Ints,
    drawn_in: Ints,
    total: Roots,
    observed: Floats,
    null: Floats,
) -> None:
    """A loan is (reader, book), a window (loan, first, length), a log (reader, end, length).

    Waiting for memory is most of the work. So each window makes many draws' first `offers` while
    it is in the cache, and each book's row is sent for before it is added.
    """
    width = roots.shape[1]

    def pick(state: np.uint64, window: int) -> tuple[np.uint64, np.uint64]:
        # The high bits of Knuth's 64-bit linear congruential generator.
        state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
        step = (state >> np.uint64(32)) * np.uint64(windows[window, 2]) >> np.uint64(32)
        return state, np.uint64(windows[window, 1]) + step

    def mean_distance(count: int) -> float:
        """The pairs' inner products add up to the square of the sum, less each book's own 1."""
        for spare in range(count, count + 3):
            starts[spare] = roots.size - width
        for k in range(0, width, WIDTH):
            store(total, k, lanes.repeat(0.0))
        for i in range(0, count, 4):
            a, b, c, d = starts[i], starts[i + 1], starts[i + 2], starts[i + 3]
            for k in range(0, width, WIDTH):
                pair, other = load(roots, a + k) + load(roots, b + k), load(roots, c + k)
                store(total, k, load(total, k) + pair + (other + load(roots, d + k)))
        squares = lanes.repeat(0.0)
        for k in range(0, width, WIDTH):
            squares = squares + load(total, k) * load(total, k)
        pairs = count * (count - 1)
        return max(1 - (np.float64(lanes.total(squares)) - count) / pairs, 0.0) if pairs else np.nan

    for row in range(len(logs)):
        reader, end, length = logs[row]
        first, state = end - length, seeds[row]
        for i in range(length):
            starts[i] = loans[windows[first + i, 0], 1] * width
        observed[row] = mean_distance(length)
        for draw in range(null.shape[1]):
            turn = np.uint64(draw % len(offers))
            if turn == 0:
                for i in range(length):
                    for later in range(min(len(offers), null.shape[1] - draw)):
                        state, loan = pick(state, first + i)
                        offers[later, i, 0], offers[later, i, 1] = loans[loan, 0], loans[loan, 1]
            count, stamp = 0, row * null.shape[1] + draw
            for i in range(length):
                owner, book = offers[turn, i, 0], offers[turn, i, 1]
                # Where the stock has run out the log is one book shorter, which breadth ignores.
                for _ in range(_TRIES):
                    if owner != reader and drawn_in[book] != stamp:
                        drawn_in[book], starts[count] = stamp, book * width
                        count += 1
                        for k in range(0, width, _LANES_PER_CACHE_LINE):
                            prefetch(roots, book * width + k)
                        break
                    state, loan = pick(state, first + i)
                    owner, book = loans[loan, 0], loans[loan, 1]
            null[row, draw] = mean_distance(count)
