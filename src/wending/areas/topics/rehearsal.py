"""A toy fit, which compiles the kernels."""

import numpy as np

from wending.methods.topics import fit_topics, place_texts
from wending.text.words import count_words


def rehearse() -> None:
    count_words(["A few words"])
    counts = np.eye(4) + 1
    place_texts(counts, fit_topics(counts, 2, rng=np.random.default_rng(0), max_sweeps=1))
