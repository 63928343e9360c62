"""Typed columns from a table's text.

Each function returns one value per row, NULL for an empty cell, or raises one `InputError` that
lists every bad row. A column is judged as a whole: one `25/12/1838` settles its `01/02/1838`.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import polars as pl

from wending.formats.dates import (
    SHORT_YEAR_FAULT,
    DateOrder,
    depends_on_order,
    parse_date,
    parse_timestamp,
    parse_year,
    shown_order,
    with_century,
)
from wending.formats.files import refusal
from wending.formats.problems import InputError, Problem
from wending.formats.tables import Table

Value = TypeVar("Value")

# What programs write for an empty cell. In a number or a date, so may people's own words.
EMPTY_MARKS = ["NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "\\N"]
MISSING = {*map(str.casefold, EMPTY_MARKS), "none", "-", "?", "n.d.", "s.d.", "unknown"}
TRUE = {"true", "t", "yes", "y", "1", "1.0", "x", "wahr", "vrai"}
FALSE = {"false", "f", "no", "n", "0", "0.0", "falsch", "faux"}
MAX_VALUE_CHARACTERS = 100
_CENTURY_FIX = "Set last_year, the latest that it could be, under tables.files in study.yml."

_NUMBER_WITH_MARK = {
    mark: re.compile(
        rf"[-+]?(?:\d*(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"  # An exponent rules out grouping.
        # India groups all but the last three digits in twos.
        rf"|[1-9]\d{{0,2}}(?:(?:{gap}\d\d)*|(?:{gap}\d{{3}})*){gap}\d{{3}}(?:[{mark}]\d*)?)"
    )
    for mark, gap in ((".", "[, '’]"), (",", "[. '’]"))
}


def numbers(table: Table, column: str) -> pl.Series:
    """Finite floats, written with a decimal point or comma and any grouping of thousands."""
    quick = table.rows[column].cast(pl.Float64, strict=False)
    if table.separator != ";" and quick.is_finite().sum() == table.rows[column].count():
        return quick
    marks = _decimal_marks(table, column)
    parse = partial(_number, marks=marks, plain_point_wins=table.separator != ";")
    fix = "Write a plain number, such as 1234.5, with no thousands separator."
    return pl.Series(column, _parse(table, column, parse, fix), pl.Float64)


def integers(table: Table, column: str) -> pl.Series:
    """Whole numbers. `1,234` and `1.234` can only be thousands here, and `12.0` is 12."""
    marks = _decimal_marks(table, column)
    # Where the marks are mixed, 1.200E+03 says nothing of thousands.
    texts = [text for text in _texts(table, column) if "e" not in text.lower()]
    if len(marks) > 1 and any(re.search(r"[.,](?!000)\d{3}", text) for text in texts):
        marks = "," if any("." in text for text in texts) else "."

    def parse(text: str) -> int:
        number = _number(text, marks=marks)
        if not number.is_integer() or abs(number) > 2**53:
            raise ValueError("is not a whole number")
        return int(number)

    fix = "Write a whole number, such as 1234, with no thousands separator."
    return pl.Series(column, _parse(table, column, parse, fix), pl.Int64)


def years(table: Table, column: str) -> pl.Series:
    fix = "Write a year such as 1844, or -350 for 350 BC, or leave the cell empty."
    return pl.Series(column, _parse(table, column, parse_year, fix), pl.Int64)


def booleans(table: Table, column: str) -> pl.Series:
    def parse(text: str) -> bool:
        if text.casefold() not in TRUE | FALSE:
            raise ValueError("is neither true nor false")
        return text.casefold() in TRUE

    return pl.Series(column, _parse(table, column, parse, "Write true or false."), pl.Boolean)


def dates(
    table: Table, column: str, order: DateOrder | None = None, *, is_end: bool = False
) -> pl.DataFrame:
    """`column` as the first day of each year, month or day, and `{column}_precision` as which."""
    parse = partial(parse_date, order=order or date_order(table, column), is_end=is_end)
    parsed = _parse(table, column, parse, "Write 1838-10-03, 1838-10 or 1838.")
    return pl.DataFrame(
        [value or (None, None) for value in parsed],
        schema={column: pl.Date, f"{column}_precision": pl.String},
        orient="row",
    )


def timestamps(table: Table, column: str, order: DateOrder | None = None) -> pl.Series:
    """Moments in UTC. One with no zone is taken as written."""
    parse = partial(parse_timestamp, order=order or date_order(table, column))
    fix = "Write 2013-01-29 16:30:00, with an offset such as +01:00 if you need one."
    return pl.Series(column, _parse(table, column, parse, fix), pl.Datetime("us"))


def with_centuries(table: Table, columns: Sequence[str], last_year: int) -> Table:
    """Two-digit years written out, within the hundred years that end with `last_year`."""
    rows = table.rows
    for column in columns:
        cells = (
            cell for cell in rows[column].drop_nulls().unique() if len(cell) <= MAX_VALUE_CHARACTERS
        )
        whole = {cell: with_century(plain(cell) or cell, last_year) for cell in cells}
        rows = rows.with_columns(rows[column].replace(whole))
    return replace(table, rows=rows)


def without_marks(table: Table, *columns: str, real: Container[str] = ()) -> Table:
    """These columns of text, empty where they hold one of `EMPTY_MARKS` that is not `real`."""
    marks = [mark for mark in EMPTY_MARKS if mark not in real]
    return replace(table, rows=table.rows.with_columns(pl.col(columns).replace(marks, None)))


def plain(cell: str) -> str | None:
    """A cell with ordinary digits, spaces and dashes; None if it says that there is no value."""
    text = re.sub("[\u2010-\u2014\u2212]", "-", unicodedata.normalize("NFKC", cell))
    return None if text.casefold() in MISSING else " ".join(text.split())


def loose_spelling(name: str) -> str:
    """What `Ann`, `ANN` and `ann.` have in common."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def _texts(table: Table, column: str) -> dict[str, str]:
    """The distinct values of a column in plain form, each with a cell that spells it."""
    cells = table.rows[column].drop_nulls().unique(maintain_order=True)
    return {text: cell for cell in cells if (text := plain(cell[:MAX_VALUE_CHARACTERS]))}


def _parse(
    table: Table, column: str, parse: Callable[[str], Value], fix: str
) -> list[Value | None]:
    parsed: dict[str, Value | None] = {}
    reasons = {}
    for cell in table.rows[column].drop_nulls().unique():
        try:
            if len(cell) > MAX_VALUE_CHARACTERS:
                raise ValueError("is too long")
            parsed[cell] = parse(text) if (text := plain(cell)) else None
        except ValueError as error:
            reason = f"{column} {cell[:MAX_VALUE_CHARACTERS]!r} {error}"
            reasons[cell] = reason, _CENTURY_FIX if str(error) == SHORT_YEAR_FAULT else fix
    if reasons:
        rows = table.rows.select("row_number", column).iter_rows()
        faults = (Problem(table.file, n, *reasons[cell]) for n, cell in rows if cell in reasons)
        raise InputError(*dict.fromkeys(faults))
    return [parsed.get(cell) for cell in table.rows[column]]


def _decimal_marks(table: Table, column: str) -> str:
    """The decimal mark that the column's values give away, or both if none does."""
    shown = set()
    for text in _texts(table, column):
        fits = [mark for mark, pattern in _NUMBER_WITH_MARK.items() if pattern.fullmatch(text)]
        if len(fits) == 1:
            shown.add(fits[0])
    return shown.pop() if len(shown) == 1 else ".,"


def _number(text: str, *, marks: str, plain_point_wins: bool = False) -> float:
    readings = [
        float(re.sub(rf"[^\deE+{mark}-]", "", text).replace(mark, "."))
        for mark in marks
        if _NUMBER_WITH_MARK[mark].fullmatch(text) and re.match(r"\W*\d", text)
    ]
    if not readings or not math.isfinite(readings[0]):
        raise ValueError("is not a number")
    if len(set(readings)) > 1 and not (plain_point_wins and "," not in text):
        raise ValueError(f"could be {min(readings):g} or {max(readings):g}")
    return readings[0]


def shown_date_order(table: Table, *columns: str) -> DateOrder | None:
    """The one order that the columns' dates give away, if there is one."""
    shown = {shown_order(text) for column in columns for text in _texts(table, column)} - {None}
    return shown.pop() if len(shown) == 1 else None


def date_order(table: Table, *columns: str) -> DateOrder | None:
    """The order that the columns' dates give away, or a refusal if one is needed and none does."""
    if order := shown_date_order(table, *columns):
        return order
    cells = ((column, *pair) for column in columns for pair in _texts(table, column).items())
    for column, text, cell in cells:
        if depends_on_order(text):
            raise refusal(
                table.file,
                f"{column} {cell!r} could be day-first or month-first",
                "Set tables.date_order to day_first or month_first in study.yml.",
                table.rows.filter(table.rows[column] == cell)["row_number"][0],
            )
    return None
