"""Who read which book when, and what the others were reading at the time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wending.methods.communities.pooling import Floats

Ints = NDArray[np.int64]

LEAST_STOCK = 50


@dataclass(frozen=True)
class Loans:
    """Each reader's first reading of each book, in order of day. Undated ones come last."""

    labels: np.ndarray
    """The readers as the caller names them. `readers` holds places in this."""
    readers: Ints
    books: Ints
    days: Floats

    @classmethod
    def of(cls, readers: ArrayLike, books: ArrayLike, days: ArrayLike | None = None) -> "Loans":
        """`books` are whole numbers from 0, and `days` are numbers, with NaN for no date."""
        labels, numbers = np.unique(np.asarray(readers), return_inverse=True)
        books = np.asarray(books, np.int64)
        days = np.full(len(books), np.nan) if days is None else np.asarray(days, np.float64)
        if not numbers.shape == books.shape == days.shape or (books < 0).any():
            raise ValueError("Expected a reader, a book number from 0 and a day for each reading")
        pairs = numbers * (books.max(initial=0) + 1) + books
        by_pair = np.argsort(pairs)
        starts = np.flatnonzero(np.diff(pairs[by_pair], prepend=-1))
        first_days = np.fmin.reduceat(days[by_pair], starts)
        by_day = np.argsort(first_days, kind="stable")
        kept = by_pair[starts[by_day]]
        return cls(labels, numbers[kept], books[kept], first_days[by_day])

    def where(self, is_kept: NDArray[np.bool_]) -> "Loans":
        return Loans(self.labels, self.readers[is_kept], self.books[is_kept], self.days[is_kept])

    @cached_property
    def counts(self) -> Ints:
        """Each reader's books."""
        return np.bincount(self.readers, minlength=len(self.labels))

    @cached_property
    def by_reader(self) -> Ints:
        """The places of the first reader's loans, then the second's, and so on."""
        return np.argsort(self.readers, kind="stable")

    def periods(self, most: int, least_loans: int) -> Ints:
        """Each loan's period. They hold about equally many, and never divide a day."""
        dated = int(np.count_nonzero(~np.isnan(self.days)))
        count = np.clip(dated // least_loans, 1, most)
        parts = np.searchsorted(self.days, self.days) * count // max(dated, 1)
        return np.unique(parts, return_inverse=True)[1]


class Stock:
    """For each loan, the loans of other readers at about the same time.

    They are those within `reach_days`, which is doubled until there are 50. An undated loan has
    all of them. Arrays here follow `loans.by_reader`. A loan's stock lies from `first` up to
    `last` among the loans, with the reader's own mixed in.
    """

    def __init__(self, loans: Loans, reach_days: float) -> None:
        self._places, size = loans.by_reader, len(loans.days)
        days, offsets = loans.days[self._places], loans.readers[self._places] * size
        keys, dated = offsets + self._places, loans.days[~np.isnan(loans.days)]
        self.first, self.last = np.zeros(size, np.int64), np.full(size, size)
        self._own = np.zeros((2, size), np.int64)
        self.sizes = np.zeros(size, np.int64)
        short = np.arange(size)
        while len(short):
            timed = short[~np.isnan(days[short])]
            # A search is far quicker for values that come in order.
            own = self._places[timed]
            self.first[timed] = np.searchsorted(dated, dated - reach_days)[own]
            self.last[timed] = np.searchsorted(dated, dated + reach_days, side="right")[own]
            ends = np.stack([self.first[short], self.last[short]])
            self._own[:, short] = np.searchsorted(keys, offsets[short] + ends)
            self.sizes[short] = np.diff(ends - self._own[:, short], axis=0)[0]
            can_widen = self.last[timed] - self.first[timed] < len(dated)
            short = timed[can_widen & (self.sizes[timed] < LEAST_STOCK)]
            reach_days = max(2 * reach_days, 1)

    def mean(self, values: Floats) -> Floats:
        """The mean, over each loan's stock, of a value of each loan. NaN with no stock."""
        every, own = (np.append(0, np.cumsum(part)) for part in (values, values[self._places]))
        sums = every[self.last] - every[self.first] - own[self._own[1]] + own[self._own[0]]
        return sums / np.where(self.sizes > 0, self.sizes, np.nan)


def has_topics(roots: np.ndarray) -> NDArray[np.bool_]:
    return roots.sum(axis=1) > 0


def unit_roots(mixtures: ArrayLike, book_count: int) -> Floats:
    """The square roots of each book's shares. A row of NaN or zeros, for no topics, gives zeros."""
    weights = np.nan_to_num(np.asarray(mixtures, np.float64))
    if weights.ndim != 2 or len(weights) < book_count or (weights < 0).any():
        raise ValueError(f"Expected a mixture for each of {book_count} books, none negative")
    totals = weights.sum(axis=1, keepdims=True)
    return np.sqrt(weights / np.where(totals > 0, totals, 1))
