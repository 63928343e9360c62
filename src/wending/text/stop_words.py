"""Stop lists by language, and the language of a text by the list that fits it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from string import ascii_lowercase

import numpy as np
import polars as pl
import stopwordsiso
from scipy import sparse

from wending.text.cleaning import Cleaning, spell
from wending.text.stop_lists import FURTHER, NLTK
from wending.text.words import WordCounts

# NLTK's lists, which the paper used, hold function words alone. The ISO lists of these languages
# also hold words such as "world", so they serve only for the others.
LANGUAGES = [*NLTK, *sorted(stopwordsiso.langs() - set(NLTK))]

_LEAST_HITS = 10
_LEAST_DISTINCT_HITS = 6
_LEAST_SHARE = 0.1
_CLEAR_LEAD = 1.25


@cache
def stop_list(language: str) -> list[str]:
    """The stop words of a language code. Empty if no list is known."""
    return NLTK[language].split() if language in NLTK else sorted(stopwordsiso.stopwords(language))


def function_words(languages: Iterable[str | None], *, as_in_paper: bool = False) -> list[str]:
    """What to drop from texts in these languages, or from English ones if no language is known.

    Unless `as_in_paper`, that includes `would`, `upon` and the like, and lone Latin letters.
    """
    known = {code for code in languages if code} or {"en"}
    listed = [word for code in known for word in stop_list(code)]
    further = [word for code in known for word in FURTHER.get(code, "").split()]
    return listed if as_in_paper else [*listed, *further, *ascii_lowercase]


def guess_languages(texts: WordCounts, cleaning: Cleaning) -> list[str | None]:
    """The language whose stop words make up most of each text, or None on too little evidence."""
    return choose_languages(*count_stop_words(texts, cleaning))


def count_stop_words(texts: WordCounts, cleaning: Cleaning) -> tuple[np.ndarray, np.ndarray]:
    """Each text's uses of each language's list, and whether they are enough to go by."""
    lists = _lists(replace(cleaning, lower_case=True))
    lower = texts.words if cleaning.lower_case else texts.words.str.to_lowercase()
    listed = lower.to_frame("word").with_row_index("column").join(lists, "word")
    places = listed["column"].to_numpy(), listed["language"].to_numpy()
    membership = sparse.csr_array(
        (np.ones(len(listed), np.int32), places), (len(lower), len(LANGUAGES))
    )
    columns = np.unique(places[0])
    counts, membership = texts.counts[:, columns], membership[columns].toarray()
    hits, distinct = counts @ membership, (counts > 0) @ membership
    least_hits = np.maximum(_LEAST_HITS, _LEAST_SHARE * texts.counts.sum(axis=1))
    return hits, (hits >= least_hits[:, None]) & (distinct >= _LEAST_DISTINCT_HITS)


def choose_languages(hits: np.ndarray, is_enough: np.ndarray) -> list[str | None]:
    """From what `count_stop_words` gives.

    A text keeps the commonest language of the corpus unless another fits it clearly better, since
    neighbours such as Danish and Norwegian share most of their lists.
    """
    evidence = hits * is_enough
    best, is_known = evidence.argmax(axis=1), evidence.any(axis=1)
    commonest = np.bincount(best[is_known], minlength=1).argmax()
    best[evidence.max(axis=1) < _CLEAR_LEAD * hits[:, commonest] + _LEAST_HITS / 2] = commonest
    return [LANGUAGES[n] if known else None for n, known in zip(best, is_known, strict=True)]


@cache
def _lists(cleaning: Cleaning) -> pl.DataFrame:
    """Each `language` by number, with each `word` of its list as cleaning would spell it."""
    rows = [(number, word) for number, code in enumerate(LANGUAGES) for word in stop_list(code)]
    lists = pl.DataFrame(rows, ["language", "word"], orient="row")
    lists = lists.with_columns(word=spell(lists["word"], cleaning)).unique()
    # Single letters are initials, numerals and OCR noise as often as they are words.
    return lists.filter(pl.col("word").str.len_bytes() > 1)
