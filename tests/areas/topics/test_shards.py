"""A corpus that is counted, stored and swept a part at a time."""

import shutil

import numpy as np
import pytest
from polars.testing import assert_frame_equal

from wending.areas.topics.analysis import corpus, counting, stored_corpus
from wending.pipeline.frames import matrix

WORDS = [first + second + "z" for first in ("sea", "farm", "war") for second in "bcdfghjklm"]


def library(count):
    """Each text is nine tenths on one subject, which its number gives."""
    rng = np.random.default_rng(0)
    chances = np.repeat(0.05 + 0.85 * np.eye(3), 10, axis=1) / 10
    return {f"t{n:02}": " ".join(rng.choice(WORDS, 700, p=chances[n % 3])) for n in range(count)}


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(counting, "BATCH_CHARACTERS", 20_000)
    monkeypatch.setattr(counting, "_MOST_WAITING_WORKS", 1)
    monkeypatch.setattr(corpus, "CELLS_PER_PART", 200)


@pytest.fixture
def counted(monkeypatch):
    texts, count = [], counting._count

    def counts(batch, options):
        texts.extend(volumes for _, volumes in batch)
        return count(batch, options)

    monkeypatch.setattr(counting, "_count", counts)
    return texts


def assert_same(tables, others):
    for name, frame in tables.items():
        assert_frame_equal(frame, others[name], check_exact=True)


@pytest.mark.parametrize("most_held", [0, 10**6])
def test_a_changed_text_is_counted_alone_and_earlier_builds_leave_no_trace(
    fit, counted, tmp_path, monkeypatch, most_held
):
    monkeypatch.setattr(stored_corpus, "MOST_CELLS_HELD", most_held)
    texts, volumes = library(24), {"t03": {"text_files": ["t03", "t21"]}}
    fit(texts, volumes, count=3)
    counted.clear()
    texts["t07"] += " yak"
    del texts["t11"]
    changed = fit(texts, volumes, count=3)
    assert counted == [[texts["t07"]]]
    assert len(changed["int_word_files"]) > 2
    shutil.rmtree(tmp_path)
    assert_same(changed, fit(texts, volumes, count=3))


@pytest.mark.parametrize("words", [{}, {"preparation": "paper", "max_count": 0}])
def test_sweeping_parts_from_disk_finds_the_planted_subjects(fit, monkeypatch, words):
    monkeypatch.setattr(stored_corpus, "MOST_CELLS_HELD", 0)
    tables = fit(library(24), {"t05": {"may_train": False}}, count=3, words=words)
    leading = matrix(tables["int_fit_mixtures"]["mixture"]).argmax(axis=1).reshape(-1, 3)
    assert sorted(leading[0]) == [0, 1, 2]
    assert (leading == leading[0]).all()
    [about] = tables["topic_fits"].to_dicts()
    assert about["converged"]
    # The planted shares give 14.8, and words drawn evenly would give 30.
    assert about["held_out_perplexity"] == pytest.approx(14.8, rel=0.06)


@pytest.mark.parametrize("family", ["count_texts", "bags", "passages"])
def test_a_damaged_or_lost_shard_is_made_again(fit, tmp_path, family):
    texts = library(12)
    whole = fit(texts)
    for entry in tmp_path.glob("*corpus-*" if family == "count_texts" else "fit_corpus-*"):
        entry.unlink()
    damaged, lost, *_ = tmp_path.glob(f"{family}-*.parquet")
    damaged.write_bytes(damaged.read_bytes()[:-9])
    lost.unlink()
    assert_same(whole, fit(texts))
