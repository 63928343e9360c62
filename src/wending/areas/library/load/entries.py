"""The rows of a log or a catalog, typed and under our names."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from datetime import date
from pathlib import Path

import polars as pl

from wending.areas.library.load import columns
from wending.areas.library.load.empty_marks import without_empty_marks
from wending.areas.library.load.extras import extras
from wending.areas.library.load.identifiers import identifiers
from wending.areas.library.load.reading_dates import reading_dates
from wending.areas.library.settings import Settings
from wending.formats import values
from wending.formats.books import read_shelf
from wending.formats.books.shelf import Shelf
from wending.formats.dates import parse_year
from wending.formats.problems import Problems
from wending.formats.tables import Table, without_totals
from wending.pipeline.load.tables import source_of
from wending.pipeline.settings.tables import named_columns
from wending.pipeline.study import Study


@dataclass(slots=True, eq=False)
class Entry:
    source_file: str
    row_number: int | None
    record_id: str | None = None
    title: str | None = None
    author: str | None = None
    published_year: int | None = None
    text_file: str | None = None
    language: str | None = None
    genre: str | None = None
    abstract: str | None = None
    subjects: list[str] = field(default_factory=list)
    series: str | None = None
    extra: str | None = None
    reader_id: str | None = None
    read_on: date | None = None
    read_on_precision: str | None = None
    tie_group: str | None = None
    export_key: str | None = None
    identifiers: tuple[str, ...] = ()
    attachments: str | None = None
    abstract_is_text: bool = False
    is_exported: bool = False
    is_in_order: bool = True
    """Whether its row number says when it was read, for want of a date."""

    @property
    def isbn(self) -> str | None:
        return next((label[5:] for label in self.identifiers if label.startswith("isbn:")), None)


def read_entries(
    study: Study[Settings], path: Path, problems: Problems, *, part: str, has_na: bool = True
) -> list[Entry]:
    """The rows of a file of the `catalog`, `writings` or `readings`, less unread books.

    `has_na` says whether the study may have a record whose id is NA.
    """
    source, is_log = source_of(study, path), part == "readings"
    file = source.file
    is_dated = is_log or (part == "catalog" and study.settings.catalog.authors_as_readers)
    options = study.settings.tables.of_file(file)
    shelf = read_shelf(source, (*columns.ALIAS_HEADERS, *options.headers))
    table = columns.with_book_columns(
        shelf, options, problems, is_log=is_log, has_readers=is_dated or part == "writings"
    )
    for reason in shelf.file_notes + ["It lists no books"] * shelf.table.rows.is_empty():
        problems.note(file, None, reason)
    table = without_empty_marks(without_totals(table, problems), problems, may_be_record=has_na)
    if is_log:
        table = _only_read(table, shelf, problems)
        _note_joint_accounts(table, problems)
    rows = table.rows.with_columns(
        extra=extras(table, shelf, options, [*named_columns(study.settings)], problems),
        subjects=columns.subjects(table, options),
        series=columns.series(),
        published_year=None,
        read_on=None,
        read_on_precision=None,
        is_in_order=not shelf.records_dates,
    )
    with problems.gathering():
        years = (
            _export_years(table, problems) if shelf.program else values.years(table, "published")
        )
        rows = rows.with_columns(published_year=years)
    if is_dated:
        with problems.gathering():
            order = study.settings.tables.date_order_of(file)
            dates, is_yearless = reading_dates(table, shelf, order, problems)
            rows = rows.with_columns(*dates, is_in_order=pl.col("is_in_order") & ~is_yearless)
    return list(_entries(rows, shelf, options.reader_id, problems))


def _note_joint_accounts(table: Table, problems: Problems) -> None:
    if count := table.rows["reader_id"].str.contains("[;|]").sum():
        reason = (
            f"Rows that name several readers, kept as one joint reader: {count:,}. To give each "
            "the reading, set `split: reader_id` for the file under tables.files in study.yml"
        )
        problems.note(table.file, None, reason)


def _entries(
    rows: pl.DataFrame, shelf: Shelf, reader_id: str | None, problems: Problems
) -> Iterable[Entry]:
    file = shelf.table.file
    # Chapters share their book's ISBN, so it identifies none of them.
    is_book = pl.col("export_type").fill_null("book").str.to_lowercase().is_in(["book", "ebook"])
    labels = rows.select(pl.when(is_book).then("isbn"), "doi", "export_identifiers").iter_rows()
    rows = rows.with_columns(
        source_file=pl.lit(file),
        text_file="file",
        reader_id=pl.coalesce("reader_id", pl.lit(reader_id, pl.String)),
        identifiers=None,
        attachments="export_attachments",
        abstract_is_text=False,
        is_exported=shelf.program is not None,
    )
    cells = (rows[entry_field.name].to_list() for entry_field in fields(Entry))
    for entry, label in zip(map(Entry, *cells), labels, strict=True):
        entry.identifiers = identifiers(*label)
        if entry.record_id or entry.title or entry.export_key or entry.identifiers:
            yield entry
        else:
            problems.note(file, entry.row_number, "Left out: it has no record_id, title or ISBN")


def _only_read(table: Table, shelf: Shelf, problems: Problems) -> Table:
    unread = table.rows.drop_nulls("export_shelf").select("row_number", "export_shelf")
    for number, name in unread.unique(maintain_order=True).iter_rows():
        problems.note(table.file, number, f"Not a reading: its shelf is {name}")
    for number, reason in shelf.notes:
        problems.note(table.file, number, reason)
    if shelf.program and not shelf.records_dates and table.rows["read_on"].count() == 0:
        reason = f"{shelf.program} gives no dates of reading, so each item counts as read, undated"
        problems.note(table.file, None, reason)
    return replace(table, rows=table.rows.filter(pl.col("export_shelf").is_null()))


def _export_years(table: Table, problems: Problems) -> pl.Series:
    """An export's odd year, such as `in press`, is not the user's to mend, so it stops nothing."""
    years = []
    for number, cell in table.rows.select("row_number", "published").iter_rows():
        text = values.plain(cell[: values.MAX_VALUE_CHARACTERS]) if cell else None
        try:
            years.append(parse_year(text) or None if text else None)  # 0000 is how they write none.
        except ValueError:
            years.append(None)
            problems.note(table.file, number, f"{text!r} is not a year, so the book has none")
    return pl.Series(years, dtype=pl.Int64)
