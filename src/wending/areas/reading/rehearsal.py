"""A toy fit, which compiles the kernels."""

import numpy as np

from wending.methods.reading import epoch_test, surprise_test


def rehearse() -> None:
    mixtures, steps = np.random.default_rng(0).dirichlet(np.ones(4), 60), np.arange(60)
    surprise_test(
        mixtures, ties=steps // 2, published=steps // 3, read_in=steps, authors=steps // 4
    )
    epoch_test(mixtures)
