"""A library's worth of books.

First builds, files to report, of books of 300,000 characters recombined from the real ones, with 40
topics and the nine default fits. One reader has read 2,000 of them. Memory is the peak of the
largest process. The books share one vocabulary, where a real library's rare words would go on
growing, and the totals of every word are held in memory.

The last row is a **projection** from the larger library, with time in proportion.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import made_studies
from benchmarks.commands import first_build, wending
from benchmarks.measure import Figure

BOOK_CHARACTERS = 300_000
_SMALL, _LARGE = 2000, 20_000


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        first_build(made_studies.books(Path(scratch, "warm-up"), 30, 50_000))
        study = made_studies.books(Path(scratch, "small"), _SMALL, BOOK_CHARACTERS)
        small = wending("build", study)
        yield Figure(f"{_SMALL:,} books", str(small))
        with (study / "texts/b7.txt").open("a") as text:
            text.write(" whale")
        yield Figure("One of them changed", str(wending("build", study)))
        large = wending(
            "build", made_studies.books(Path(scratch, "large"), _LARGE, BOOK_CHARACTERS)
        )
    yield Figure(f"{_LARGE:,} books", str(large), "under 3 GB", large.peak_gb < 3)
    memory, time = large.peak_gb / small.peak_gb, large.seconds / small.seconds
    yield Figure(
        "Memory for ten times the books", f"{memory:.2f} times", "1.5 times", memory <= 1.5
    )
    yield Figure("Time for ten times the books", f"{time:.1f} times", "12 times", time <= 12)
    yield Figure("100,000 books: **a projection**", f"{5 * large.seconds / 60:.0f} minutes")
