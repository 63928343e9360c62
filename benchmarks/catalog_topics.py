"""What topics from a catalog are worth.

Each row models the 228 books from less than their full text, with default settings, and is compared
with the default topics of the full texts. The distance between two books is their KL divergence,
averaged over both directions and the six pooled fits, less each book's own mean distance. A figure
is the correlation of those distances over the pairs of books by different authors.

The subjects and classes are those of Project Gutenberg's cataloguers, written as
`wending fetch --descriptions` writes them. The methods were chosen on the books of half the
authors, so the figures of the test half are the fairer ones. One step, the adding of related
words, was brought in after a first look at that half, and was then tuned without it. The model is
the default one, which `wending fetch --model` must have downloaded.

Much of the distance between these books is that between fiction and the rest, as the first row
shows. The column of fiction alone is the better guide for a reader of novels.

Passages do not see the headings, so they can also be judged by them: the AUC is how well a short
distance picks out the pairs that share one.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb
import numpy as np
import polars as pl

from benchmarks.measure import SHARED
from benchmarks.subjects import Shelf, divergences
from wending.areas.topics.analysis import analyse
from wending.areas.topics.analysis.descriptions import describe
from wending.areas.topics.analysis.embedding import Model
from wending.areas.topics.analysis.stored_texts import StoredTexts
from wending.areas.topics.model import describe_model
from wending.areas.topics.settings import Settings
from wending.fetch.books import class_headings
from wending.formats.rows import items
from wending.pipeline.cache import Cache
from wending.pipeline.frames import ArrowStream, matrix
from wending.pipeline.run import Run
from wending.pipeline.study import Study

HEADER = (
    "Topics from",
    "Books",
    "Tuning half",
    "Test half",
    "All",
    "Fiction alone",
    "Target",
    "AUC (fiction)",
)
CACHE = Cache(Path(tempfile.gettempdir()) / "wending-catalog-topics")


def distances(books: pl.DataFrame, texts: pl.DataFrame, **topics: str) -> np.ndarray:
    """Between each two books. NaN for a book that is not modelled."""
    settings = Settings.model_validate({"topics": topics | {"robustness": {"topic_counts": []}}})
    model = None
    if settings.topics.engine == "embeddings":
        model = Model(*describe_model(Study(SHARED, settings)).row(0))
    database = duckdb.connect().register("given", ArrowStream(texts))
    database.execute("create table texts as from given")
    stored = StoredTexts(database, database.table("texts"))
    records = books.drop("title", "author", "subjects", "classes", "abstract")
    given = [topics["source"]], records, describe(books, settings.topics), pl.DataFrame(), [], []
    fits = analyse(*given, stored, model, Run(settings, CACHE))
    each = [
        divergences(matrix(fit["mixture"]))
        for fit in fits["int_fit_mixtures"].partition_by("fit_id")
    ]
    mean, is_modelled = np.mean(each, axis=0), fits["record_texts"]["reason"].is_null().to_numpy()
    between = np.full((len(books), len(books)), np.nan)
    between[np.ix_(is_modelled, is_modelled)] = (mean + mean.T) / 2
    return between


def correlation(one: np.ndarray, other: np.ndarray, pairs: np.ndarray, among: np.ndarray) -> float:
    chosen = np.ix_(*[among & ~np.isnan(one.diagonal() + other.diagonal())] * 2)
    centred = []
    for between in (one[chosen], other[chosen]):
        means = between.sum(axis=1) / (len(between) - 1)
        centred.append((between - means[:, None] - means)[pairs[chosen]])
    return np.corrcoef(centred)[0, 1] if centred[0].std() > 1e-9 else 0.0


def candidates() -> pl.DataFrame:
    """The books as records, with their classes beside."""
    books = pl.read_csv(SHARED / "texts.csv").join(pl.read_csv(SHARED / "subjects.csv"), "file")
    return books.sort("file").select(
        "title",
        pl.col("author").fill_null(""),
        items(pl.col("subjects", "classes")),
        record_id="file",
        text_files=pl.concat_list("file"),
        **dict.fromkeys(["language", "genre", "abstract"], pl.lit(None, pl.String)),
        is_writing=False,
        may_train=True,
    )


def run() -> Iterator[tuple[str, ...]]:
    books, shelf = candidates(), Shelf()
    files = books["record_id"]
    texts = pl.DataFrame({"text_file": files, "content_hash": files, "text": shelf.texts})
    pairs, every = shelf.authors[:, None] != shelf.authors, np.ones(len(books), bool)
    classed = [[*own, *class_headings(codes)] for own, codes in books["subjects", "classes"].rows()]
    full = books.with_columns(subjects=pl.Series(classed))
    bare = books.with_columns(subjects=pl.lit([], pl.List(pl.String)))
    kinds = bare.with_columns(genre=pl.Series(np.where(shelf.is_fiction, "Fiction", "Nonfiction")))
    catalog, embedded = {"source": "catalog"}, {"source": "catalog", "engine": "embeddings"}
    trials = [
        ("Two genres, fiction and the rest", kinds, catalog, None),
        ("Titles and subjects", books, catalog, None),
        ("Titles, subjects and classes", full, catalog, 0.5),
        ("Embedded titles", bare, embedded, None),
        ("Embedded titles and subjects", books, embedded, None),
        ("Embedded titles, subjects and classes", full, embedded, 0.6),
        ("Eight embedded passages", bare, {"source": "texts", "engine": "embeddings"}, None),
    ]
    reference = distances(bare, texts, source="texts")
    for name, described, topics, target in trials:
        between = distances(described, texts, **topics)
        halves = (~shelf.is_test, shelf.is_test, every, shelf.is_fiction)
        figures = [correlation(between, reference, pairs, half) for half in halves]
        verdict = f"{target}, {'met' if figures[1] >= target else '**missed**'}" if target else ""
        judged = ""
        if topics["source"] == "texts":
            judged = f"{shelf.auc(between, every):.2f} ({shelf.auc(between, shelf.is_fiction):.2f})"
        modelled = str((~np.isnan(between.diagonal())).sum())
        yield name, modelled, *(f"{figure:.2f}" for figure in figures), verdict, judged
