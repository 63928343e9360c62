"""Uniform draws cheap enough for a loop that spends a few nanoseconds on each word."""

import numpy as np

from wending.methods._compiler import compiled


def draw_state(rng: np.random.Generator) -> np.uint64:
    """A starting state for `next_bits`."""
    return rng.integers(2**64, dtype=np.uint64)


@compiled(nogil=True)
def next_bits(state: np.uint64) -> tuple[np.uint64, np.uint64]:
    """The next state of the SplitMix64 generator, and its 64 random bits."""
    state += np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state, bits ^ (bits >> np.uint64(31))


@compiled(nogil=True, forceinline=True)
def uniform_at(key: np.uint64, place: int) -> np.float32:
    """Draw number `place` from [0, 1), by a hash that a loop over places can vectorise."""
    bits = np.uint32(np.uint32(key) + np.uint32(place) * np.uint32(0x9E3779B9))
    bits = np.uint32((bits ^ (bits >> np.uint32(16))) * np.uint32(0x7FEB352D))
    bits = np.uint32(bits ^ np.uint32(key >> np.uint64(32)))
    bits = np.uint32((bits ^ (bits >> np.uint32(15))) * np.uint32(0x846CA68B))
    return np.float32(np.int32(bits >> np.uint32(8))) * np.float32(2.0**-24)
