"""The text of a file, whatever its format. Formats are told apart by content, not by name."""

import bz2
import gzip
import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from wending.formats.decoding import decode
from wending.formats.texts.document import Document
from wending.formats.texts.limits import UnreadableTextError, check_size, read_within_limit

__all__ = [
    "UnreadableTextError",
    "check_text",
    "document_in",
    "read_content",
    "read_document",
    "read_text",
]

_HEAD_BYTES = 4096
_OPENERS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b\x08": gzip.open, b"BZh": bz2.open}
_PROLOG = r"\s*(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)\s*)*+"
_TEI = re.compile(_PROLOG + r"<(?:\w+:)?(?:TEI|teiCorpus)\b", re.DOTALL)
_HTML = re.compile(
    rf"\s*<!doctype html|{_PROLOG}<(?:html|head|body|meta|title|div|p|h[1-6]|article|section)\b",
    re.DOTALL | re.IGNORECASE,
)
_CONTROL_BYTES = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_BYTE_ORDER_MARKS = (b"\xff\xfe", b"\xfe\xff")


def read_text(path: Path) -> str:
    """The running text of a book: no markup, metadata, page numbers or running headers."""
    return read_document(path).text


def read_document(path: Path) -> Document:
    """The text, with a `note` on anything that was guessed or lost in reading it."""
    return document_in(read_content(path))


def read_content(path: Path) -> bytes:
    """The file's bytes, unpacked."""
    return _unpacked(path, read_within_limit)


def document_in(data: bytes) -> Document:
    match _kind(data[:_HEAD_BYTES]):
        case "zip":
            from wending.formats.texts.archives import archive_text

            return archive_text(data)
        case "pdf":
            from wending.formats.texts.pdf import pdf_text

            return Document(pdf_text(data))
        case "features":
            from wending.formats.texts.features import features_text

            return Document(features_text(data))
        case "tei":
            from wending.formats.texts.markup import tei_text

            return tei_text(data)
        case "html":
            from wending.formats.texts.markup import html_text

            return html_text(data)
    return Document(*decode(data))


def check_text(path: Path) -> None:
    """Raise what `read_text` would, as far as the file's size, start and index can tell."""
    if _kind(_unpacked(path, lambda file: file.read(_HEAD_BYTES))) == "zip":
        from wending.formats.texts.archives import check_archive

        check_archive(read_content(path))


def _unpacked(path: Path, read: Callable[[IO[bytes]], bytes]) -> bytes:
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            opener = _OPENERS.get(file.peek(3)[:3])
            return read(opener(file) if opener else file)
    except (OSError, EOFError, zlib.error) as error:
        raise UnreadableTextError(f"It cannot be read ({error}). Copy it again.") from error


def _kind(head: bytes) -> str:
    if head.startswith(b"PK\x03\x04"):
        return "zip"
    if head.startswith(b"%PDF-"):
        return "pdf"
    if head[:3] in _OPENERS:
        raise UnreadableTextError("It is compressed twice over. Unpack it once.")
    is_binary = len(_CONTROL_BYTES.findall(head)) > len(head) / 50
    if head.startswith((b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise UnreadableTextError("It is in RTF or an older Word format. Save it as .docx.")
    if is_binary and not head.startswith(_BYTE_ORDER_MARKS):
        raise UnreadableTextError("It is in no format that Wending reads. Save it as plain text.")
    # Without NULs, the ASCII of markup reads the same in UTF-8 and UTF-16.
    opening = head.replace(b"\0", b"").decode("ascii", errors="ignore")
    if re.match(r'\s*\{\s*"', opening):
        return "features"
    if _TEI.match(opening):
        return "tei"
    if _HTML.match(opening):
        return "html"
    return "tei" if opening.lstrip().startswith("<?xml") else "plain"
