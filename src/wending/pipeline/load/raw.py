"""Writes the raw tables of the working database, touching only those that changed."""

from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection

from wending.pipeline.database import literal, pattern_of
from wending.pipeline.declared import raw_tables
from wending.pipeline.frames import ArrowStream, conform
from wending.pipeline.load.snapshot import Snapshot

_CHECKSUMS = """
    create schema if not exists raw;
    create table if not exists raw.checksums (
        node varchar primary key,
        checksum varchar,
        row_count bigint,
        is_changed boolean,
        listed_count bigint -- the values in a mart's lists
    )
"""


def write_raw(
    database: DuckDBPyConnection, snapshot: Snapshot, text_files: list[Path]
) -> list[str] | None:
    """Return dbt's ids of the tables that changed, or None if the database is new.

    `raw.checksums` marks them too, and dbt's models go on to mark themselves there.
    """
    database.begin()
    database.execute(_CHECKSUMS)
    database.execute("update raw.checksums set is_changed = false")
    loaded = dict(database.execute("select node, checksum from raw.checksums").fetchall())
    # The files may have moved, or been made again, with the same texts in them.
    _view_texts(database, text_files)
    changed = []
    for name, table in raw_tables().items():
        node, checksum = f"source.wending.raw.{name}", snapshot.hashes[name]
        if loaded.get(node) == checksum:
            continue
        if name != "texts":
            database.execute(f"create or replace table raw.{name} ({table.definition})")
            _insert(database, name, snapshot.tables.get(name, pl.DataFrame()))
        row = f"{literal(node)}, {literal(checksum)}, null, true, null"
        database.execute(f"insert or replace into raw.checksums values ({row})")
        changed.append(node)
    database.commit()
    return changed if loaded else None


def _insert(database: DuckDBPyConnection, table: str, frame: pl.DataFrame) -> None:
    if not frame.is_empty():
        database.register("incoming", ArrowStream(conform(f"raw.{table}", frame)))
        database.execute(f"insert into raw.{table} select * from incoming")
        database.unregister("incoming")


def _view_texts(database: DuckDBPyConnection, files: list[Path]) -> None:
    columns = raw_tables()["texts"].types.items()
    query = f"select {', '.join(f'null::{kind} as {name}' for name, kind in columns)} limit 0"
    if files:
        paths = ", ".join(literal(pattern_of(path)) for path in files)
        query = f"from read_parquet([{paths}], hive_partitioning = false)"
    database.execute(f"create or replace view raw.texts as {query}")
