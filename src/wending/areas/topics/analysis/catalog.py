"""Topics of what the catalog says: its genres as they are, or clusters of its descriptions."""

from typing import Any

import numpy as np
import polars as pl

from wending.areas.topics.analysis.descriptions import heading_key
from wending.areas.topics.analysis.embedding import Model, mean_vectors
from wending.areas.topics.analysis.parts import Fit, Modelled
from wending.areas.topics.analysis.plans import fit_clusters
from wending.areas.topics.analysis.selection import (
    IS_MODELLED,
    IS_TRAINED,
    Selection,
    leave_out,
    select,
    with_language_codes,
)
from wending.areas.topics.settings import Settings
from wending.pipeline.cache import Cache
from wending.pipeline.frames import Tables
from wending.pipeline.run import Run

_MOST_GENRES = 30


def model_catalog(
    described: pl.DataFrame, stop_words: list[str], model: Model | None, run: Run[Settings]
) -> Modelled:
    """The fits of records with what `describe` gave for them."""
    topics = run.settings.topics
    # A catalog describes books of all languages in its own, so only a list of them selects.
    languages = "all" if topics.languages == "dominant" else topics.languages
    selection = Selection(languages, topics.genres, topics.skip_genres)
    records = select(with_language_codes(described), selection).with_columns(is_trained=IS_TRAINED)
    modelled = records.filter(IS_MODELLED)
    if not records["is_trained"].any():
        return Modelled("catalog", leave_out(records, IS_MODELLED, "nothing is trained on"))
    genres = _genres(modelled)
    has_abstracts = modelled["abstract"].count() > len(modelled) / 2
    if 2 <= len(genres) <= min(_MOST_GENRES, len(modelled)) and not (has_abstracts or model):
        return _genres_as_topics(records, genres, topics.mixture_floor)
    given, unkeyed = (records, stop_words, bool(model)), {"cache": run.cache}
    prepared = run.cached("Reading the catalog", _count_terms, *given, unkeyed=unkeyed)
    if not model:
        return fit_clusters("catalog", prepared, prepared["cells"], {"engine": "clusters"}, run)
    # Apart, so that a long abstract does not drown the title or push the headings off the end.
    fields = pl.concat_list("title", pl.col("headings").list.join("; "), "abstract")
    vectors = mean_vectors(modelled.select(fields.list.drop_nulls()).to_series(), model, run)
    return fit_clusters("catalog", prepared, vectors, model.about, run)


def _genres(modelled: pl.DataFrame) -> pl.DataFrame:
    """Each distinct heading, commonest first, with its commonest spelling and its records."""
    return (
        modelled.select("record_id", label="headings")
        .explode("label")
        .drop_nulls()
        .group_by(key=heading_key(pl.col("label")))
        .agg("record_id", pl.col("label").mode().min())
        .sort(pl.col("record_id").list.len(), "key", descending=[True, False])
    )


def _genres_as_topics(records: pl.DataFrame, genres: pl.DataFrame, floor: float) -> Modelled:
    """A record is shared equally among its genres."""
    records = leave_out(records, pl.col("headings").is_null(), "it has no subjects or genre")
    ids = records.filter(IS_MODELLED)["record_id"]
    holds = np.stack([ids.is_in(own.implode()).to_numpy() for own in genres["record_id"]], axis=1)
    shares = (1 - floor) * holds / holds.sum(axis=1, keepdims=True) + floor / len(genres)
    about = {"engine": "genres", "topic_count": len(genres), "seed_number": 1}
    topics = genres.select("label").with_row_index("topic_id", 1)
    fit = Fit(about | {"mixture_floor": floor}, pl.Series(shares).arr.to_list(), topics)
    return Modelled("catalog", records.with_columns(is_trained=IS_MODELLED), [fit])


def _count_terms(*inputs: Any, cache: Cache) -> Tables:
    # Imported here, so that a cached build loads neither numba nor scipy.
    from wending.areas.topics.analysis.terms import count_terms

    return count_terms(*inputs, cache=cache)
