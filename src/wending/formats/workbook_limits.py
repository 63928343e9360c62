"""Measures a zipped workbook before it is read, since a few bytes can describe a vast sheet."""

import io
import re
import zipfile

from wending.formats.files import check_cells, check_size, refusal

_PLACE = re.compile(rb"""\sr=["']([A-Z]+)(\d{1,10})["']""")
_SHARED_CELL = re.compile(rb"""\st=["']s["'][^<>]{0,200}>\s*<(?:\w+:)?v>\s*(\d{1,10})""")
_FILLED = re.compile(rb"office:[\w-]*value")


def check_workbook(data: bytes, file: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(file, sum(member.file_size for member in archive.infolist()))
        parts = {name.lower(): archive.read(name) for name in archive.namelist()}
    if "xl/workbook.bin" in parts:
        raise refusal(file, "It is a binary workbook", "Save it as .xlsx or CSV.")
    check_size(file, _ods_bytes(parts.get("content.xml", b"")))
    strings = re.split(rb"<(?:\w+:)?si\b", parts.get("xl/sharedstrings.xml", b""))[1:]
    lengths = dict(enumerate(map(len, strings)))
    # One stored string may stand in every cell.
    uses = (int(index) for part in parts.values() for index in _SHARED_CELL.findall(part))
    check_size(file, sum(lengths.get(index, 0) for index in uses))
    for part in parts.values():
        # The reader fills a sheet's whole rectangle, up to its farthest cell.
        cells = _PLACE.findall(part)
        width = max((26 ** (len(c) - 1) * (c[0] - 63) for c, _ in cells), default=0)
        check_cells(file, width * max((int(row) for _, row in cells), default=0))


def _ods_bytes(content: bytes) -> int:
    """The size of its filled cells, were repeated rows, cells and spaces written out."""
    return sum(
        _count(b"number-rows-repeated", row)
        * sum(
            _count(b"number-columns-repeated", cell) * (len(cell) + _count(b"text:c", cell))
            for cell in re.split(rb"<table:(?:covered-)?table-cell\b", row)
            if _FILLED.search(cell)
        )
        for row in content.split(b"<table:table-row")
    )


def _count(attribute: bytes, xml: bytes) -> int:
    return sum(map(int, re.findall(attribute + rb"""\s*=\s*["']\+?0*(\d{1,18})""", xml))) or 1
