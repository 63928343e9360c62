"""Counts each text once, into Parquet shards in the cache, so that a new one is counted alone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from wending.areas.topics.analysis.stored_texts import StoredTexts
from wending.methods.parallel import ONE_CORE, Workers, in_batches
from wending.pipeline import progress
from wending.pipeline.cache import Cache
from wending.pipeline.stored import Stored, as_parquet
from wending.text.cleaning import Cleaning
from wending.text.stop_words import count_stop_words
from wending.text.words import BATCH_CHARACTERS, CountedTexts, WordCounts, count_words

# A work's volumes may be stored far apart, and each waits in memory for the last of them.
_MOST_WAITING_WORKS = 100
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
    texts: StoredTexts,
    cache: Cache,
    workers: Workers,
) -> tuple[list[Stored], pl.DataFrame]:
    """The shards that hold these texts, and each one's facts with its `shard` and `text` there.

    `files` names each text's volumes, under a key that changes with their content.
    """
    family = cache.entry(count_texts, counting).name
    shards: list[Stored] = []
    facts, waiting = [], dict(files)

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
    cache.hold(shards)
    return shards, pl.concat(facts)


def _fetch(files: Mapping[str, list[str]], texts: StoredTexts) -> Iterator[Text]:
    """The texts in the order in which they are stored. Works that could not wait come after."""
    while files:
        keys_of = defaultdict(list)
        for key, names in files.items():
            for name in names:
                keys_of[name].append(key)
        found: dict[str, dict[str, str]] = {}
        later = {}
        for name, text in texts.each(keys_of):
            for key in keys_of[name]:
                if key in later or (key not in found and len(found) >= _MOST_WAITING_WORKS):
                    later[key] = files[key]
                    continue
                found.setdefault(key, {})[name] = text
                if len(found[key]) == len(files[key]):
                    yield key, list(map(found.pop(key).__getitem__, files[key]))
        files = later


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
