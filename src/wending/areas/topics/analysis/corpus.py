"""From the records' texts to the tables of counts that topics are fitted to, a shard at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from tempfile import TemporaryFile
from typing import Any

import numpy as np
import polars as pl

from wending.areas.topics.analysis.bags import from_bags, store_bags, to_bags
from wending.areas.topics.analysis.counting import Counting, count_texts, read_counts
from wending.areas.topics.analysis.modelled_words import (
    Vocabulary,
    bags_of,
    held_in_samples,
)
from wending.areas.topics.analysis.selection import (
    IS_MODELLED,
    IS_TRAINED,
    Selection,
    leave_out,
    select,
    with_language_codes,
)
from wending.areas.topics.analysis.spool import Spool
from wending.areas.topics.analysis.stored_texts import StoredTexts
from wending.areas.topics.settings import Settings, Words
from wending.methods.parallel import Workers
from wending.methods.seeds import derive_rng
from wending.pipeline.fingerprint import short_hash
from wending.pipeline.frames import Tables
from wending.pipeline.run import Run
from wending.pipeline.stored import Stored
from wending.text.cleaning import Cleaning
from wending.text.passages import default_passages_per_text
from wending.text.stop_words import choose_languages, function_words
from wending.text.word_choice import add_totals, choose_by_totals, word_totals

CELLS_PER_PART = 4_000_000

_HELD_OUT_SHARE = 0.1
_IS_EMPTY = pl.col("token_count") == 0
_EMPTIED = "cleaning leaves none of its words"


@dataclass(frozen=True)
class _Shards:
    files: list[Stored]
    workers: Workers

    def map(self, function: Callable[..., Any], records: pl.DataFrame, *common: Any) -> Iterator:
        """`function(shard, its records, *common)`. Only small results come back all at once."""
        groups = records.sort("shard", "text", "row").partition_by("shard")
        shared = list(map(self.workers.share, common))
        calls = ((self.files[own["shard"][0]], own, *shared) for own in groups)
        return self.workers.map(function, calls)


def prepare_corpus(
    records: pl.DataFrame,
    hashes: dict[str, str],
    decoder_version: str,
    settings: Words,
    selection: Selection,
    sample_words: int | None,
    seed: int,
    *,
    texts: StoredTexts,
    run: Run[Settings],
) -> Tables:
    """`records` with their fate, `vocabulary`, `dropped_words`, `cut_offs` and `files`.

    The files are of two kinds. `bags` hold the modelled records' counts, in order. Topics are
    learned from `passages`, or else from `texts`, whose column `seen` lacks the held-out tokens.
    """
    given = settings.model_dump() | {"keep_words": tuple(settings.keep_words)}
    cleaning = Cleaning(**{field.name: given[field.name] for field in fields(Cleaning)})
    text_count = int(records.filter("may_train")["text_files"].list.len().sum())
    most = settings.passages_per_text or default_passages_per_text(text_count)
    counting = Counting(cleaning, settings.passage_words, most, decoder_version)
    shards, records = _count(records, hashes, counting, texts, run)
    records = select(records, selection)
    if not len(trained := records.filter(IS_TRAINED)):
        return {"records": _finished(_without_words(records, pl.lit(0)))}

    is_as_in_paper = settings.preparation == "paper"
    languages = [*selection.codes, *records.filter(IS_MODELLED)["language"]]
    kept, cut_offs, dropped = choose_by_totals(
        add_totals(shards.map(_totals, trained)),
        cleaning,
        function_words(languages, as_in_paper=is_as_in_paper) if settings.drop_stop_words else [],
        own_stop_words=settings.stop_words,
        min_count=settings.min_count,
        max_count=settings.max_count if is_as_in_paper else settings.max_count or 0,
    )
    vocabulary = Vocabulary(kept["word"], np.ones(len(kept), bool), sample_words, seed)
    if sample_words:
        # Samples can lose words, and a word that no trained text holds has no topic.
        is_held = sum(shards.map(held_in_samples, trained, vocabulary)) > 0
        vocabulary = replace(vocabulary, is_held=is_held)
    kind = "passages" if settings.passage_words else "texts"
    lengths, totals, files = _write_parts(shards, records, vocabulary, kind, run)

    records = records.join(lengths, "row", "left", maintain_order="left")
    reason = pl.format("it has {} words to model, fewer than `topics.sample_words`", "unsampled")
    records = leave_out(records, pl.col("unsampled") < (sample_words or 0), reason)
    words = vocabulary.words.filter(vocabulary.is_held).to_frame("word")
    return {
        "records": _finished(_without_words(records, pl.col("token_count"))),
        "vocabulary": words.with_row_index("word_id", 1).with_columns(
            token_count=totals[0], record_count=totals[1]
        ),
        "dropped_words": dropped,
        "cut_offs": pl.DataFrame([cut_offs]),
    } | ({"files": pl.DataFrame(files)} if files else {})


def _count(
    records: pl.DataFrame,
    hashes: dict[str, str],
    counting: Counting,
    texts: StoredTexts,
    run: Run[Settings],
) -> tuple[_Shards, pl.DataFrame]:
    """The shards, and the records with their places there, their lengths and their languages."""
    volumes = records["text_files"].to_list()
    keys = [names and short_hash(*map(hashes.__getitem__, names)) for names in volumes]
    files = {key: names for key, names in zip(keys, volumes, strict=True) if key}
    shards, facts = count_texts(files, counting, texts, run.cache, run.workers)
    records = with_language_codes(records).with_columns(key=pl.Series(keys, dtype=pl.String))
    records = records.with_row_index("row").join(facts, "key", "left", maintain_order="left")
    counted = records.drop_nulls("key")
    guesses = choose_languages(counted["hits"].to_numpy(), counted["is_enough"].to_numpy())
    guessed = pl.Series([None] * len(records), dtype=pl.String).scatter(counted["row"], guesses)
    records = records.with_columns(pl.col("language").fill_null(guessed)).drop("hits", "is_enough")
    records = leave_out(records, pl.col("text_files").is_null(), "it has no text")
    return _Shards(shards, run.workers), leave_out(records, pl.col("kept_tokens") == 0, _EMPTIED)


def _totals(shard: Stored, records: pl.DataFrame) -> pl.DataFrame:
    return word_totals(read_counts(shard, records["text"].to_numpy()))


def _write_parts(
    shards: _Shards, records: pl.DataFrame, vocabulary: Vocabulary, kind: str, run: Run[Settings]
) -> tuple[pl.DataFrame, np.ndarray, list[dict[str, object]]]:
    """The records' lengths, each word's tokens and records, and the rows of `files`."""

    def part(cells: pl.Expr) -> pl.Expr:
        return (cells.cum_sum() - cells) // CELLS_PER_PART

    learned_cells = pl.col("passage_cells" if kind == "passages" else "cells") * pl.col("may_train")
    modelled = records.filter(IS_MODELLED).select(
        "row", "record_id", "may_train", "shard", "text",
        part=part(pl.col("cells")),
        learned_part=part(learned_cells),
    )  # fmt: skip
    lengths, totals = [], np.zeros((2, vocabulary.is_held.sum()), np.int64)
    with TemporaryFile(dir=run.cache.folder) as one, TemporaryFile(dir=run.cache.folder) as other:
        bags, learned = Spool(one), Spool(other)
        for made in shards.map(bags_of, modelled, vocabulary, kind == "passages"):
            lengths.append(made.lengths)
            totals[:, made.words] += made.totals
            bags.add(made.bags)
            learned.add(made.learned)
        files = [store_bags("bags", rows, run.cache) for rows in bags.parts()]
        for number, rows in enumerate(learned.parts()):
            rng = derive_rng(vocabulary.seed, "held out", number)
            files.append(store_bags(kind, _with_seen(rows, totals.shape[1], rng), run.cache))
    return pl.concat(lengths), totals, files


def _with_seen(bags: pl.DataFrame, word_count: int, rng: np.random.Generator) -> pl.DataFrame:
    """Every fit holds out the same tokens, so that their perplexities can be compared."""
    counts = from_bags(bags, word_count)
    counts.data -= rng.binomial(counts.data, _HELD_OUT_SHARE).astype(counts.dtype)
    return bags.with_columns(seen=to_bags(counts)["counts"])


def _without_words(records: pl.DataFrame, token_count: pl.Expr) -> pl.DataFrame:
    records = records.with_columns(token_count=token_count)
    records = leave_out(records, _IS_EMPTY & pl.col("may_train"), _EMPTIED)
    return leave_out(records, _IS_EMPTY, "it shares no word with the texts that are trained on")


def _finished(records: pl.DataFrame) -> pl.DataFrame:
    """Without the shards' numbers, which depend on what earlier builds had counted."""
    return records.drop("shard", "text").with_columns(
        token_count=pl.when(IS_MODELLED).then("token_count"),
        raw_token_count="raw_tokens",
        is_trained=IS_TRAINED,
    )
