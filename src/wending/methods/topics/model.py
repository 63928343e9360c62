"""A fitted topic model, whichever engine made it."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

ALPHA = 0.1
ETA = 0.01
TOLERANCE = 1e-3
PASSAGE_TOLERANCE = 1e-2
"""Enough for passages, whose own small moves cancel out in the mixtures of whole texts."""
ROUGH_TOLERANCE = 2e-2
"""Enough for those mixtures alone. The last sweeps only polish the topics' leading words."""


@dataclass(frozen=True)
class TopicModel:
    """`mixtures` has shape (texts, topics) and `topic_words` (topics, words).

    Both are float64 and positive, with rows that sum to 1. Topics run from the most tokens to the
    fewest. `converged` says whether the mixtures had stopped moving after `sweeps` sweeps.
    """

    mixtures: np.ndarray
    topic_words: np.ndarray
    sweeps: int
    converged: bool


def model_from_counts(
    text_topics: np.ndarray,
    topic_words: np.ndarray,
    *,
    alpha: float,
    eta: float,
    sweeps: int,
    converged: bool,
) -> TopicModel:
    """The posterior means, given the expected tokens of each topic in each text and word."""
    order = np.argsort(-text_topics.sum(axis=0, dtype=np.float64), kind="stable")
    mixtures = smooth(text_topics[:, order], alpha)
    return TopicModel(mixtures, smooth(topic_words[order], eta), sweeps, converged)


def smooth(counts: np.ndarray, prior: float) -> np.ndarray:
    """Each row of `counts` plus `prior`, as float64 shares."""
    shares = np.add(counts, prior, dtype=np.float64, order="C")
    shares /= shares.sum(axis=1, keepdims=True)
    return shares


def as_counts(counts: sparse.sparray | np.ndarray) -> sparse.csr_array:
    """A (texts, words) table in the one layout that the engines take."""
    table = sparse.csr_array(counts)
    if table.ndim != 2 or not (np.isfinite(table.data) & (table.data >= 0)).all():
        raise ValueError("Expected a (texts, words) table of finite counts, none below 0.")
    if not (table.has_canonical_format and table.data.all()):
        table = table.copy()
        table.sum_duplicates()
        table.eliminate_zeros()
    return table


def with_cells(table: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    """Other values in the same cells. The two share their indices, which are half of a table."""
    return sparse.csr_array((values, table.indices, table.indptr), shape=table.shape)


def share_moved(text_topics: np.ndarray, previous: np.ndarray) -> float:
    """The share of all tokens by which the texts' topics differ from `previous`."""
    moves = text_topics - previous
    return float(np.abs(moves, out=moves).sum() / (2 * text_topics.sum()))
