"""Text preparation.

From the 228 gzipped books to a table of word counts, through the same file reader. gensim runs
`simple_preprocess` and `Dictionary.doc2bow`, which use one core; Wending uses all. Wending also
strips Gutenberg's licence, joins hyphenated words and folds accents. Compiling is not timed.
Each side runs three times, in turn, and its median is shown.
"""

import time
from collections.abc import Iterator
from statistics import median

from gensim.corpora import Dictionary
from gensim.utils import simple_preprocess

from benchmarks.corpora import books
from benchmarks.measure import Figure, timed
from wending.text.words import count_words


def gensim_counts() -> list[list[tuple[int, int]]]:
    words = Dictionary()
    return [words.doc2bow(simple_preprocess(book), allow_update=True) for book in books()]


def run() -> Iterator[Figure]:
    count_words(["compile"])
    rounds = []
    for _ in range(3):
        began = time.process_time()
        counted, ours = timed(lambda: count_words(books()))
        cpu = time.process_time() - began
        bags, theirs = timed(gensim_counts)
        rounds.append((ours, cpu, theirs))
    ours, cpu, theirs = map(median, zip(*rounds, strict=True))
    yield Figure(f"Wending, {counted.counts.sum():,} tokens", f"{ours:.2f} s ({cpu:.1f} s of CPU)")
    yield Figure(f"gensim, {sum(n for bag in bags for _, n in bag):,} tokens", f"{theirs:.1f} s")
    yield Figure("Times faster", f"{theirs / ours:.1f}", "at least 8", theirs / ours >= 8)
