"""The compiled inner loops of the Laplace map. `laplace` says what the map is."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wending.methods._compiler import compiled
from wending.methods.sampling import Floats

Ints = NDArray[np.int64]

# Reordering sums lets them vectorise. NaN and infinity keep their meaning.
kernel = compiled(nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")

# A weight with a smaller prior scale moves no log rate by a visible amount.
NEGLIGIBLE_SCALE = 1e-7


class Map(NamedTuple):
    """The arrays that define one map. The informed weights are those that the data bear on."""

    basis: Floats  # (waves, years)
    tier_starts: Ints  # (tiers + 1,) first curve of each tier
    scales: Floats  # (curves, waves)
    rows: Ints  # (informed,) curve of each informed weight, ascending
    waves: Ints  # (informed,)
    informed_starts: Ints  # (tiers + 1,) first informed weight of each tier
    factor: Floats  # (informed, informed) lower Cholesky factor of the precision
    centre: Floats  # (informed,)
    tangent: Floats  # (2, curves, years) intercept and slope of the linearised link
    coupling: Floats  # (curves, curves, years) pull on a curve per unit of another's link


@kernel
def fill_precision(
    pairs: Ints,
    spectra: Floats,
    with_trend: Floats,
    scales: Floats,
    rows: Ints,
    waves: Ints,
    out: Floats,
) -> None:
    """The lower triangle of I + D B W B' D, in constant time per entry.

    A product of Hartley waves is cos(a - b) + sin(a + b), so each entry is two terms of the Fourier
    transform of W. `spectra` holds those with real and imaginary parts interleaved, in the row
    that `pairs` gives for two curves.
    """
    ring = scales.shape[1] - 1
    for i in range(len(rows)):
        row, wave = rows[i], waves[i]
        for j in range(i + 1):
            other_row, other = rows[j], waves[j]
            pair = pairs[row, other_row]
            if pair < 0:
                continue
            if wave == ring or other == ring:
                entry = with_trend[pair, min(wave, other)]
            else:
                total = wave + other if wave + other < ring else wave + other - ring
                entry = spectra[pair, 2 * abs(wave - other)]
                entry -= spectra[pair, 2 * total + 1]
            out[i, j] = entry * scales[row, wave] * scales[other_row, other]
        out[i, i] += 1.0


@kernel
def _dot(left: Floats, right: Floats, count: int) -> float:
    total = 0.0
    for i in range(count):
        total += left[i] * right[i]
    return total


@kernel
def _add(target: Floats, multiple: float, source: Floats, count: int) -> None:
    for i in range(count):
        target[i] += multiple * source[i]


@kernel
def _solve(factor: Floats, vector: Floats, count: int) -> None:
    for i in range(count):
        vector[i] = (vector[i] - _dot(factor[i], vector, i)) / factor[i, i]


@kernel
def _solve_transposed(factor: Floats, vector: Floats, count: int) -> None:
    for i in range(count - 1, -1, -1):
        vector[i] /= factor[i, i]
        _add(vector, -vector[i], factor[i], i)


@kernel
def _following(m: Map, tier: int, curves: Floats, linked: Floats) -> Floats:
    """How far the lower tiers' informed weights move to make up for the bend in a tier's link."""
    year_count, count = linked.shape[1], m.informed_starts[tier]
    pull = np.zeros(linked.shape)
    for row in range(m.tier_starts[tier], m.tier_starts[tier + 1]):
        for lower in range(m.tier_starts[tier]):
            for t in range(year_count):
                bend = linked[row, t] - m.tangent[0, row, t] - m.tangent[1, row, t] * curves[row, t]
                pull[lower, t] -= m.coupling[lower, row, t] * bend
    shift = np.zeros(count)
    for i in range(count):
        row, wave = m.rows[i], m.waves[i]
        shift[i] = m.scales[row, wave] * _dot(m.basis[wave], pull[row], year_count)
    _solve(m.factor, shift, count)
    _solve_transposed(m.factor, shift, count)
    return shift


@kernel
def place(m: Map, weights: Floats, curves: Floats, linked: Floats) -> None:
    """Fill in a position's curves. `weights` starts as the position and `curves` as the mean."""
    year_count, count = linked.shape[1], len(m.rows)
    informed = np.zeros(count)
    for i in range(count):
        informed[i] = weights[m.rows[i], m.waves[i]]
    _solve_transposed(m.factor, informed, count)
    for tier in range(len(m.tier_starts) - 2, -1, -1):
        for i in range(m.informed_starts[tier], m.informed_starts[tier + 1]):
            weights[m.rows[i], m.waves[i]] = m.centre[i] + informed[i]
        for row in range(m.tier_starts[tier], m.tier_starts[tier + 1]):
            for wave in range(len(m.basis)):
                if m.scales[row, wave] > NEGLIGIBLE_SCALE:
                    height = m.scales[row, wave] * weights[row, wave]
                    _add(curves[row], height, m.basis[wave], year_count)
            for t in range(year_count):
                linked[row, t] = -np.log1p(np.exp(-curves[row, t])) if tier else curves[row, t]
        if tier:
            _add(informed, 1.0, _following(m, tier, curves, linked), m.informed_starts[tier])


@kernel
def locate(m: Map, curves: Floats, linked: Floats, position: Floats) -> None:
    """The inverse of `place`. `position` starts as the weights."""
    count = len(m.rows)
    offset, whitened = np.zeros(count), np.zeros(count)
    for i in range(count):
        offset[i] = position[m.rows[i], m.waves[i]] - m.centre[i]
    for tier in range(1, len(m.tier_starts) - 1):
        _add(offset, -1.0, _following(m, tier, curves, linked), m.informed_starts[tier])
    for i in range(count):
        _add(whitened, offset[i], m.factor[i], i + 1)
    for i in range(count):
        position[m.rows[i], m.waves[i]] = whitened[i]


@kernel
def pull_back(m: Map, linked: Floats, score: Floats, gradient: Floats) -> None:
    """Carry a gradient back through `place`.

    `score` is the gradient in the linked curves and is used up. `gradient` starts as the gradient
    in the weights and ends as the whole gradient in the position.
    """
    year_count = linked.shape[1]
    informed = np.zeros(len(m.rows))
    for tier in range(len(m.tier_starts) - 1):
        moved = np.zeros(linked.shape)
        count = m.informed_starts[tier]
        shift = np.zeros(count)
        _add(shift, 1.0, informed, count)
        _solve(m.factor, shift, count)
        _solve_transposed(m.factor, shift, count)
        for i in range(count):
            row, wave = m.rows[i], m.waves[i]
            _add(moved[row], m.scales[row, wave] * shift[i], m.basis[wave], year_count)
        for row in range(m.tier_starts[tier], m.tier_starts[tier + 1]):
            for t in range(year_count if tier else 0):
                slope = 1.0 - np.exp(linked[row, t])
                bend_score = 0.0
                for lower in range(m.tier_starts[tier]):
                    bend_score -= m.coupling[lower, row, t] * moved[lower, t]
                score[row, t] = score[row, t] * slope + bend_score * (slope - m.tangent[1, row, t])
            for wave in range(len(m.basis)):
                if m.scales[row, wave] > NEGLIGIBLE_SCALE:
                    along = _dot(m.basis[wave], score[row], year_count)
                    gradient[row, wave] += m.scales[row, wave] * along
        for i in range(count, m.informed_starts[tier + 1]):
            informed[i] = gradient[m.rows[i], m.waves[i]]
    _solve(m.factor, informed, len(informed))
    for i in range(len(informed)):
        gradient[m.rows[i], m.waves[i]] = informed[i]
