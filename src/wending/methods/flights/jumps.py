"""Jumps in KL between chunks: those observed, and those that the flight's step would make."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import digamma

from wending.methods._compiler import compiled
from wending.methods.flights.uniforms import draw_state, next_bits, uniform_at

_TABULATED_COUNTS = 256
_BORROWED = 2**31 - 1


class Steps(NamedTuple):
    """Steps simulated from each chunk but the last.

    Attributes:
        bits: Their jumps, shape (sums of alpha, focuses, steps, repeats).
        variety: The mean `variety` of the chunks they reach, shape (sums of alpha, focuses).
    """

    bits: NDArray[np.float64]
    variety: NDArray[np.float64]


def jump_bits(counts: ArrayLike, prior: ArrayLike) -> NDArray[np.float64]:
    """KL of each chunk's smoothed mixture from the one before, shape (chunks - 1,)."""
    return jumps_of(counts, prior)(np.arange(np.shape(counts)[0]))


def jumps_of(counts: ArrayLike, prior: ArrayLike) -> Callable[[NDArray], NDArray[np.float64]]:
    """`jump_bits` for any order of the chunks, whose logarithms are then taken only once."""
    mixtures = smooth(counts, prior)
    logs = np.log2(mixtures)
    own = np.vecdot(mixtures, logs)
    return lambda order: np.maximum(
        own[order[1:]] - np.vecdot(mixtures[order[1:]], logs[order[:-1]]), 0.0
    )


def variety(counts: ArrayLike, prior: ArrayLike) -> NDArray[np.float64]:
    """How many of `counts` words a Pólya urn drew afresh from `prior`, and did not copy.

    A maximum-likelihood prior is one that expects as much variety as the chunks show.
    """
    return np.multiply(prior, digamma(np.add(prior, counts)) - digamma(prior))


def simulate_steps(
    counts: NDArray,
    shapes: NDArray,
    alpha_sums: ArrayLike,
    focuses: ArrayLike,
    *,
    prior: NDArray,
    repeats: int,
    rng: np.random.Generator,
) -> Steps:
    """Step from each chunk, with alpha and the posterior's base shaped as its row of `shapes`.

    Each draws v from the chunk's posterior, takes the step, draws as many words as the next chunk
    has, and smooths their counts by `prior` as `jump_bits` does.
    """
    alpha_sums, focuses = np.asarray(alpha_sums, np.float64), np.asarray(focuses, np.float64)
    lengths = counts.sum(axis=1, dtype=np.int64)
    topics = np.arange(len(prior), dtype=np.uint16)
    logs = np.log(smooth(counts, prior))
    tabulated = np.arange(_TABULATED_COUNTS)
    masses = np.add.outer(prior, tabulated)
    gains = masses * np.log(masses) - (prior * np.log(prior))[:, None]
    slots = 1024 + 8 * len(prior)
    cumulative = np.cumsum(shapes, axis=1)
    # Each topic gets its share of the slots, rounded at random so that none is favoured.
    ends = cumulative / cumulative[:, -1:] * slots + rng.random((len(counts), 1))
    bits = np.empty((len(alpha_sums), len(focuses), len(counts) - 1, repeats))
    varieties = np.zeros(bits.shape[:2])
    _draw_steps(
        np.repeat(np.tile(topics, len(counts)), counts.ravel()),
        np.append(0, np.cumsum(lengths)),
        ends.astype(np.uint32).clip(max=slots),
        logs,
        prior,
        prior.sum(),
        np.stack([gains, variety(tabulated, prior[:, None])], axis=2),
        alpha_sums,
        focuses,
        np.zeros((5, slots + 3 * lengths.max()), dtype=np.uint32),
        draw_state(rng),
        bits,
        varieties,
    )
    # The kernel sums nats over the topics drawn; these are the terms of a chunk with no words.
    bits += ((np.log(prior) - logs[:-1]) * prior).sum(axis=1)[:, None]
    totals = (prior.sum() + lengths[1:])[:, None]
    bits /= totals * np.log(2)
    bits -= np.log2(totals)
    return Steps(bits, varieties / bits[0, 0].size)


def smooth(counts: ArrayLike, prior: ArrayLike) -> NDArray[np.float64]:
    """Each chunk's mixture: its counts plus the prior, as shares."""
    smoothed = np.add(counts, prior, dtype=np.float64)
    return smoothed / smoothed.sum(axis=1, keepdims=True)


@compiled(nogil=True, error_model="numpy")
def _draw_steps(
    words: NDArray,
    bounds: NDArray,
    slot_ends: NDArray,
    logs: NDArray,
    prior: NDArray,
    prior_sum: float,
    terms: NDArray,
    alpha_sums: NDArray,
    focuses: NDArray,
    scratch: NDArray,
    state: np.uint64,
    nats: NDArray,
    varieties: NDArray,
) -> None:
    """Two Pólya urns, one feeding the other, draw the counts without drawing v or v'.

    Every word copies a topic from `pool`, which holds alpha's slots, the words drawn so far, the
    chunk's words and the words borrowed from its mixture. Loops are kept apart and free of
    branches, since a branch on a random number would cost more than all the rest.
    """
    pool, sources, lenders, tally, seen = scratch[0], scratch[1], scratch[2], scratch[3], scratch[4]
    slots = int(slot_ends[0, -1])
    for step in range(nats.shape[2]):
        length = bounds[step + 1] - bounds[step]
        next_length = bounds[step + 2] - bounds[step + 1]
        known, lent = slots + next_length, slots + next_length + length
        start = 0
        for topic in range(len(prior)):
            for slot in range(start, slot_ends[step, topic]):
                pool[np.uint32(slot)] = topic
            start = slot_ends[step, topic]
        for i in range(length):
            pool[known + i] = words[bounds[step] + i]

        for scale, level, repeat in np.ndindex(len(alpha_sums), len(focuses), nats.shape[3]):
            state, key = next_bits(state)
            urn = slots, alpha_sums[scale], slots, slots, focuses[level]
            borrowed = _draw_places(sources[:next_length], key, *urn)
            state, key = next_bits(state)
            _draw_places(lenders[:borrowed], key, slots, prior_sum, known, lent, 0.0)
            for i in range(borrowed):
                pool[np.uint32(lent + i)] = pool[min(lenders[i], np.uint32(lent + i - 1))]
            unused = np.uint32(lent)
            for i in range(next_length):
                source = sources[i]
                pool[np.uint32(slots + i)] = pool[min(source, unused)]
                unused = np.uint32(unused + (source == _BORROWED))

            distinct = 0
            for i in range(next_length):
                topic = pool[np.uint32(slots + i)]
                seen[np.uint32(distinct)] = topic
                distinct += tally[topic] == 0
                tally[topic] += 1
            total, fresh = 0.0, 0.0
            for i in range(distinct):
                topic = seen[i]
                count, tally[topic] = tally[topic], 0
                if count < _TABULATED_COUNTS:
                    gain, news = terms[topic, count, 0], terms[topic, count, 1]
                else:
                    weight = prior[topic]
                    gain = (weight + count) * np.log(weight + count) - weight * np.log(weight)
                    beyond = (weight + count - 0.5) / (weight + _TABULATED_COUNTS - 1.5)
                    news = terms[topic, -1, 1] + weight * np.log(beyond)
                total += gain - count * logs[step, topic]
                fresh += news
            nats[scale, level, step, repeat] = total
            varieties[scale, level] += fresh


@compiled(nogil=True, error_model="numpy", forceinline=True)
def _draw_places(
    places: NDArray, key: np.uint64, slots: int, base: float, start: int, end: int, focus: float
) -> np.int32:
    """Where each of an urn's next words copies from, and how many of them are `_BORROWED`.

    The urn's words lie from `start` to `end`, and grow by one with each draw. Each weighs 1, the
    slots together weigh `base`, and borrowing weighs `focus`.
    """
    weight, beyond, per_unit = np.float32(base), np.float32(base + focus), np.float32(slots / base)
    borrowed = np.int32(0)
    for i in range(len(places)):
        held = np.float32(np.int32(end - start + i))
        at = uniform_at(key, i) * (held + beyond)
        slot = np.int32(min((at - held) * per_unit, np.float32(slots - 1)))
        place = np.int32(start + np.int32(at)) if at < held else slot
        borrows = at - held > weight
        places[i] = np.int32(_BORROWED) if borrows else place
        borrowed = np.int32(borrowed + borrows)
    return borrowed
