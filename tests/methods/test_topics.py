import pickle

import numpy as np
import pytest
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel
from scipy.optimize import linear_sum_assignment

from wending.methods import topics
from wending.methods.parallel import ONE_CORE, Threads
from wending.methods.topics import gensim_engine, shards

rng = np.random.default_rng
BOOKS, NOTES = (80, 500), (1500, 40)


def simulate(text_count, length, topic_count=5):
    random = rng(0)
    topic_words = random.dirichlet([0.05] * 300, topic_count)
    mixtures = random.dirichlet([0.15] * topic_count, text_count)
    return random.multinomial(length, mixtures @ topic_words), mixtures, topic_words


def distance(first, second):
    return np.abs(first - second).sum(axis=-1) / 2


def cvb0_with_stored_shares(counts, start, alpha=0.1, eta=0.01):
    """Asuncion and others' update, which keeps every cell's own share where we estimate it."""
    shares = start.mixtures[:, None, :] * start.topic_words.T
    for _ in range(60):
        shares /= shares.sum(axis=2, keepdims=True)
        tokens = counts[:, :, None] * shares
        own = shares * (counts > 0)[:, :, None]
        texts, words = tokens.sum(axis=1), tokens.sum(axis=0)
        shares = (texts[:, None] - own + alpha) * (words - own + eta)
        shares /= words.sum(axis=0) - own + len(words) * eta
    return (texts + alpha) / (texts + alpha).sum(axis=1, keepdims=True)


def test_matches_cvb0_with_stored_shares():
    counts, _, _ = simulate(*BOOKS)
    rough = topics.fit_topics(counts, 5, rng=rng(1), max_sweeps=3)
    model = topics.fit_topics(counts, 5, rng=rng(1), start=rough, sharpen=False, tolerance=1e-5)
    expected = cvb0_with_stored_shares(counts, rough)
    expected = expected[:, np.argsort(-expected.sum(axis=0))]
    assert distance(rough.mixtures, expected).mean() > 0.02
    assert distance(model.mixtures, expected).mean() < 0.005


@pytest.mark.parametrize(
    ("fit", "shape", "error"),
    [
        (topics.fit_topics, BOOKS, 0.04),
        (topics.fit_topics, NOTES, 0.12),
        (gensim_engine.fit_topics, BOOKS, 0.04),
    ],
)
def test_recovers_planted_topics(fit, shape, error):
    counts, mixtures, topic_words = simulate(*shape)
    model = fit(counts, 5, rng=rng(1))
    _, found = linear_sum_assignment(distance(topic_words[:, None], model.topic_words))
    assert model.converged
    assert distance(model.topic_words[found], topic_words).max() < 0.08
    assert distance(model.mixtures[:, found], mixtures).mean() < error
    assert (np.diff(model.mixtures.sum(axis=0)) < 0).all()


def test_noise_predicts_no_better_than_word_frequencies():
    counts, _, _ = simulate(*BOOKS, topic_count=1)
    seen, held_out = topics.hold_out(counts, rng=rng(1))
    one, five = (topics.fit_topics(seen, count, rng=rng(2)) for count in (1, 5))
    scores = [topics.perplexity(held_out, fit.mixtures, fit.topic_words) for fit in (one, five)]
    assert 0.998 < scores[1] / scores[0] < 1.03


def test_sharpening_makes_top_words_more_distinct():
    random = rng(0)
    common = 1 / np.arange(30, 3030)
    topic_words = random.gamma(2, common, (12, 3000))
    topic_words /= topic_words.sum(axis=1, keepdims=True)
    counts = random.multinomial(5000, random.dirichlet([0.2] * 12, 60) @ topic_words)
    plain, sharp = (topics.fit_topics(counts, 12, rng=rng(1), sharpen=on) for on in (False, True))
    distinct = [len(np.unique(topics.top_words(fit.topic_words))) for fit in (plain, sharp)]
    assert distinct[1] > distinct[0]


class Remote(Threads):
    """Like a cluster: arguments travel as copies, and a call may run twice."""

    def map(self, function, calls):
        for call in calls:
            copied = pickle.loads(pickle.dumps(call))
            function(*copied)
            yield pickle.loads(pickle.dumps(function(*copied)))

    def share(self, value):
        return value


@pytest.mark.parametrize("shape", [BOOKS, NOTES])
def test_the_seed_decides_the_fit_and_the_workers_do_not(shape, monkeypatch):
    monkeypatch.setattr(shards, "_CELLS_PER_SHARD", 1000)
    monkeypatch.setattr(shards, "_CELLS_PER_SHARD_AND_COLUMN", 1)
    counts, _, _ = simulate(*shape)
    first, *same, reseeded = (
        topics.fit_topics(counts, 9, rng=rng(seed), workers=workers, max_sweeps=12)
        for seed, workers in [(1, ONE_CORE), (1, Threads(3)), (1, Remote()), (2, ONE_CORE)]
    )
    for model in same:
        assert np.array_equal(model.mixtures, first.mixtures)
        assert np.array_equal(model.topic_words, first.topic_words)
    assert not np.allclose(reseeded.mixtures, first.mixtures, atol=0.01)


def test_a_fit_cut_short_says_so():
    model = topics.fit_topics(simulate(*BOOKS)[0], 5, rng=rng(1), max_sweeps=2)
    assert (model.sweeps, model.converged) == (2, False)


@pytest.mark.parametrize("counts", [[[1]], [[2, 0, 1], [0, 0, 0], [0, 0, 4]], np.eye(5, 12)])
def test_more_topics_than_tokens_gives_whole_mixtures(counts):
    model = topics.fit_topics(np.array(counts), 50, rng=rng(1))
    for shares in (model.mixtures, model.topic_words):
        assert shares.dtype == np.float64
        assert shares.min() > 0
        np.testing.assert_allclose(shares.sum(axis=1), 1, rtol=1e-12)


@pytest.mark.parametrize("counts", [[[0, 0]], [[1, -1]], [[1, np.nan]]])
def test_refuses_what_is_not_counts(counts):
    with pytest.raises(ValueError, match=r"counts|token"):
        topics.fit_topics(np.array(counts), 2, rng=rng(1))


def test_new_texts_are_placed_each_by_itself():
    counts, mixtures, topic_words = simulate(*BOOKS)
    topic_words = topic_words + 1e-9
    inferred = topics.infer_mixtures(counts, topic_words)
    assert distance(inferred, mixtures).mean() < 0.03
    assert np.array_equal(topics.infer_mixtures(counts[7:8], topic_words), inferred[7:8])


def test_held_out_perplexity_matches_the_formula():
    counts, mixtures, topic_words = simulate(*NOTES)
    seen, held_out = topics.hold_out(counts, rng=rng(1))
    assert np.array_equal((seen + held_out).toarray(), counts)
    assert held_out.sum() / counts.sum() == pytest.approx(0.1, abs=0.005)
    logs = held_out.toarray() * np.log(mixtures @ topic_words)
    expected = np.exp(-logs.sum() / held_out.sum())
    assert topics.perplexity(held_out, mixtures, topic_words) == pytest.approx(expected)
    assert topics.perplexity(0 * counts, mixtures, topic_words) is None


def test_coherence_matches_gensim():
    counts, _, topic_words = simulate(200, 150)
    top = topics.top_words(topic_words)
    texts = [[str(word) for word in np.flatnonzero(row)] for row in counts]
    peer = CoherenceModel(
        topics=top.astype(str).tolist(),
        texts=texts,
        dictionary=Dictionary(texts),
        coherence="c_npmi",
        window_size=1000,
        processes=1,
    )
    np.testing.assert_allclose(topics.coherence(counts, top), peer.get_coherence_per_topic())


def test_relevance_marks_down_words_that_are_common_everywhere():
    topic_words = np.array([[0.5, 0.4, 0.05, 0.05]])
    assert topics.top_words(topic_words).tolist() == [[0, 1, 2, 3]]
    word_shares = np.array([0.5, 0.1, 0.3, 0.1])
    assert topics.top_words(topic_words, word_shares=word_shares).tolist() == [[1, 0, 3, 2]]


@pytest.mark.parametrize(("text_count", "length"), [(30, 1500), (10, 400), (60, 120)])
def test_small_corpora_of_mostly_rare_words_converge(text_count, length):
    random = rng(0)
    topic_words = random.gamma(0.5, 1 / np.arange(50, 20_050), (6, 20_000))
    topic_words /= topic_words.sum(axis=1, keepdims=True)
    counts = random.multinomial(length, random.dirichlet([2] * 6, text_count) @ topic_words)
    counts = counts[:, counts.any(axis=0)]
    for seed in range(3):
        assert topics.fit_topics(counts, 8, rng=rng(seed), max_sweeps=400).converged


def test_placing_texts_is_two_steps_of_expectation_maximisation():
    counts, mixtures, topic_words = simulate(*BOOKS)
    model = topics.TopicModel(mixtures, topic_words + 1e-9, 0, True)
    expected = np.tile(mixtures.mean(axis=0), (len(counts), 1))
    for _ in range(2):
        tokens = expected * (counts / (expected @ model.topic_words) @ model.topic_words.T) + 0.1
        expected = tokens / tokens.sum(axis=1, keepdims=True)
    placed = topics.place_texts(counts, model)
    np.testing.assert_allclose(placed, expected, rtol=1e-4)
    assert distance(placed, mixtures).mean() < 0.06
