"""Private files that can be made again. A damaged one reads as absent, so that it is."""

import json
import zlib
from pathlib import Path
from typing import Any
from uuid import uuid4


def checksum(path: Path) -> str | None:
    """Quick enough for a whole database. It finds accidents, not forgeries."""
    total = 0
    try:
        with path.open("rb") as file:
            while block := file.read(2**22):
                total = zlib.crc32(block, total)
    except OSError:
        return None
    return f"{total:08x}"


def read(path: Path) -> bytes | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    return content[8:] if content[:8] == _seal(memoryview(content)[8:]) and content[8:] else None


def write(path: Path, content: bytes) -> None:
    write_whole(path, _seal(content), content)


def write_whole(path: Path, *contents: bytes) -> None:
    """The file appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"draft-{uuid4().hex}")
    with draft.open("wb") as file:
        file.writelines(contents)
    draft.replace(path)


def read_json(path: Path) -> dict[str, Any]:
    return json.loads(read(path) or "{}")


def write_json(path: Path, values: dict[str, Any]) -> None:
    write(path, json.dumps(values).encode())


def _seal(content: bytes | memoryview) -> bytes:
    return b"%08x" % zlib.crc32(content)
