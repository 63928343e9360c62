"""Puts rows in order on disk, so that their parts do not depend on how the texts were counted."""

from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from typing import IO

import polars as pl


class Spool:
    """Takes frames with a `part` and a `row` in any order, and gives each part sorted by row."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._spans: dict[int, list[tuple[int, int]]] = defaultdict(list)

    def add(self, frame: pl.DataFrame) -> None:
        for (part,), rows in frame.partition_by("part", as_dict=True, include_key=False).items():
            start = self._file.tell()
            self._spans[part].append((start, self._file.write(rows.write_ipc(None).getbuffer())))

    def parts(self) -> Iterator[pl.DataFrame]:
        for part in sorted(self._spans):
            frames = []
            for start, size in self._spans[part]:
                self._file.seek(start)
                frames.append(pl.read_ipc(BytesIO(self._file.read(size))))
            yield pl.concat(frames).sort("row", maintain_order=True).drop("row")
