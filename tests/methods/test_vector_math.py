import numba
import numpy as np

from wending.methods.vector_math import decay, log2


@numba.njit(fastmath={"reassoc", "contract"})
def in_a_loop(function, values):
    """As the kernels call them: a caller that may regroup sums must not spoil their rounding."""
    results = np.empty_like(values)
    for index in range(len(values)):
        results[index] = function(values[index])
    return results


def test_log2_matches_numpy():
    values = np.exp(np.random.default_rng(0).normal(0, [[1e-6], [1], [100]], (3, 10_000))).ravel()
    np.testing.assert_allclose(in_a_loop(log2, values), np.log2(values), rtol=1e-14)


def test_decay_matches_numpy():
    values = np.random.default_rng(0).normal(0, [[1e-6], [1], [100]], (3, 10_000)).ravel()
    np.testing.assert_allclose(in_a_loop(decay, values), np.exp(-np.abs(values)), rtol=2e-15)


def test_decay_has_a_floor():
    values = np.array([700, 1e4, -1e300, np.inf])
    np.testing.assert_allclose(in_a_loop(decay, values), np.exp(-700), rtol=2e-15)
