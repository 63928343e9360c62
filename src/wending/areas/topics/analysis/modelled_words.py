"""A shard's counts in the words of the vocabulary. Workers run these."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from wending.areas.topics.analysis.bags import to_bags
from wending.areas.topics.analysis.counting import read_counts
from wending.methods.seeds import derive_rng
from wending.pipeline.stored import Stored
from wending.text.words import CountedTexts


@dataclass(frozen=True)
class Vocabulary:
    words: pl.Series
    """Those that passed the cut-offs, sorted. Samples are drawn from all of them."""
    is_held: np.ndarray
    sample_words: int | None
    seed: int


class Made(NamedTuple):
    lengths: pl.DataFrame
    """Each record's `row`, its `token_count`, and that count `unsampled`."""
    words: np.ndarray
    totals: np.ndarray
    """The tokens and the records of those `words`, among the trained records."""
    bags: pl.DataFrame
    learned: pl.DataFrame


def held_in_samples(shard: Stored, records: pl.DataFrame, vocabulary: Vocabulary) -> np.ndarray:
    counted = read_counts(shard, records["text"].to_numpy())
    [counts] = _renumbered(counted, vocabulary.words, counted.counts)
    return _sampled(counts, records, vocabulary).sum(axis=0)


def bags_of(shard: Stored, records: pl.DataFrame, vocabulary: Vocabulary, by_passage: bool) -> Made:
    counted = read_counts(shard, records["text"].to_numpy())
    whole, passages = _renumbered(counted, vocabulary.words, counted.counts, counted.passages)
    counts = _sampled(whole, records, vocabulary)
    if not vocabulary.is_held.all():
        counts, passages = counts[:, vocabulary.is_held], passages[:, vocabulary.is_held]
    lengths = counts.sum(axis=1)
    is_trained = records["may_train"].to_numpy() & (lengths > 0)
    bags = records.select("part", "row", "record_id", is_trained="may_train").hstack(
        to_bags(counts)
    )

    is_learned = is_trained[counted.passage_texts] & (np.diff(passages.indptr) > 0) & by_passage
    owners = counted.passage_texts[is_learned]
    # A text whose passages hold no modelled word is learned whole.
    wholes = np.setdiff1d(np.flatnonzero(is_trained), owners)
    learned = to_bags(sparse.vstack([passages[is_learned], counts[wholes]], format="csr"))
    places = records.select("row", part="learned_part")[np.append(owners, wholes)]

    trained = counts[is_trained]
    totals = np.stack(
        [trained.sum(axis=0), np.bincount(trained.indices, minlength=counts.shape[1])]
    )
    words = np.flatnonzero(totals[0])
    return Made(
        records.select("row", token_count=lengths, unsampled=whole.sum(axis=1)),
        words,
        totals[:, words],
        bags.filter(lengths > 0),
        places.hstack(learned),
    )


def _renumbered(
    counted: CountedTexts, words: pl.Series, *tables: sparse.csr_array
) -> list[sparse.csr_array]:
    """The tables with a column for each of `words`, and without the others."""
    own = counted.words.to_frame("word").with_row_index("own")
    shared = own.join(words.to_frame("word").with_row_index("id"), "word", maintain_order="left")
    ids = shared["id"].to_numpy().astype(np.int32)
    return [
        sparse.csr_array((kept.data, ids[kept.indices], kept.indptr), (kept.shape[0], len(words)))
        for kept in (table[:, shared["own"].to_numpy()] for table in tables)
    ]


def _sampled(
    counts: sparse.csr_array, records: pl.DataFrame, vocabulary: Vocabulary
) -> sparse.csr_array:
    """Equally many tokens of each record, drawn without replacement, and none of a shorter one."""
    if not (size := vocabulary.sample_words):
        return counts
    counts = counts.copy()
    for row, record_id in enumerate(records["record_id"]):
        cells = counts.data[counts.indptr[row] : counts.indptr[row + 1]]
        rng = derive_rng(vocabulary.seed, "sample", record_id)
        cells[:] = rng.multivariate_hypergeometric(cells, size) if cells.sum() >= size else 0
    counts.eliminate_zeros()
    return counts
