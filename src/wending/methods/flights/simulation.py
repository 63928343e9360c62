"""Flights with known parameters, whose step is v' ~ Dirichlet(alpha + focus * v)."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def simulate_mixtures(
    alpha: ArrayLike, *, mu: float, sigma: float, count: int, rng: np.random.Generator
) -> NDArray[np.float64]:
    """A flight whose log focus is Normal(mu, sigma), shape (count, topics)."""
    alpha = np.asarray(alpha, dtype=np.float64)
    warm_up = 20
    mixtures = [rng.dirichlet(alpha)]
    for focus in rng.lognormal(mu, sigma, warm_up + count):
        mixtures.append(rng.dirichlet(alpha + focus * mixtures[-1]))
    return np.array(mixtures[-count:])


def simulate_flight(
    alpha: ArrayLike,
    *,
    mu: float,
    sigma: float,
    chunk_count: int,
    chunk_words: int,
    rng: np.random.Generator,
) -> NDArray[np.int64]:
    """Topic counts of chunks along a simulated flight, shape (chunks, topics)."""
    mixtures = simulate_mixtures(alpha, mu=mu, sigma=sigma, count=chunk_count, rng=rng)
    return rng.multinomial(chunk_words, mixtures)
