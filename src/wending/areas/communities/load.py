"""Reads `readers.csv`, and keeps the names and compared attributes of those who have a log."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from wending.areas.communities.settings import LEAST_GROUP, MOST_GROUPS, Readers, Settings
from wending.formats import values
from wending.formats.labels import labels
from wending.formats.problems import InputError, Problem, Problems
from wending.formats.tables import Table
from wending.pipeline.frames import Tables, conform
from wending.pipeline.load.tables import load_table, table_name
from wending.pipeline.study import Study
from wending.report.wording import counted, listed

# A column with no more distinct numbers than this holds codes, such as 0 and 1.
_MOST_CODES = 4
_NUMERIC_SHARE = 0.8
_NUMBER = re.compile(r"[-+]?[\d.,' ]*\d(e[-+]?\d+)?", re.IGNORECASE)

Members = dict[str, list[int]]
"""For each reader, their row of the table, or one for each member of a joint account."""


def link(study: Study[Settings], tables: Tables, problems: Problems) -> Tables:
    """A lone reader with no name gives no rows, so that the area is skipped."""
    options, table = study.settings.readers, _table(study, problems)
    logged = (
        tables["readings"]["reader_id"].unique().sort().to_list() if "readings" in tables else []
    )
    if "readings" in tables and (unknown := sorted(set(options.leave_out) - set(logged))):
        reason = f"readers.leave_out names {unknown[0]!r}, who has no log"
        problems.error("study.yml", None, reason, "Spell the reader_id as the logs do.")
    if table is None:
        names = list(map(_short, logged))
        return {"readers": _named(logged, names, options)} if len(logged) > 1 else {}
    if not logged:
        problems.note(table.file, None, "Not used: the study has no reading log")
        return {}
    table, members = _match(table, logged, options, problems)
    given = table.rows["name"].fill_null(table.rows["reader_id"]).to_list()
    names = [
        " and ".join(given[row] for row in members.get(one, [])) or _short(one) for one in logged
    ]
    members = {one: rows for one, rows in members.items() if one not in options.leave_out}
    attributes = []
    for attribute in dict.fromkeys(options.compare):
        with problems.gathering():
            is_category = attribute in options.categories
            attributes += list(_attribute(table, attribute, is_category, members, problems))
    return {
        "readers": _named(logged, names, options),
        "reader_attributes": conform("raw.reader_attributes", attributes),
    }


def _table(study: Study[Settings], problems: Problems) -> Table | None:
    compare = study.settings.readers.compare
    paths = [p for p in study.files(recursive=False) if (table_name(p) or "").lower() == "readers"]
    if len(paths) > 1:
        reason = f"{study.name(paths[0])} lists the readers too"
        raise InputError(Problem(study.name(paths[1]), None, reason, "Keep one of them."))
    if not paths:
        if compare:
            reason = "readers.compare is set, but there is no readers.csv"
            fix = f"Add one with the columns {listed(['reader_id', *compare])}."
            raise InputError(Problem("study.yml", None, reason, fix))
        return None
    required = ["reader_id", *compare] if compare else []
    table = load_table(study, paths[0], problems, required=required, optional=["reader_id", "name"])
    if table.rows["reader_id"].count():
        return values.without_marks(table, "name")
    reason = "It has no reader_id"
    fix = f"Add that column, or name it under tables.files.{table.file}.columns in study.yml."
    if compare:
        raise InputError(Problem(table.file, None, reason, fix))
    problems.note(table.file, None, f"Not used. {reason}. {fix}")
    return None


def _match(
    table: Table, logged: list[str], options: Readers, problems: Problems
) -> tuple[Table, Members]:
    """The rows of those who have a log. An id may differ in its capitals, if nothing else fits."""
    ids = table.rows["reader_id"].to_list()
    exact, loose = set(ids), {values.loose_spelling(one): one for one in filter(None, ids)}

    def find(name: str) -> str | None:
        return name if name in exact else loose.get(values.loose_spelling(name.strip()))

    found: dict[str, list[str | None]] = {
        one: [own] if (own := find(one)) else [find(part) for part in one.split(";")]
        for one in logged
    }
    accounts = {one: parts for one, parts in found.items() if all(parts)}
    wanted = {part for parts in accounts.values() for part in parts}
    used = table.rows.filter(pl.col("reader_id").is_in(list(wanted)))
    if absent := [one for one in logged if one not in accounts]:
        reason = (
            f"It has no row for {counted(len(absent), 'reader')} of the logs, such as {absent[0]!r}"
        )
        if options.compare and not accounts:
            fix = "Its reader_id must be spelt as in the logs."
            raise InputError(Problem(table.file, None, reason, fix))
        problems.note(table.file, None, reason)
    if unused := table.rows.height - used.height:
        problems.note(table.file, None, f"Left out: {counted(unused, 'row')} with no reading log")
    used = used.unique({"reader_id", "name", *options.compare}, keep="first", maintain_order=True)
    places: dict[str | None, int] = {}
    for place, (number, one) in enumerate(used["row_number", "reader_id"].iter_rows()):
        if (first := places.setdefault(one, place)) != place:
            reason = f"It describes {one!r} differently from row {used['row_number'][first]}"
            problems.error(table.file, number, reason, "Keep one row for each reader.")
    members = {one: [places[part] for part in parts] for one, parts in accounts.items()}
    return replace(table, rows=used), members


def _short(reader_id: str) -> str:
    """The end of a web address stands for it."""
    return re.sub(r"https?://[^;]*/(?=[^/;]+)|/(?=;|$)", "", reader_id) or reader_id


def _named(ids: list[str], names: list[str], options: Readers) -> pl.DataFrame:
    """Namesakes are numbered, so that a chart can tell them apart."""
    name = pl.col("name")
    numbered = pl.format("{} ({})", name, name.cum_count().over(name))
    return pl.DataFrame({"reader_id": ids, "name": names}).with_columns(
        name=pl.when(name.is_duplicated()).then(numbered).otherwise(name),
        is_member=~pl.col("reader_id").is_in(options.leave_out),
    )


def _attribute(
    table: Table, name: str, is_category: bool, members: Members, problems: Problems
) -> Iterator[dict[str, object]]:
    """A joint account has a value only if its members agree."""
    cells, is_number = _cells(table, name, is_category)
    own = {one: {cells[row] for row in rows} for one, rows in members.items()}
    known = {one: value for one, (value, *others) in own.items() if value and not others}
    sizes = Counter(known.values())
    if is_number:
        compared = set(sizes) if len(known) >= 2 * LEAST_GROUP else set()
    else:
        largest = sorted(sizes, key=lambda value: (-sizes[value], value))[:MOST_GROUPS]
        compared = {value for value in largest if sizes[value] >= LEAST_GROUP}
    if len(compared) < 2:
        compared = set()
        problems.note(table.file, None, f"{name} is not compared: too few readers have each value")
    elif left := sum(sizes[value] for value in sizes.keys() - compared):
        reason = f"in groups of under {LEAST_GROUP}, or beyond the {MOST_GROUPS} largest"
        problems.note(
            table.file, None, f"Not compared by {name}: {counted(left, 'reader')} {reason}"
        )
    if lacking := len(members) - len(known):
        reason = f"Not compared by {name}: {counted(lacking, 'reader')} with no one value"
        problems.note(table.file, None, reason)
    for one, value in known.items():
        yield {
            "reader_id": one,
            "attribute": name,
            "value": value,
            "number": float(value) if is_number else None,
            "is_compared": value in compared,
        }


def _cells(table: Table, name: str, is_category: bool) -> tuple[list[str | None], bool]:
    """Each row's value in one spelling, and whether the values are quantities."""
    texts = labels(table.rows[name])
    given = [text for text in texts if text and values.plain(text)]
    numeric = sum(bool(_NUMBER.fullmatch(text)) for text in given)
    if given and numeric >= (1 if is_category else _NUMERIC_SHARE) * len(given):
        try:
            numbers = values.numbers(table, name)
        except InputError as error:
            if not is_category:
                fix = f"Write a number, leave it empty, or add {name} to readers.categories."
                raise InputError(*(replace(one, fix=fix) for one in error.problems)) from None
        else:
            is_number = not is_category and numbers.drop_nulls().n_unique() > _MOST_CODES
            return [None if number is None else f"{number:.15g}" for number in numbers], is_number
    return texts, False
