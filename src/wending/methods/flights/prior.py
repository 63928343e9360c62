"""The Dirichlet prior that best explains chunks' counts of topics."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wending.methods._compiler import compiled

STARTING_ALPHA = 0.1
_SMALLEST_ALPHA = 1e-5


def estimate_alpha(counts: ArrayLike) -> NDArray[np.float64]:
    """The maximum-likelihood Dirichlet behind topic counts of shape (chunks, topics)."""
    counts = np.ascontiguousarray(counts, dtype=np.float32)
    lengths = counts.sum(axis=1).astype(np.int64)
    return improve_alpha(counts, lengths, np.full(counts.shape[1], STARTING_ALPHA), rounds=1000)


def improve_alpha(
    counts: NDArray[np.float32], lengths: NDArray[np.int64], alpha: NDArray, *, rounds: int
) -> NDArray[np.float64]:
    """Minka's fixed point, with each difference of digammas summed from a histogram.

    `lengths` are the sums of the rows of `counts`, whose columns beyond `alpha` are ignored.
    """
    alpha = alpha.astype(np.float64)
    at_least = np.zeros((int(counts.max()) + 2, len(alpha)))
    _iterate(counts, at_least, len(counts) - np.cumsum(np.bincount(lengths)), alpha, rounds)
    return alpha


@compiled(nogil=True, error_model="numpy")
def _iterate(
    counts: NDArray, at_least: NDArray, longer: NDArray, alpha: NDArray, rounds: int
) -> None:
    for chunk in range(len(counts)):
        for topic in range(len(alpha)):
            at_least[np.uint32(counts[chunk, topic]), topic] += 1
    for level in range(len(at_least) - 2, 0, -1):
        for topic in range(len(alpha)):
            at_least[level, topic] += at_least[level + 1, topic]
    for _ in range(rounds):
        total = 0.0
        for value in alpha:
            total += value
        scale = 0.0
        for level in range(len(longer)):
            scale += longer[level] / (total + level)
        change = 0.0
        for topic in range(len(alpha)):
            gain, level = 0.0, 0
            while at_least[level + 1, topic] > 0:
                gain += at_least[level + 1, topic] / (alpha[topic] + level)
                level += 1
            improved = max(alpha[topic] * gain / scale, _SMALLEST_ALPHA)
            change += abs(improved - alpha[topic])
            alpha[topic] = improved
        if change < 1e-6 * total:
            break
