"""Reading logs and catalogs in any format, told apart by content."""

import re
from collections.abc import Sequence
from pathlib import Path

from wending.formats import grids
from wending.formats.books import bibliographies
from wending.formats.books.exports import SIGNATURE_HEADERS, recognise
from wending.formats.books.shelf import COLUMNS, Shelf
from wending.formats.decoding import decode, decode_mixed
from wending.formats.files import read_bytes
from wending.formats.tables import parse_table

_MARC_LEADER = re.compile(rb"\d{5}[a-z ]{2}.{5}\d{5}.{3}45..\d{12}", re.DOTALL)
# LibraryThing writes UTF-8, but passes on one-byte characters from the libraries it copies.
_LIBRARYTHING = re.compile(rb"sort[ _]*character", re.IGNORECASE)
# Some programs write a few lines first. A quotation mark there is a table's cell instead.
_PREAMBLE = r'(?:(?:%.*|[^"\t%\n][^"\t\n]*)?\n)*?'
_BIBTEX = re.compile(_PREAMBLE + r" *@\w+ *[{(]")
_RIS = re.compile(_PREAMBLE + r" *TY  - ")
_JSON = re.compile(r'\s*(?:\[\s*[\[{\]]|\{\s*["}])')


def read_shelf(
    path: Path, file: str, headers: Sequence[str] = (), encoding: str | None = None
) -> Shelf:
    """The books in a file. `headers` are some that the user says it has."""
    data = read_bytes(path, file)
    known = (*COLUMNS, *SIGNATURE_HEADERS, *headers)
    if grids.is_binary(data):
        return recognise(parse_table(data, file, known=known))
    if _MARC_LEADER.match(data):
        from wending.formats.books.marc import marc_shelf

        return marc_shelf(data, file)
    is_mixed = encoding is None and _LIBRARYTHING.search(data[:4096])
    text = decode_mixed(data) if is_mixed else decode(data, encoding)
    opening = "\n".join(text[:20_000].splitlines())
    if re.match(r"\s*<[?!\w]", opening):
        from wending.formats.books.marc import marcxml_shelf

        return marcxml_shelf(data, file)
    if _JSON.match(opening):
        return bibliographies.json_shelf(text, file)
    if _RIS.match(opening):
        return bibliographies.ris_shelf(text, file)
    if _BIBTEX.match(opening):
        from wending.formats.books.bibtex import bibtex_shelf

        return bibtex_shelf(text, file)
    return recognise(parse_table(text, file, known=known))
