"""The words of catalog descriptions, as counts and as vectors."""

import numpy as np
import polars as pl
from scipy import sparse

from wending.areas.topics.analysis.bags import store_bags, to_bags
from wending.areas.topics.analysis.descriptions import SHELF_WORDS, words_of
from wending.areas.topics.analysis.selection import IS_MODELLED, IS_TRAINED, leave_out
from wending.methods.embeddings.clusters import unit_rows
from wending.pipeline.cache import Cache
from wending.pipeline.frames import Tables
from wending.text.cleaning import Cleaning
from wending.text.stop_words import function_words, guess_languages
from wending.text.words import count_words

_COMMON_WORDS = 100
_IN_TITLE, _IN_ABSTRACT = pl.col("field") == "title", pl.col("field") == "abstract"


def count_terms(
    records: pl.DataFrame, stop_words: list[str], only_to_name: bool, *, cache: Cache
) -> Tables:
    """`records` with their fate, and the `vocabulary`, `files` and `cells` of those modelled.

    A word counts if two trained records hold it, and once in each. Titles add only the words that
    some heading or abstract has too, which keeps out the names of characters. That rule is lifted
    if the words serve `only_to_name` topics. `cells` lists the entries of the vectors.
    """
    terms = _terms(records.filter(IS_MODELLED), stop_words)
    trained = terms.filter("may_train")
    vocabulary = (
        trained.group_by("word")
        .agg(record_count=pl.col("record_id").n_unique(), is_subject=(~_IN_TITLE).any())
        .filter(pl.col("record_count") > 1, pl.col("is_subject") | only_to_name)
        .sort("word")
        .select("word", "record_count", token_count="record_count")
        .with_row_index("word_id", 1)
    )
    terms = terms.join(vocabulary, "word")
    if not only_to_name:
        is_linked = pl.col("record_id").is_in(terms.filter(~_IN_TITLE)["record_id"].implode())
        records = leave_out(records, ~is_linked, "its description shares no word with any other")
    ids = records.filter(IS_MODELLED).select("record_id")
    terms = terms.join(ids.with_row_index(), "record_id")

    def holds(chosen: pl.DataFrame) -> sparse.csr_array:
        cells = chosen.select("index", pl.col("word_id") - 1).unique().to_numpy().astype(np.int32)
        return sparse.csr_array((np.ones(len(cells)), tuple(cells.T)), (len(ids), len(vocabulary)))

    rarity = np.log((trained["record_id"].n_unique() + 1) / vocabulary["record_count"].to_numpy())
    # A common heading such as Fiction says much, and a common word of an abstract little.
    headings = unit_rows(holds(terms.filter(~_IN_ABSTRACT)) @ sparse.diags_array(np.sqrt(rarity)))
    abstracts = unit_rows(holds(terms.filter(_IN_ABSTRACT)) @ sparse.diags_array(rarity))
    is_trained = records.filter(IS_MODELLED)["may_train"].to_numpy()
    vectors = _with_related_words(unit_rows(headings + abstracts), is_trained).tocoo()
    bags = ids.with_columns(is_trained=is_trained).hstack(to_bags(holds(terms)))
    lengths = bags.select("record_id", token_count=pl.col("counts").list.sum())
    records = records.join(lengths, "record_id", "left", maintain_order="left")
    return {
        "records": records.with_columns(is_trained=IS_TRAINED),
        "vocabulary": vocabulary,
        "cells": pl.DataFrame({"row": vectors.row, "column": vectors.col, "weight": vectors.data}),
    } | ({"files": pl.DataFrame([store_bags("bags", bags, cache)])} if len(bags) else {})


def _with_related_words(vectors: sparse.csr_array, is_trained: np.ndarray) -> sparse.csr_array:
    """Add to each vector the common words of the others, by how alike those are to it.

    Books of geology and of fossils may share no heading, but they share their neighbours.
    """
    trained = vectors[is_trained]
    common = np.argsort(-(trained > 0).sum(axis=0), kind="stable")[:_COMMON_WORDS]
    choice = sparse.eye_array(vectors.shape[1], format="csr")[common]
    related = vectors @ (trained.T @ (trained @ choice.T)).toarray()
    related -= is_trained[:, None] * (vectors @ choice.T).toarray()
    return vectors + sparse.csr_array(unit_rows(related.round(9))) @ choice


def _terms(records: pl.DataFrame, stop_words: list[str]) -> pl.DataFrame:
    """One row per record, field and word."""
    fields = {
        "title": words_of(pl.col("title")),
        "headings": words_of(pl.col("headings").list.join(" ")).list.set_difference(SHELF_WORDS),
        "abstract": words_of(pl.col("abstract")),
    }
    terms = pl.concat(
        records.select("record_id", "may_train", field=pl.lit(name), word=words).explode("word")
        for name, words in fields.items()
    )
    listed = stop_words + function_words(_languages(records))
    stopped = pl.select(words_of(pl.lit(" ".join(listed)))).to_series()
    return terms.filter(~pl.col("word").is_in(stopped)).unique()


def _languages(records: pl.DataFrame) -> set[str]:
    """English, the languages that the catalog states, and those of its abstracts."""
    abstracts = records["abstract"].drop_nulls()
    guesses = guess_languages(count_words(abstracts), Cleaning()) if len(abstracts) else []
    return {"en", *filter(None, [*records["language"], *guesses])}
