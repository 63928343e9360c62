"""The flight of a text, and the shuffles that its focus must beat to be worth reporting."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from wending.methods.flights.continuity import measure_continuity
from wending.methods.flights.focus import FlightFit, JumpTable, tabulate_jumps
from wending.methods.flights.gibbs import ChunkTopics, fit_chunk_topics
from wending.methods.flights.jumps import smooth

_SHUFFLES = 19
# Each order of unequal chunks needs a table of its own.
_UNEQUAL_SHUFFLES = 5
# Shuffled words score lower the more there are, so a sample of a long text is the stricter test.
_SHUFFLED_WORDS = 20_000
_FEWEST_SHUFFLED_CHUNKS = 60


@dataclass(frozen=True)
class Verdict:
    """`shuffled_words_mu` is None if the text failed before its words were shuffled."""

    shuffled_words_mu: float | None = None
    withheld_because: str | None = None


@dataclass(frozen=True)
class TextFlight:
    """A fit whose mu and sigma mean nothing if `verdict.withheld_because` gives a reason."""

    fit: FlightFit
    verdict: Verdict

    def to_frame(self) -> pl.DataFrame:
        """A row each for mu and sigma, with NULL for what is withheld."""
        reason = pl.lit(self.verdict.withheld_because, pl.String)
        estimates = pl.when(reason.is_null()).then(pl.col(pl.Float64))
        return self.fit.to_frame().with_columns(estimates, withheld_because=reason)

    def _repr_html_(self) -> str:
        return self.to_frame()._repr_html_()


def measure_flight(
    words: ArrayLike,
    chunk_words: int = 250,
    *,
    seed: int = 1,
    topic_count: int = 100,
    sweeps: int = 200,
) -> TextFlight:
    """Fit topics and a flight to `words`, which are strings or integers in their order."""
    words, rng = np.asarray(words), np.random.default_rng(seed)
    counts = count_topics(words, chunk_words, rng=rng, topic_count=topic_count, sweeps=sweeps)
    fit = tabulate_jumps(counts, rng=rng).fit(counts)
    verdict = judge_focus(
        fit.mu.low, words, chunk_words, len(counts), rng=rng, topic_count=topic_count, sweeps=sweeps
    )
    return TextFlight(fit, verdict)


def count_topics(
    words: NDArray, chunk_words: int, *, rng: np.random.Generator, topic_count: int, sweeps: int
) -> NDArray[np.int32]:
    """The words of each whole chunk in each topic, shape (chunks, topics)."""
    bounds = np.arange(0, len(words) + 1, chunk_words)
    return fit_chunk_topics(
        words[: bounds[-1]], bounds, rng=rng, topic_count=topic_count, sweeps=sweeps
    ).counts


def judge_focus(
    mu_low: float,
    words: NDArray,
    chunk_words: int,
    chunk_count: int,
    *,
    rng: np.random.Generator,
    topic_count: int,
    sweeps: int,
) -> Verdict:
    """Whether a mu, fitted to `chunk_count` chunks of `words`, says more than shuffled words would.

    Shuffled words give chunks that are all alike. Any focus then fits about as well as any other,
    and mu lands wherever chance and the prior put it.
    """
    size = max(chunk_words, 2)
    low = measure_continuity(words, size).low
    if low is None or low <= 0:
        return Verdict(None, "Neighbouring chunks do not clearly share more words than others")
    sampled = min(chunk_count, max(_SHUFFLED_WORDS // size, _FEWEST_SHUFFLED_CHUNKS))
    shuffled = rng.permutation(words)[: sampled * size]
    counts = count_topics(shuffled, size, rng=rng, topic_count=topic_count, sweeps=sweeps)
    # Every order of these chunks is another shuffle of the words, and needs no new topic model.
    order, table = typical_shuffle(counts, tabulate_jumps(counts, rng=rng), rng)
    mu = table.fit(order).mu.median
    return Verdict(mu, None if mu_low > mu else "Its focus does not beat that of shuffled words")


def typical_shuffle(
    counts: NDArray, table: JumpTable, rng: np.random.Generator
) -> tuple[NDArray, JumpTable]:
    """Of several random orders of the chunks, the one with the median mu, and its table."""
    is_even = np.ptp(counts.sum(axis=1)) == 0
    orders = [
        rng.permutation(len(counts)) for _ in range(_SHUFFLES if is_even else _UNEQUAL_SHUFFLES)
    ]
    if is_even:
        tables, mus = [table] * len(orders), table.median_mus(counts, orders)
    else:
        tables = [tabulate_jumps(counts[order], rng=rng) for order in orders]
        mus = [own.fit(counts[order]).mu.median for order, own in zip(orders, tables, strict=True)]
    middle = np.argsort(mus)[len(mus) // 2]
    return counts[orders[middle]], tables[middle]


def turning_word(topics: ChunkTopics, prior: NDArray, chunk: int) -> int:
    """Where the jump into `chunk` happens, as an index into the words of the topic model.

    A subject seldom changes just at a chunk's edge. This is the place in the two chunks after which
    the words best suit the later mixture, and before which they best suit the earlier.
    """
    pair = topics.counts[chunk - 1 : chunk + 1]
    start = int(topics.counts[: chunk - 1].sum())
    before, after = np.log(smooth(pair, prior))
    gains = (after - before)[topics.word_topics[start : start + pair.sum()]]
    return start + 1 + int(np.cumsum(gains[:-1]).argmin())
