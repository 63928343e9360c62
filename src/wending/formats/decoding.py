"""Bytes to text."""

import re

import chardet

UNDECODABLE = "\ufffd"
"""Stands for bytes that are no character in the file's encoding."""

# A few accents cannot tell one code page from the next, and Molière would come back as Moličre.
_ENOUGH_EVIDENCE_BYTES = 30
_LIKELIEST = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp932", "gb18030", "cp949"),
)
_ASCII = bytes(range(128))


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of `data`, in `encoding` or the one detected, without a byte-order mark."""
    if encoding is None:
        has_evidence = len(data.translate(None, _ASCII)) >= _ENOUGH_EVIDENCE_BYTES
        encoding = chardet.detect(
            data,
            max_bytes=len(data) or 1,
            prefer_superset=True,
            include_encodings=None if has_evidence else _LIKELIEST,
        )["encoding"]
    return data.decode(encoding or "utf-8", errors="replace").removeprefix("\ufeff")


def decode_mixed(data: bytes) -> str:
    """The text of a format that mixes UTF-8 with Windows-1252, even within one cell."""
    from ftfy import guess_bytes

    runs = re.split(rb"([\x80-\xff]+)", data)
    return "".join(guess_bytes(run)[0] for run in runs).removeprefix("\ufeff")
