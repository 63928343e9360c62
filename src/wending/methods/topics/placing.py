"""The mixtures of texts under topics that are already fitted. None depends on another text."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse

from wending.methods._compiler.lanes import padded
from wending.methods.parallel import ALL_CORES, Workers
from wending.methods.topics.kernel import Side, Tally, share_tokens, sweep_shard
from wending.methods.topics.model import ALPHA, TopicModel, smooth
from wending.methods.topics.shards import Counts, map_tables, shard_of

_INFERENCE_SWEEPS = 80
_PLACING_STEPS = 2
# Counts this large lose nothing when the kernel takes a token's own share from them.
_FIXED_TOPIC_TOKENS = 2.0**60


def infer_mixtures(
    counts: Counts, topic_words: np.ndarray, *, alpha: float = ALPHA, workers: Workers = ALL_CORES
) -> np.ndarray:
    """Mixtures of new texts under fixed `topic_words`, by CVB0 to convergence."""
    infer = partial(_infer, topic_count=len(topic_words), alpha=alpha)
    return smooth(_tokens(infer, counts, topic_words * _FIXED_TOPIC_TOKENS, workers), alpha)


def place_texts(
    counts: Counts, model: TopicModel, *, alpha: float = ALPHA, workers: Workers = ALL_CORES
) -> np.ndarray:
    """Mixtures of whole texts among the topics of a `model` of their passages.

    Each word is shared among the topics as in the corpus at large, and then once more in the light
    of its text. Going on to convergence, as `infer_mixtures` does, drives most shares to nearly
    zero, and a divergence then hangs on just how near.
    """
    place = partial(_place, start=model.mixtures.mean(axis=0), alpha=alpha)
    return smooth(_tokens(place, counts, model.topic_words, workers), alpha)


def _tokens(
    method: Callable[..., np.ndarray], counts: Counts, topic_words: np.ndarray, workers: Workers
) -> np.ndarray:
    words = workers.share(padded(topic_words.T))
    return np.concatenate(list(map_tables(partial(_checked, method), counts, workers, words)))


def _checked(
    method: Callable[..., np.ndarray], table: sparse.csr_array, words: np.ndarray
) -> np.ndarray:
    if table.shape[1] != len(words):
        raise ValueError(f"The topics have {len(words)} words and the texts {table.shape[1]}.")
    return method(table, words)


def _place(
    table: sparse.csr_array, words: np.ndarray, start: np.ndarray, alpha: float
) -> np.ndarray:
    shard, mixtures = shard_of(table), np.tile(start, (table.shape[0], 1))
    for _ in range(_PLACING_STEPS):
        tokens = share_tokens(shard, padded(mixtures), words)[:, : len(start)]
        mixtures = smooth(tokens, alpha)
    return tokens


def _infer(
    table: sparse.csr_array, words: np.ndarray, topic_count: int, alpha: float
) -> np.ndarray:
    shard, rows = shard_of(table), Tally.of(np.zeros((table.shape[0], topic_count)))
    weights = padded(np.full((1, topic_count), 1 / _FIXED_TOPIC_TOKENS))[0]
    for _ in range(_INFERENCE_SWEEPS):
        rows, _ = sweep_shard(shard, rows, words, weights, Side(alpha), 0.0)
    return rows.counts[:, :topic_count]
