"""Keeps the decoded texts in small Parquet files, on which `raw.texts` is a view.

In a table, DuckDB would hold 2,048 books in memory to write or to read any one of them.
"""

from functools import partial
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import polars as pl

from wending.formats.texts import UnreadableTextError, document_in, read_content
from wending.methods.parallel import Threads, in_batches
from wending.pipeline import progress, sealed
from wending.pipeline.cluster import workers_for
from wending.pipeline.fingerprint import Fingerprint
from wending.pipeline.load.texts import Volume
from wending.pipeline.stored import as_parquet
from wending.pipeline.study import Study
from wending.pipeline.versions import module_hash

_BATCH_BYTES = 12_000_000


class _File(NamedTuple):
    text_file: str
    content_hash: str
    content: bytes = b""
    problem: str | None = None


def store_texts(
    folder: Path, study: Study, volumes: list[Volume], fingerprint: Fingerprint
) -> list[Path]:
    """The files in `folder` that hold just these volumes. Those whole and current are kept."""
    folder.mkdir(exist_ok=True)
    version = module_hash(__name__)[:16]
    waiting = {v.text_file: fingerprint.files[study.name(v.path)] for v in volumes}
    files = []
    for path in sorted(folder.glob(f"{version}-*.parquet")):
        if path.stem.endswith(f"-{sealed.checksum(path)}"):
            names = pl.read_parquet(path, columns=["text_file", "content_hash"], glob=False)
            held = dict(names.iter_rows())
            if held.items() <= waiting.items():
                files.append(path)
                for name in held:
                    del waiting[name]
    for unused in set(folder.iterdir()) - set(files):
        unused.unlink()
    if calls := [(volume,) for volume in volumes if volume.text_file in waiting]:
        compute, read = study.settings.compute, partial(_read, study, fingerprint)
        read_files = Threads(compute.threads).map(read, calls)
        tracked = progress.track("Reading texts", read_files, len(calls))
        batches = in_batches(tracked, lambda file: len(file.content), _BATCH_BYTES)
        for parquet in workers_for(compute).map(_decode, zip(batches)):
            (draft := folder / f"{version}-{uuid4().hex}").write_bytes(parquet)
            files.append(draft.replace(f"{draft}-{sealed.checksum(draft)}.parquet"))
    return files


def _read(study: Study, fingerprint: Fingerprint, volume: Volume) -> _File:
    file = _File(volume.text_file, fingerprint.files[study.name(volume.path)])
    try:
        file = file._replace(content=read_content(volume.path))
    except UnreadableTextError as error:
        file = file._replace(problem=study.without_paths(str(error)))
    fingerprint.confirm(study, [volume.path])
    return file


def _decode(files: list[_File]) -> bytes:
    """The rows of `raw.texts`."""
    rows = [(file.text_file, file.content_hash, *_text_and_problem(file)) for file in files]
    schema = dict.fromkeys(["text_file", "content_hash", "text", "problem"], pl.String)
    frame = pl.DataFrame(rows, schema, orient="row")
    return as_parquet(frame.with_columns(is_read=pl.col("text").is_not_null()))


def _text_and_problem(file: _File) -> tuple[str | None, str | None]:
    if file.problem:
        return None, file.problem
    try:
        document = document_in(file.content)
    except UnreadableTextError as error:
        return None, str(error)
    return document.text, document.note
