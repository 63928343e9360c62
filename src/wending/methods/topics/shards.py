"""A table of counts in pieces, so that a fit can share them out and need not hold them all."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from wending.methods.parallel import Workers
from wending.methods.topics.kernel import Shard
from wending.methods.topics.model import as_counts, with_cells

Part: TypeAlias = Callable[[], sparse.csr_array]
"""Reads some consecutive texts' counts, each time that they are needed."""
Counts: TypeAlias = sparse.sparray | np.ndarray | Sequence[Part]
"""A (texts, words) table, whole or in parts."""

_CELLS_THAT_A_ROW_COSTS = 5
_CELLS_PER_SHARD = 100_000
_CELLS_PER_SHARD_AND_COLUMN = 32
# Beyond enough shards for one machine's cores, each must be worth a trip to a cluster.
_SHARDS_FOR_ONE_MACHINE = 16
_CELLS_PER_FURTHER_SHARD = 4_000_000


def is_in_parts(counts: Counts) -> bool:
    return isinstance(counts, Sequence) and all(map(callable, counts))


def in_single_precision(counts: Any) -> sparse.csr_array:
    table = as_counts(counts)
    return with_cells(table, table.data.astype(np.float32, copy=False))


def pieces(counts: Counts) -> list[Part | sparse.csr_array]:
    """The parts, or runs of rows with about as much work each. The workers do not decide them.

    A sweep of each returns a copy of every column, so it must hold many cells per column to pay.
    """
    if is_in_parts(counts):
        return list(counts)
    table = in_single_precision(counts)
    least_cells = max(_CELLS_PER_SHARD, _CELLS_PER_SHARD_AND_COLUMN * table.shape[1])
    most = max(_SHARDS_FOR_ONE_MACHINE, table.nnz // _CELLS_PER_FURTHER_SHARD)
    count = 1 << max(0, min(2 * table.nnz // least_cells, most).bit_length() - 1)
    work = table.indptr + _CELLS_THAT_A_ROW_COSTS * np.arange(len(table.indptr))
    inner = np.searchsorted(work, np.arange(1, count) * (work[-1] / count))
    return [table[first:end] for first, end in pairwise([0, *inner, table.shape[0]])]


def tables(counts: Any) -> Iterator[sparse.csr_array]:
    """Each part in turn, or else the whole table."""
    return (as_counts(table_of(piece)) for piece in (counts if is_in_parts(counts) else [counts]))


def table_of(piece: Part | sparse.csr_array) -> sparse.csr_array:
    return piece() if callable(piece) else piece


def shard_of(piece: Part | sparse.csr_array) -> Shard:
    table = table_of(piece)
    return Shard(
        table.indptr.astype(np.int64, copy=False),
        table.indices.astype(np.int32, copy=False),
        table.data.astype(np.float32, copy=False),
    )


def map_tables(
    function: Callable[..., Any], counts: Counts, workers: Workers, *arguments: Any
) -> Iterator[Any]:
    """`function(table, *arguments)` for each of the pieces, which its worker reads."""
    return workers.map(_apply, ((function, piece, *arguments) for piece in pieces(counts)))


def _apply(function: Callable[..., Any], piece: Part | sparse.csr_array, *arguments: Any) -> Any:
    return function(table_of(piece), *arguments)
