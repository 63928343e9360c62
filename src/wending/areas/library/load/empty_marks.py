"""What R, pandas and databases write for an empty cell of a log or a catalog.

`NA` may also be a reader's initials, or an id of Northanger Abbey, so in ids it needs evidence.
"""

from dataclasses import replace

import polars as pl

from wending.formats.problems import Problems
from wending.formats.tables import Table
from wending.formats.values import EMPTY_MARKS, without_marks
from wending.text.matching import BookIndex

DOUBTFUL_MARK = "NA"
_IDS = ("record_id", "reader_id")
_DETAILS = ("title", "author", "file", "language", "genre", "abstract", "series", "tie_group")


def without_empty_marks(table: Table, problems: Problems, *, may_be_record: bool) -> Table:
    """`may_be_record` is false for a log of a study that has no record called NA."""
    is_doubtful = pl.exclude("row_number", *_IDS).cast(pl.String) == DOUBTFUL_MARK
    is_in_use = table.rows.select(pl.any_horizontal(is_doubtful).any()).item()
    if not is_in_use and len(own := table.rows.filter(reader_id=DOUBTFUL_MARK)):
        reason = "NA is taken for a reader. If it stands for none, leave those rows out"
        problems.note(table.file, own["row_number"][0], reason)
    table = without_marks(table, *_DETAILS)
    is_id = {
        "record_id": may_be_record and not _names_several_books(table.rows),
        "reader_id": not is_in_use,
    }
    others = [mark for mark in EMPTY_MARKS if mark != DOUBTFUL_MARK]
    ids = (pl.col(name).replace(others if is_id[name] else EMPTY_MARKS, None) for name in _IDS)
    return replace(table, rows=table.rows.with_columns(ids))


def _names_several_books(rows: pl.DataFrame) -> bool:
    titles = rows.filter(record_id=DOUBTFUL_MARK)["title"].drop_nulls().unique(maintain_order=True)
    first = BookIndex([(title, None) for title in titles[:1]])
    return not all(first.matches(title, None) for title in titles[1:])
