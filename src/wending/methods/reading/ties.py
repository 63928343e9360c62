"""Readings whose order is unknown, such as those of one date: surprise is averaged over it.

Each reading gets its own expected surprise. The exception is a tie that holds an undefined step,
as the first does: it has fewer steps than readings, so its places get theirs.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from wending.methods.reading.arrays import Floats, Indices, kernel
from wending.methods.reading.measures import Texts, checked_orders, is_text_to_text, surprise
from wending.methods.reading.orders import draw_readings
from wending.methods.seeds import derive_rng

_DRAWS = 32
# With more ties than this for each reading, nearly all stand alone and a mirror gains little.
_FEW_TIED = 0.75


class Ties:
    """The ties of `order`: stretches with one value of `labels`. None means that there are none.

    Two texts of one kind are never taken to be neighbours. By default each is its own kind.
    """

    def __init__(
        self,
        order: Indices,
        labels: ArrayLike | None = None,
        *,
        kinds: Indices | None = None,
        seed: int = 0,
    ) -> None:
        places = np.arange(len(order))
        values = places if labels is None else np.asarray(labels)
        if values.shape != order.shape:
            raise ValueError(
                f"Expected a tie for each of {len(order)} readings, got {values.shape}"
            )
        opens = np.append(True, values[1:] != values[:-1])[: len(order)]
        self.order = order
        self.kinds = np.arange(order.max(initial=0) + 1, dtype=np.int32) if kinds is None else kinds
        self.seed = seed
        self.numbers = opens.cumsum() - 1
        self.bounds = np.append(places[opens], len(order))
        self.exist = not opens.all()
        self._mirror = self.opening(places) + self.bounds[self.numbers + 1] - 1 - places

    def opening(self, positions: np.ndarray) -> np.ndarray:
        """The first position of the tie that holds each of `positions`."""
        return self.bounds[self.numbers[positions]]

    @cached_property
    def shuffles(self) -> Indices:
        """(orders, positions): the readings in random orders of the ties, then in their mirrors."""
        if not self.exist:
            return np.arange(len(self.order), dtype=np.int32)[None]
        given = self.order, 0 * self.order, _DRAWS, derive_rng(self.seed, "ties")
        drawn = draw_readings(*given, strata=self.numbers, kinds=self.kinds[self.order])
        mirrored = drawn[:, self._mirror]
        is_apart = np.diff(self.kinds[self.order[mirrored]]).all(axis=1)
        return np.vstack([drawn, mirrored[is_apart]])

    def average(self, values: Iterable[Floats]) -> Floats:
        """Each reading's mean of `values`, which are by place along each of `shuffles`."""
        total = None
        for readings, by_place in zip(self.shuffles, values, strict=True):
            if total is None:
                total, is_open = np.zeros_like(by_place), self._is_open(by_place)
            total[np.where(is_open, np.arange(len(readings)), readings)] += by_place
        assert total is not None
        return total / len(self.shuffles)

    def level(self, by_place: Floats) -> Floats:
        """What a reading can expect of `by_place`, being as likely at any place of its tie."""
        if not self.exist:
            return by_place
        means = np.add.reduceat(by_place, self.bounds[:-1]) / np.diff(self.bounds)
        return np.where(self._is_open(by_place), by_place, means[self.numbers])

    def _is_open(self, by_place: Floats) -> np.ndarray:
        is_undefined = np.isnan(by_place.reshape(len(by_place), -1)[:, 0])
        return np.logical_or.reduceat(is_undefined, self.bounds[:-1])[self.numbers]

    def surprise(self, texts: Texts, starts: Indices) -> Floats:
        """The expected surprise of each reading: exact for text-to-text, else over `shuffles`."""
        if not self.exist or is_text_to_text(starts):
            return self.surprise_of(texts, self.order[None], starts)[0]
        return self.average(surprise(texts, self.order[self.shuffles], starts))

    def surprise_of(self, texts: Texts, orders: Indices, starts: Indices) -> Floats:
        """The same for random `orders`, whose readings are tied at the same positions.

        Past text-to-text each is averaged with its mirror at most, which widens a null a little.
        """
        if not self.exist:
            return surprise(texts, orders, starts)
        if is_text_to_text(starts):
            return self._open_first(self._steps(texts, orders, np.empty_like(texts.shares[:1])).T).T
        bits = surprise(texts, orders, starts)
        if len(self.bounds) > _FEW_TIED * len(self.order):
            return bits
        back = np.where(self._is_open(bits[0]), np.arange(len(starts)), self._mirror)
        return (bits + surprise(texts, orders[:, self._mirror], starts)[:, back]) / 2

    def contributions(self, texts: Texts) -> tuple[Floats, Floats]:
        """(positions, topics): each topic's part of text-to-text, and of text-to-past, surprise."""
        shares, logs = texts.shares[self.order], texts.log_shares[self.order]
        earlier_logs = np.empty_like(shares)
        self._steps(texts, self.order[None], earlier_logs)

        def to_past(readings: Indices) -> Floats:
            along, parts = shares[readings], np.full_like(shares, np.nan)
            past = along[:-1].cumsum(axis=0) / np.arange(1, len(along))[:, None]
            parts[1:] = along[1:] * (logs[readings[1:]] - np.log2(past))
            return parts

        to_text = self._open_first(shares * (logs - earlier_logs))
        return to_text, self.average(map(to_past, self.shuffles))

    def _steps(self, texts: Texts, orders: Indices, earlier_logs: Floats) -> Floats:
        rows = checked_orders(texts, orders).reshape(len(orders), len(self.order))
        bits, summed = np.empty(rows.shape), np.empty(texts.shares.shape[1])
        kinds = self.kinds[rows]
        heads, links = np.empty(kinds.max() + 1, np.int64), np.empty(len(self.order), np.int64)
        _fill_steps(*texts, kinds, rows, self.bounds, heads, links, summed, earlier_logs, bits)
        return bits

    def _open_first(self, by_reading: Floats) -> Floats:
        first = by_reading[: self.bounds[1]]
        first[:] = first.mean(axis=0)
        first[0] = np.nan
        return by_reading


@kernel
def _fill_steps(
    shares: Floats,
    log_shares: Floats,
    entropy_bits: Floats,
    kinds: Indices,
    orders: Indices,
    bounds: np.ndarray,
    heads: np.ndarray,
    links: np.ndarray,
    summed: Floats,
    earlier_logs: Floats,
    bits: Floats,
) -> None:
    """KL is linear in the earlier text's logarithms, so their expectation gives that of the step.

    In a tie of n, each other member comes just before a reading with chance 1 / n, and the members
    of the tie before share the last 1 / n. `earlier_logs` has a row for each position, or just one.
    """
    topics = shares.shape[1]
    for row in range(len(orders)):
        order, kind = orders[row], kinds[row]
        heads.fill(-1)
        for tie in range(len(bounds) - 1):
            before, first, end = bounds[max(tie - 1, 0)], bounds[tie], bounds[tie + 1]
            for i in range(first, end):
                # Each position links to the last one of its kind.
                links[i], heads[kind[i]] = heads[kind[i]], i
            if before + 1 == first == end - 1 and len(earlier_logs) == 1:  # Most steps have no tie.
                total = entropy_bits[order[first]]
                for k in range(topics):
                    total += shares[order[first], k] * log_shares[order[before], k]
                bits[row, first] = 0.0 if total > 0 else -total
                continue
            previous_weight = 1 / (first - before) if tie else 0.0
            summed.fill(0.0)
            for i in range(before, end):
                part = 1.0 if i >= first else previous_weight
                for k in range(topics):
                    summed[k] += part * log_shares[order[i], k]
            for i in range(first, end):
                text, expected = order[i], earlier_logs[i % len(earlier_logs)]
                weight = end - first + (1.0 if tie else 0.0)
                for k in range(topics):
                    expected[k] = summed[k]
                j = heads[kind[i]]
                while j >= before:
                    removed = 1.0 if j >= first else previous_weight
                    weight -= removed
                    for k in range(topics):
                        expected[k] -= removed * log_shares[order[j], k]
                    j = links[j]
                total, scale = 0.0, 1 / weight
                for k in range(topics):
                    expected[k] *= scale
                    total += shares[text, k] * expected[k]
                divergence = -total - entropy_bits[text]
                bits[row, i] = 0.0 if divergence < 0 else divergence
