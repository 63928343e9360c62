"""The columns of a log or a catalog: their usual headers, and the signs of one that was missed."""

from dataclasses import replace

import polars as pl

from wending.formats import clues
from wending.formats.books.shelf import COLUMNS, EXPORT_COLUMNS, Shelf
from wending.formats.columns import Wanted
from wending.formats.problems import Problems
from wending.formats.rows import items
from wending.formats.tables import Table, column_key
from wending.formats.values import EMPTY_MARKS
from wending.pipeline.load.tables import as_settings_say
from wending.pipeline.settings.tables import TableFile

LOG_COLUMNS = ("read_on", "reader_id", "tie_group")

_ALIASES = {
    "title": ("book_title", "document_title", "article_title"),
    "author": ("authors", "author_name", "author_names"),
    "published": (
        "published_year",
        "publication_year",
        "original_publication_year",
        "year_published",
        "first_published",
        "first_edition",
    ),
    "read_on": ("date_read", "read_date", "date_finished", "finished_on"),
    "reader_id": ("reader",),
}
ALIAS_HEADERS = [alias for aliases in _ALIASES.values() for alias in aliases]
_SUBJECT_HEADERS = {"subjects", "subject", "subjectheadings", "genres"}
_TAG_HEADERS = {"tags", "keywords", "authorkeywords", "shelves", "bookshelves"}
_OF_THE_BOOK = {"published", "publication", "pub", "pubdate", "edition", "issued"}
_OF_A_LIFE = {"birth", "death", "born", "died"}
_ID_WORDS = {"id", "uri", "uris", "key"}
_PEOPLE = {"reader", "member", "borrower", "patron", "user", "subscriber"}


def with_book_columns(
    shelf: Shelf, options: TableFile, problems: Problems, *, is_log: bool, has_readers: bool
) -> Table:
    """The table with all of `COLUMNS` and `EXPORT_COLUMNS`, empty where the file has none."""
    keys = {*map(column_key, shelf.table.rows.columns), *map(column_key, options.columns)}
    has_names = keys & set(map(column_key, ("title", "isbn", "doi", *_ALIASES["title"])))
    hint: dict[str, clues.Clue] = {}
    # The catalog describes the books of a log that has ids.
    if not shelf.program and not (is_log and "recordid" in keys):
        hint = {"title": _holds_titles, "author": _holds_authors, "published": _holds_first_years}
    ask: dict[str, clues.Clue] = {}
    if is_log and not shelf.program:
        ask = {"read_on": _holds_reading_dates}
        ask |= {} if options.reader_id else {"reader_id": _holds_readers}
    if not has_names:
        hint["record_id"] = _holds_record_ids
    elif not is_log and not shelf.program:
        hint["record_id"] = _holds_catalog_ids
    wanted = Wanted(
        required=[] if has_names else ["record_id"],
        optional=[name for name in COLUMNS if has_readers or name not in LOG_COLUMNS],
        aliases=_ALIASES | ({} if is_log else {"published": (*_ALIASES["published"], "year")}),
        ask=ask,
        hint=hint,
        lists=["subjects"],
    )
    table = as_settings_say(shelf.table, wanted, options, problems)
    absent = [name for name in (*COLUMNS, *EXPORT_COLUMNS) if name not in table.rows.columns]
    rows = table.rows.with_columns(pl.lit(None, pl.String).alias(name) for name in absent)
    return replace(table, rows=rows)


def subjects(table: Table, options: TableFile) -> pl.Expr:
    """The items of every column of headings or tags, unless the user has mapped `subjects`."""
    cells = [pl.col("subjects")]
    for header in table.rows.columns if "subjects" not in options.columns else ():
        # Tags are often split by commas, which in a heading such as `Austen, Jane` split nothing.
        if column_key(header) in _TAG_HEADERS and not table.rows[header].str.contains("[;|]").any():
            cells.append(pl.col(header).str.replace_all(",", ";", literal=True))
        elif column_key(header) in _SUBJECT_HEADERS | _TAG_HEADERS:
            cells.append(pl.col(header))
    cells = [cell.replace(EMPTY_MARKS, None) for cell in cells]
    return items(pl.concat_str(cells, separator=";", ignore_nulls=True))


def series() -> pl.Expr:
    """The file's own, or the one that Goodreads puts in a title: `Dune Messiah (Dune, #2)`."""
    return pl.coalesce("series", pl.col("title").str.extract(r".\(([^()#]+?),? #\d[^()]*\)$"))


def _holds_reading_dates(table: Table, header: str) -> bool:
    words = clues.header_words(header)
    if words & (_OF_THE_BOOK | _OF_A_LIFE):
        return False
    is_named = clues.is_named_like("read_on", header) or "year" in words
    if is_named and table.rows[header].str.contains(r"\d\d").any():
        return True
    return clues.holds_dates(table, header) or (
        not words & _ID_WORDS and clues.holds_years(table, header)
    )


def _holds_first_years(table: Table, header: str) -> bool:
    words = clues.header_words(header)
    if words & (_OF_A_LIFE | _ID_WORDS):
        return False
    is_of_book = bool(words & _OF_THE_BOOK) or column_key(header) == "date"
    return clues.holds_years(table, header) or (is_of_book and clues.holds_dates(table, header))


def _holds_titles(table: Table, header: str) -> bool:
    words = {"titre", "titel", "titolo", "título", "work", "book", "name"}
    return clues.is_named_like("title", header) or column_key(header) in words


def _holds_authors(table: Table, header: str) -> bool:
    words = {"auteur", "autor", "autore", "verfasser", "creator", "creators", "writer", "by"}
    is_inverted = table.rows[header].str.contains(r"^\p{Lu}[\p{L}'-]+, \p{Lu}[\p{L}. -]*(;|$)")
    return (
        clues.is_named_like("author", header)
        or column_key(header) in words
        or bool(2 * is_inverted.sum() > table.rows.height)
    )


def _holds_readers(table: Table, header: str) -> bool:
    """Unnoticed, their readings would pass for one person's."""
    words = clues.header_words(header) - _ID_WORDS - {"name", "names", "no", "number"}
    is_named = len(words) == 1 and words.pop().removesuffix("s") in _PEOPLE
    return is_named and table.rows[header].drop_nulls().n_unique() > 1


def _holds_catalog_ids(table: Table, header: str) -> bool:
    cells = table.rows[header]
    return column_key(header) in _ID_WORDS and cells.n_unique() == cells.count() == len(cells)


def _holds_record_ids(table: Table, header: str) -> bool:
    words = clues.header_words(header)
    return clues.is_named_like("record_id", header) or bool(
        words & _ID_WORDS and not words & _PEOPLE
    )
