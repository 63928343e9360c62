import numpy as np
import pytest
from scipy import stats

from wending.methods.flights import (
    estimate_alpha,
    fit_flight,
    fit_mixture_flight,
    jump_bits,
    simulate_flight,
    simulate_mixtures,
    tabulate_jumps,
)
from wending.methods.flights.jumps import simulate_steps, variety

ALPHA = np.linspace(0.05, 0.35, 40)


def flight(rng, mu=1.5, sigma=0.8, chunk_count=800):
    return simulate_flight(
        ALPHA, mu=mu, sigma=sigma, chunk_count=chunk_count, chunk_words=50, rng=rng
    )


def test_jumps_are_the_kl_of_each_chunk_from_the_last():
    counts = flight(np.random.default_rng(0), chunk_count=5)
    smoothed = counts + ALPHA
    expected = stats.entropy(smoothed[1:], smoothed[:-1], base=2, axis=1)
    assert jump_bits(counts, ALPHA) == pytest.approx(expected)


@pytest.mark.parametrize(("focus", "length"), [(0.0, 55), (3.0, 55), (80.0, 900)])
def test_urns_draw_the_same_jumps_as_the_model_written_out(focus, length):
    rng, prior = np.random.default_rng(1), 1.5 * ALPHA
    counts = rng.multinomial([30, length], rng.dirichlet(ALPHA))
    places = rng.dirichlet(prior + counts[0], size=4000)
    following = rng.multinomial(length, [rng.dirichlet(ALPHA + focus * v) for v in places])
    plain = stats.entropy(following + prior, counts[:1] + prior, base=2, axis=1)
    shapes = np.array([ALPHA, ALPHA])
    fast = simulate_steps(
        counts, shapes, [ALPHA.sum()], [focus], prior=prior, repeats=4000, rng=rng
    )
    assert stats.ks_2samp(plain, fast.bits.ravel()).pvalue > 0.01
    assert fast.variety.item() == pytest.approx(variety(following, prior).sum() / 4000, rel=0.01)


def test_the_best_prior_expects_the_variety_that_the_chunks_show():
    counts = flight(np.random.default_rng(0))
    prior = estimate_alpha(counts)
    assert variety(counts, prior).sum() / 800 == pytest.approx(variety(50, prior.sum()), rel=1e-4)


@pytest.mark.parametrize("alpha", [ALPHA, None], ids=["known alpha", "estimated alpha"])
def test_intervals_cover_a_planted_flight(alpha):
    rng = np.random.default_rng(2)
    fits = [fit_flight(flight(rng, chunk_count=400), alpha, rng=rng) for _ in range(40)]
    assert np.mean([fit.mu.low < 1.5 < fit.mu.high for fit in fits]) >= 0.75
    assert np.mean([fit.sigma.low < 0.8 < fit.sigma.high for fit in fits]) >= 0.75
    assert max(fit.mu.high - fit.mu.low for fit in fits) < 0.5
    assert all(fit.is_sigma_identified and fit.is_well_fitted for fit in fits)


def test_a_long_flight_is_recovered_where_the_papers_alpha_overstates_sigma():
    rng = np.random.default_rng(8)
    counts = flight(rng, mu=1.0, sigma=0.5, chunk_count=6000)
    table = tabulate_jumps(counts, rng=rng)
    fit = table.fit(counts)
    assert (fit.mu.median, fit.sigma.median) == pytest.approx((1.0, 0.5), abs=0.1)
    assert table.as_in_paper().fit(counts).sigma.low > 0.6


def test_a_prior_fitted_to_few_chunks_does_not_take_the_credit_for_their_focus():
    rng = np.random.default_rng(9)
    fits = [fit_flight(flight(rng, mu=2.0, sigma=0.5, chunk_count=25), rng=rng) for _ in range(40)]
    assert np.median([fit.mu.median for fit in fits]) == pytest.approx(2.0, abs=0.1)


def test_shuffled_chunks_have_no_focus_and_no_sigma():
    rng = np.random.default_rng(3)
    fit = fit_flight(rng.permutation(flight(rng)), rng=rng)
    assert np.exp(fit.mu.median) < 0.3
    assert fit.sigma.high - fit.sigma.low > 1
    assert not fit.is_sigma_identified


def test_the_check_fails_for_a_text_that_only_stays_or_leaps():
    rng = np.random.default_rng(4)
    fit = fit_flight(np.repeat(flight(rng, mu=-5, chunk_count=200), 2, axis=0), rng=rng)
    assert not fit.is_well_fitted
    assert fit.expected.sum() == pytest.approx(fit.observed.sum())


@pytest.mark.parametrize("counts", [np.tile([25, 0], (30, 1)), np.eye(2, dtype=int)[[0, 1] * 15]])
def test_degenerate_counts_give_finite_numbers(counts):
    fit = fit_flight(counts, rng=np.random.default_rng(5))
    assert np.isfinite([fit.mu.sd, fit.sigma.sd, fit.correlation, fit.misfit]).all()


def test_mixtures_are_refused_as_counts():
    with pytest.raises(ValueError, match="whole numbers"):
        fit_flight(np.full((30, 4), 0.25), rng=np.random.default_rng(0))


def test_a_readers_flight_is_recovered_and_their_shuffles_are_quiet():
    rng = np.random.default_rng(6)
    mixtures = simulate_mixtures(ALPHA, mu=2.0, sigma=0.5, count=300, rng=rng)
    found = fit_mixture_flight(mixtures, rng=rng)
    assert found.doubt is None
    assert found.fit.mu.median == pytest.approx(2.0, abs=0.25)


def test_a_reader_whose_shuffles_show_focus_is_doubted():
    rng = np.random.default_rng(7)
    # Two unrelated interests: any two books on the same one look like a focused step.
    sides = np.repeat(np.eye(2), 20, axis=1)[rng.integers(2, size=200)]
    assert fit_mixture_flight(sides + 1e-3, rng=rng).doubt is not None
