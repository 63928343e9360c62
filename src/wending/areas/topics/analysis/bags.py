"""A sparse table of word counts as a frame, with one row of lists per text, and back."""

from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from wending.pipeline.cache import Cache
from wending.pipeline.stored import as_parquet

if TYPE_CHECKING:
    from scipy import sparse


def to_bags(counts: "sparse.csr_array") -> pl.DataFrame:
    """Columns `word_ids`, which count from 1, and `counts`."""
    rows = pl.int_range(counts.shape[0], dtype=pl.Int32, eager=True).alias("row")
    cells = {"word_ids": counts.indices + 1, "counts": counts.data}
    row_of_cell = pl.Series("row", rows.to_numpy().repeat(np.diff(counts.indptr))).set_sorted()
    bags = (
        pl.DataFrame(cells).cast(pl.Int32).with_columns(row_of_cell).group_by("row").agg(pl.all())
    )
    return (
        rows.to_frame()
        .join(bags, "row", "left", maintain_order="left")
        .select(pl.col(*cells).fill_null([]))
    )


def from_bags(bags: pl.DataFrame, word_count: int) -> "sparse.csr_array":
    from scipy import sparse

    ids, counts = (
        bags[name].explode(empty_as_null=False).to_numpy() for name in ("word_ids", "counts")
    )
    starts = np.append(0, bags["counts"].list.len().to_numpy().cumsum(dtype=np.int64))
    starts = starts.astype(np.int32 if len(ids) < 2**31 else np.int64)
    return sparse.csr_array((counts.copy(), ids - 1, starts), shape=(len(bags), word_count))


def store_bags(kind: str, bags: pl.DataFrame, cache: Cache) -> dict[str, object]:
    """A row of `files`."""
    name = cache.store(kind, as_parquet(bags.rechunk())).name
    return {"name": name, "kind": kind, "cells": bags["counts"].list.len().sum()}
