"""Lists the files of a study's folder, without what programs leave lying about."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from wending.formats.files import LOG_ENDINGS

# In a folder of outputs, what Wending keeps beside them. Format 1 kept all its private state there.
OUTPUT_MARKS = (".wending", ".work")

# What editors, browsers and file managers leave beside real files.
_SCRAP_STARTS = ("._", ".~", ".#", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")
_SCRAP_ENDS: tuple[str, ...] = (
    "~",
    ".part",
    ".partial",
    ".crdownload",
    ".download",
    ".tmp",
    ".swp",
)
# A database's logs count as part of it.
_SCRAP_ENDS += ("-shm", *LOG_ENDINGS)
# `.old.csv` is hidden on purpose. `...And Ladies of the Club` and `.45 Caliber` are titles.
_HIDDEN = re.compile(r"\.[^.\d\s]")
# What researchers keep beside their data: notes, papers, scripts, pictures and logs.
_COMPANION_SUFFIXES = frozenset({
    ".md", ".rst", ".org", ".tex", ".qmd", ".rmd", ".pdf", ".doc", ".docx", ".odt", ".pptx",
    ".py", ".r", ".do", ".jl", ".sh", ".ipynb", ".png", ".jpg", ".jpeg", ".svg", ".log", ".out",
})  # fmt: skip


def is_companion(path: Path, input_names: tuple[str, ...]) -> bool:
    """One named like an input is none: whoever saved `readings.pdf` must hear that it is unread."""
    name = path.name.lower()
    return path.suffix.lower() in _COMPANION_SUFFIXES and not name.startswith(input_names)


def is_hidden(path: Path) -> bool:
    return bool(_HIDDEN.match(path.name))


def is_dangling(path: Path) -> bool:
    return path.is_symlink() and not path.exists()


def walk(folder: Path, recursive: bool, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Files, hidden ones included, and links that lead nowhere."""
    if is_dangling(folder):
        yield folder
    if not folder.is_dir() or folder.resolve() in above:  # a link may lead back up
        return
    for entry in list(os.scandir(folder)):
        if entry.name.startswith(_SCRAP_STARTS) or entry.name.endswith(_SCRAP_ENDS):
            continue
        path = Path(entry.path)
        if entry.is_file() or is_dangling(path):
            yield path
        elif recursive and not is_hidden(path) and not _holds_outputs(path):
            yield from walk(path, recursive, above | {folder.resolve()})


def _holds_outputs(folder: Path) -> bool:
    return any((folder / mark).exists() for mark in OUTPUT_MARKS)
