"""A biographer's periods and events."""

from pathlib import Path

import polars as pl

from wending.areas.library.settings import Settings
from wending.formats import values
from wending.formats.faults import report_faults
from wending.formats.problems import Problems
from wending.pipeline.load.tables import load_table
from wending.pipeline.study import Study


def read_periods(
    study: Study[Settings], path: Path, readers: set[str], problems: Problems
) -> pl.DataFrame:
    file = study.name(path)
    table = load_table(
        study, path, problems, required=["name", "starts_on"], optional=["ends_on", "reader_id"]
    )
    table = values.without_marks(table, "reader_id", real=readers)
    order = study.settings.tables.date_order_of(file)
    order = order or values.date_order(table, "starts_on", "ends_on")
    found = Problems()
    rows = table.rows.select("row_number", "reader_id", "name", source_file=pl.lit(file))
    for column in ("starts_on", "ends_on"):
        with found.gathering():
            rows = rows.with_columns(values.dates(table, column, order, is_end=column == "ends_on"))
    found.raise_errors()
    length = pl.col("ends_on_precision").replace({"year": "1y", "month": "1mo", "day": "1d"})
    rows = rows.with_columns(pl.col("ends_on").dt.offset_by(length).dt.offset_by("-1d"))
    faults = {
        ("It has no name", "Give it one."): pl.col("name").is_null(),
        ("It has no starts_on", "Give a year, month or day."): pl.col("starts_on").is_null(),
        ("It ends before it starts", "Check both dates."): pl.col("ends_on") < pl.col("starts_on"),
    }
    report_faults(file, rows, faults, problems)
    if unused := table.extra_columns(rows.columns):
        problems.note(file, None, f"Columns that are not used: {', '.join(unused)}")
    return rows.drop("starts_on_precision", "ends_on_precision")
