"""Results of slow steps, stored under a hash of their inputs and of the code that made them."""

import dataclasses
import hashlib
import time
from collections.abc import Callable, Iterable
from datetime import date
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
import polars as pl
from pydantic import BaseModel

from wending.pipeline import sealed
from wending.pipeline.fingerprint import file_hash
from wending.pipeline.stored import Stored
from wending.pipeline.versions import module_hash

_KEEP_UNUSED_SECONDS = 14 * 24 * 3600


def content_hash(value: Any) -> str:
    """A hash of frames, arrays, settings and plain values, however they are laid out in memory."""
    return hashlib.sha256(repr(_canonical(value)).encode()).hexdigest()


def _canonical(value: Any) -> Any:
    match value:
        case None | str() | int() | float() | bytes() | date() | np.generic():
            return value
        case np.ndarray() if value.dtype != object:
            digest = hashlib.sha256(np.ascontiguousarray(value).reshape(-1).view(np.uint8).data)
            return str(value.dtype), value.shape, digest.hexdigest()
        case pl.Series() if value.dtype.is_numeric() and not value.has_nulls():
            return value.name, _canonical(value.to_numpy())
        case pl.Series():
            lines = value.to_frame().write_ndjson().encode()
            return value.name, str(value.dtype), hashlib.sha256(lines).hexdigest()
        case pl.DataFrame():
            return _canonical(value.get_columns())
        case Stored():
            return value.name
        case BaseModel():
            return _canonical(dict(value))
        case dict():
            return [(key, _canonical(item)) for key, item in value.items()]
        case set() | frozenset():
            return sorted(value)
        case list() | tuple() | np.ndarray():
            return [_canonical(item) for item in value]
    return type(value).__name__, [
        _canonical(getattr(value, field.name)) for field in dataclasses.fields(value)
    ]


@dataclasses.dataclass(frozen=True)
class Cache:
    """Each entry is one sealed file: a zip of frames in Arrow's format.

    A frame called `files` gives the `name` of each stored file that the entry needs.
    """

    folder: Path

    def entry(self, function: Callable[..., Any], *inputs: Any) -> Path:
        """Where the result of `function` for these inputs is, or will be."""
        key = content_hash((module_hash(function.__module__), inputs))
        return self.folder / f"{function.__name__}-{key[:32]}"

    def read(self, entry: Path) -> dict[str, pl.DataFrame] | None:
        """None if the entry is absent or damaged."""
        if (content := sealed.read(entry)) is None:
            return None
        entry.touch()
        with ZipFile(BytesIO(content)) as archive:
            tables = {name: pl.read_ipc(archive.read(name)) for name in archive.namelist()}
        needed = tables["files"]["name"].to_list() if "files" in tables else []
        return tables if all(self.is_whole(self.stored(name)) for name in needed) else None

    def write(self, entry: Path, tables: dict[str, pl.DataFrame]) -> None:
        with ZipFile(content := BytesIO(), "w") as archive:
            for name, frame in tables.items():
                archive.writestr(name, frame.write_ipc(None, compression="lz4").getvalue())
        sealed.write(entry, content.getvalue())

    def store(self, family: str, parquet: bytes) -> Stored:
        name = f"{family}-{hashlib.sha256(parquet).hexdigest()[:32]}.parquet"
        sealed.write_whole(self.folder / name, parquet)
        return self.stored(name)

    def stored(self, name: str) -> Stored:
        return Stored(name, self.folder / name)

    def family(self, family: str) -> list[Stored]:
        """The files stored under this name, whole or not."""
        return [self.stored(path.name) for path in sorted(self.folder.glob(f"{family}-*.parquet"))]

    def is_whole(self, file: Stored) -> bool:
        """Asking counts as a use, which keeps a whole file from being pruned."""
        path = self.folder / file.name
        if is_whole := path.stem.endswith(f"-{file_hash(path)[:32]}"):
            path.touch()
        return is_whole

    def hold(self, files: Iterable[Stored]) -> None:
        """Spare these files however long they go unused, in place of those held before."""
        sealed.write_json(self.folder / "held", {"names": [file.name for file in files]})

    def prune(self) -> None:
        """Delete drafts, and entries that no recent build has used."""
        oldest = time.time() - _KEEP_UNUSED_SECONDS
        held = set(sealed.read_json(self.folder / "held").get("names", []))
        for entry in list(self.folder.glob("*-*")):
            is_spent = entry.name.startswith("draft-") or entry.stat().st_mtime < oldest
            if is_spent and entry.is_file() and entry.name not in held:
                entry.unlink()
