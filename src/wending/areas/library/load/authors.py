"""A catalog's authors as readers, each with a log of their own works."""

import re
from dataclasses import replace
from datetime import date

from wending.areas.library.load.entries import Entry
from wending.formats.labels import usual_spellings
from wending.formats.problems import Problems
from wending.formats.values import loose_spelling


def authors_log(volumes: list[Entry], problems: Problems) -> list[Entry]:
    """One reading for each author of each record, on its `read_on` or else in its year."""
    log = []
    for volume in volumes:
        if volume.read_on is None and (volume.published_year or 0) > 0:
            year = date(volume.published_year or 0, 1, 1)
            volume = replace(volume, read_on=year, read_on_precision="year")
        names = filter(None, map(str.strip, re.split(r"[;|]", volume.author or "")))
        authors = {loose_spelling(name): name for name in names}
        if volume.read_on is None or not authors:
            reason = "In no author's log: it has no author or no date"
            problems.note(volume.source_file, volume.row_number, reason)
            continue
        log += [
            replace(volume, reader_id=name, extra=None, is_in_order=False)
            for name in authors.values()
        ]
    # Publishers differ in capitals, and the user cannot be asked to mend thousands of names.
    usual = usual_spellings(str(entry.reader_id) for entry in log)
    for entry in log:
        entry.reader_id = usual[str(entry.reader_id)]
    return log
