"""Topics against subject headings.

Project Gutenberg's cataloguers gave the 228 books their subject headings. Among pairs of books by
different authors, how well does a low KL divergence pick out those that share a whole heading?
The figure is the AUC, for which 0.5 is chance. Divergences are the mean over six seeds, as in the
reading tables, with the default number of topics. Fiction is any book with "fiction" in a heading.

Topics are fitted to all the books, without their headings. The defaults were chosen by the pairs
within one half of the authors, picked by a hash of their names. The pairs within the other half
are the test. In brackets is a 90% interval from resampling authors, which is wide for fiction.
The test half happens to be the easier one under either preparation, so the rows for both halves
are the better guide to the level. Most pairs that share a heading are novels, so one row asks of
the other books alone whether they share the first part of any heading.
"""

import hashlib
from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy import sparse

from benchmarks.measure import SHARED, Figure
from wending.formats.texts import read_text
from wending.methods import topics
from wending.methods.topics.model import PASSAGE_TOLERANCE, ROUGH_TOLERANCE
from wending.text.cleaning import AS_IN_PAPER, DEFAULT_CLEANING
from wending.text.passages import PASSAGE_WORDS, default_passages_per_text
from wending.text.stop_words import function_words
from wending.text.vocabulary import default_topic_count
from wending.text.word_choice import choose_words
from wending.text.words import count_words

_SEEDS = range(1, 7)
_RESAMPLES = 300


class Shelf:
    """The real books, and what their cataloguers said of them."""

    def __init__(self) -> None:
        books = pl.read_csv(SHARED / "texts.csv").join(pl.read_csv(SHARED / "subjects.csv"), "file")
        books = books.sort("file").fill_null("")
        self.texts = [read_text(SHARED / "texts" / name) for name in books["file"]]
        names, self.authors = np.unique(books["author"], return_inverse=True)
        digests = np.array([hashlib.sha256(name.encode()).digest()[0] for name in names])
        self.is_test = digests[self.authors] % 2 == 1
        self.is_fiction = books["subjects"].str.contains("(?i)fiction").to_numpy()
        headings = [set(cell.split("; ")) - {""} for cell in books["subjects"]]
        firsts = [{heading.split(" -- ")[0] for heading in book} for book in headings]
        self.share_heading, self.share_first_part = (
            np.array([[bool(one & other) for other in sets] for one in sets])
            for sets in (headings, firsts)
        )

    def auc(self, bits: np.ndarray, weights: np.ndarray, truth: np.ndarray | None = None) -> float:
        """Over the pairs of books by different authors, each book counted `weights` times."""
        truth = self.share_heading if truth is None else truth
        pairs = np.outer(weights, weights) * (self.authors[:, None] != self.authors)
        order = np.argsort(-bits, axis=None)
        shared, unshared = ((pairs * side).ravel()[order] for side in (truth, ~truth))
        return shared @ unshared.cumsum() / (shared.sum() * unshared.sum())

    def interval(self, bits: np.ndarray, chosen: np.ndarray, truth: np.ndarray) -> np.ndarray:
        draws = np.random.default_rng(0).poisson(size=(_RESAMPLES, self.authors.max() + 1))
        with np.errstate(invalid="ignore"):  # A draw may hold no pair that shares a heading.
            aucs = [self.auc(bits, chosen * draw[self.authors], truth) for draw in draws]
        return np.nanquantile(aucs, [0.05, 0.95])

    def by_default(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The counts of the books, and of their passages."""
        most = default_passages_per_text(len(self.texts))
        counted = count_words(self.texts, passage_words=PASSAGE_WORDS, passages_per_text=most)
        is_kept, *_ = choose_words(counted, DEFAULT_CLEANING, function_words(["en"]))
        return counted.counts[:, is_kept], counted.passages[:, is_kept]

    def as_in_paper(self) -> sparse.csr_array:
        counted = count_words(self.texts, AS_IN_PAPER)
        stop_words = function_words(["en"], as_in_paper=True)
        return counted.counts[:, choose_words(counted, AS_IN_PAPER, stop_words, max_count=None)[0]]


def divergences(mixtures: np.ndarray) -> np.ndarray:
    logs = np.log2(mixtures)
    return (mixtures * logs).sum(axis=1)[:, None] - mixtures @ logs.T


def default_mixtures(
    counts: sparse.csr_array,
    passages: sparse.csr_array,
    topic_count: int,
    seed: int,
    tolerance: float = PASSAGE_TOLERANCE,
) -> np.ndarray:
    rng = np.random.default_rng(seed)
    model = topics.fit_topics(passages, topic_count, rng=rng, tolerance=tolerance)
    return topics.place_texts(counts, model)


def run() -> Iterator[Figure]:
    shelf = Shelf()
    (counts, passages), whole = shelf.by_default(), shelf.as_in_paper()
    count, paper_count = (default_topic_count(t.sum(), t.shape[0]) for t in (counts, whole))
    tolerances = dict.fromkeys(_SEEDS, ROUGH_TOLERANCE) | {1: PASSAGE_TOLERANCE}
    ours = [divergences(default_mixtures(counts, passages, count, *f)) for f in tolerances.items()]
    papers = [
        divergences(topics.fit_topics(whole, paper_count, rng=np.random.default_rng(seed)).mixtures)
        for seed in _SEEDS
    ]
    bits, paper_bits = np.mean(ours, axis=0), np.mean(papers, axis=0)
    fiction, headings = shelf.is_fiction, shelf.share_heading
    groups = {"Test half": shelf.is_test, "Tuning half": ~shelf.is_test, "Both": fiction | True}
    rows = [
        (f"{group}, {kind}", chosen & among, headings, target if group != "Tuning half" else None)
        for group, chosen in groups.items()
        for kind, among, target in (("all books", True, 0.85), ("fiction", fiction, 0.6))
    ]
    rows.append(("Test half, other books", shelf.is_test & ~fiction, shelf.share_first_part, None))
    for name, chosen, truth, target in rows:
        auc, paper_auc = (shelf.auc(each, chosen, truth) for each in (bits, paper_bits))
        low, high = shelf.interval(bits, chosen, truth)
        value = f"{auc:.3f} ({low:.2f} to {high:.2f}); the paper's preparation {paper_auc:.3f}"
        yield Figure(
            name, value, f"at least {target:.2f}" if target else "", target and bool(auc >= target)
        )
    pairs = np.outer(fiction, fiction) & (shelf.authors[:, None] != shelf.authors)
    agreement, paper_agreement = (
        np.corrcoef([each[pairs] for each in fits])[np.triu_indices(len(fits), 1)].mean()
        for fits in (ours, papers)
    )
    value = f"{agreement:.2f}; the paper's preparation {paper_agreement:.2f}"
    yield Figure("Correlation of two seeds' divergences, fiction", value)
