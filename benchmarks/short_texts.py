"""Topics of short texts.

20 topics of 100,000 real paragraphs of 100 to 600 characters, drawn at random from the 228 books.
Words that occur 10 to 5,000 times are kept, and a tenth of the tokens is held out. Both tools have
alpha 0.1 and eta 0.01. tomotopy's time is that of its sweeps alone; Wending's includes its set-up.
NPMI is that of each topic's top ten words, by the paragraphs that hold them.
"""

import re
from collections.abc import Iterator

import numpy as np

from benchmarks.corpora import books, modelled_counts
from benchmarks.measure import Figure
from benchmarks.topic_race import Race
from wending.text.gutenberg import strip_boilerplate
from wending.text.vocabulary import CutOffs


def run(text_count: int = 100_000, tomotopy_sweeps: int = 1000) -> Iterator[Figure]:
    paragraphs = [
        paragraph
        for book in books()
        for paragraph in re.split(r"\r?\n\r?\n", strip_boilerplate(book))
        if 100 <= len(paragraph) <= 600
    ]
    chosen = np.random.default_rng(0).choice(len(paragraphs), text_count, replace=False)
    counts = modelled_counts((paragraphs[number] for number in chosen), CutOffs(10, 5000))
    yield Figure("Corpus", f"{counts.sum():,} tokens of {counts.shape[1]:,} words")
    yield from Race(counts, 20).against_tomotopy([tomotopy_sweeps], times_sooner=5)
