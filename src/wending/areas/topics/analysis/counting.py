"""Counts each text once, into Parquet shards in the cache, so that a new one is counted alone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from duckdb import DuckDBPyRelation
from scipy import sparse

from wending.methods.parallel import ONE_CORE, Workers, in_batches
from wending.pipeline import progress
from wending.pipeline.cache import Cache
from wending.pipeline.database import literal
from wending.pipeline.stored import Stored, as_parquet
from wending.text.cleaning import Cleaning
from wending.text.stop_words import count_stop_words
from wending.text.words import BATCH_CHARACTERS, CountedTexts, WordCounts, count_words

_TEXTS_PER_FETCH = 16
# A work's volumes may be stored far apart, and each waits in memory for the last of them.
_VOLUMES_PER_QUERY = 400
_MOST_NAMES_IN_A_QUERY = 5000
_TABLES = ("counts", "passages", "places", "dropped")
_ARRAYS = ("data", "indices", "indptr")
_FACTS = ("key", "kept_tokens", "raw_tokens", "cells", "passage_cells", "hits", "is_enough")

Text = tuple[str, list[str]]
"""A key, and the content of each volume."""


@dataclass(frozen=True)
class Counting:
    """All that a text's counts depend on, besides its files."""

    cleaning: Cleaning
    passage_words: int
    passages_per_text: int
    decoder_version: str


def count_texts(
    files: Mapping[str, list[str]],
    counting: Counting,
    texts: DuckDBPyRelation,
    cache: Cache,
    workers: Workers,
) -> tuple[list[Stored], pl.DataFrame]:
    """The shards that hold these texts, and each one's facts with its `shard` and `text` there.

    `files` names each text's volumes, under a key that changes with their content.
    """
    family = cache.entry(count_texts, counting).name
    shards, facts, waiting = [], [], dict(files)

    def take(shard: Stored) -> None:
        own = shard.read(*_FACTS).explode(_FACTS).with_row_index("text")
        own = own.filter(pl.Series([waiting.pop(key, None) is not None for key in own["key"]]))
        if len(own):
            facts.append(own.with_columns(shard=len(shards)))
            shards.append(shard)

    for shard in filter(cache.is_whole, cache.family(family)):
        take(shard)
    if waiting:
        tracked = progress.track("Counting words", _fetch(dict(waiting), texts), len(waiting))
        batches = in_batches(tracked, lambda text: sum(map(len, text[1])), BATCH_CHARACTERS)
        for parquet in workers.map(_count, ((batch, counting) for batch in batches)):
            take(cache.store(family, parquet))
    return shards, pl.concat(facts)


def _fetch(files: Mapping[str, list[str]], texts: DuckDBPyRelation) -> Iterator[Text]:
    """The texts in the order in which they are stored, which is the quickest to read."""
    single = [key for key in files if len(files[key]) == 1]
    several = (key for key in files if len(files[key]) > 1)
    for keys in filter(
        None, [single, *in_batches(several, lambda k: len(files[k]), _VOLUMES_PER_QUERY)]
    ):
        keys_of = defaultdict(list)
        for key in keys:
            for name in files[key]:
                keys_of[name].append(key)
        stored = texts.select("text_file", "text")
        if len(keys_of) <= _MOST_NAMES_IN_A_QUERY:
            stored = stored.filter(f"text_file in ({', '.join(map(literal, keys_of))})")
        found = defaultdict(list)
        for name, text in stored.iter_rows(_TEXTS_PER_FETCH):
            for key in keys_of.get(name, []):
                found[key].append((files[key].index(name), text))
                if len(found[key]) == len(files[key]):
                    yield key, [text for _, text in sorted(found.pop(key))]


def _count(texts: list[Text], counting: Counting) -> bytes:
    """A shard, which is one row of lists."""
    counted = count_words(
        (volume for _, volumes in texts for volume in volumes),
        counting.cleaning,
        passage_words=counting.passage_words,
        passages_per_text=counting.passages_per_text,
        workers=ONE_CORE,
    )
    if (volume_count := counted.counts.shape[0]) > len(texts):
        starts = np.cumsum([0, *(len(volumes) for _, volumes in texts)], dtype=np.int32)
        cells = np.ones(volume_count, np.int32), np.arange(volume_count, dtype=np.int32), starts
        counted = counted.joined(sparse.csr_array(cells))
    kept, passage_cells = counted.counts.sum(axis=1), np.diff(counted.passages.indptr)
    hits, is_enough = count_stop_words(counted, counting.cleaning)
    columns = {
        "key": [key for key, _ in texts],
        "kept_tokens": kept,
        "raw_tokens": kept + counted.dropped.counts.sum(axis=1),
        "cells": np.diff(counted.counts.indptr).astype(int),
        "passage_cells": np.bincount(counted.passage_texts, passage_cells, len(texts)).astype(int),
        "hits": hits.astype(np.int32),
        "is_enough": is_enough,
        "words": counted.words,
        "dropped_words": counted.dropped.words,
        "passage_texts": counted.passage_texts,
    }
    tables = counted.counts, counted.passages, counted.places, counted.dropped.counts
    for name, table in zip(_TABLES, tables, strict=True):
        columns |= {f"{name}_{array}": getattr(table, array).astype(np.int32) for array in _ARRAYS}
    return as_parquet(
        pl.DataFrame({name: pl.Series(one).implode() for name, one in columns.items()})
    )


def read_counts(shard: Stored, texts: np.ndarray) -> CountedTexts:
    """The counts of these texts of a shard, in this order."""
    stored = {column.name: column[0] for column in shard.read()}

    def table(name: str, words: str = "words") -> sparse.csr_array:
        data, indices, starts = (stored[f"{name}_{one}"].to_numpy(writable=True) for one in _ARRAYS)
        return sparse.csr_array((data, indices, starts), (len(starts) - 1, len(stored[words])))

    counted = CountedTexts(
        stored["words"],
        table("counts"),
        table("passages"),
        stored["passage_texts"].to_numpy(),
        table("places"),
        WordCounts(stored["dropped_words"], table("dropped", "dropped_words")),
    )
    if np.array_equal(texts, np.arange(len(stored["key"]))):
        return counted
    return counted.joined(sparse.eye_array(len(stored["key"]), dtype=np.int32, format="csr")[texts])
