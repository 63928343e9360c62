"""Parquet files in the cache, for tables that are too large to hold at once."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

import polars as pl


@dataclass(frozen=True)
class Stored:
    """A file whose name ends in a hash of its content.

    Sent to another process, it takes its content along, so workers need no shared disk.
    """

    name: str
    source: Path | bytes

    def read(self, *columns: str) -> pl.DataFrame:
        file = self.source.open("rb") if isinstance(self.source, Path) else BytesIO(self.source)
        with file:
            return pl.read_parquet(file, columns=list(columns) or None)

    def __reduce__(self) -> tuple[Any, ...]:
        content = self.source.read_bytes() if isinstance(self.source, Path) else self.source
        return Stored, (self.name, content)


def as_parquet(frame: pl.DataFrame) -> bytes:
    frame.write_parquet(content := BytesIO(), compression="lz4", statistics=False)
    return content.getvalue()
