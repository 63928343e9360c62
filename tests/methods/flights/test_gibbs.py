import itertools

import numpy as np
import pytest
from scipy import optimize, stats
from scipy.special import gammaln, softmax

from wending.methods.flights import estimate_alpha, fit_chunk_topics
from wending.methods.flights.gibbs import WORD_PRIOR


@pytest.mark.parametrize(
    ("words", "bounds"),
    [
        pytest.param([*range(8), 0, *range(8, 15)], [0, 8, 16], id="shared rows"),
        pytest.param(range(16), range(17), id="only the totals shared"),
    ],
)
def test_sampler_matches_the_enumerated_posterior_when_a_block_is_the_whole_text(words, bounds):
    words, chunks = np.array(words), np.repeat(range(len(bounds) - 1), np.diff(bounds))
    alpha = np.array([8.0, 24.0])
    second = np.array(list(itertools.product(range(2), repeat=16)))
    states = np.stack([1 - second, second], axis=1)
    by_word, by_chunk = (states @ np.eye(rows.max() + 1)[rows] for rows in (words, chunks))
    logs = (
        gammaln(by_word + WORD_PRIOR).sum(axis=(1, 2))
        - gammaln(by_word.sum(axis=2) + by_word.shape[2] * WORD_PRIOR).sum(axis=1)
        + gammaln(by_chunk + alpha[:, None]).sum(axis=(1, 2))
    )
    shares = np.bincount(second.sum(axis=1), softmax(logs))
    rng = np.random.default_rng(1)
    draws = [
        fit_chunk_topics(words, bounds, rng=rng, topic_count=2, sweeps=300, alpha=alpha)
        for _ in range(1500)
    ]
    seen = np.bincount([draw.word_topics.sum() for draw in draws], minlength=17)
    assert np.abs(np.cumsum(seen / len(draws) - shares)).max() < 0.04


def test_every_topic_is_drawn_in_proportion_to_its_prior():
    # With one distinct word the text says nothing, and 21 topics leave a lane part empty.
    alpha = np.arange(1.0, 22.0)
    topics = fit_chunk_topics(
        np.zeros(20_003), np.arange(20_004), rng=np.random.default_rng(2), topic_count=21,
        sweeps=20, alpha=alpha,
    )  # fmt: skip
    assert stats.chisquare(topics.counts.sum(axis=0), 20_003 * alpha / alpha.sum()).pvalue > 0.01


def test_planted_topics_are_recovered_and_counts_follow_the_words():
    rng = np.random.default_rng(3)
    planted = rng.integers(3, size=90)
    words = (planted[:, None] * 20 + rng.integers(20, size=(90, 41))).ravel()
    topics = fit_chunk_topics(words, np.arange(91) * 41, rng=rng, topic_count=3)
    assert len(set(zip(planted, topics.counts.argmax(axis=1), strict=True))) == 3
    tallies = [np.bincount(row, minlength=3) for row in topics.word_topics.reshape(90, 41)]
    assert np.array_equal(topics.counts, tallies)


def test_alpha_matches_a_general_optimiser():
    rng = np.random.default_rng(4)
    lengths = rng.integers(5, 40, size=200)
    counts = rng.multinomial(lengths, rng.dirichlet([0.2, 0.5, 2.0], size=200))
    best = optimize.minimize(
        lambda x: -stats.dirichlet_multinomial.logpmf(counts, np.exp(x), lengths).sum(), np.zeros(3)
    )
    assert estimate_alpha(counts) == pytest.approx(np.exp(best.x), rel=1e-3)


@pytest.mark.parametrize("bounds", [[0, 5], [1, 10], [0, 4, 4, 10], [0, 11]])
def test_bounds_must_cover_the_words(bounds):
    with pytest.raises(ValueError, match="bounds must rise"):
        fit_chunk_topics(np.arange(10), bounds, rng=np.random.default_rng(0))
