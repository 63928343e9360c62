"""What an analysis is given besides its frames: the settings, the workers and the cache."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

import polars as pl
from duckdb import DuckDBPyRelation

from wending.methods.blas import one_blas_thread
from wending.methods.parallel import Processes, Threads, Workers
from wending.pipeline import progress
from wending.pipeline.cache import Cache
from wending.pipeline.cluster import workers_for
from wending.pipeline.frames import Tables
from wending.pipeline.settings import CommonSettings
from wending.pipeline.stored import as_parquet

S = TypeVar("S", bound=CommonSettings, covariant=True)


@dataclass(frozen=True)
class Run(Generic[S]):
    settings: S
    cache: Cache

    @classmethod
    def of(cls, staged: DuckDBPyRelation, settings: type[S]) -> "Run[S]":
        """The run that a dbt Python model is part of, from its area's `stg_AREA_settings`."""
        [(given, database_path)] = staged.fetchall()
        return cls(settings.model_validate_json(given), Cache(Path(database_path).parent / "cache"))

    @cached_property
    def workers(self) -> Workers:
        return workers_for(self.settings.compute)

    def cached(
        self,
        label: str,
        function: Callable[..., Tables],
        *inputs: Any,
        unkeyed: dict[str, Any] | None = None,
    ) -> Tables:
        """`function(*inputs, **unkeyed)`, run here unless it is cached.

        `unkeyed` is for what cannot change the result, such as the workers.
        """
        entry = self.cache.entry(function, *inputs)
        if (tables := self.cache.read(entry)) is None:
            with progress.step(label), one_blas_thread():
                tables = function(*inputs, **(unkeyed or {}))
            self.cache.write(entry, tables)
        return tables

    def map_cached(
        self,
        label: str,
        function: Callable[..., Tables],
        calls: Sequence[tuple[Any, ...]],
        *,
        common: Sequence[Any] = (),
        holds_gil: bool = False,
        stores: str | None = None,
    ) -> list[Tables]:
        """`function(*common, *call)` for each call. Those not yet cached run on the workers.

        `common` is sent to them once. Calls that hold the GIL get processes in place of threads.
        The frame that `stores` names goes to disk, and `files` comes back in its place.
        """
        entries = [self.cache.entry(function, *common, *call) for call in calls]
        found = {entry: self.cache.read(entry) for entry in entries}
        missing = {
            entry: call for entry, call in zip(entries, calls, strict=True) if found[entry] is None
        }
        if missing:
            workers = self.workers
            if holds_gil and isinstance(workers, Threads) and min(workers.count, len(missing)) > 1:
                workers = Processes(min(workers.count, len(missing)))
            shared = [workers.share(value) for value in common]
            whole_calls = ((function, *shared, *call) for call in missing.values())
            results = progress.track(label, workers.map(_repeatably, whole_calls), len(missing))
            for entry, tables in zip(missing, results, strict=True):
                if stores:
                    file = self.cache.store(stores, as_parquet(tables.pop(stores)))
                    tables["files"] = pl.DataFrame({"name": [file.name]})
                self.cache.write(entry, tables)
                found[entry] = tables
        return [found[entry] or {} for entry in entries]


def _repeatably(function: Callable[..., Tables], *arguments: Any) -> Tables:
    with one_blas_thread():
        return function(*arguments)
