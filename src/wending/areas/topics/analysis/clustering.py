"""One fit of the records' vectors, with the words that name its topics."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from wending.areas.topics.analysis.stored_corpus import Corpus
from wending.methods.seeds import derive_seed
from wending.pipeline.frames import Tables

# A topic's words are those of the records that it leads. The others only break ties.
_WEIGHT_OF_OTHER_RECORDS = 1e-3


@dataclass(frozen=True)
class ClusterPlan:
    topic_count: int
    seed_number: int
    seed: int
    floor: float
    is_main: bool


def cluster_corpus(corpus: Corpus, vectors: np.ndarray | pl.DataFrame, plan: ClusterPlan) -> Tables:
    """`vectors` has a row for each record, or lists the `row`, `column` and `weight` of cells."""
    from scipy import sparse

    from wending.methods import topics
    from wending.methods.embeddings import soft_clusters

    shape = (len(corpus.is_trained), len(corpus.words))
    if isinstance(vectors, pl.DataFrame):
        weight, *places = (vectors[name].to_numpy() for name in ("weight", "row", "column"))
        vectors = sparse.csr_array((weight, tuple(places)), shape)
    clusters = soft_clusters(
        vectors,
        plan.topic_count,
        seed=derive_seed(plan.seed, "clusters", plan.topic_count, plan.seed_number),
        is_trained=corpus.is_trained,
        floor=plan.floor,
    )
    about = {name: getattr(clusters, name) for name in ("topic_count", "sweeps", "converged")}
    tables = {
        "mixtures": pl.Series("mixture", clusters.mixtures).arr.to_list().to_frame(),
        "fits": pl.DataFrame([about]),
        "topics": pl.DataFrame({"topic_id": range(1, clusters.topic_count + 1)}),
    }
    if corpus.words.is_empty():
        return tables

    counts = corpus.records(is_trained=True)
    mixtures = clusters.mixtures[corpus.is_trained]
    weights = np.eye(clusters.topic_count)[mixtures.argmax(axis=1)]
    weights += _WEIGHT_OF_OTHER_RECORDS * mixtures
    topic_words = np.zeros((clusters.topic_count, len(corpus.words)))
    for table in (read() for read in counts):
        own, weights = np.split(weights, [table.shape[0]])
        topic_words += own.T @ table
    topic_words /= topic_words.sum(axis=1, keepdims=True)
    top = topics.top_words(topic_words)
    relevant = topics.top_words(topic_words, word_shares=corpus.word_shares)
    tables["topics"] = tables["topics"].with_columns(
        top_words=pl.Series([", ".join(corpus.words.gather(row)) for row in top]),
        relevant_words=pl.Series([", ".join(corpus.words.gather(row)) for row in relevant]),
        coherence=pl.Series(topics.coherence(counts, top), nan_to_null=True),
    )
    if plan.is_main:
        probabilities = pl.Series("probabilities", topic_words).arr.to_list().to_frame()
        tables["int_topic_words"] = probabilities.with_row_index("topic_id", 1)
    return tables
