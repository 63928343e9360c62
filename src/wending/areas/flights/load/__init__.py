"""Reads `streams/COLLECTION/NAME.*`: a book as its paragraphs, a table as its turns."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import polars as pl

from wending.areas.flights.load.hints import note_unused_columns
from wending.areas.flights.load.replies import with_depths
from wending.areas.flights.settings import TURN_COLUMNS
from wending.areas.speakers.settings import Settings
from wending.formats import clues, values
from wending.formats.problems import Problems
from wending.formats.texts import UnreadableTextError, read_document
from wending.pipeline.frames import conform
from wending.pipeline.load.tables import TABLE_SUFFIXES, load_table, published_extras
from wending.pipeline.study import Study
from wending.text.gutenberg import strip_boilerplate

_ALIASES = {
    "turn_id": ["comment_id"],
    "parent_id": ["parent_comment_id", "reply_to", "in_reply_to"],
    "posted_at": ["created_utc", "created_at"],
    "debate": ["debate_id", "agenda_item"],
}
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


def load(study: Study[Settings], problems: Problems) -> dict[str, pl.DataFrame]:
    files: dict[tuple[str, str], str] = {}
    streams, turns = [], []
    for path in study.files("streams"):
        file = study.use(path)
        place = PurePosixPath(re.sub(r"(?i)\.(gz|bz2)$", "", file))
        # A file with no folder of its own belongs to a collection called `streams`.
        collection, *name = place.with_suffix("").parts[len(place.parts) > 2 :]
        stream_id = "/".join(name)
        if (earlier := files.setdefault((collection, stream_id), file)) != file:
            reason = f"It has the same name as {earlier}"
            problems.error(file, None, reason, "Rename or remove one of them.")
            continue
        with problems.gathering():
            if place.suffix.lower() in TABLE_SUFFIXES - {".txt"}:
                rows = _read_turns(study, path, problems)
                kind = "thread" if rows["parent_id"].count() else "turns"
            else:
                rows, kind = _read_paragraphs(path, file, problems), "prose"
            stream = {"collection": collection, "stream_id": stream_id, "kind": kind}
            streams.append(stream | {"source_file": file})
            turns.append(rows.with_columns(**{key: pl.lit(cell) for key, cell in stream.items()}))
    if not streams:
        return {}
    # Prose has few of the columns.
    every_turn = pl.concat([conform("raw.stream_turns"), *turns], how="diagonal_relaxed")
    return {"streams": pl.DataFrame(streams), "stream_turns": every_turn}


def _read_paragraphs(path: Path, file: str, problems: Problems) -> pl.DataFrame:
    try:
        document = read_document(path)
        text, note = re.sub(r"\r\n?", "\n", document.text), document.note
    except UnreadableTextError as error:
        text, note = "", str(error)
    if note:
        problems.note(file, None, note)
    schema = {"row_number": pl.Int64, "text": pl.String}
    return pl.DataFrame(list(_paragraphs(text)), schema, orient="row")


def _paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Each paragraph with its first line's number. With no blank lines, each line is one."""
    book = strip_boilerplate(text).strip()
    counted, line = 0, 1
    searched = max(text.find(book[:1000]), 0)
    for paragraph in _BLANK_LINE.split(book) if _BLANK_LINE.search(book) else book.split("\n"):
        if paragraph := paragraph.strip():
            start = max(text.find(paragraph, searched), searched)
            line += text.count("\n", counted, start)
            counted, searched = start, start + len(paragraph)
            yield line, paragraph


def _read_turns(study: Study[Settings], path: Path, problems: Problems) -> pl.DataFrame:
    file, attributes = study.name(path), study.settings.speakers.compare
    table = load_table(
        study,
        path,
        problems,
        required=TURN_COLUMNS[:1],
        optional=[*TURN_COLUMNS[1:], *attributes],
        aliases=_ALIASES,
        ask={"posted_at": clues.holds_dates, "parent_id": clues.holds_parents},
    )
    table = values.without_marks(table, "text", "turn_id")
    in_use = [name for name in attributes if table.sources.get(name)]
    rows = table.rows.select("row_number", *TURN_COLUMNS).with_columns(
        published_extras(table, study.settings.tables.of_file(file), in_use)
    )
    found, order = Problems(), study.settings.tables.date_order_of(file)
    with found.gathering():
        rows = rows.with_columns(values.timestamps(table, "posted_at", order))
    with found.gathering():
        rows = rows.with_columns(values.booleans(table, "is_chair"))
    rows = with_depths(rows, file, problems)
    found.raise_errors()
    if rows["posted_at"].count():
        for row_number in rows.filter(pl.col("posted_at").is_null())["row_number"]:
            problems.note(file, row_number, "Left out: it has no posted_at, so no place in time")
        rows = rows.drop_nulls("posted_at")
    if chaired := rows["is_chair"].sum():
        problems.note(file, None, f"Turns left out as the chair's: {chaired}")
    note_unused_columns(table, problems)
    return rows
