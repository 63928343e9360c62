"""Hashes of the source behind a result, so that no cache outlives the code that filled it."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"(?:from|import) (wending[\w.]*)(?: import (\([^)]*\)|.*))?")


@cache
def source_hash(module: str) -> str:
    """Changes with `module`, and with any part of Wending that it imports."""
    seen, waiting = set(), [module]
    while waiting:
        path = _source_of(waiting.pop())
        if path and path not in seen:
            seen.add(path)
            waiting.extend(_imports_of(path))
    return hash_files(PACKAGE, seen)


def hash_files(folder: Path, paths: Iterable[Path]) -> str:
    """Of names within `folder` and contents, so that a wheel and a checkout agree."""
    digests = {path.relative_to(folder).as_posix(): _digest(path) for path in paths}
    return hashlib.sha256(repr(sorted(digests.items())).encode()).hexdigest()


@cache
def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@cache
def _source_of(module: str) -> Path | None:
    package, *parts = module.split(".")
    base = PACKAGE.joinpath(*parts)
    candidates = (base / "__init__.py", base.with_suffix(".py")) if package == "wending" else ()
    return next((path for path in candidates if path.is_file()), None)


@cache
def _imports_of(path: Path) -> list[str]:
    """The modules that the file may import. Parsing it would take thirty times as long."""
    names = []
    for module, imported in _IMPORT.findall(path.read_text("utf-8")):
        names += [module, *(f"{module}.{name}" for name in re.findall(r"\w+", imported))]
    return names
