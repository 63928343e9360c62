"""The text of a zip archive: an EPUB, or HathiTrust's file for each page."""

import io
import posixpath
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from wending.formats.decoding import decode
from wending.formats.texts.limits import MAX_ARCHIVE_FILES, UnreadableTextError, check_size
from wending.formats.texts.markup import html_text, parse_xml
from wending.formats.texts.pages import join_pages

_EPUB_INDEX = "META-INF/container.xml"


def archive_text(data: bytes) -> str:
    with _opened(data) as archive:
        is_epub = _EPUB_INDEX in archive.namelist()
        return _epub_text(archive) if is_epub else _pages_text(archive)


def check_archive(data: bytes) -> None:
    """Raise what `archive_text` would, as far as the list of files can tell."""
    with _opened(data) as archive:
        if _EPUB_INDEX not in archive.namelist():
            _page_names(archive)


@contextmanager
def _opened(data: bytes) -> Iterator[ZipFile]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            _check_limits(archive)
            yield archive
    except (BadZipFile, KeyError, ValueError, RuntimeError, EOFError, zlib.error) as error:
        raise UnreadableTextError(f"The archive is damaged ({error}). Copy it again.") from error


def _check_limits(archive: ZipFile) -> None:
    members = archive.infolist()
    if len(members) > MAX_ARCHIVE_FILES:
        raise UnreadableTextError(f"It holds more than {MAX_ARCHIVE_FILES:,} files. Split it.")
    if any(member.compress_type not in {ZIP_STORED, ZIP_DEFLATED} for member in members):
        raise UnreadableTextError("It uses an unusual compression. Zip it again with the default.")
    check_size(sum(member.file_size for member in members))


def _read(archive: ZipFile, name: str) -> bytes:
    # Asking for the declared size stops a member that lies about it from being unpacked whole.
    with archive.open(name) as member:
        return member.read(archive.getinfo(name).file_size)


def _epub_text(archive: ZipFile) -> str:
    [rootfile, *_] = parse_xml(_read(archive, _EPUB_INDEX)).iter("{*}rootfile")
    package_name = rootfile.attrib["full-path"]
    package = parse_xml(_read(archive, package_name))
    documents = {
        item.get("id"): posixpath.normpath(
            posixpath.join(posixpath.dirname(package_name), unquote(item.attrib["href"]))
        )
        for item in package.iter("{*}item")
        if "html" in item.get("media-type", "")
    }
    spine = dict.fromkeys(documents.get(ref.get("idref")) for ref in package.iter("{*}itemref"))
    if spine.keys() & _encrypted(archive):
        raise UnreadableTextError("The EPUB is locked by DRM. Use a copy that is not.")
    return "\n\n".join(html_text(_read(archive, name)) for name in spine if name)


def _encrypted(archive: ZipFile) -> set[str]:
    if "META-INF/encryption.xml" not in archive.namelist():
        return set()
    listing = parse_xml(_read(archive, "META-INF/encryption.xml"))
    return {unquote(file.get("URI", "")) for file in listing.iter("{*}CipherReference")}


def _page_names(archive: ZipFile) -> list[str]:
    names = {
        name
        for name in archive.namelist()
        if name.lower().endswith(".txt") and not posixpath.basename(name).startswith(".")
    }
    if not names:
        raise UnreadableTextError(
            "It is an archive, but neither an EPUB nor text pages. Save it as plain text."
        )
    return sorted(names, key=_by_number)


def _pages_text(archive: ZipFile) -> str:
    # Decoded together, since one page may be too short to tell its encoding by.
    pages = [_read(archive, name).replace(b"\f", b"\n") for name in _page_names(archive)]
    text = decode(b"\f".join(pages))
    return text if len(pages) == 1 else join_pages(text.split("\f"))


def _by_number(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name), name
