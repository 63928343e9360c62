"""Cells that name people or groups, which one file seldom spells one way."""

import re
from collections import Counter
from collections.abc import Iterable

from wending.formats.values import loose_spelling, plain

# As numbers or dates these are missing, but they are also a religion, two states and two names.
_REAL_LABELS = re.compile(r"(?i:none|[ns]\.d\.)|Nan?")


def usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """For each name, the commonest of its spellings."""
    counts, usual = Counter(names), dict[str, str]()
    return {
        name: usual.setdefault(loose_spelling(name), name)
        for name in sorted(counts, key=lambda name: (-counts[name], name))
    }


def labels(cells: Iterable[str | None]) -> list[str | None]:
    """Each cell in its usual spelling, or None if it says that there is no value."""
    cells = list(cells)
    cleaned = {cell: cell and _cleaned(cell) for cell in set(cells)}
    usual = usual_spellings(filter(None, map(cleaned.get, cells)))
    return [usual.get(cleaned[cell] or "") for cell in cells]


def _cleaned(cell: str) -> str | None:
    """pandas writes the code 7 as 7.0 in any file that leaves one of its cells empty."""
    text = cell if _REAL_LABELS.fullmatch(cell) else plain(cell)
    return text and re.sub(r"^(\d+)\.0$", r"\1", text)
