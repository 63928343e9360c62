"""Loads what was read and written: the catalog, logs, writings, periods and imported mixtures."""

import re
from operator import attrgetter
from pathlib import Path

import polars as pl

from wending.areas.library.load import text_files
from wending.areas.library.load.authors import authors_log
from wending.areas.library.load.empty_marks import DOUBTFUL_MARK
from wending.areas.library.load.entries import Entry, read_entries
from wending.areas.library.load.mixtures import load_mixtures
from wending.areas.library.load.names import book_key
from wending.areas.library.load.periods import read_periods
from wending.areas.library.load.readings import (
    check_lengths,
    check_spellings,
    merge_logs,
    name_readers,
    readers_of,
)
from wending.areas.library.load.records import Records
from wending.areas.library.settings import Settings
from wending.formats.problems import Problems
from wending.pipeline.load.tables import TABLE_SUFFIXES
from wending.pipeline.settings.tables import names_file
from wending.pipeline.study import Study
from wending.text.matching import BookIndex

_PARTS = ("catalog", "readings", "writings", "periods", "mixtures")
_DATA_SUFFIXES = TABLE_SUFFIXES - {".txt"} | {".bib", ".ris", ".mrc", ".mm", ".nbib"}
_PLACE = ("source_file", "row_number", "record_id")
_CATALOG = (
    *_PLACE, "title", "author", "published_year", "text_file", "language", "genre", "subjects",
    "series", "isbn", "abstract", "abstract_is_text", "extra",
)  # fmt: skip
_READINGS = (*_PLACE, "reader_id", "read_on", "read_on_precision", "tie_group", "extra")


def load(study: Study[Settings], problems: Problems) -> dict[str, pl.DataFrame]:
    paths = _find_parts(study, problems)
    settings = study.settings.catalog
    catalogs, files = _read(study, paths, "catalog", problems), text_files.files_by_id(study)
    ids = {*files, *(entry.record_id for catalog in catalogs for entry in catalog)}
    has_na = DOUBTFUL_MARK in ids or bool(paths["mixtures"])
    logs, written = (_read(study, paths, part, problems, has_na) for part in _PARTS[1:3])
    writings = [entry for entries in written for entry in entries]
    logged = [entry for log in logs for entry in log] + writings

    records = Records(settings.matches, problems)
    for entry in (entry for catalog in catalogs for entry in catalog):
        _add_to_catalog(records, entry, problems)
    if settings.authors_as_readers:
        own_works = authors_log([volumes[0] for volumes in records.volumes.values()], problems)
        logs.append(own_works)
    if not paths["catalog"]:
        for record_id, file in files.items():
            records.add(Entry(f"texts/{file}", None, text_file=file), record_id)
    tables = {}
    if paths["mixtures"]:
        with problems.gathering():
            logged_ids = {entry.record_id for entry in logged}
            tables = load_mixtures(study, paths["mixtures"], records, logged_ids, problems)
    records.identify(logged)
    text_files.attach_files(records, files, logged, settings.matches)
    _check_overrides(records, settings.matches, problems)
    if logs and not paths["catalog"] and not settings.all_texts:
        mixed = tables["mixtures"]["record_id"] if "mixtures" in tables else ()
        text_files.drop_unclaimed(
            records, {*mixed, *(entry.record_id for entry in logged)}, problems
        )
    text_files.use_abstracts(records, settings.abstracts)

    for log in logs:
        name_readers(log, readers_of(log), problems)
    readings = merge_logs(logs, problems)
    name_readers(writings, readers_of(readings), problems)
    check_spellings(readings + writings, problems)
    check_lengths(readings, problems)
    periods = []
    for path in paths["periods"]:
        with problems.gathering():
            periods.append(read_periods(study, path, readers_of(readings), problems))
    volumes = [volume for volumes in records.volumes.values() for volume in volumes]
    if periods:
        tables["periods"] = pl.concat(periods)
    if records.matches:
        tables["record_matches"] = pl.DataFrame(records.matches, infer_schema_length=None)
    return tables | {
        "catalog": _frame(volumes, *_CATALOG),
        "readings": _frame(readings, *_READINGS),
        "writings": _frame(writings, *_PLACE, "reader_id"),
    }


def _find_parts(study: Study[Settings], problems: Problems) -> dict[str, list[Path]]:
    """For `catalog`: a file of that name with any extension, and all in a folder of that name."""
    paths: dict[str, list[Path]] = {part: [] for part in _PARTS}
    referred = study.settings.tables.elsewhere(study.folder).values()
    for path in study.files(recursive=False):
        part = re.sub(r"\.\w+(\.gz)?$", "", path.name.lower()).replace("catalogue", "catalog")
        if part in paths:
            paths[part].append(path)
        elif path in referred or part in study.input_names:
            continue
        elif path.suffix.lower() in _DATA_SUFFIXES:
            reason = "Not read. A log belongs in readings/, and a catalog in catalog/"
            problems.skip(study.name(path), reason)
    for part in _PARTS:
        paths[part] += study.files(part)
    names = [study.name(path) for path in study.files()]
    for pattern in study.settings.tables.files:
        if not any(names_file(pattern, name) for name in names):
            problems.note("study.yml", None, f"tables.files names {pattern}, but no file fits")
    return paths


def _read(
    study: Study[Settings],
    paths: dict[str, list[Path]],
    part: str,
    problems: Problems,
    has_na: bool = True,
) -> list[list[Entry]]:
    files = []
    for path in paths[part]:
        with problems.gathering():
            files.append(read_entries(study, path, problems, part=part, has_na=has_na))
    return files


def _add_to_catalog(records: Records, entry: Entry, problems: Problems) -> None:
    """Rows that share an id are volumes, but a second file that repeats a row adds nothing."""
    record_id = entry.record_id or book_key(entry)
    for other in records.volumes.get(record_id, []):
        if entry.record_id and other.source_file == entry.source_file:
            break
        place = f"{other.source_file}, row {other.row_number}"
        titles = entry.title and other.title
        if titles and not BookIndex([(str(other.title), None)]).matches(str(entry.title), None):
            reason = f"The id {record_id} belongs to another title in {place}"
            problems.error(entry.source_file, entry.row_number, reason, "Change one of the ids.")
        elif entry.text_file in (None, other.text_file):
            problems.note(entry.source_file, entry.row_number, f"The same record as in {place}")
            records.describe(record_id, entry)
            return
    records.add(entry, record_id)


def _check_overrides(records: Records, matches: dict[str, str | None], problems: Problems) -> None:
    keys = {match["book_key"] for match in records.matches}
    for key, record_id in matches.items():
        if record_id is not None and records.respelt(record_id) not in records.volumes:
            reason = f"catalog.matches gives {key} the record {record_id}, which does not exist"
            problems.error("study.yml", None, reason, "Use a record_id of the catalog.")
        elif record_id is not None and key not in keys:
            problems.note("study.yml", None, f"catalog.matches names {key}, which no log has")


def _frame(entries: list[Entry], *columns: str) -> pl.DataFrame:
    cells = {name: list(map(attrgetter(name), entries)) for name in columns}
    lists = {"subjects": pl.List(pl.String)} if "subjects" in columns else {}
    return pl.DataFrame(cells, schema_overrides=lists)
