import numpy as np

from wending.text.passages import choose_passages, default_passages_per_text
from wending.text.words import count_words


def test_a_long_text_is_sampled_evenly_and_a_short_one_is_whole():
    chosen = choose_passages(np.array([0, 1000, 1000, 1140, 1390]), 100, 5)
    assert np.column_stack(chosen).tolist() == [
        *([0, first, 100] for first in (100, 300, 500, 700, 900)),
        [1, 1000, 0],
        [2, 1000, 140],
        *([3, first, length] for first, length in [(1140, 83), (1223, 83), (1306, 84)]),
    ]


def test_passages_add_up_to_their_text_when_all_are_taken():
    counted = count_words(["a b c d e f g", "", "g h"], passage_words=3)
    assert counted.passage_texts.tolist() == [0, 0, 1, 2]
    assert counted.passages[[0]].toarray().tolist() == [[1, 1, 1, 0, 0, 0, 0, 0]]
    assert np.array_equal(counted.passages.sum(axis=0), counted.counts.sum(axis=0))


def test_the_sample_stays_near_one_size_and_then_grows_with_the_root_of_the_texts():
    expected = {1: 16384, 228: 64, 256: 64, 257: 32, 1024: 16, 4096: 8, 16384: 4, 10**6: 1}
    assert {count: default_passages_per_text(count) for count in expected} == expected


def test_passages_of_a_sorted_text_are_samples_of_it():
    counted = count_words(["barn " * 600 + "ship " * 600], passage_words=300)
    assert counted.passages.shape == (4, 2)
    assert counted.passages.toarray().min() > 120
