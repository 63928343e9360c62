"""Where a fit starts: each topic near one of a few texts that are spread over the corpus.

From random counts, most sweeps go on telling the topics apart, and they end in a worse optimum.
"""

import numpy as np
from scipy import sparse

from wending.methods.topics.model import TopicModel

_SKETCH_WIDTH = 2048
# Sketches are whole numbers of this length, so that their products are exact in float32 and do
# not depend on how BLAS orders a sum.
_SKETCH_LENGTH = 1000
_MOST_CANDIDATES = 2000
_TRIES_PER_TURN = 16
_ROUNDS = 3


def first_counts(
    counts: sparse.csr_array, topic_count: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Tokens per topic of each text and of each word."""
    mixtures = _first_mixtures(counts, topic_count, rng)
    return mixtures * counts.sum(axis=1)[:, None], counts.T @ mixtures


def counts_of_fit(model: TopicModel, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The same, from an earlier fit of texts that now have these `lengths`."""
    texts = model.mixtures * lengths[:, None]
    return texts, model.topic_words.T * texts.sum(axis=0)


def _first_mixtures(
    counts: sparse.csr_array, topic_count: int, rng: np.random.Generator
) -> np.ndarray:
    """Rough mixtures with shape (texts, topics), each row summing to 1."""
    weighted = _weigh_words(counts, rng)
    text_count = counts.shape[0]
    candidates = np.sort(rng.permutation(text_count)[: max(_MOST_CANDIDATES, topic_count)])
    # What all texts share would make the blandest of them look like the best centres.
    sketches = weighted[candidates].toarray()
    sketches -= (shared := sketches.mean(axis=0))
    sketches *= _SKETCH_LENGTH / np.sqrt(np.square(sketches).sum(axis=1, keepdims=True)).clip(1e-6)
    np.rint(sketches, out=sketches)
    similarity = sketches @ sketches.T
    similarity /= _SKETCH_LENGTH**2
    similarity.clip(0, 1, out=similarity)
    lengths = counts.sum(axis=1)[candidates]
    centres = sketches[_spread_centres(similarity, lengths, topic_count, rng)] / _SKETCH_LENGTH
    # The same cosine for every text, without making the texts dense.
    products = weighted @ np.column_stack([*centres, shared])
    distances = np.sqrt((1 - 2 * products[:, -1:] + np.square(shared).sum()).clip(1e-6))
    nearness = ((products[:, :-1] - (centres * shared).sum(axis=1)) / distances).clip(0, 1)
    # The jitter parts topics that share a centre, as they must when they outnumber the texts.
    mixtures = (nearness**2 + 1e-4) * (0.5 + rng.random(nearness.shape, np.float32))
    return mixtures / mixtures.sum(axis=1, keepdims=True)


def _weigh_words(counts: sparse.csr_array, rng: np.random.Generator) -> sparse.csr_array:
    """Root counts times rarity, at unit length, hashed with random signs into a few columns."""
    text_count, word_count = counts.shape
    text_frequency = np.bincount(counts.indices, minlength=word_count)
    rarity = np.log((text_count + 1) / text_frequency.clip(1)) * rng.choice([-1, 1], word_count)
    column = rng.integers(_SKETCH_WIDTH, size=word_count, dtype=np.int32)
    weights = np.sqrt(counts.data, dtype=np.float32) * rarity.astype(np.float32)[counts.indices]
    texts = np.repeat(np.arange(text_count), np.diff(counts.indptr))
    weights /= np.sqrt(np.bincount(texts, weights**2, text_count)).clip(1e-6)[texts]
    cells = (weights, column[counts.indices], counts.indptr)
    return sparse.csr_array(cells, shape=(text_count, _SKETCH_WIDTH))


def _spread_centres(
    similarity: np.ndarray, lengths: np.ndarray, topic_count: int, rng: np.random.Generator
) -> list[int]:
    """Greedy k-means++: draw a few ill-covered texts, and keep the one that covers most tokens.

    Later rounds offer each centre's place again. Early picks tend to lie between two subjects,
    and a fit that starts with two subjects in one topic seldom parts them.
    """
    centres: list[int] = []
    for turn in range(_ROUNDS * topic_count):
        holder = [centres.pop(0)] if turn >= topic_count else []
        covered = similarity[centres].max(axis=0, initial=0)
        need = lengths * (1.001 - covered.astype(np.float64)) ** 2
        tries = [*holder, *rng.choice(len(lengths), _TRIES_PER_TURN, p=need / need.sum())]
        coverage = np.maximum(similarity[tries], covered) * lengths
        centres.append(tries[coverage.sum(axis=1).argmax()])
    return centres
