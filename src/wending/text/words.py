"""Texts to word counts: of each whole text, of its passages, and of what was left out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl
from scipy import sparse

from wending.methods.parallel import ALL_CORES, Workers, in_batches
from wending.text import names
from wending.text.cleaning import DEFAULT_CLEANING, Cleaning, fault, is_among, split_tokens
from wending.text.gutenberg import strip_boilerplate
from wending.text.passages import choose_passages, shuffle_if_sorted, spans
from wending.text.scanner import scan

BATCH_CHARACTERS = 12_000_000

_BROKEN_WORD = r"(\p{L}\p{M}*)[-‐\x{AD}¬][ \t]*(?:\r\n|[\r\n])[ \t]*(\p{L})"


@dataclass(frozen=True)
class WordCounts:
    """`counts[text, word]`, with `words` in sorted order."""

    words: pl.Series
    counts: sparse.csr_array

    def to_frame(self) -> pl.DataFrame:
        """One row for each text and word that it holds: `text` (its number), `word` and `count`."""
        cells = self.counts.tocoo()
        word = self.words.gather(cells.col)
        return pl.DataFrame({"text": cells.row, "word": word, "count": cells.data})


@dataclass(frozen=True)
class CountedTexts(WordCounts):
    """`passages[passage, word]` counts the same words, and `passage_texts` gives each one's text.

    `places[text, word]` counts the uses that name a place, a people or an institution. `dropped`
    counts the other names, and the words that were left out for their spelling.
    """

    passages: sparse.csr_array
    passage_texts: np.ndarray
    places: sparse.csr_array
    dropped: WordCounts

    def joined(self, members: sparse.csr_array) -> "CountedTexts":
        """Texts made of these ones, such as works of volumes. `members[new, old]` is 1 or 0."""
        counts, places, dropped = (
            _in_order(members @ table) for table in (self.counts, self.places, self.dropped.counts)
        )
        starts = np.searchsorted(self.passage_texts, np.arange(members.shape[1] + 1))
        new, old = members.sorted_indices().nonzero()
        sizes = np.diff(starts)[old]
        passages, texts = self.passages[spans(starts[old], sizes)], new.repeat(sizes)
        left_out = WordCounts(self.dropped.words, dropped)
        return CountedTexts(self.words, counts, passages, texts, places, left_out)


def count_words(
    texts: Iterable[str],
    cleaning: Cleaning = DEFAULT_CLEANING,
    *,
    passage_words: int = 0,
    passages_per_text: int = 64,
    workers: Workers = ALL_CORES,
) -> CountedTexts:
    """Count the words of each text, and of its passages if `passage_words` gives their length.

    Only a few batches of `texts` are held at a time.
    """
    batches = in_batches(texts, len, BATCH_CHARACTERS)
    calls = ((batch, cleaning, passage_words, passages_per_text) for batch in batches)
    parts = list(workers.map(_count_batch, calls)) or [_count_batch([], cleaning, 0, 0)]
    if len(parts) == 1:
        return parts[0]
    words, numbers = _merge([part.words for part in parts])
    dropped, dropped_numbers = _merge([part.dropped.words for part in parts])
    firsts = np.cumsum([0, *(part.counts.shape[0] for part in parts[:-1])])
    return CountedTexts(
        words,
        _stack([part.counts for part in parts], numbers, len(words)),
        _stack([part.passages for part in parts], numbers, len(words)),
        np.concatenate([part.passage_texts + at for part, at in zip(parts, firsts, strict=True)]),
        _stack([part.places for part in parts], numbers, len(words)),
        WordCounts(
            dropped, _stack([part.dropped.counts for part in parts], dropped_numbers, len(dropped))
        ),
    )


def _count_batch(
    texts: Sequence[str], cleaning: Cleaning, passage_words: int, passages_per_text: int
) -> CountedTexts:
    forms, stream, starts = _read(texts, cleaning)
    words, [word_of_form] = _merge([forms["word"]])
    is_dropped = forms.select(fault(cleaning).is_not_null()).to_series().to_numpy()[stream]
    is_place = np.zeros_like(is_dropped)
    if cleaning.drop_names:
        traits = names.traits(forms["raw"], forms["written"])
        may_be_name = ~is_among(forms["word"], [*names.TITLES, *cleaning.keep_words], cleaning)
        for first, end in pairwise(starts):
            if end - first >= names.LEAST_WORDS:
                text = stream[first:end]
                people, places = names.find_names(word_of_form[text], traits[text])
                is_dropped[first + people[may_be_name[text[people]]]] = True
                is_place[first + places[may_be_name[text[places]]]] = True
    stream = word_of_form[stream]
    (dropped, dropped_starts), (places, _) = (
        _tally_some(stream, starts, which, len(words))
        for which in (is_dropped, is_place & ~is_dropped)
    )
    stream, starts = stream[~is_dropped], starts - dropped_starts
    counts = _tally(stream, starts, len(words))
    texts_of = firsts = lengths = np.zeros(0, np.int64)
    if passage_words:
        for long in np.flatnonzero(np.diff(starts) > passage_words):
            shuffle_if_sorted(stream[starts[long] : starts[long + 1]])
        texts_of, firsts, lengths = choose_passages(starts, passage_words, passages_per_text)
    passages = _tally(stream[spans(firsts, lengths)], np.append(0, lengths.cumsum()), len(words))
    used, was_dropped = counts.sum(axis=0) > 0, dropped.sum(axis=0) > 0
    left_out = WordCounts(words.filter(was_dropped), dropped[:, was_dropped])
    return CountedTexts(
        words.filter(used), counts[:, used], passages[:, used], texts_of, places[:, used], left_out
    )


def _read(texts: Sequence[str], cleaning: Cleaning) -> tuple[pl.DataFrame, np.ndarray, np.ndarray]:
    """The distinct forms of words, the texts as one stream of forms, and where each text starts.

    Each distinct run of characters is cleaned once, however often it occurs.
    """
    if cleaning.strip_gutenberg:
        texts = [strip_boilerplate(text) for text in texts]
    column = pl.Series(texts, dtype=pl.String)
    if cleaning.join_hyphens:
        column = column.str.replace_all(_BROKEN_WORD, "${1}${2}")
    raw_tokens, raw_stream, raw_starts = scan(column)
    forms = split_tokens(raw_tokens, cleaning)
    sizes = np.bincount(forms["raw_token"].to_numpy(), minlength=len(raw_tokens))
    lengths = sizes[raw_stream]
    stream = spans((sizes.cumsum() - sizes)[raw_stream], lengths)
    starts = np.append(0, lengths.cumsum())[raw_starts]
    return forms.with_columns(raw=raw_tokens.gather(forms["raw_token"])), stream, starts


def _tally(stream: np.ndarray, starts: np.ndarray, word_count: int) -> sparse.csr_array:
    cells = (np.ones(len(stream), np.int32), stream, starts.astype(np.int32))
    tokens = sparse.csr_array(cells, shape=(len(starts) - 1, word_count))
    # The product adds up repeats without sorting them.
    return _in_order(tokens @ sparse.eye_array(word_count, dtype=np.int32, format="csr"))


def _tally_some(
    stream: np.ndarray, starts: np.ndarray, which: np.ndarray, word_count: int
) -> tuple[sparse.csr_array, np.ndarray]:
    """The counts of the words that `which` picks, and where each text starts among them."""
    picked = np.flatnonzero(which)
    starts = np.searchsorted(picked, starts)
    return _tally(stream[picked], starts, word_count), starts


def _in_order(table: sparse.csr_array) -> sparse.csr_array:
    """Two conversions sort the words of each text in linear time."""
    return table.tocsc().tocsr()


def _merge(lists: Sequence[pl.Series]) -> tuple[pl.Series, list[np.ndarray]]:
    """The sorted words of all the lists, and the place among them of each list's words."""
    listed = pl.concat(lists)
    words = listed.unique().sort()
    places = listed.cast(pl.Enum(words)).to_physical().to_numpy().astype(np.int32)
    return words, np.split(places, np.cumsum([len(part) for part in lists[:-1]], dtype=int))


def _stack(
    tables: Sequence[sparse.csr_array], numbers: Sequence[np.ndarray], word_count: int
) -> sparse.csr_array:
    renumbered = [
        sparse.csr_array(
            (table.data, number[table.indices], table.indptr), shape=(table.shape[0], word_count)
        )
        for table, number in zip(tables, numbers, strict=True)
    ]
    return sparse.vstack(renumbered, format="csr")
