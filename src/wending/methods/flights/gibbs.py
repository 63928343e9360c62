"""A topic model of one stream's chunks by collapsed Gibbs sampling, which gives whole counts."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wending.methods._compiler import compiled, lanes
from wending.methods._compiler.lanes import BLOCK, WIDTH, load, repeat, repeat_block, store
from wending.methods.flights.prior import STARTING_ALPHA, improve_alpha
from wending.methods.flights.uniforms import draw_state, next_bits, uniform_at

WORD_PRIOR = 0.01
_SWEEPS_PER_ALPHA_UPDATE = 10
_LARGEST_EXACT_COUNT = 2**24
_SWAP_REACH = 12


@dataclass(frozen=True)
class ChunkTopics:
    """The last state of the sampler.

    Attributes:
        counts: Words of each chunk in each topic, shape (chunks, topics).
        word_topics: The topic of each word of the stream, shape (words,).
    """

    counts: NDArray[np.int32]
    word_topics: NDArray[np.uint16]


def fit_chunk_topics(
    words: ArrayLike,
    bounds: ArrayLike,
    *,
    rng: np.random.Generator,
    topic_count: int = 100,
    sweeps: int = 200,
    alpha: ArrayLike | None = None,
) -> ChunkTopics:
    """Fit latent Dirichlet allocation, with each chunk as a document.

    Args:
        words: An integer for each word of the stream, equal for equal words, shape (words,).
        bounds: Chunk i is `words[bounds[i]:bounds[i + 1]]`; from 0 to the number of words.
        alpha: A fixed prior on mixtures, shape (topics,). By default it is learned.
    """
    vocabulary, ids = np.unique(np.asarray(words), return_inverse=True)
    bounds = np.ascontiguousarray(bounds, dtype=np.int64)
    if len(bounds) < 2 or bounds[0] != 0 or bounds[-1] != len(ids) or np.diff(bounds).min() < 1:
        raise ValueError(f"bounds must rise from 0 to the number of words, {len(ids)}")
    if not BLOCK <= len(ids) <= _LARGEST_EXACT_COUNT:
        raise ValueError(f"a model takes {BLOCK} to {_LARGEST_EXACT_COUNT} words, got {len(ids)}")
    if not 2 <= topic_count < 2**16:
        raise ValueError(f"topic_count must be from 2 to 65535, got {topic_count}")

    lengths, width = np.diff(bounds), -(-topic_count // WIDTH) * WIDTH
    # One table holds a row of topic counts for each chunk, then one for each distinct word.
    rows = np.column_stack([len(lengths) + ids, np.repeat(np.arange(len(lengths)), lengths)])
    topics = rng.integers(topic_count, size=len(ids), dtype=np.uint16)
    table = lanes.zeros(len(lengths) + len(vocabulary), width)
    np.add.at(table.ravel(), (rows * width + topics[:, None]).ravel(), np.float32(1))
    counts, blocks = table[: len(lengths)], _deal(rows)
    prior, totals, inverses = lanes.zeros(3, width)
    prior[:topic_count] = STARTING_ALPHA if alpha is None else alpha
    model = topics, table, totals, prior, topic_count
    sums, choices = lanes.zeros(width // WIDTH, BLOCK, WIDTH), np.zeros((2, BLOCK), np.uint32)
    scratch = inverses, sums, np.arange(BLOCK, dtype=np.float32), lanes.zeros(BLOCK), choices

    for done in range(0, sweeps, _SWEEPS_PER_ALPHA_UPDATE):
        batch = min(_SWEEPS_PER_ALPHA_UPDATE, sweeps - done)
        totals[:] = counts.sum(axis=0) + WORD_PRIOR * len(vocabulary)
        _sweep(*blocks, *model, *scratch, batch, draw_state(rng))
        if alpha is None:
            prior[:topic_count] = improve_alpha(counts, lengths, prior[:topic_count], rounds=10)
    return ChunkTopics(counts[:, :topic_count].astype(np.int32), topics)


def _deal(rows: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """Words in blocks: their two rows, their places, and whether any of a block share a row."""
    # A block's members lie far apart, so that they seldom share a chunk.
    places = np.add.outer(np.arange(-(-len(rows) // BLOCK)), np.arange(BLOCK) * len(rows) // BLOCK)
    share_a_row = np.zeros(len(places), bool)
    _part_equal_words(rows, places, np.full(rows.max() + 1, -1), share_a_row)
    return rows.astype(np.uint32)[places], places.astype(np.uint32), share_a_row


@compiled(nogil=True)
def _part_equal_words(
    rows: NDArray, places: NDArray, met_in: NDArray, share_a_row: NDArray
) -> None:
    """A word that its block already holds changes places with one a little further on."""
    for block in range(len(places)):
        for j in range(BLOCK):
            for later in range(block, min(block + _SWAP_REACH, len(places))):
                if met_in[rows[places[later, j], 0]] != block:
                    places[block, j], places[later, j] = places[later, j], places[block, j]
                    break
            for side in range(2):
                share_a_row[block] |= met_in[rows[places[block, j], side]] == block
                met_in[rows[places[block, j], side]] = block


@compiled(nogil=True, error_model="numpy")
def _sweep(
    rows: NDArray,
    places: NDArray,
    share_a_row: NDArray,
    topics: NDArray,
    table: NDArray,
    totals: NDArray,
    alpha: NDArray,
    topic_count: int,
    inverses: NDArray,
    sums: NDArray,
    members: NDArray,
    draws: NDArray,
    choices: NDArray,
    sweeps: int,
    state: np.uint64,
) -> None:
    """Redraw every word's topic, `sweeps` times.

    One word at a time, each draw would wait for the last. So a block of words is taken out and
    each is drawn as if the others were absent. A Metropolis-Hastings test then corrects for the
    few that meet in one topic, which keeps the posterior exact.
    """
    prior, width, one = np.float32(WORD_PRIOR), len(alpha), np.float32(1)
    old, new = choices[0], choices[1]

    def weight(block: int, j: int, topic: int) -> float:
        word, chunk = rows[block, j, 0], rows[block, j, 1]
        return (table[word, topic] + prior) * (table[chunk, topic] + alpha[topic]) / totals[topic]

    def count(block: int, j: int, topic: Any, change: np.float32) -> None:
        word, chunk = rows[block, j, 0], rows[block, j, 1]
        table[word, topic] += change
        table[chunk, topic] += change
        totals[topic] += change

    def count_all(block: int, chosen: NDArray, change: np.float32) -> None:
        for j in range(len(chosen)):
            count(block, j, chosen[j], change)

    def crowding(block: int, chosen: NDArray) -> float:
        """The chance of these topics together, over the product of their chances alone."""
        ratio = 1.0
        for j in range(len(chosen)):
            ratio /= weight(block, j, chosen[j])
        for j in range(len(chosen)):
            ratio *= weight(block, j, chosen[j])
            count(block, j, chosen[j], one)
        count_all(block, chosen, -one)
        return ratio

    def starts(block: int, j: int) -> tuple[int, int, int]:
        return rows[block, j, 0] * width, rows[block, j, 1] * width, j * WIDTH

    def add_weights(running: Any, at: tuple[int, int, int], k: int, shared: Any) -> Any:
        product = (load(table, at[0] + k) + repeat(prior)) * (load(table, at[1] + k) + shared[0])
        running = lanes.multiply_add(product, shared[1], running)
        store(sums, at[2] + k * BLOCK, running)
        return running

    def sum_weights(block: int) -> None:
        """Fill `sums` with running totals down each lane, which holds topics k, k + WIDTH, ..."""
        for k in range(0, width, WIDTH):
            store(inverses, k, repeat(one) / load(totals, k))
        for j in range(0, BLOCK, 4):
            at = starts(block, j), starts(block, j + 1), starts(block, j + 2), starts(block, j + 3)
            a = b = c = d = repeat(0.0)
            for k in range(0, width, WIDTH):
                shared = load(alpha, k), load(inverses, k)
                a, b = add_weights(a, at[0], k, shared), add_weights(b, at[1], k, shared)
                c, d = add_weights(c, at[2], k, shared), add_weights(d, at[3], k, shared)

    def choose() -> None:
        """Turn the uniform `draws` into topics: first a lane, then by bisection a place in it."""
        of_lanes = lanes.load_columns(sums, (width - WIDTH) * BLOCK)
        whole = end = passed = lane = repeat_block(0.0)
        for n in range(WIDTH):
            whole = whole + of_lanes[n]
        target = whole * lanes.load_block(draws, 0)
        for n in range(WIDTH - 1):
            end = end + of_lanes[n]
            lane = lane + lanes.if_at_most(end, target, repeat_block(one))
            passed = lanes.larger(passed, lanes.if_at_most(end, target, end))
        top = place = lanes.load_block(members, 0) * repeat_block(WIDTH) + lane
        left = len(sums)
        while left > 1:
            step, left = (left >> 1) * BLOCK * WIDTH, left - (left >> 1)
            above = lanes.gather(sums, step - BLOCK * WIDTH, place)
            place = place + lanes.if_at_most(above, target - passed, repeat_block(step))
        topic = (place - top) * repeat_block(1 / BLOCK) + lane
        # Rounding alone reaches the padding.
        store(draws, 0, lanes.smaller(topic, repeat_block(topic_count - 1)))

    for _ in range(sweeps):
        for block in range(len(rows)):
            for j in range(BLOCK):
                old[j] = topic = topics[places[block, j]]
                count(block, j, topic, -one)
            state, key = next_bits(state)
            for j in range(len(draws)):
                draws[j] = uniform_at(key, j)
            sum_weights(block)
            choose()
            doubt = uniform = uniform_at(key, BLOCK)
            for j in range(BLOCK):
                topics[places[block, j]] = new[j] = topic = np.uint32(np.int32(draws[j]))
                doubt *= totals[topic] * inverses[topic]
                count(block, j, topic, one)
            # Members that share no row meet only in the totals, so most blocks pass at a glance.
            if share_a_row[block] or doubt > 1:
                count_all(block, new, -one)
                if uniform * crowding(block, old) > crowding(block, new):
                    for j in range(len(old)):
                        topics[places[block, j]] = new[j] = old[j]
                count_all(block, new, one)
