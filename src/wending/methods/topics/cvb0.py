"""Latent Dirichlet allocation by CVB0, over shards that may run on any workers."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from wending.methods._compiler.lanes import aligned
from wending.methods.parallel import ALL_CORES, Workers
from wending.methods.topics.kernel import Side, Tally, advance, sweep_shard
from wending.methods.topics.model import (
    ALPHA,
    ETA,
    ROUGH_TOLERANCE,
    TOLERANCE,
    TopicModel,
    model_from_counts,
    share_moved,
)
from wending.methods.topics.placing import place_texts
from wending.methods.topics.shards import (
    Counts,
    Part,
    in_single_precision,
    is_in_parts,
    map_tables,
    pieces,
    shard_of,
)
from wending.methods.topics.start import counts_of_fit, first_counts

MAX_SWEEPS = 1000
# Momentum takes some sweeps to build, so the first steps are small unless the start was settled.
_LEAST_SWEEPS, _LEAST_SWEEPS_IF_SETTLED = 10, 3
_SAMPLED_PARTS = 2
_SHARPEN_ABOVE_TYPICAL = 1.25
_SHARPEN_FROM_TOKENS_PER_TEXT = 2000
_SWEEPS_PER_LANDMARK, _LEAST_HEADWAY = 12, 0.3


def fit_topics(
    counts: Counts,
    topic_count: int,
    *,
    rng: np.random.Generator,
    alpha: float = ALPHA,
    eta: float = ETA,
    sharpen: bool = True,
    tolerance: float = TOLERANCE,
    max_sweeps: int = MAX_SWEEPS,
    start: TopicModel | None = None,
    workers: Workers = ALL_CORES,
) -> TopicModel:
    """Fit topics to `counts`, with shape (texts, words). The result does not depend on `workers`.

    For a table too large to hold, `counts` may be a list of functions that each return some of its
    rows. `alpha` and `eta` are the Dirichlet priors of mixtures and of topics. `sharpen` keeps the
    topics of long texts as distinct as a Gibbs sampler's; without it this is plain CVB0. The fit
    has converged when a sweep moves less than `tolerance` of the tokens. `start` is a fit of the
    same texts and words to go on from.
    """
    counts = counts if is_in_parts(counts) else in_single_precision(counts)
    lengths, word_tokens = _margins(counts, workers)
    if not word_tokens.any() or topic_count < 1 or min(alpha, eta) <= 0:
        raise ValueError("A fit needs a token, a topic, and priors above 0.")
    if start is None and is_in_parts(counts):
        rough = partial(fit_topics, rng=rng, alpha=alpha, eta=eta, sharpen=sharpen, workers=workers)
        rough = partial(rough, tolerance=ROUGH_TOLERANCE, max_sweeps=max_sweeps)
        start = _fit_sample(rough, counts, topic_count, workers)
        start = replace(start, mixtures=place_texts(counts, start, alpha=alpha, workers=workers))
    texts, words = (
        counts_of_fit(start, np.concatenate(lengths))
        if start
        else first_counts(counts, topic_count, rng)
    )
    word_side = Side(eta, _sharpen_above(word_tokens, len(texts)) if sharpen else 0)
    fit = _Fit(counts, list(map(len, lengths)), texts, words, Side(alpha), word_side, workers)
    least_sweeps = _LEAST_SWEEPS_IF_SETTLED if start and start.converged else _LEAST_SWEEPS
    sweeps, converged = 0, False
    while sweeps < max_sweeps and not converged:
        moved = fit.sweep()
        sweeps += 1
        converged = sweeps >= least_sweeps and moved < tolerance
    texts, words = fit.texts_and_words()
    return model_from_counts(
        texts, words.T, alpha=alpha, eta=eta, sweeps=sweeps, converged=converged
    )


def _margins(counts: Any, workers: Workers) -> tuple[list[np.ndarray], np.ndarray]:
    """The tokens of each text, part by part, and of each word."""
    if not is_in_parts(counts):
        return [counts.sum(axis=1)], counts.sum(axis=0)
    return workers.map_and_sum(_margins_of_part, [(part,) for part in counts])


def _margins_of_part(part: Part) -> tuple[np.ndarray, np.ndarray]:
    table = part()
    return table.sum(axis=1), table.sum(axis=0, dtype=np.float64)


def _fit_sample(
    fit: Callable[..., TopicModel], parts: Any, topic_count: int, workers: Workers
) -> TopicModel:
    """A fit of as many evenly spread texts as can be held. Words that they lack favour no topic."""
    step = -(-len(parts) // _SAMPLED_PARTS)
    sample = sparse.vstack(list(map_tables(_every, parts, workers, step)), format="csr")
    is_held = sample.sum(axis=0) > 0
    model = fit(sample[:, is_held], topic_count)
    topic_words = np.full((topic_count, len(is_held)), 1 / sample.sum(dtype=np.float64))
    topic_words[:, is_held] = model.topic_words
    return replace(model, topic_words=topic_words, converged=False)


def _every(table: sparse.csr_array, step: int) -> sparse.csr_array:
    return table[np.flatnonzero(np.diff(table.indptr))[::step]]


def _sharpen_above(word_tokens: np.ndarray, text_count: int) -> float:
    """Just over the probability of a typical token. Short texts fit worse sharpened, so get 0."""
    word_tokens = word_tokens.astype(np.float64)
    if word_tokens.sum() < _SHARPEN_FROM_TOKENS_PER_TEXT * text_count:
        return 0
    return _SHARPEN_ABOVE_TYPICAL * np.square(word_tokens / word_tokens.sum()).sum()


def _sweep_piece(piece: Part | sparse.csr_array, *arguments: Any) -> tuple[Tally, np.ndarray]:
    return sweep_shard(shard_of(piece), *arguments)


class _Fit:
    """The tokens per topic of each text and word, as sweeps change them.

    The rows of the table are cut into shards. Its columns are read at random and should stay in
    the processor's cache, so a table that is at hand is turned to make them the shorter side.
    """

    def __init__(
        self,
        counts: Any,
        heights: list[int],
        texts: np.ndarray,
        words: np.ndarray,
        text_side: Side,
        word_side: Side,
        workers: Workers,
    ) -> None:
        self.workers, self.topic_count = workers, texts.shape[1]
        self.topic_prior = len(words) * word_side.prior
        self.words_are_rows = len(words) >= len(texts) and not is_in_parts(counts)
        sides = [(texts, text_side), (words, word_side)]
        (rows, self.row_side), (columns, self.column_side) = (
            sides[::-1] if self.words_are_rows else sides
        )
        shards: list[Any] = pieces(counts.T.tocsr() if self.words_are_rows else counts)
        heights = heights if is_in_parts(counts) else [shard.shape[0] for shard in shards]
        self.shards = [workers.share(shard) for shard in shards]
        self.rows = list(map(Tally.of, np.split(rows, np.cumsum(heights[:-1], dtype=int))))
        self.columns = Tally.of(columns)
        self.step, self.landmark = 1.0, self.columns.counts
        self.moves: list[float] = []

    def sweep(self) -> float:
        """Sweep once, and return the share of the columns' tokens that a whole step would move."""
        words = self.rows if self.words_are_rows else [self.columns]
        topic_tokens = np.sum([tally.ahead_totals for tally in words], axis=0)
        weights = 1 / (topic_tokens + np.float32(self.topic_prior))
        weights[self.topic_count :] = 0
        prior = self.column_side.prior
        start = np.add(self.columns.ahead, prior, out=aligned(self.columns.ahead.shape))
        common = (self.workers.share(start), weights, self.row_side, prior, self.step)
        calls = [(*own, *common) for own in zip(self.shards, self.rows, strict=True)]
        self.rows, counts = self.workers.map_and_sum(_sweep_piece, calls)
        moved = share_moved(counts, self.columns.counts)
        self.columns = advance(self.columns, counts, weights, self.column_side, self.step)
        step = self.step
        self._damp_swings(moved)
        return moved / step

    def _damp_swings(self, moved: float) -> None:
        """Halve the step if the last few sweeps have mostly undone each other.

        In a small corpus, most words occur once or twice. Updated all at once, they would swap
        topics with each other for ever.
        """
        self.moves.append(moved)
        if len(self.moves) == _SWEEPS_PER_LANDMARK:
            if share_moved(self.columns.counts, self.landmark) < _LEAST_HEADWAY * sum(self.moves):
                self.step /= 2
            self.landmark, self.moves = self.columns.counts, []

    def texts_and_words(self) -> tuple[np.ndarray, np.ndarray]:
        rows = np.concatenate([tally.counts[:, : self.topic_count] for tally in self.rows])
        columns = self.columns.counts[:, : self.topic_count]
        return (columns, rows) if self.words_are_rows else (rows, columns)
