"""Reads `counts/`, and checks each data set against its settings."""

import difflib
import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from statistics import NormalDist

import polars as pl

from wending.areas.rates.settings import MAX_YEARS, ROLES, Counts, Settings
from wending.formats import values
from wending.formats.problems import InputError, Problem, Problems
from wending.formats.tables import Table, without_totals
from wending.methods.rates.model import Evidence, belief_on_log_scale
from wending.pipeline.frames import conform
from wending.pipeline.load.tables import load_table, table_name
from wending.pipeline.study import Study

REQUIRED = ("series", "year", "count")
TOTAL_LABELS = {"total", "all"}
MAX_CATEGORIES = 12
MAX_COUNT = 10**9
BELIEF_TOLERANCE = 0.05
SETTINGS_FILE = "study.yml"


@dataclass
class Row:
    row_number: int
    series: str
    year: int
    category: str | None
    count: int | None
    extra: str | None
    is_used: bool = True
    informs_shares: bool = False


def load(study: Study[Settings], problems: Problems) -> dict[str, pl.DataFrame]:
    frames = []
    files: dict[str, str] = {}
    for path in study.files("counts"):
        file, name = study.name(path), table_name(path)
        if name is None:
            problems.skip(file, "Left out: it is not a table of counts")
        elif name in files:
            problems.error(
                file, None, f"{files[name]} is also called {name}", "Rename one of them."
            )
        else:
            files[name] = file
            with problems.gathering():
                settings = study.settings.counts.get(name) or Counts()
                table = load_table(study, path, problems, required=REQUIRED, optional=["category"])
                table = without_totals(table, problems, "year")
                rows = _DataSet(name, file, settings, problems).read(table)
                frames.append([{"source_file": file, "dataset": name, **vars(row)} for row in rows])
    for name in sorted(study.settings.counts.keys() - files.keys()):
        problems.note(SETTINGS_FILE, None, f"counts.{name} is unused: counts/ has no such file")
    return {"counts": conform("raw.counts", *frames)} if frames else {}


@dataclass
class _DataSet:
    name: str
    file: str
    settings: Counts
    problems: Problems

    def read(self, table: Table) -> list[Row]:
        """The rows, each marked used or not. A stage stops on what would spoil the next."""
        rows = self._parse(table)
        found = Problems(notes=self.problems.notes)
        self._check_series(rows, found)
        self._check_cells(rows, found)
        found.raise_errors()
        totals: dict[str, dict[int, float]] = defaultdict(dict)
        for (series, year), group in _by_year(rows):
            if (total := self._settle_year(group, found)) is not None:
                totals[series][year] = total
        found.raise_errors()
        evidence = self.settings.evidence(totals)
        self._check_evidence(evidence, found)
        self._settle_categories(rows, evidence, found)
        found.raise_errors()
        return rows

    def _parse(self, table: Table) -> list[Row]:
        if table.rows.is_empty():
            raise InputError(Problem(self.file, None, "It has no rows", "Add counts or delete it."))
        found, columns = Problems(), {}
        for name, parse in (("year", values.years), ("count", values.integers)):
            with found.gathering():
                columns[name] = parse(table, name)
        found.raise_errors()
        frame = table.rows.select("row_number", "series", "category").with_columns(
            **columns, extra=table.extras([*REQUIRED, "category"])
        )
        return [Row(**cells) for cells in _without_empty_marks(frame).iter_rows(named=True)]

    def _check_series(self, rows: list[Row], found: Problems) -> None:
        first_rows = {row.series: row.row_number for row in reversed(rows) if row.series}
        place = f"counts.{self.name}.series"
        for series in sorted(first_rows.keys() - self.settings.series.keys()):
            fix = f"In study.yml, set {place}.{series}.role to {ROLES}."
            if close := difflib.get_close_matches(series.lower(), self.settings.series, n=1):
                fix = f"If {close[0]!r} is meant, spell it so. Otherwise: {fix}"
            found.error(self.file, first_rows[series], f"The series {series!r} has no role", fix)
        for series in sorted(self.settings.series.keys() - first_rows.keys()):
            found.note(SETTINGS_FILE, None, f"{place}.{series} has no rows in {self.file}")

    def _check_cells(self, rows: list[Row], found: Problems) -> None:
        seen: dict[tuple[str, int, str | None], int] = {}
        spellings: dict[str, str] = {}
        for row in rows:
            at = self.file, row.row_number
            if row.category and row.category.casefold() in TOTAL_LABELS:
                found.note(*at, f"The category {row.category!r} is read as the year's total")
                row.category = None
            first = seen.setdefault((row.series, row.year, row.category), row.row_number)
            if row.series is None or row.year is None:
                found.error(*at, "It has no series or no year", "Fill it in, or delete the row.")
            elif first != row.row_number:
                reason = f"It repeats the series, year and category of row {first}"
                found.error(
                    *at, reason, "Keep one, or tell them apart in a column called category."
                )
            if not 0 <= (row.count or 0) <= MAX_COUNT:
                reason = f"The count {row.count} is not between 0 and {MAX_COUNT:,}"
                found.error(*at, reason, "Leave the cell empty if the count is unknown.")
            if row.category:
                spelling = spellings.setdefault(values.loose_spelling(row.category), row.category)
                if spelling != row.category:
                    reason = f"The category {row.category!r} is also spelt {spelling!r}"
                    found.error(*at, reason, "Use one spelling.")

    def _settle_year(self, rows: list[Row], found: Problems) -> int | None:
        """Mark which rows of one series and year are used, and give their total if any are."""
        series, year = rows[0].series, rows[0].year
        first_year, last_year = self.settings.years or (year, year)
        whole = [row for row in rows if row.category is None and row.count is not None]
        parts = [row for row in rows if row.category is not None]
        used: list[Row] = []
        if not first_year <= year <= last_year:
            reason = f"{year} is outside counts.{self.name}.years"
        elif year in self.settings.series[series].skip_years:
            reason = f"{year} is among the skip_years of {series}"
        elif parts and all(row.count is not None for row in parts):
            used, reason = parts, "the categories already give this total"
            if whole and whole[0].count != (summed := sum(row.count or 0 for row in parts)):
                found.error(
                    self.file,
                    whole[0].row_number,
                    f"{series} has {whole[0].count} in {year}, but its categories sum to {summed}",
                    "Correct one of them, or give the remainder a category such as unknown.",
                )
        else:
            used, reason = whole, f"a count of {series} in {year} is empty"
        for row in rows:
            row.is_used = row in used
            if not row.is_used:
                found.note(self.file, row.row_number, f"Left out: {reason}")
        return sum(row.count or 0 for row in used) if used else None

    def _check_evidence(self, evidence: Evidence, found: Problems) -> None:
        if len(evidence.span) > MAX_YEARS:
            first, last = evidence.years
            reason = f"It runs from {first} to {last}, and the limit is {MAX_YEARS:,} years"
            fix = f"Correct the years, or set counts.{self.name}.years to a shorter span."
            found.error(self.file, None, reason, fix)
        if not evidence.fixes_level:
            found.error(
                self.file,
                None,
                "These series cannot fix the level of the rate: supersets and partial series fit "
                "twice the rate with half the share equally well",
                "Add counts of a complete series, a series scaled from the rate, or a belief.",
            )
        for year, quantiles in evidence.beliefs.items():
            belief = NormalDist(*belief_on_log_scale(quantiles))
            fitted = {p: math.exp(belief.inv_cdf(p)) for p in quantiles}
            if any(abs(fitted[p] / rate - 1) > BELIEF_TOLERANCE for p, rate in quantiles.items()):
                nearest = ", ".join(f"{p:g}: {rate:.4g}" for p, rate in fitted.items())
                reason = (
                    f"The belief of {self.name} about {year} is read as a log-normal: {nearest}"
                )
                found.note(SETTINGS_FILE, None, reason)

    def _settle_categories(self, rows: list[Row], evidence: Evidence, found: Problems) -> None:
        """Mark the rows whose categories say how the rate divides."""
        by_series = {}
        for series in evidence.series:
            parts = [
                row for row in rows if row.series == series.name and row.is_used and row.category
            ]
            if parts and evidence.lineage(series)[-1].role == "superset":
                reason = f"{series.name} counts more than the rate, so its categories are summed"
                found.note(self.file, parts[0].row_number, reason)
            elif parts:
                by_series[series.name] = parts
        categories = {row.category for parts in by_series.values() for row in parts}
        if len(categories) > MAX_CATEGORIES:
            reason = f"It has {len(categories)} categories, and the limit is {MAX_CATEGORIES}"
            found.error(self.file, None, reason, "Merge the rarer ones.")
            return
        if len(categories) == 1:
            found.note(self.file, None, "There is only one category, so the rate is not divided")
            return
        for name, parts in by_series.items():
            if never := _absent(categories, parts):
                fix = "If it found none, add a row with 0. If it did not look, give totals alone."
                found.error(self.file, parts[0].row_number, f"{name} never lists {never}", fix)
            for (_, year), group in _by_year(parts):
                if absent := _absent(categories, group):
                    reason = f"{name} has no row for {absent} in {year}, which is read as 0"
                    found.note(self.file, group[0].row_number, reason)
            for row in parts:
                row.informs_shares = True


def _by_year(rows: list[Row]) -> list[tuple[tuple[str, int], list[Row]]]:
    def key(row: Row) -> tuple[str, int]:
        return row.series, row.year

    return [(place, list(group)) for place, group in groupby(sorted(rows, key=key), key)]


def _absent(categories: set[str | None], rows: list[Row]) -> str:
    return ", ".join(sorted(map(repr, categories - {row.category for row in rows})))


def _without_empty_marks(counts: pl.DataFrame) -> pl.DataFrame:
    """R's NA is no category if it always stands alone or sums the rest. Otherwise it is a part."""
    is_mark, count = pl.col("category").is_in(values.EMPTY_MARKS), pl.col("count")
    is_whole = (
        is_mark.all() | ((count * is_mark).sum() == (count * ~is_mark).sum()) | ~is_mark.any()
    )
    marked = counts.with_columns(is_whole=is_whole.over("series", "year"))
    category = pl.when(~(is_mark & pl.col("is_whole").all().over("series"))).then("category")
    return marked.with_columns(category).drop("is_whole")
