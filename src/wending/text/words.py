"""Texts to word counts: the steps that look at one token at a time."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl
from scipy import sparse

from wending.methods.parallel import ALL_CORES, Workers
from wending.text.accents import fold_accents
from wending.text.gutenberg import strip_boilerplate
from wending.text.scanner import count_raw_tokens

BATCH_CHARACTERS = 12_000_000

_BROKEN_WORD = r"(\p{L}\p{M}*)[-‐\x{AD}¬][ \t]*(?:\r\n|[\r\n])[ \t]*(\p{L})"
_INVISIBLE = r"[\x{AD}\x{FEFF}\x{2060}\x{200E}\x{200F}]"
# Dashes, ellipses and East Asian punctuation part words with no space around them.
_WORD_BREAK = r"--+|\.\.\.+|[\s\p{Cc}\x{200B}‒–—―…、。，；：！？]"
_LETTER = r"\p{L}\p{M}\x{200C}\x{200D}"  # Persian and Indic words hold the two joiners.
_RUN = rf"[\p{{L}}\p{{N}}][{_LETTER}\p{{N}}]*"


@dataclass(frozen=True)
class Cleaning:
    """How raw text becomes words. The defaults follow Murdock, Allen and DeDeo, appendix A."""

    strip_gutenberg: bool = True
    join_hyphens: bool = True
    lower_case: bool = True
    fold_accents: bool = True
    drop_digits: bool = True
    inner_punctuation: Literal["drop", "split", "keep"] = "drop"
    min_length: int = 1


AS_IN_PAPER = Cleaning()


@dataclass(frozen=True)
class WordCounts:
    """`counts[text, word]`, with `words` in sorted order."""

    words: pl.Series
    counts: sparse.csr_array


def count_words(
    texts: Iterable[str], cleaning: Cleaning = AS_IN_PAPER, *, workers: Workers = ALL_CORES
) -> WordCounts:
    """Count the words of each text. Only a few batches of `texts` are held at a time."""
    parts = list(workers.map(_count_batch, ((batch, cleaning) for batch in _batches(texts))))
    listed = pl.concat([part.words for part in parts])
    words = listed.unique().sort()
    numbers = np.split(_number(listed, words), np.cumsum([len(part.words) for part in parts[:-1]]))
    renumbered = [
        sparse.csr_array(
            (part.counts.data, number[part.counts.indices], part.counts.indptr),
            shape=(part.counts.shape[0], len(words)),
        )
        for part, number in zip(parts, numbers, strict=True)
    ]
    return WordCounts(words, sparse.vstack(renumbered, format="csr"))


def spell(words: pl.Series, cleaning: Cleaning) -> pl.Series:
    """Give `words` the case and the accents that they have after cleaning."""
    words = words.str.to_lowercase() if cleaning.lower_case else words.clone()
    accented = (words.str.len_bytes() != words.str.len_chars()).arg_true()
    respelt = [
        fold_accents(word) if cleaning.fold_accents else unicodedata.normalize("NFC", word)
        for word in words.gather(accented)
    ]
    return words.scatter(accented, pl.Series(respelt, dtype=pl.String))


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    characters = 0
    for text in texts:
        if characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
        batch.append(text)
        characters += len(text)
    yield batch


def _count_batch(texts: Sequence[str], cleaning: Cleaning) -> WordCounts:
    if cleaning.strip_gutenberg:
        texts = [strip_boilerplate(text) for text in texts]
    column = pl.Series(texts, dtype=pl.String)
    if cleaning.join_hyphens:
        column = column.str.replace_all(_BROKEN_WORD, "${1}${2}")
    raw_tokens, raw_counts = count_raw_tokens(column)
    cleaned = _clean(raw_tokens, cleaning)
    words = cleaned["word"].unique().sort()
    places = (cleaned["raw_token"].to_numpy().astype(np.int32), _number(cleaned["word"], words))
    to_words = sparse.csr_array(
        (np.ones(len(cleaned), np.int32), places), shape=(len(raw_tokens), len(words))
    )
    # Two conversions sort the words of each text in linear time.
    return WordCounts(words, (raw_counts @ to_words).tocsc().tocsr())


def _clean(raw_tokens: pl.Series, cleaning: Cleaning) -> pl.DataFrame:
    """One row for each word that a raw token holds: `raw_token` (its number) and `word`."""
    word = pl.col("word")
    tokens = pl.DataFrame({"word": raw_tokens}).with_row_index("raw_token")
    # Most tokens are plain letters inside a little punctuation, and need no Unicode tables.
    tokens = tokens.with_columns(word.str.strip_chars("\"'(),.:;?![]_“”‘’"))
    is_plain = tokens["word"].str.contains("^[A-Za-z]+$")
    pattern = _RUN if cleaning.inner_punctuation == "split" else rf"{_RUN}(?:[^ ]*{_RUN})?"
    parted = word.str.replace_all(_INVISIBLE, "").str.replace_all(_WORD_BREAK, " ")
    others = tokens.filter(~is_plain).with_columns(parted.str.extract_all(pattern))
    others = others.explode("word").drop_nulls()
    if cleaning.drop_digits:
        others = others.filter(~word.str.contains(r"\p{N}"))
    if cleaning.inner_punctuation == "drop":
        others = others.filter(~word.str.contains(rf"[^{_LETTER}\p{{N}}]"))
    words = pl.concat(
        [tokens.filter(is_plain), others.with_columns(word.str.replace_all("’", "'"))]
    )
    words = words.with_columns(spell(words["word"].rechunk(), cleaning))
    return words.filter(word.str.len_chars() >= cleaning.min_length)


def _number(words: pl.Series, vocabulary: pl.Series) -> np.ndarray:
    """The place of each of `words` in `vocabulary`."""
    return words.cast(pl.Enum(vocabulary)).to_physical().to_numpy().astype(np.int32)
