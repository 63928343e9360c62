"""Topics of the records' full texts."""

from typing import Any

import polars as pl

from wending.areas.topics.analysis.embedding import Model, mean_vectors, sample_passages
from wending.areas.topics.analysis.parts import Modelled
from wending.areas.topics.analysis.plans import fit_clusters, fit_prepared
from wending.areas.topics.analysis.selection import IS_MODELLED, Selection
from wending.areas.topics.analysis.stored_texts import StoredTexts
from wending.areas.topics.settings import Settings
from wending.pipeline.frames import Tables
from wending.pipeline.run import Run
from wending.pipeline.versions import module_hash


def model_texts(
    records: pl.DataFrame,
    stop_words: list[str],
    texts: StoredTexts,
    model: Model | None,
    run: Run[Settings],
) -> Modelled:
    hashes = texts.hashes()
    if records["text_files"].is_null().all():
        return Modelled("texts", records.with_columns(reason=pl.lit("it has no text")))
    words, topics = run.settings.words, run.settings.topics
    decoder_version = module_hash("wending.formats.texts")
    prepared = run.cached(
        "Preparing the texts",
        _prepare_corpus,
        records,
        hashes,
        decoder_version,
        words.model_copy(update={"stop_words": stop_words}),
        Selection.of(topics),
        topics.sample_words,
        run.settings.seed,
        unkeyed={"texts": texts, "run": run},
    )
    if not model or "files" not in prepared:
        return fit_prepared("texts", prepared, run)
    sampled = run.cached(
        "Choosing passages",
        sample_passages,
        prepared["records"].filter(IS_MODELLED)["text_files"],
        hashes,
        decoder_version,
        topics.passages,
        words.strip_gutenberg,
        unkeyed={"texts": texts},
    )
    vectors = mean_vectors(sampled["passages"]["passages"], model, run)
    return fit_clusters("texts", prepared, vectors, model.about, run)


def _prepare_corpus(*inputs: Any, texts: StoredTexts, run: Run[Settings]) -> Tables:
    # Imported here, so that a cached build loads neither numba nor scipy.
    from wending.areas.topics.analysis.corpus import prepare_corpus

    return prepare_corpus(*inputs, texts=texts, run=run)
