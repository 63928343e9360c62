"""Latent Dirichlet allocation by gensim's variational Bayes, for those who must cite gensim."""

import numpy as np
from gensim.matutils import Sparse2Corpus
from gensim.models.ldamodel import LdaModel, LdaState
from gensim.utils import FakeDict
from scipy import sparse

from wending.methods.topics.model import (
    ALPHA,
    ETA,
    TOLERANCE,
    TopicModel,
    as_counts,
    model_from_counts,
    share_moved,
)
from wending.methods.topics.start import counts_of_fit, first_counts

MAX_SWEEPS = 50


def fit_topics(
    counts: sparse.sparray | np.ndarray,
    topic_count: int,
    *,
    rng: np.random.Generator,
    alpha: float = ALPHA,
    eta: float = ETA,
    tolerance: float = TOLERANCE,
    max_sweeps: int = MAX_SWEEPS,
    start: TopicModel | None = None,
) -> TopicModel:
    """As `wending.methods.topics.fit_topics`, on one core. A sweep is one batch pass."""
    counts = as_counts(counts)
    corpus = Sparse2Corpus(counts, documents_columns=False)
    seed = int(rng.integers(2**32))
    lda = LdaModel(
        id2word=FakeDict(counts.shape[1]),
        num_topics=topic_count,
        alpha=alpha,
        eta=eta,
        random_state=seed,
        dtype=np.float64,
    )
    lengths = counts.sum(axis=1)
    _, words = counts_of_fit(start, lengths) if start else first_counts(counts, topic_count, rng)
    lda.state.sstats = words.T.astype(np.float64)
    lda.sync_state()
    texts = np.zeros((counts.shape[0], topic_count))
    sweeps, converged = 0, False
    while sweeps < max_sweeps and not converged:
        # gensim starts each text at random. The same draws each pass let the mixtures settle.
        lda.random_state = np.random.RandomState(seed)
        batch = LdaState(lda.eta, lda.state.sstats.shape, lda.dtype)
        previous, texts = texts, (lda.do_estep(corpus, batch) - alpha).clip(0)
        lda.state = batch
        lda.sync_state()
        sweeps += 1
        converged = share_moved(texts, previous) < tolerance
    return model_from_counts(
        texts, lda.state.sstats, alpha=alpha, eta=eta, sweeps=sweeps, converged=converged
    )
