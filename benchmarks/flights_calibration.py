"""Calibration of Lévy flights.

Topic counts are simulated from known mu and sigma, and fitted without the true alpha. Each coverage
is the share of 300 simulations whose 90% interval holds the truth, so chance alone moves it by
about 2 points. "Default" is the estimator behind `mu` and `sigma`, and "paper's" that behind
`paper_mu` and `paper_sigma`. An even alpha spans a factor of 4 over 100 topics, and a skewed one a
factor of 300, as the Treatise's does. The last rows fit topics to simulated and to real text.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.flights import kept_words, treatise
from benchmarks.measure import Figure
from wending.methods.flights import (
    FlightFit,
    estimate_alpha,
    fit_chunk_topics,
    fit_flight,
    fit_mixture_flight,
    simulate_flight,
    simulate_mixtures,
    tabulate_jumps,
)
from wending.methods.seeds import derive_rng

TRIALS = 300
ESTIMATORS = ("default", "paper's")
SHAPES = {
    "even": np.linspace(1, 4, 100),
    "skewed": np.geomspace(1, 300, 100),
    "12-topic": np.ones(12),
}
# Chunks, words in each, the shape and sum of alpha, mu and sigma.
FLIGHTS = [
    (1000, 25, "even", 7, 0.2, 0.85),
    (1000, 25, "skewed", 7, 0.2, 0.45),
    (300, 250, "even", 18, 2.1, 0.6),
    (300, 250, "skewed", 18, 2.1, 0.4),
    (200, 50, "12-topic", 5, 2.5, 0.5),
    (60, 250, "even", 18, 1.2, 0.8),
    (60, 125, "skewed", 12, 0.6, 1.2),
]


def _alpha(shape: str, total: float) -> np.ndarray:
    return total * SHAPES[shape] / SHAPES[shape].sum()


def _fit_both_ways(counts: np.ndarray, rng: np.random.Generator) -> tuple[FlightFit, FlightFit]:
    table = tabulate_jumps(counts, rng=rng)
    return table.fit(counts), table.as_in_paper().fit(counts)


def _simulated_fits(
    alpha: np.ndarray, mu: float, sigma: float, chunk_count: int, size: int, trials: int
) -> dict[str, tuple[FlightFit, ...]]:
    rng = derive_rng(1, "counts", chunk_count, size, str(sigma))
    flights = (
        simulate_flight(
            alpha, mu=mu, sigma=sigma, chunk_count=chunk_count, chunk_words=size, rng=rng
        )
        for _ in range(trials)
    )
    fits = zip(*(_fit_both_ways(counts, rng) for counts in flights), strict=True)
    return dict(zip(ESTIMATORS, fits, strict=True))


def _medians(fits: Sequence[FlightFit]) -> np.ndarray:
    return np.array([(fit.mu.median, fit.sigma.median) for fit in fits])


def _coverage(
    name: str, fits: Sequence[FlightFit], mu: float, sigma: float, judged: bool
) -> Figure:
    covered = np.mean(
        [(f.mu.low <= mu <= f.mu.high, f.sigma.low <= sigma <= f.sigma.high) for f in fits], axis=0
    )
    bias = _medians(fits).mean(axis=0) - (mu, sigma)
    value = f"mu {covered[0]:.0%}, sigma {covered[1]:.0%}; bias {bias[0]:+.2f}, {bias[1]:+.2f}"
    if not judged:
        return Figure(name, value)
    return Figure(name, value, "about 90%: 84% or more", bool(covered.min() >= 0.84))


def _counts() -> Iterator[Figure]:
    for chunk_count, size, shape, total, mu, sigma in FLIGHTS:
        name = f"{chunk_count:,} chunks of {size}, {shape} alpha, mu {mu}, sigma {sigma}"
        trials = _simulated_fits(_alpha(shape, total), mu, sigma, chunk_count, size, TRIALS)
        for kind, fits in trials.items():
            yield _coverage(f"{name}: {kind}", fits, mu, sigma, judged=kind == "default")


def _readers() -> Iterator[Figure]:
    for count, shape, mu in ((60, "even", 0), (60, "skewed", 1), (150, "even", 0)):
        rng = derive_rng(1, "readers", count, shape)
        trials = [
            simulate_mixtures(_alpha(shape, 3), mu=mu, sigma=0.8, count=count, rng=rng)
            for _ in range(TRIALS)
        ]
        flights = [fit_mixture_flight(mixtures, rng=rng) for mixtures in trials]
        fits = [flight.fit for flight in flights if not flight.doubt]
        name = (
            f"Readers of {count} books, {shape} alpha, mu {mu}, sigma 0.8 ({len(fits)} published)"
        )
        yield _coverage(name, fits, mu, 0.8, judged=True)


def _count_topics(
    words: np.ndarray, size: int, rng: np.random.Generator, sweeps: int = 200
) -> np.ndarray:
    bounds = np.arange(0, len(words) + 1, size)
    return fit_chunk_topics(words[: bounds[-1]], bounds, rng=rng, sweeps=sweeps).counts


def _simulated_text() -> Iterator[Figure]:
    """The whole way from words, where the topic model must first find the topics."""
    rng = derive_rng(1, "text")
    topics = rng.dirichlet(np.full(3000, 0.01), size=100)
    for size, mu in ((25, 0.5), (250, 0.5), (250, 1.5), (250, 2.5)):
        counts = simulate_flight(
            _alpha("even", 10),
            mu=mu,
            sigma=0.6,
            chunk_count=150_000 // size,
            chunk_words=size,
            rng=rng,
        )
        words = np.concatenate([rng.choice(3000, size, p=row @ topics / size) for row in counts])
        whole, *tenths = _medians(
            [
                fit_flight(_count_topics(part, size, rng), rng=rng)
                for part in (words, *words.reshape(10, -1))
            ]
        )
        yield Figure(
            f"Simulated text, {len(counts):,} chunks of {size}, mu {mu}, sigma 0.6",
            "mu {:.2f}, sigma {:.2f}; in tenths, mu {:.2f}, sigma {:.2f}".format(
                *whole, *np.mean(tenths, axis=0)
            ),
        )


def _real_text() -> Iterator[Figure]:
    words = kept_words(treatise())
    for size, sweeps, seeds in ((25, 200, 6), (50, 200, 6), (250, 200, 6), (250, 1000, 3)):
        rng = derive_rng(1, "refit", size, sweeps)
        pairs = [_fit_both_ways(_count_topics(words, size, rng, sweeps), rng) for _ in range(seeds)]
        for kind, fits in zip(ESTIMATORS, zip(*pairs, strict=True), strict=True):
            (mu, sigma), scatter = _medians(fits).mean(axis=0), _medians(fits).std(axis=0, ddof=1)
            yield Figure(
                f"Treatise at {size} words, {sweeps:,} sweeps, {seeds} seeds: {kind}",
                f"mu {mu:.2f} (sd {scatter[0]:.2f} between seeds, {fits[0].mu.sd:.2f} within), "
                f"sigma {sigma:.2f} ({scatter[1]:.2f}, {fits[0].sigma.sd:.2f}); "
                f"misfit {np.mean([fit.misfit for fit in fits]):.3f}",
            )


def _constant_sigma() -> Iterator[Figure]:
    """How much of a fall in sigma each estimator finds where there is none."""
    words = kept_words(treatise())
    for size, mu in ((25, 0.3), (250, 2.2)):
        prior = estimate_alpha(_count_topics(words, size, derive_rng(1, "like", size)))
        # A flight that carries a share r of each mixture over is 1 + r times as concentrated.
        alpha = prior / (1 + np.exp(mu) / (prior.sum() + np.exp(mu)))
        trials = _simulated_fits(alpha, mu, 0.45, len(words) // size, size, 20)
        yield Figure(
            f"20 simulated flights like the Treatise at {size} words, sigma 0.45",
            "sigma "
            + ", ".join(
                f"{_medians(fits)[:, 1].mean():.2f} ({kind})" for kind, fits in trials.items()
            ),
        )


def run() -> Iterator[Figure]:
    for part in (_counts, _readers, _simulated_text, _real_text, _constant_sigma):
        yield from part()
