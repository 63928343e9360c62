"""Copies the marts to a new warehouse and to Parquet, using again what has not changed."""

import os
import shutil
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection

from wending.pipeline import progress, sealed
from wending.pipeline.database import connect, identifier, literal
from wending.pipeline.fingerprint import short_hash
from wending.pipeline.study import Outputs

# BI drivers bundle their own, older DuckDB.
STORAGE_VERSION = "v1.0.0"
# A draft that is cut short needs no log to recover.
_OPTIONS = f"storage_version '{STORAGE_VERSION}', recovery_mode 'no_wal_writes'"
_LARGE_ROWS, _LARGE_LISTED = 10_000, 100_000
_LARGE_DATABASE_BYTES = 250_000_000
# DuckDB holds a whole row group in memory, however long its rows' lists are.
_USUAL_ROWS_PER_GROUP, _LISTED_PER_GROUP = 122_880, 8_000_000
# dbt leaves tables with `__dbt_` in their names when it is interrupted.
_MARTS = """
    select
        table_name,
        any_value(table_comment),
        list((column_name, column_comment)),
        any_value(checksums.checksum),
        any_value(checksums.row_count),
        any_value(checksums.listed_count)
    from information_schema.tables
    inner join information_schema.columns using (table_catalog, table_schema, table_name)
    left join raw.checksums on checksums.node = 'model.wending.' || table_name
    where table_schema = 'main' and not contains(table_name, '__dbt_')
    group by table_name
    order by table_name
"""


@dataclass(frozen=True)
class Mart:
    name: str
    comment: str | None
    column_comments: list[tuple[str, str | None]]
    checksum: str | None
    """None for seeds and for the study's own models, which are always copied."""
    row_count: int | None
    listed_count: int | None

    @property
    def is_large(self) -> bool:
        return (self.row_count or 0) > _LARGE_ROWS or (self.listed_count or 0) > _LARGE_LISTED

    @property
    def rows_per_group(self) -> int | None:
        """None if the usual number will do."""
        if not self.row_count or not self.listed_count or self.listed_count <= _LISTED_PER_GROUP:
            return None
        rows = max(_LISTED_PER_GROUP * self.row_count // self.listed_count, 1)
        return rows if rows < _USUAL_ROWS_PER_GROUP else None

    @property
    def version(self) -> str | None:
        return self.checksum and short_hash(self)


def draft_tables(outputs: Outputs, draft: Outputs, published: Collection[str]) -> list[Mart]:
    """`published` are the versions whose Parquet files are in place."""
    with connect(outputs.working_database) as database:
        marts = [Mart(*row) for row in database.execute(_MARTS).fetchall()]
        with _in_little_memory(database) if takes_turns(outputs) else nullcontext():
            _draft_warehouse(database, marts, outputs, draft)
            for mart in marts:
                file = f"{mart.name}.parquet"
                if mart.version in published:
                    _keep(outputs.parquet / file, draft.parquet / file)
                else:
                    _write_parquet(database, mart, draft.parquet / file)
    return marts


def takes_turns(outputs: Outputs) -> bool:
    """Whether the tables are so large that nothing else may query them while they are copied."""
    return outputs.working_database.stat().st_size > _LARGE_DATABASE_BYTES


def _draft_warehouse(
    database: DuckDBPyConnection, marts: Sequence[Mart], outputs: Outputs, draft: Outputs
) -> None:
    # DuckDB cannot write a database under every path, and the private folder's is safe.
    (warehouse := outputs.work / "draft.duckdb").unlink(missing_ok=True)
    if lasting := [mart for mart in marts if mart.is_large or mart.row_count == 0]:
        shutil.copyfile(_lasting_tables(database, lasting, outputs.work / "large"), warehouse)
    others = [mart for mart in marts if mart not in lasting]
    with _attached(database, warehouse):
        for mart in progress.track("Publishing", others, len(others)):
            _copy_table(database, mart)
    shutil.move(warehouse, draft.warehouse)


def _lasting_tables(database: DuckDBPyConnection, marts: Sequence[Mart], folder: Path) -> Path:
    """A warehouse of the large and the empty tables, which seldom change and take long to write.

    Editing the published file would be as quick, but deleted rows would stay in its free blocks.
    """
    version = short_hash(marts)
    for path in folder.glob(f"{version}-*.duckdb"):
        if path.stem == f"{version}-{sealed.checksum(path)}":
            return path
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with _attached(database, path := folder / "draft.duckdb"):
        for mart in marts:
            _copy_table(database, mart)
    return path.rename(folder / f"{version}-{sealed.checksum(path)}.duckdb")


@contextmanager
def _in_little_memory(database: DuckDBPyConnection) -> Iterator[None]:
    """DuckDB would keep every block that it copies, in case it is wanted again."""
    database.execute("set memory_limit = '1GB'")
    yield
    database.execute("reset memory_limit")


@contextmanager
def _attached(database: DuckDBPyConnection, path: Path) -> Iterator[None]:
    database.execute(f"attach {literal(path)} as draft ({_OPTIONS}); begin")
    yield
    # Detaching checkpoints too, but says nothing if the disk is full.
    database.execute("commit; checkpoint draft; detach draft")


def _copy_table(database: DuckDBPyConnection, mart: Mart) -> None:
    table = identifier(mart.name)
    statements = [f"create table draft.{table} as from working.main.{table}"]
    if step := mart.rows_per_group:
        statements[0] += " limit 0"
        statements += [
            f"insert into draft.{table} from working.main.{table} where rowid >= {first} and "
            f"rowid < {first + step}; commit; checkpoint draft; begin"
            for first in range(0, mart.row_count or 0, step)
        ]
    statements += [
        f"comment on table draft.{table} is {literal(mart.comment or None)}",
        *(
            f"comment on column draft.{table}.{identifier(column)} is {literal(text)}"
            for column, text in mart.column_comments
            if text
        ),
    ]
    database.execute(";".join(statements))


def _write_parquet(database: DuckDBPyConnection, mart: Mart, path: Path) -> None:
    options = f"compression zstd, kv_metadata {{wending_table: {literal(mart.name)}}}"
    options += f", row_group_size {mart.rows_per_group or _USUAL_ROWS_PER_GROUP}"
    database.execute(f"copy working.main.{identifier(mart.name)} to {literal(path)} ({options})")


def _keep(published: Path, draft: Path) -> None:
    """The file keeps its time, so that tools which follow the folder do not fetch it again."""
    try:
        os.link(published, draft)
    except OSError:  # a file system without links
        shutil.copy2(published, draft)
