"""How well topics predict words that they have not seen, and how well they read."""

import numpy as np
from scipy import sparse

from wending.methods.topics.model import as_counts
from wending.methods.topics.shards import Counts, tables

_CELLS_PER_BLOCK = 2048
_CELLS_PER_DRAW = 1 << 20


def hold_out(
    counts: sparse.sparray | np.ndarray, *, rng: np.random.Generator, share: float = 0.1
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Set aside each token with probability `share`. Returns the rest, and those set aside."""
    counts = as_counts(counts)
    held = counts.copy()
    for first in range(0, held.nnz, _CELLS_PER_DRAW):
        cells = held.data[first : first + _CELLS_PER_DRAW]
        cells[:] = rng.binomial(cells.astype(np.int64), share)
    held.eliminate_zeros()
    return counts - held, held


def perplexity(counts: Counts, mixtures: np.ndarray, topic_words: np.ndarray) -> float | None:
    """exp of the mean negative log probability of the tokens in `counts`. None if there are none.

    `counts` is (texts, words), `mixtures` (texts, topics) and `topic_words` (topics, words).
    """
    word_topics, log_likelihood, tokens = np.ascontiguousarray(topic_words.T), 0.0, 0.0
    for table in tables(counts):
        cells = table.tocsc().tocoo()
        own, mixtures = np.split(mixtures, [table.shape[0]])
        for first in range(0, cells.nnz, _CELLS_PER_BLOCK):
            block = slice(first, first + _CELLS_PER_BLOCK)
            chances = np.einsum("ck,ck->c", own[cells.row[block]], word_topics[cells.col[block]])
            log_likelihood += (cells.data[block] * np.log(chances)).sum()
        tokens += cells.data.sum()
    return float(np.exp(-log_likelihood / tokens)) if tokens else None


def top_words(
    topic_words: np.ndarray,
    count: int = 10,
    *,
    word_shares: np.ndarray | None = None,
    relevance_weight: float = 0.6,
) -> np.ndarray:
    """The columns of each topic's most probable words, best first, with shape (topics, count).

    Given each word's share of the corpus, they are ranked by relevance (Sievert and Shirley, 2014),
    which marks down words that are common everywhere.
    """
    count = min(count, topic_words.shape[1])
    lift = 1 if word_shares is None else word_shares ** (relevance_weight - 1)
    ranked = []
    for topic in topic_words:
        scores = topic * lift
        best = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
        ranked.append(best[np.argsort(-scores[best], kind="stable")[:count]])
    return np.array(ranked)


def coherence(counts: Counts, words: np.ndarray) -> np.ndarray:
    """Each topic's mean NPMI over the pairs of its `words`, by the texts that hold both.

    `words` is as `top_words` gives it. A pair scores -1 if it never meets, 1 if it never parts,
    and 0 if it meets as often as chance has it. NaN for a topic with one word.
    """
    distinct, places = np.unique(words, return_inverse=True)
    together, text_count = np.zeros((*words.shape, words.shape[1])), 0
    for table in tables(counts):
        holds = (table[:, distinct] > 0).astype(np.int32).tocsc()
        for topic, columns in enumerate(places.reshape(words.shape)):
            own = holds[:, columns]
            together[topic] += (own.T @ own).toarray()
        text_count += table.shape[0]
    first, second = np.triu_indices(words.shape[1], 1)
    scores = np.full(len(words), np.nan)
    for topic, shares in enumerate(together / text_count if len(first) else []):
        both, chance = shares[first, second], shares[first, first] * shares[second, second]
        pairs = np.where(both == 0, -1.0, 0.0)
        varies = (both > 0) & (both < 1)
        pairs[varies] = np.log(both[varies] / chance[varies]) / -np.log(both[varies])
        scores[topic] = pairs.mean()
    return scores
