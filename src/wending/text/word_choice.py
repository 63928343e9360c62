"""Which of the counted words are modelled, and why each of the others is not."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import polars as pl

from wending.text.cleaning import LETTER, Cleaning, fault, is_among
from wending.text.vocabulary import CutOffs, choose_cut_offs
from wending.text.words import CountedTexts

# A place that fewer texts name is likely an invented one, or a family such as `the Bennets`.
_LEAST_TEXTS_FOR_A_PLACE = 3
_FEWEST_ROWS_TO_ADD = 500_000
# Only single words are listed: no address, number or phrase, nor a clause of an unspaced script.
_ONE_WORD = rf"^\p{{L}}[{LETTER}\p{{N}}]{{0,29}}(?:['-][{LETTER}\p{{N}}]{{1,20}})?$"
_NOT_A_WORD = r"\p{N}{3}|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{5}"


def choose_words(
    texts: CountedTexts, cleaning: Cleaning, stop_words: Iterable[str], **options: Any
) -> tuple[np.ndarray, CutOffs, pl.DataFrame]:
    """Whether each of the texts' words is modelled. The rest is as in `choose_by_totals`."""
    kept, cut_offs, dropped = choose_by_totals(word_totals(texts), cleaning, stop_words, **options)
    return texts.words.is_in(kept["word"].implode()).to_numpy(), cut_offs, dropped


def word_totals(texts: CountedTexts) -> pl.DataFrame:
    """What decides each word's fate. Those of several sets of texts can go to `add_totals`."""
    counted = {
        "word": texts.words,
        "counted": texts.counts.sum(axis=0),
        "holders": (texts.counts > 0).sum(axis=0),
        "as_place": texts.places.sum(axis=0),
        "holders_as_place": (texts.places > 0).sum(axis=0),
    }
    early = {"word": texts.dropped.words, "early": texts.dropped.counts.sum(axis=0)}
    totals = pl.DataFrame(counted).join(pl.DataFrame(early), "word", "full", coalesce=True)
    return totals.fill_null(0).filter(pl.col("counted") + pl.col("early") > 0)


def add_totals(parts: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """The sum of one or more sets of totals. No more wait to be added than the sum has rows."""

    def added(frames: list[pl.DataFrame]) -> pl.DataFrame:
        return pl.concat(frames).group_by("word").sum()

    waiting: list[pl.DataFrame] = []
    for part in parts:
        waiting.append(part)
        if sum(map(len, waiting)) > max(2 * len(waiting[0]), _FEWEST_ROWS_TO_ADD):
            waiting = [added(waiting)]
    return added(waiting)


def choose_by_totals(
    totals: pl.DataFrame,
    cleaning: Cleaning,
    stop_words: Iterable[str],
    *,
    own_stop_words: Sequence[str] = (),
    min_count: int | None = None,
    max_count: int | None = 0,
) -> tuple[pl.DataFrame, CutOffs, pl.DataFrame]:
    """The modelled words' totals, the cut-offs, and each dropped `word`, `reason` and `count`.

    A word that is modelled is listed as a name too if most of its uses were taken for one.
    """
    stop_words = set(stop_words) - {word.lower() for word in cleaning.keep_words}
    lists = {"own_stop_word": own_stop_words, "stop_word": stop_words}
    words = totals.with_columns(
        *(pl.Series(name, is_among(totals["word"], own, cleaning)) for name, own in lists.items()),
        is_local=(2 * pl.col("as_place") > pl.col("counted"))
        & (pl.col("holders_as_place") < _LEAST_TEXTS_FOR_A_PLACE),
    )
    left = words.select(pl.col("counted") * ~pl.any_horizontal(*lists, "is_local"))
    cut_offs = choose_cut_offs(left["counted"].to_numpy(), min_count=min_count, max_count=max_count)
    words = words.with_columns(is_kept=cut_offs.keep(left["counted"].to_numpy()))
    count = pl.col("early") + pl.col("counted") * ~pl.col("is_kept")
    reason = pl.coalesce(
        fault(cleaning),
        *(pl.when(name).then(pl.lit(name)) for name in lists),
        pl.when(pl.col("is_local") | (pl.col("early") > pl.col("counted"))).then(pl.lit("name")),
        pl.when(pl.col("counted") < cut_offs.min_count).then(pl.lit("rare")),
        pl.when(~pl.col("is_kept")).then(pl.lit("common")),
    )
    word = pl.col("word")
    dropped = words.select(word, reason=reason, count=count).drop_nulls()
    is_listed = word.str.contains(_ONE_WORD) & ~word.str.contains(_NOT_A_WORD)
    kept = words.filter("is_kept").select(totals.columns).sort("word")
    return kept, cut_offs, dropped.filter(is_listed, pl.col("count") > 0).sort("word")
