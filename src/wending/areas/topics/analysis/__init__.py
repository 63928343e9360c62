"""The steps from records to mixtures. Each is cached under what it depends on."""

from dataclasses import replace

import polars as pl

from wending.areas.topics.analysis.catalog import model_catalog
from wending.areas.topics.analysis.embedding import Model
from wending.areas.topics.analysis.imported import import_mixtures
from wending.areas.topics.analysis.parts import Modelled, assemble
from wending.areas.topics.analysis.stored_texts import StoredTexts
from wending.areas.topics.analysis.texts import model_texts
from wending.areas.topics.settings import Settings
from wending.pipeline.frames import Tables
from wending.pipeline.run import Run


def analyse(
    sources: list[str],
    candidates: pl.DataFrame,
    descriptions: pl.DataFrame,
    given_mixtures: pl.DataFrame,
    given_names: list[str],
    stop_words: list[str],
    texts: StoredTexts,
    model: Model | None,
    run: Run[Settings],
) -> Tables:
    """The parts of `fit_topics`. The first of `sources` is the main one, and any other a check."""
    records = candidates.with_columns(reason=pl.lit(None, pl.String))
    stop_words = sorted({*run.settings.words.stop_words, *stop_words})

    def fit(source: str, run: Run[Settings]) -> Modelled:
        if source == "mixtures":
            return import_mixtures(records, given_mixtures, given_names, run.settings.topics)
        if source == "texts":
            return model_texts(records, stop_words, texts, model, run)
        described = candidates.join(descriptions, "record_id", maintain_order="left")
        return model_catalog(described.drop("text_files"), stop_words, model, run)

    main, *checks = sources or ["texts"]
    modelled = [fit(main, run), *(fit(check, _as_a_check(run)) for check in checks)]
    return assemble(modelled, run.settings.topics.labels)


def _as_a_check(run: Run[Settings]) -> Run[Settings]:
    """One pool, at the topic count that suits the catalog."""
    topics = run.settings.topics
    robustness = topics.robustness.model_copy(update={"topic_counts": []})
    topics = topics.model_copy(update={"count": None, "robustness": robustness})
    return replace(run, settings=run.settings.model_copy(update={"topics": topics}))
