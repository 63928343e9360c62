"""Opens DuckDB files, and writes names and text as SQL."""

import glob
from pathlib import Path
from typing import Any

import duckdb


def connect(path: Path | None = None, *, read_only: bool = False) -> duckdb.DuckDBPyConnection:
    """A connection that downloads nothing and draws no progress bar of its own."""
    # Merging the short row groups of a table of long lists would hold it all in memory.
    config: dict[str, Any] = {"autoinstall_known_extensions": False, "max_vacuum_tasks": 0}
    database = duckdb.connect(path or ":memory:", read_only, config)
    database.execute("set enable_progress_bar = false")
    return database


def literal(text: str | Path | None) -> str:
    return "null" if text is None else "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def pattern_of(path: Path) -> str:
    """DuckDB reads a path as a pattern, and a folder's name may hold `[`, `?` or `*`."""
    return glob.escape(str(path))
