"""What R, pandas and databases write for an empty cell of a log or a catalog.

`NA` may also be an id of Northanger Abbey, and `NA` or `nan` a reader, so those need evidence.
"""

from collections.abc import Iterator

import polars as pl

from wending.formats.problems import Problems
from wending.formats.tables import Table
from wending.formats.values import without_marks
from wending.text.matching import BookIndex

DOUBTFUL_MARK = "NA"
_POSSIBLE_READERS = (DOUBTFUL_MARK, "nan")
_DETAILS = ("title", "author", "file", "language", "genre", "abstract", "series", "tie_group")


def without_empty_marks(table: Table, problems: Problems, *, may_be_record: bool) -> Table:
    """`may_be_record` is false for a log of a study that has no record called NA."""
    readers = list(_readers_among_marks(table, problems))
    table = without_marks(without_marks(table, *_DETAILS), "reader_id", real=readers)
    is_record = may_be_record and not _names_several_books(table.rows)
    return without_marks(table, "record_id", real=[DOUBTFUL_MARK] if is_record else [])


def _readers_among_marks(table: Table, problems: Problems) -> Iterator[str]:
    """Those that the file does not use for an empty cell elsewhere."""
    ids = "row_number", "record_id", "reader_id", *table.sources.get("reader_id", ())
    details = table.rows.drop(ids, strict=False).cast(pl.String)
    for mark in _POSSIBLE_READERS:
        for number in table.rows.filter(reader_id=mark)["row_number"].head(1):
            if any((column == mark).any() for column in details):
                reason = f"The reader_id {mark} is read as empty, as in other columns"
                problems.note(table.file, number, f"{reason}. If it is a reader, rename them")
            else:
                reason = f"{mark} is taken for a reader. If it is none, leave those rows out"
                problems.note(table.file, number, reason)
                yield mark


def _names_several_books(rows: pl.DataFrame) -> bool:
    titles = rows.filter(record_id=DOUBTFUL_MARK)["title"].drop_nulls().unique(maintain_order=True)
    first = BookIndex([(title, None) for title in titles[:1]])
    return not all(first.matches(title, None) for title in titles[1:])
