"""Unused columns of a table of turns that seem to mark the chair, or the items of an agenda."""

import polars as pl

from wending.areas.flights.settings import TURN_COLUMNS
from wending.formats.problems import Problems
from wending.formats.tables import Table

_CHAIR = r"(?i)^#?(chair|chairman|chairperson)$"
_FEWEST_TURNS_PER_DEBATE = 5


def note_unused_columns(table: Table, problems: Problems) -> None:
    unused = [table.rows[name] for name in table.extra_columns(TURN_COLUMNS)]
    if "is_chair" not in table.sources:
        for cells in unused:
            if count := cells.str.contains(_CHAIR).sum():
                reason = (
                    f"Turns that count as speech although their {cells.name} says that they are "
                    f"the chair's: {count}. Leave them out with `where` under tables.files in "
                    "study.yml"
                )
                problems.note(table.file, None, reason)
    needs_debates = "debate" not in table.sources and table.rows["speaker"].count()
    if needs_debates and (agendas := [cells.name for cells in unused if _is_agenda(cells)]):
        reason = (
            f"It has no debate column, although {' or '.join(agendas)} may part its debates. "
            "If so, map debate to that column under tables.files in study.yml, which is surer than "
            "finding them from the text. If not, map debate to null"
        )
        problems.note(table.file, None, reason)


def _is_agenda(cells: pl.Series) -> bool:
    """A few values, each of which holds for a long run of rows."""
    runs = len(cells.rle())
    return 1 < runs <= min(len(cells) / _FEWEST_TURNS_PER_DEBATE, 1.5 * cells.n_unique())
