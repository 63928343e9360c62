"""Cells that hold lists, and the rows that a filter keeps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from wending.formats.problems import Problems
from wending.formats.tables import Table, column_key, with_columns


def items(cells: pl.Expr) -> pl.Expr:
    """The distinct items of `a; b` or `a|b`, as a list. An empty cell gives an empty list."""
    found = cells.fill_null("").str.extract_all(r"[^;|\s](?:[^;|]*[^;|\s])?")
    return found.list.unique(maintain_order=True)


def split_rows(table: Table, columns: Sequence[str]) -> Table:
    """One row for each item of these columns. They keep the number of the row that they were."""
    rows = table.rows
    for header in (_header(table, column) for column in columns):
        rows = rows.with_columns(items(pl.col(header))).explode(header, empty_as_null=True)
    return replace(table, rows=rows)


def rows_where(
    table: Table, where: Mapping[str, Sequence[str | None]], problems: Problems
) -> Table:
    """The rows in which each column, or an item of it, is one of its values. None is no value."""
    is_kept = pl.Series([True] * table.rows.height, dtype=pl.Boolean)
    for column, given in where.items():
        cells = table.rows.select(cell=pl.col(_header(table, column)).fill_null(""))
        held = cells.select(pl.concat_list("cell", items(pl.col("cell")))).to_series()
        held = held.list.eval(_loose(pl.element()))
        values = pl.select(_loose(pl.lit(pl.Series([value or "" for value in given])))).to_series()
        fits = [held.list.contains(value) for value in values]
        for value, fit in zip(given, fits, strict=True):
            if value and len(fit) and not fit.any():
                problems.note(table.file, None, f"`where` asks for {column} {value!r}, in no row")
        is_kept &= pl.select(pl.any_horizontal(fits)).to_series()
    if left_out := (~is_kept).sum():
        problems.note(table.file, None, f"Rows that `where` leaves out: {left_out:,}")
    return replace(table, rows=table.rows.filter(is_kept))


def _loose(cells: pl.Expr) -> pl.Expr:
    """What `Yes` and `yes.`, or `1919` and `1919.0`, have in common."""
    folded = cells.str.normalize("NFKC").str.to_lowercase().str.strip_chars()
    return folded.str.replace(r"^(-?\d+)\.0+$", "$1").str.replace(r"(\pL)\.$", "$1")


def _header(table: Table, column: str) -> str:
    """A column by our name or by the file's header, in any case and spacing."""
    with_columns(table, required=[column])
    return next(name for name in table.rows.columns[1:] if column_key(name) == column_key(column))
