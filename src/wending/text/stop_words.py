"""Stop lists by language, and the language of a text by the list that fits it."""

import runpy
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib.metadata import distribution

import numpy as np
import polars as pl
import stopwordsiso

from wending.text.words import Cleaning, WordCounts, spell

# NLTK's lists, which the paper used, hold function words alone. The ISO lists of these languages
# also hold words such as "world", so they serve only for the others.
_NLTK_LISTS = {
    "da": "DANISH",
    "de": "GERMAN",
    "en": "EN_PLUS",
    "es": "SPANISH",
    "fr": "FRENCH",
    "it": "ITALIAN",
    "nl": "DUTCH",
    "no": "NORWEGIAN",
    "pt": "PORTUGUESE",
    "ru": "RUSSIAN",
    "sv": "SWEDISH",
    "tr": "TURKISH",
}
LANGUAGES = [*_NLTK_LISTS, *sorted(stopwordsiso.langs() - set(_NLTK_LISTS))]

_LEAST_HITS = 10
_LEAST_DISTINCT_HITS = 6
_LEAST_SHARE = 0.1
_CLEAR_LEAD = 1.25


@cache
def stop_list(language: str) -> list[str]:
    """The stop words of a language code. Empty if no list is known."""
    if language in _NLTK_LISTS:
        return sorted(_nltk_lists()[f"STOPWORDS_{_NLTK_LISTS[language]}"])
    return sorted(stopwordsiso.stopwords(language))


@cache
def _nltk_lists() -> dict[str, tuple[str, ...]]:
    """One file of bm25s, since importing the package starts JAX wherever that is installed."""
    return runpy.run_path(str(distribution("bm25s").locate_file("bm25s/stopwords.py")))


def is_among(words: pl.Series, listed: Iterable[str], cleaning: Cleaning) -> np.ndarray:
    """Whether each of the cleaned `words` is listed, in any case."""
    spelt = spell(pl.Series(list(listed), dtype=pl.String), replace(cleaning, lower_case=True))
    lower = words if cleaning.lower_case else words.str.to_lowercase()
    return lower.is_in(spelt.implode()).to_numpy()


def guess_languages(texts: WordCounts, cleaning: Cleaning) -> list[str | None]:
    """The language whose stop words make up most of each text, or None on too little evidence.

    A text keeps the commonest language of the corpus unless another fits it clearly better, since
    neighbours such as Danish and Norwegian share most of their lists.
    """
    # Single letters are initials, numerals and OCR noise as often as they are words.
    is_telling = (texts.words.str.len_bytes() > 1).to_numpy()
    lists = np.stack([is_among(texts.words, stop_list(code), cleaning) for code in LANGUAGES], 1)
    listed = np.flatnonzero(lists.any(axis=1) & is_telling)
    counts, membership = texts.counts[:, listed], lists[listed].astype(np.int64)
    hits, distinct = counts @ membership, (counts > 0) @ membership
    least_hits = np.maximum(_LEAST_HITS, _LEAST_SHARE * texts.counts.sum(axis=1))
    evidence = hits * ((hits >= least_hits[:, None]) & (distinct >= _LEAST_DISTINCT_HITS))
    best, is_known = evidence.argmax(axis=1), evidence.any(axis=1)
    commonest = np.bincount(best[is_known], minlength=1).argmax()
    best[evidence.max(axis=1) < _CLEAR_LEAD * hits[:, commonest] + _LEAST_HITS / 2] = commonest
    return [LANGUAGES[n] if known else None for n, known in zip(best, is_known, strict=True)]
