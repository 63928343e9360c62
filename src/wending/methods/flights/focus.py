"""The posterior of (mu, sigma), from the distribution of chunk-to-chunk KL."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr

from wending.methods.flights.jumps import jump_bits, jumps_of, simulate_steps, variety
from wending.methods.flights.prior import estimate_alpha

MU_RANGE = (-5.0, 7.0)
SIGMA_RANGE = (0.0, 3.0)
_BINS = 24
# With few topics, jumps repeat exactly. Rounding must not part them across a bin's edge.
_TIE_BITS = 1e-9
# Even in log(1 + focus): jumps hardly change below a focus of 0.1 or above 600.
_LEVELS = np.linspace(0.0, 6.5, 27)
# The step's alpha as a share of the prior, even in its logarithm. A focused flight needs a half.
_SCALES = 0.5 ** np.linspace(0, 1, 3)
_SIMULATIONS_PER_STEP = 2
_FEWEST_SIMULATIONS = 400


@dataclass(frozen=True)
class Estimate:
    """A posterior's median, standard deviation and central 90% interval."""

    median: float
    sd: float
    low: float
    high: float


@dataclass(frozen=True)
class FlightFit:
    """A fitted flight.

    Attributes:
        mu: The mean of log focus. Its exponential is the median focus.
        sigma: The standard deviation of log focus.
        correlation: The posterior correlation of the two.
        jumps: KL of each chunk from the one before, in bits, shape (chunks - 1,).
        bin_edges: Inner edges of the bins of KL, in bits, shape (bins - 1,).
        observed: Jumps in each bin, shape (bins,).
        expected: Jumps the posterior expects in each bin, shape (bins,).
    """

    mu: Estimate
    sigma: Estimate
    correlation: float
    jumps: NDArray[np.float64]
    bin_edges: NDArray[np.float64]
    observed: NDArray[np.int64]
    expected: NDArray[np.float64]

    @property
    def misfit(self) -> float:
        """The largest gap between the observed and fitted cumulative shares of jumps."""
        return float(np.abs(np.cumsum(self.observed - self.expected)).max() / len(self.jumps))

    @property
    def is_well_fitted(self) -> bool:
        """Whether the misfit is under Kolmogorov's 1% limit, which is lenient for a fitted law."""
        return self.misfit < 1.63 / len(self.jumps) ** 0.5

    @property
    def is_sigma_identified(self) -> bool:
        """False if the prior sets sigma's interval: there is no focus to vary, or too few jumps."""
        return (
            self.mu.low > MU_RANGE[0] + 1 and self.sigma.high - self.sigma.low < SIGMA_RANGE[1] / 2
        )

    def to_frame(self) -> pl.DataFrame:
        """A row each for mu and sigma."""
        estimates = {"mu": self.mu, "sigma": self.sigma}
        return pl.DataFrame({"parameter": name} | asdict(one) for name, one in estimates.items())

    def _repr_html_(self) -> str:
        return self.to_frame()._repr_html_()


@dataclass(frozen=True)
class JumpTable:
    """What the model expects of a stream's steps, at each simulated scale of alpha and focus.

    Attributes:
        prior: The Dirichlet that best fits the chunks, order aside, shape (topics,).
        bin_edges: Inner edges of the bins of KL, in bits, shape (bins - 1,).
        chances: The chance of each bin, shape (scales, levels, bins).
        excess_variety: Of the chunks reached, over what `prior` expects, shape (scales, levels).
    """

    prior: NDArray[np.float64]
    bin_edges: NDArray[np.float64]
    chances: NDArray[np.float64]
    excess_variety: NDArray[np.float64]

    def as_in_paper(self) -> "JumpTable":
        """The table with alpha as large as the prior at every focus, which overstates sigma."""
        return replace(self, chances=self.chances[:1], excess_variety=self.excess_variety[:1])

    @cached_property
    def _by_cell(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The chance of each bin in each cell of (mu, sigma), and its logarithm: (bins, cells).

        Each cell takes the scale of alpha at which its steps keep the chunks' variety.
        """
        weights = _prior_grid()[2]
        logs = np.log(self.chances.astype(np.float32).transpose(0, 2, 1) @ weights)
        if len(logs) == 1:
            return np.exp(logs[0]), logs[0]
        excess = self.excess_variety.astype(np.float32) @ weights
        # Variety falls with the scale, so each stretch adds the part of it that lies above zero.
        place = (excess[:-1] / np.maximum(excess[:-1] - excess[1:], 1e-12)).clip(0, 1).sum(axis=0)
        parabola = [(place - 1) * (place - 2) / 2, place * (2 - place), place * (place - 1) / 2]
        logs = np.einsum("kc,kbc->bc", parabola, logs)
        chances = np.exp(logs)
        totals = chances.sum(axis=0)
        chances /= totals
        logs -= np.log(totals)
        return chances, logs

    def median_mus(self, counts: NDArray, orders: Iterable[NDArray]) -> list[float]:
        """What `fit` would give as the median of mu, for each of several orders of the chunks."""
        jumps_along = jumps_of(counts, self.prior)
        observed = np.array([self._observed(jumps_along(order)) for order in orders])
        masses = self._posteriors(observed).sum(axis=2, dtype=np.float64)
        return [_summarise(_prior_grid()[0], own / own.sum())[0].median for own in masses]

    def _observed(self, jumps: NDArray[np.float64]) -> NDArray[np.int64]:
        return np.bincount(np.searchsorted(self.bin_edges, jumps - _TIE_BITS), minlength=_BINS)

    def _posteriors(self, observed: NDArray[np.int64]) -> NDArray[np.float32]:
        """Shape (rows of `observed`, mus, sigmas), each with 1 at its peak."""
        logs = observed.astype(np.float32) @ self._by_cell[1]
        logs -= logs.max(axis=1, keepdims=True)
        # Denormal numbers are slow.
        posteriors = np.exp(np.maximum(logs, -60, out=logs), out=logs)
        return posteriors.reshape(len(observed), len(_prior_grid()[0]) - 1, -1)

    def fit(self, counts: ArrayLike) -> FlightFit:
        """Fit the tabulated chunks. If they are of one length, they may come in any order."""
        jumps = jump_bits(counts, self.prior)
        observed = self._observed(jumps)
        mu_edges, sigma_edges, _ = _prior_grid()
        posterior = self._posteriors(observed[None])[0].astype(np.float64)
        posterior /= posterior.sum()
        mu, mu_offsets = _summarise(mu_edges, posterior.sum(axis=1))
        sigma, sigma_offsets = _summarise(sigma_edges, posterior.sum(axis=0))
        expected = (self._by_cell[0] @ posterior.ravel().astype(np.float32)).astype(np.float64)
        return FlightFit(
            mu=mu,
            sigma=sigma,
            correlation=float(mu_offsets @ posterior @ sigma_offsets / (mu.sd * sigma.sd)),
            jumps=jumps,
            bin_edges=self.bin_edges,
            observed=observed,
            expected=len(jumps) * expected / expected.sum(),
        )


def fit_flight(
    counts: ArrayLike, alpha: ArrayLike | None = None, *, rng: np.random.Generator
) -> FlightFit:
    """Fit a flight to topic counts of shape (chunks, topics), in their order.

    `alpha`, shape (topics,), is the step's. By default it is estimated with mu and sigma, so that
    the flight spreads over the topics as the chunks do. The prior on mu and sigma is flat over
    `MU_RANGE` and `SIGMA_RANGE`.
    """
    return tabulate_jumps(counts, alpha, rng=rng).fit(counts)


def tabulate_jumps(
    counts: ArrayLike, alpha: ArrayLike | None = None, *, rng: np.random.Generator
) -> JumpTable:
    """Simulate the table behind `fit_flight`, to fit several orders of the same chunks."""
    counts = _checked_counts(counts)
    prior = estimate_alpha(counts)
    focuses = np.expm1(_LEVELS)
    if alpha is None:
        # A prior fitted to few chunks leans towards each one and its neighbours, and would take
        # the credit for some focus. So a step leaves its own chunk out of alpha's shape, and the
        # neighbours' part, a share 2 / chunks of the focus, out of its focus.
        shares = variety(counts, prior)
        shapes, sums = shares.sum(axis=0) - shares, prior.sum() * _SCALES
        focuses *= len(counts) / (len(counts) + 2)
    else:
        alpha = np.asarray(alpha, np.float64)
        if alpha.shape != prior.shape or not (np.isfinite(alpha) & (alpha > 0)).all():
            raise ValueError(f"alpha must be {len(prior)} positive numbers, one for each topic")
        shapes, sums = np.broadcast_to(alpha, counts.shape), alpha.sum(keepdims=True)
    repeats = max(_SIMULATIONS_PER_STEP, -(-_FEWEST_SIMULATIONS // (len(counts) - 1)))
    steps = simulate_steps(counts, shapes, sums, focuses, prior=prior, repeats=repeats, rng=rng)
    excess = steps.variety - variety(counts[1:].sum(axis=1), prior.sum()).mean()
    bin_edges, chances = _bin(steps.bits.reshape(len(sums), len(_LEVELS), -1))
    return JumpTable(prior, bin_edges, chances, excess @ _smoother().T)


def _bin(jumps: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Bins for jumps of shape (scales, levels, draws), and their chances. Sorts in place."""
    jumps.sort()
    # Half the levels lie where texts seldom do, so the lower ones weigh more in placing the bins.
    pooled = np.concatenate([jumps[0, :, ::20].ravel(), jumps[0, :13, ::5].ravel()])
    edges = np.quantile(pooled, np.linspace(0, 1, _BINS + 1)[1:-1])
    below = np.apply_along_axis(np.searchsorted, 2, jumps, edges + _TIE_BITS)
    chances = np.maximum(_smoother() @ np.diff(below, prepend=0, append=jumps.shape[2]), 0.25)
    return edges, chances / chances.sum(axis=2, keepdims=True)


def _checked_counts(counts: ArrayLike) -> NDArray[np.int32]:
    counts = np.asarray(counts)
    if counts.ndim != 2 or min(counts.shape) < 2:
        raise ValueError(f"counts must have shape (chunks, topics), 2 or more each: {counts.shape}")
    if not ((counts >= 0) & (counts % 1 == 0)).all() or counts.sum(axis=1).min() < 1:
        raise ValueError("counts must be whole numbers of words, with a word in every chunk")
    return counts.astype(np.int32)


@cache
def _smoother() -> NDArray[np.float64]:
    """Local quadratics across levels. Noise left in the table would count against a small sigma."""
    weights = np.zeros((len(_LEVELS), len(_LEVELS)))
    for level in range(len(_LEVELS)):
        near = np.argsort(np.abs(_LEVELS - _LEVELS[level]))[:7]
        curve, _, value = np.linalg.pinv(np.vander(near - level, 3))
        # Straight lines between levels blur focus by a sixth of a squared level, and would lower
        # sigma. Inner levels are sharpened by as much.
        weights[level, near] = value - curve / 6 * (0 < level < len(_LEVELS) - 1)
    return weights


@cache
def _prior_grid() -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float32]]:
    """Cell edges of mu and of sigma, and each simulated level's weight in each cell."""
    mu_edges, sigma_edges = np.linspace(*MU_RANGE, 401), np.linspace(*SIGMA_RANGE, 76)
    # Log focus is cut on the cells of mu, so one row of weights, shifted, serves every mu.
    mus, reach = _centres(mu_edges), 400
    cuts = (np.arange(-reach, reach + 2) - 0.5) * (mu_edges[1] - mu_edges[0])
    masses = np.diff(ndtr(cuts / _centres(sigma_edges)[:, None]))
    log_focus = np.concatenate(
        [mus[0] + _centres(cuts)[:reach], mus, mus[-1] + _centres(cuts)[-reach:]]
    )
    levels = np.logaddexp(0, log_focus)
    shares = np.array([np.interp(levels, _LEVELS, unit) for unit in np.eye(len(_LEVELS))]).T
    weights = np.array([masses @ shares[i : i + 2 * reach + 1] for i in range(len(mus))])
    weights = (weights / weights.sum(axis=2, keepdims=True)).reshape(-1, len(_LEVELS))
    # Denormal numbers are slow.
    return mu_edges, sigma_edges, np.ascontiguousarray(weights.T.clip(1e-20), np.float32)


def _centres(edges: NDArray[np.float64]) -> NDArray[np.float64]:
    return (edges[1:] + edges[:-1]) / 2


def _summarise(edges: NDArray, masses: NDArray) -> tuple[Estimate, NDArray[np.float64]]:
    """The estimate of a density that is flat within cells, and each cell's offset from the mean."""
    offsets = _centres(edges) - masses @ _centres(edges)
    sd = np.sqrt(masses @ offsets**2 + (edges[1] - edges[0]) ** 2 / 12)
    low, median, high = np.interp([0.05, 0.5, 0.95], np.append(0, np.cumsum(masses)), edges)
    return Estimate(float(median), float(sd), float(low), float(high)), offsets
