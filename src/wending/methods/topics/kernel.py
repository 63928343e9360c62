"""One synchronous sweep of collapsed variational inference (CVB0; Asuncion and others, 2009).

The update treats words and texts alike, so the kernel knows only the rows and columns of a sparse
table of counts, and each row's and column's tokens per topic. Topics are padded to whole lanes.
"""

from typing import Any, NamedTuple

import numpy as np

from wending.methods._compiler import compiled
from wending.methods._compiler.lanes import (
    WIDTH,
    aligned,
    larger,
    load,
    multiply_add,
    padded,
    prefetch,
    repeat,
    root,
    smaller,
    store,
    total,
    zeros,
)

# Cells that pass through each stage together. They share their row's loads, and the processor
# overlaps their divisions.
_TILE = 4
_ONE = np.float32(1)
_MOMENTUM = 0.85
_LARGEST_GROWTH = 3.0


class Shard(NamedTuple):
    """Consecutive rows of the table, in compressed sparse row form."""

    starts: np.ndarray  # int64
    columns: np.ndarray  # int32
    counts: np.ndarray  # float32


class Side(NamedTuple):
    """How the kernel treats the rows, or the columns."""

    prior: float
    sharpen_above: float = 0.0
    """For words: the probability in a topic above which they are sharpened, or 0 for never."""


class Tally(NamedTuple):
    """Tokens per topic, with shape (rows or columns, topics)."""

    counts: np.ndarray
    ahead: np.ndarray
    """What the next sweep starts from: the counts, carried further the way they were going."""
    ahead_totals: np.ndarray

    @classmethod
    def of(cls, counts: np.ndarray) -> "Tally":
        lanes = padded(counts)
        return cls(lanes, lanes, lanes.sum(axis=0))


def sweep_shard(
    shard: Shard,
    rows: Tally,
    columns: np.ndarray,
    topic_weights: np.ndarray,
    row_side: Side,
    column_prior: float,
    step: float = 1,
) -> tuple[Tally, np.ndarray]:
    """Share every token among the topics anew. `columns` has its prior added already.

    Returns the new rows, and this shard's part of the columns' new counts. No argument is changed,
    so a cluster may run a call twice.
    """
    new_rows, new_columns = aligned(rows.counts.shape), zeros(*columns.shape)
    scratch = aligned((3 + _TILE, len(topic_weights)))
    priors = np.float32(row_side.prior), np.float32(column_prior)
    outputs = new_rows, new_columns, scratch[:3], scratch[3:]
    _sweep(*shard, rows.ahead, columns, topic_weights, *priors, *outputs)
    return advance(rows, new_rows, topic_weights, row_side, step), new_columns


def share_tokens(shard: Shard, mixtures: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Each text's tokens per topic, shared in proportion to its mixture times the word's row."""
    pulls = zeros(*mixtures.shape)
    _pull(*shard, mixtures, words, pulls)
    return pulls * mixtures


def advance(
    tally: Tally, counts: np.ndarray, topic_weights: np.ndarray, side: Side, step: float
) -> Tally:
    """The tally that follows `tally` once a sweep has given `counts`.

    A `step` under 1 has no momentum, and goes only that part of the way to the counts.
    """
    ahead, totals = aligned(counts.shape), np.zeros_like(topic_weights)
    previous = tally.counts if step == 1 else counts
    prior, sharpen_above = np.float32(side.prior), np.float32(side.sharpen_above)
    _run_ahead(counts, previous, topic_weights, prior, sharpen_above, ahead, totals)
    if step < 1:
        ahead += (1 - step) * (tally.ahead - ahead)
        totals += (1 - step) * (tally.ahead_totals - totals)
    return Tally(counts, ahead, totals)


@compiled(nogil=True, error_model="numpy")
def _sweep(
    starts: np.ndarray,
    cell_columns: np.ndarray,
    cell_counts: np.ndarray,
    rows: np.ndarray,
    columns: np.ndarray,
    topic_weights: np.ndarray,
    row_prior: np.float32,
    column_prior: np.float32,
    new_rows: np.ndarray,
    new_columns: np.ndarray,
    row: np.ndarray,
    shares: np.ndarray,
) -> None:
    topics = len(topic_weights)
    zero, row_floor, column_floor = repeat(0.0), repeat(row_prior), repeat(column_prior)

    def tile(first: int, last: int) -> tuple[int, int, int, int]:
        """Where the columns of four cells start. The last cell stands in for any beyond it."""
        return (
            cell_columns[min(first, last)] * topics,
            cell_columns[min(first + 1, last)] * topics,
            cell_columns[min(first + 2, last)] * topics,
            cell_columns[min(first + 3, last)] * topics,
        )

    def fetch(table: np.ndarray, starts: tuple[int, int, int, int], k: int) -> None:
        for start in starts:
            prefetch(table, start + k)

    def share(own_row: Any, at_column: int, scale: Any, at_share: int) -> Any:
        """`scale` is negative, and takes the token's own share out of both counts."""
        weighted, twice_weighted, weighted_floor = own_row
        column = load(columns, at_column)
        part = column * scale
        of_row = larger(multiply_add(twice_weighted, part, weighted), weighted_floor)
        shared = of_row * larger(multiply_add(weighted, part, column), column_floor)
        store(shares, at_share, shared)
        return shared

    def per_share(cell: int, end: int, summed: Any) -> Any:
        return repeat((cell_counts[cell] if cell < end else np.float32(0)) / total(summed))

    def give(at_column: int, at_share: int, scale: Any, to_row: Any) -> Any:
        shared = load(shares, at_share)
        store(new_columns, at_column, multiply_add(shared, scale, load(new_columns, at_column)))
        return multiply_add(shared, scale, to_row)

    for row_number in range(len(starts) - 1):
        at_row, end = row_number * topics, starts[row_number + 1]
        for k in range(0, topics, WIDTH):
            weights = load(topic_weights, k)
            weighted = (load(rows, at_row + k) + row_floor) * weights
            store(row, 3 * k, weighted)
            store(row, 3 * k + WIDTH, weighted * weights)
            store(row, 3 * k + 2 * WIDTH, row_floor * weights)
            store(new_rows, at_row + k, zero)
        for first in range(starts[row_number], end, _TILE):
            a, b, c, d = tile(first, end - 1)
            later = tile(first + 2 * _TILE, len(cell_columns) - 1)
            # CVB0 leaves a token's own share out of the counts. Storing that share would take
            # cells x topics of memory, so it is estimated from the counts that include it.
            sum_a = sum_b = sum_c = sum_d = zero
            for k in range(0, topics, WIDTH):
                fetch(new_columns, (a, b, c, d), k)
                weighted = load(row, 3 * k)
                sum_a = multiply_add(weighted, load(columns, a + k), sum_a)
                sum_b = multiply_add(weighted, load(columns, b + k), sum_b)
                sum_c = multiply_add(weighted, load(columns, c + k), sum_c)
                sum_d = multiply_add(weighted, load(columns, d + k), sum_d)
            of_a, of_b = repeat(-_ONE / total(sum_a)), repeat(-_ONE / total(sum_b))
            of_c, of_d = repeat(-_ONE / total(sum_c)), repeat(-_ONE / total(sum_d))
            sum_a = sum_b = sum_c = sum_d = zero
            for k in range(0, topics, WIDTH):
                fetch(columns, later, k)
                own_row = load(row, 3 * k), load(row, 3 * k + WIDTH), load(row, 3 * k + 2 * WIDTH)
                sum_a = sum_a + share(own_row, a + k, of_a, _TILE * k)
                sum_b = sum_b + share(own_row, b + k, of_b, _TILE * k + WIDTH)
                sum_c = sum_c + share(own_row, c + k, of_c, _TILE * k + 2 * WIDTH)
                sum_d = sum_d + share(own_row, d + k, of_d, _TILE * k + 3 * WIDTH)
            of_a, of_b = per_share(first, end, sum_a), per_share(first + 1, end, sum_b)
            of_c, of_d = per_share(first + 2, end, sum_c), per_share(first + 3, end, sum_d)
            for k in range(0, topics, WIDTH):
                at = _TILE * k
                tokens = give(a + k, at, of_a, load(new_rows, at_row + k))
                tokens = give(b + k, at + WIDTH, of_b, tokens)
                tokens = give(c + k, at + 2 * WIDTH, of_c, tokens)
                store(new_rows, at_row + k, give(d + k, at + 3 * WIDTH, of_d, tokens))


@compiled(nogil=True, error_model="numpy")
def _pull(
    starts: np.ndarray,
    cell_words: np.ndarray,
    cell_counts: np.ndarray,
    mixtures: np.ndarray,
    words: np.ndarray,
    pulls: np.ndarray,
) -> None:
    topics = words.shape[1]
    for text in range(len(starts) - 1):
        at_text = text * topics
        for cell in range(starts[text], starts[text + 1]):
            at_word, chance = cell_words[cell] * topics, repeat(0.0)
            at_later = cell_words[min(cell + 2 * _TILE, len(cell_words) - 1)] * topics
            for k in range(0, topics, WIDTH):
                prefetch(words, at_later + k)
                chance = multiply_add(load(mixtures, at_text + k), load(words, at_word + k), chance)
            scale = repeat(cell_counts[cell] / total(chance))
            for k in range(0, topics, WIDTH):
                pull = multiply_add(load(words, at_word + k), scale, load(pulls, at_text + k))
                store(pulls, at_text + k, pull)


@compiled(nogil=True, error_model="numpy")
def _run_ahead(
    counts: np.ndarray,
    previous: np.ndarray,
    topic_weights: np.ndarray,
    prior: np.float32,
    sharpen_above: np.float32,
    ahead: np.ndarray,
    totals: np.ndarray,
) -> None:
    """Grow each count again by most of its last growth factor, and keep each row's sum.

    Plain CVB0 spreads common words over more topics than a Gibbs sampler does. To sharpen is to
    undo that: a word leans to each topic by the eighth root of its probability there, which
    `sharpen_above` is added to so that only a topic's leading words feel it.
    """
    topics = len(topic_weights)
    floor, largest = repeat(prior), repeat(_LARGEST_GROWTH)
    for at_row in range(0, counts.size, topics):
        before = after = repeat(0.0)
        for k in range(0, topics, WIDTH):
            now = load(counts, at_row + k)
            growth = smaller((now + floor) / (load(previous, at_row + k) + floor), largest)
            grown = now * (repeat(1 - _MOMENTUM) + repeat(_MOMENTUM) * growth)
            if sharpen_above:
                # Square roots, unlike powers, round the same way on every processor.
                probability = grown * load(topic_weights, k)
                grown = grown * root(root(root(probability + repeat(sharpen_above))))
            store(ahead, at_row + k, grown)
            before, after = before + now, after + grown
        scale = repeat(total(before) / total(after) if total(after) > 0 else np.float32(0))
        for k in range(0, topics, WIDTH):
            scaled = load(ahead, at_row + k) * scale
            store(ahead, at_row + k, scaled)
            store(totals, k, load(totals, k) + scaled)
