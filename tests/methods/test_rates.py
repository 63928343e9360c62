from dataclasses import replace

import numpy as np
import pytest
from scipy import special, stats

from wending.methods.diagnostics import ess
from wending.methods.rates.categories import Breakdowns, fit_categories
from wending.methods.rates.checks import Backtest, shift_priors
from wending.methods.rates.counts import CountModel, gamma_between
from wending.methods.rates.field import Curve, Field
from wending.methods.rates.fit import ROUGH, Precision, estimate_rates, fit_rates
from wending.methods.rates.laplace import LaplacePosterior
from wending.methods.rates.model import (
    COVERAGE,
    RATE,
    SHARE,
    Evidence,
    Normal,
    Series,
    default_share,
)

FEW = Precision(draws=5, max_draws=5)
SMALL_RATE = replace(RATE, level=(3, 12), change=(0.5, 3))
SMALL = Evidence(
    (0, 5),
    [
        Series("whole", "complete", {0: 4, 1: 0}),
        Series("all", "superset", {1: 30, 4: 55}, drift=SHARE, noise=(0.2, 0.6)),
        Series("more", "scaled", {2: 70}, factor=(1.1, 2), of="all", noise=(0.2, 0.6)),
        Series("reviews", "scaled", {3: 7}, factor=(0.3, 0.7)),
        Series("some", "partial", {2: 5, 5: 2}),
    ],
    beliefs={5: {0.05: 4, 0.95: 16}},
    rate=SMALL_RATE,
)


def weighted_prior_draws(size=150_000):
    """`SMALL` by importance sampling from its prior, with dense kernels and scipy's densities."""
    rng, time = np.random.default_rng(0), np.arange(6)

    def normal(bounds):
        return rng.normal(np.mean(bounds), np.ptp(bounds) / 3.2897, (size, 1))

    def curve(prior, link):
        length = np.exp(normal(np.log(prior.length_years)))[:, :, None]
        kernel = np.exp(-((time - time[:, None]) ** 2) / length**2) + 1e-9 * np.eye(6)
        wander = (np.linalg.cholesky(kernel) @ rng.normal(size=(size, 6, 1)))[..., 0]
        trend = normal(link(prior.level)) + normal(np.log(prior.change)) * (time / 5 - 0.5)
        slow = prior.bend**2 * np.exp(-((time - time[:, None]) ** 2) / 30**2)
        bend = rng.multivariate_normal(np.zeros(6), slow, size)
        return trend + np.exp(normal(np.log(prior.deviation))) * wander + bend

    def factor(bounds):
        shape, rate = gamma_between(bounds)
        return rng.gamma(shape, 1 / rate, (size, 1))

    rate = np.exp(curve(SMALL_RATE, np.log))
    share, coverage = (special.expit(curve(prior, special.logit)) for prior in (SHARE, COVERAGE))
    reviewed = factor((0.3, 0.7))
    means = [rate, rate / share, rate / share * factor((1.1, 2)), rate * reviewed, rate * coverage]
    log_weights = stats.norm.logpdf(np.log(rate[:, 5]), np.log(8), np.log(4) / 3.2897)
    for series, mean in zip(SMALL.series, means, strict=True):
        phi = np.exp(-2 * normal(np.log(series.noise)))
        chance = phi / (phi + mean[:, list(series.counts)])
        log_weights += stats.nbinom.logpmf(list(series.counts.values()), phi, chance).sum(axis=1)
    return np.hstack([rate, share, coverage, reviewed]), special.softmax(log_weights)


def parameter(fit, series, name):
    return next(p.draws for p in fit.parameters() if (p.series, p.name) == (series, name))


def test_posterior_matches_importance_sampling():
    fit = fit_rates(SMALL, seed=1, precision=Precision(draws=600, max_draws=600))
    factor = parameter(fit, "reviews", "factor")[..., None]
    ours = np.log(np.concatenate([fit.rates, fit.share("all"), fit.share("some"), factor], axis=-1))
    draws, weights = weighted_prior_draws()
    mean = weights @ np.log(draws)
    sd = np.sqrt(weights @ (np.log(draws) - mean) ** 2)
    error = sd * np.sqrt(1 / ess(ours) + weights @ weights)
    assert np.all(error < 0.06 * sd)
    assert np.all(np.abs(ours.mean(axis=(0, 1)) - mean) < 4 * error)
    np.testing.assert_allclose(ours.std(axis=(0, 1)), sd, rtol=0.15)


def test_a_steady_share_recovers_a_slump_that_only_the_superset_saw():
    rng, years = np.random.default_rng(2), np.arange(40)
    truth = 200 * np.exp(0.02 * years - 0.6 * np.exp(-(((years - 28) / 3) ** 2)))
    sources = [
        Series("early", "complete", dict(zip(years[:15], rng.poisson(truth), strict=False))),
        Series("all", "superset", dict(zip(years, rng.poisson(truth / 0.1), strict=True))),
    ]
    fit = fit_rates(Evidence((0, 39), sources).as_in_paper(), seed=1, precision=ROUGH)
    assert fit.meets(ROUGH)
    low, high = np.quantile(fit.rates, [0.01, 0.99], axis=(0, 1))
    assert np.all((low < truth) & (truth < high))
    dip = fit.rates[..., 28] / np.sqrt(fit.rates[..., 22] * fit.rates[..., 34])
    assert np.median(dip) == pytest.approx(np.exp(-0.6), rel=0.1)


def test_finds_no_trend_or_swing_in_a_constant_rate():
    counts = dict(enumerate(np.random.default_rng(3).poisson(100, 40)))
    evidence = Evidence((0, 39), [Series("flat", "complete", counts)])
    bent = fit_rates(evidence, seed=1, precision=ROUGH).to_frame()
    assert bent["q05"].max() < bent["q95"].min()
    assert ((bent["q05"] < 100) & (bent["q95"] > 100)).mean() >= 0.9
    # Only a trend that cannot bend is the same thing as the rate's own change.
    fit = fit_rates(evidence.as_in_paper(), seed=1, precision=ROUGH)
    np.testing.assert_allclose(np.median(fit.rates, axis=(0, 1)), 100, rtol=0.07)
    low, high = np.quantile(parameter(fit, None, "change"), [0.05, 0.95])
    assert 0.75 < low < 1 < high < 1.33
    assert np.median(parameter(fit, None, "level")) == pytest.approx(100, rel=0.05)


def test_arrays_give_a_frame_of_rates():
    counts = {"whole": [98, 103, np.nan], "reviews": [51, 49, 50]}
    roles = {"whole": "complete", "reviews": "scaled"}
    frame = estimate_rates([7, 8, 9], counts, roles, factors={"reviews": (0.3, 0.7)}).to_frame()
    assert frame["year", "rests_on"].rows() == [(7, "counts"), (8, "counts"), (9, "factor")]
    np.testing.assert_allclose(frame["median"], 100, rtol=0.1)


def test_a_moved_factor_moves_a_total_that_rests_on_it_in_proportion():
    reviews = Series("reviews", "scaled", dict.fromkeys(range(4), 500), factor=(0.3, 0.7))
    fit = fit_rates(Evidence((0, 3), [reviews]), seed=1)
    moved = shift_priors(fit).filter(parameter="factor")
    scales = moved["prior_low"].to_numpy() / 0.3
    assert scales[0] < 0.8 < 1.25 < scales[1]
    np.testing.assert_allclose(moved["median"], np.median(fit.total) / scales, rtol=0.06)


def test_a_backtest_allows_for_years_that_miss_together():
    rng = np.random.default_rng(0)
    histories = rng.normal(size=(1300, 1)) + 0.3 * rng.normal(size=(1300, 12))
    tests = [
        Backtest(list(range(12)), counts, histories[:1000], True) for counts in histories[1000:]
    ]
    assert np.mean([test.p_value < 0.05 for test in tests]) < 0.06
    assert np.mean([test.coverage <= 0.5 for test in tests]) > 0.06
    assert Backtest(list(range(12)), np.full(12, 4.0), histories, True).p_value < 0.01


def test_a_belief_alone_comes_back_as_given():
    evidence = Evidence((1886, 1886), [], {1886: {0.25: 400, 0.75: 625}})
    quartiles = np.quantile(fit_rates(evidence, seed=1, precision=ROUGH).rates, [0.25, 0.75])
    np.testing.assert_allclose(quartiles, [400, 625], rtol=0.06)


def test_a_share_changes_no_faster_over_a_short_span():
    short, long = (default_share("superset", years).change[1] ** (1 / years) for years in (10, 120))
    assert short == pytest.approx(long)
    assert short < 1.02


def test_a_seed_repeats_and_a_short_run_is_not_converged():
    one, same, other = (fit_rates(SMALL, seed=seed, precision=FEW) for seed in (1, 1, 2))
    assert np.array_equal(one.rates, same.rates)
    assert not np.array_equal(one.rates, other.rates)
    assert not one.meets()


def test_supersets_and_their_multiples_cannot_fix_the_level():
    evidence = Evidence(SMALL.years, [SMALL.named(name) for name in ("all", "more", "some")])
    with pytest.raises(ValueError, match="fixes the level"):
        fit_rates(evidence, seed=1)


def test_the_bend_adds_a_slow_kernel():
    field, hypers = Field(30, [Curve(Normal(0, 0), replace(RATE, change=(1, 1)))]), np.log([0.1, 3])
    waves, gaps = (
        field.scales(hypers[None])[0].T * field.basis,
        np.arange(30) - np.arange(30)[:, None],
    )
    kernel = 0.01 * np.exp(-((gaps / 3) ** 2)) + 0.16 * np.exp(-((gaps / 30) ** 2))
    np.testing.assert_allclose(waves.T @ waves, kernel, atol=0.003)


@pytest.mark.parametrize("length", [0.6, 3, 10])
def test_the_waves_give_the_papers_kernel(length):
    field = Field(30, [Curve(Normal(0, 0), replace(RATE, change=(1, 1), bend=0))])
    waves = field.scales(np.log([[0.4, length]]))[0].T * field.basis
    gaps = np.arange(30) - np.arange(30)[:, None]
    np.testing.assert_allclose(waves.T @ waves, 0.16 * np.exp(-(gaps**2) / length**2), atol=2e-5)


@pytest.mark.parametrize("bounds", [(0.3, 0.7), (0.999, 1.001), (0.001, 1000)])
def test_a_factors_prior_has_the_stated_interval(bounds):
    shape, rate = gamma_between(bounds)
    np.testing.assert_allclose(stats.gamma.cdf(bounds, shape, scale=1 / rate), [0.05, 0.95])


def test_the_map_inverts_and_its_gradient_is_the_densitys():
    model, rng = CountModel(SMALL), np.random.default_rng(0)
    posterior = LaplacePosterior(model.field, model)
    hypers = np.append(model.field.hyper_mean, model.noise_mean)
    frame = posterior.frame(np.stack([hypers, hypers + 0.3]))
    position, direction = rng.normal(size=(2, 2, posterior.size))
    point = posterior.point(frame, position)
    np.testing.assert_allclose(posterior.adopt(frame, point).position, position, atol=1e-9)
    ahead, behind = (posterior.point(frame, position + step * direction) for step in (1e-5, -1e-5))
    slopes = np.vecdot(posterior.force(frame, point) - position, direction)
    assert slopes == pytest.approx((ahead.log_density - behind.log_density) / 2e-5)


def test_breakdowns_are_dirichlet_multinomial():
    rng = np.random.default_rng(0)
    counts = rng.poisson(3, (1, 3, 5))
    likelihood = Breakdowns(counts.astype(float), [(0.01, 0.3)])
    gaps = []
    for noise in (0.05, 0.4):
        curves, log_noise = rng.normal(size=(3, 5)), np.log([noise])
        alphas = special.softmax(curves, axis=0).T / noise**2
        theirs = stats.dirichlet_multinomial.logpmf(counts[0].T, alphas, counts[0].sum(axis=0))
        [ours], _ = likelihood.evaluate(curves[None], log_noise[None])
        gaps.append(ours + likelihood.normaliser(log_noise).sum() - theirs.sum())
    assert gaps[0] == pytest.approx(gaps[1])


def test_categories_follow_a_drift_across_a_gap_and_leave_a_steady_share_alone():
    rng, rising = np.random.default_rng(4), 0.8 * special.expit(np.linspace(-1, 1, 30))
    truth = np.stack([rising, 0.8 - rising, np.full(30, 0.2)])
    counts = rng.multinomial(400, truth.T).T[None].astype(float)
    counts[..., 12:18] = 0
    shares = fit_categories(counts, seed=1, precision=ROUGH).shares
    np.testing.assert_allclose(shares.sum(axis=2), 1)
    np.testing.assert_allclose(np.median(shares, axis=(0, 1)), truth, atol=0.03)
