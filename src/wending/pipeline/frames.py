"""Frames on their way out of DuckDB and back in."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
import polars as pl
from duckdb import DuckDBPyRelation

from wending.pipeline.declared import declared

Tables = dict[str, pl.DataFrame]

_ROWS_PER_LIST = 2048
_DTYPES: dict[str, pl.DataType] = {
    "varchar": pl.String(),
    "json": pl.String(),
    "boolean": pl.Boolean(),
    "integer": pl.Int32(),
    "bigint": pl.Int64(),
    "float": pl.Float32(),
    "double": pl.Float64(),
    "date": pl.Date(),
    "timestamp": pl.Datetime("us"),
}


class ArrowStream:
    """A frame as DuckDB reads it. Given the frame itself, DuckDB would load pyarrow."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self.__arrow_c_stream__ = frame.__arrow_c_stream__


def rows(relation: DuckDBPyRelation, *order: str) -> pl.DataFrame:
    """A relation's rows, sorted by `order`. End it in a unique key: seeded draws depend on it."""
    return pl.DataFrame(relation.order(", ".join(order)))


def matrix(vectors: pl.Series) -> np.ndarray:
    """A column of equally long lists, such as mixtures, as an array with one row each."""
    if vectors.is_empty():
        return np.empty((0, 0))
    return vectors.explode().to_numpy(writable=True).reshape(len(vectors), -1)


@cache
def schema(table: str) -> pl.Schema:
    """The columns that dbt's YAML declares for a model, less those tagged `from_sql`."""
    return pl.Schema({name: _dtype(kind) for name, kind in declared(table).types.items()})


def conform(table: str, *parts: pl.DataFrame | Sequence[Mapping[str, Any]]) -> pl.DataFrame:
    """Frames or lists of rows, end to end, in the declared order and types. NaN becomes NULL.

    A column that is unknown or missing is an error: an undefined value must be given as None.
    """
    columns = schema(table)
    frames = [pl.DataFrame(schema=columns)]
    for part in parts:
        for given in [part.columns] if isinstance(part, pl.DataFrame) else part:
            if differing := set(given) ^ columns.keys():
                unknown, missing = differing - columns.keys(), differing & columns.keys()
                raise KeyError(f"{table}: unknown {sorted(unknown)}, missing {sorted(missing)}")
        frame = part if isinstance(part, pl.DataFrame) else pl.DataFrame(list(part), columns)
        frames.append(frame.select(*columns).cast(columns))
    return pl.concat(frames).with_columns(pl.col(pl.Float64).fill_nan(None))


def _dtype(sql_type: str) -> pl.DataType:
    return pl.List(_dtype(sql_type[:-2])) if sql_type.endswith("[]") else _DTYPES[sql_type]


def pack(tables: Tables) -> ArrowStream:
    """Several frames as the one table that a dbt model may return.

    Each is conformed to the model of its name. It becomes a column of lists of its rows,
    which the `unpack` macro turns back. `tables` is emptied, so that no frame is held twice.
    """
    tallest = max(frame.height for frame in tables.values())
    starts = range(0, max(tallest, 1), _ROWS_PER_LIST)
    columns = []
    for name in list(tables):
        records = conform(name, tables.pop(name)).to_struct(name)
        columns.append(pl.concat(records.slice(at, _ROWS_PER_LIST).implode() for at in starts))
    return ArrowStream(pl.DataFrame(columns))
