"""Samples a latent field with `methods.sampling`, in the coordinates of `laplace`.

The sampler's hyperparameters are the field's followed by the log noises. Every other sweep also
updates the noises given the curves, which a series with many counts needs.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wending.methods.blas import one_blas_thread
from wending.methods.rates.field import Field
from wending.methods.rates.laplace import LaplacePosterior, Likelihood, Reference, noise_terms
from wending.methods.sampling import CHAINS, Floats, Sampler, State

WARMUP_WINDOWS = (6, 8, 12, 20, 34)
FIRST_BATCH = 60
REFERENCE_DRAWS = 200
NOISE_STEPS = 3
# A frame is most of a sweep's cost, and more hyperparameters need more steps to move as far.
HYPERS_A_STEP, MAX_HYPER_STEPS = 8, 3


class Draws(NamedTuple):
    """Each array starts with (chains, draws)."""

    curves: Floats
    hypers: Floats
    log_noise: Floats
    trends: Floats


class _Chains:
    """One walker to a chain, each started from its own prior draw of the hyperparameters."""

    def __init__(self, field: Field, likelihood: Likelihood, rng: np.random.Generator) -> None:
        self._posterior, self._rng = LaplacePosterior(field, likelihood), rng
        self._noise_step = likelihood.noise_sd
        starts = [
            [*field.draw_hypers(rng), *rng.normal(likelihood.noise_mean, likelihood.noise_sd / 2)]
            for _ in range(CHAINS)
        ]
        self._sampler = Sampler(
            self._posterior,
            np.array(starts),
            np.append(field.hyper_sd, likelihood.noise_sd),
            self._posterior.size,
            rng,
            hyper_steps=min(-(-len(starts[0]) // HYPERS_A_STEP), MAX_HYPER_STEPS),
        )

    def run(self, count: int) -> Draws:
        """The state after each of `count` sweeps."""
        states = []
        for sweep in range(count):
            if sweep % 2 == 0:
                self._update_noise()
            hypers, frame, _, point = self._sampler.sweep()
            ends = frame.scales[..., [0, -1]], point.weights[..., [0, -1]]
            states.append((point.curves, hypers, *ends))
        curves, hypers, scales, weights = (np.stack(one, 1) for one in zip(*states, strict=True))
        hypers, log_noise = np.split(hypers, [len(self._posterior.field.hyper_mean)], axis=2)
        trends = self._posterior.field.draw_trends(scales, weights, self._rng)
        return Draws(curves, hypers, log_noise, trends)

    def tune(self, window: Draws) -> None:
        recent = np.concatenate(window.curves[:, -REFERENCE_DRAWS:])
        self._posterior.reference = Reference(
            self._posterior.field, self._posterior.likelihood, recent
        )
        hypers, log_noise = np.concatenate(window.hypers), np.concatenate(window.log_noise)
        self._sampler.tune(np.hstack([hypers, log_noise]))
        self._noise_step = 2 * log_noise.std(axis=0) + 0.05

    def _update_noise(self) -> None:
        """The curves stay as they are, in frames made anew from the latest reference."""
        hypers, frame, _, point = self._sampler.state
        held = hypers[:, : len(self._posterior.field.hyper_mean)]
        hypers = np.hstack([held, self._walk_noise(point.linked, frame.log_noise)])
        frame = self._posterior.frame(hypers, frame.scales)
        point = self._posterior.adopt(frame, point)
        self._sampler.state = State(hypers, frame, point.position, point)

    def _walk_noise(self, linked: Floats, log_noise: Floats) -> Floats:
        """Random-walk steps for all series at once, as they are independent given the curves."""
        likelihood, rng = self._posterior.likelihood, self._rng

        def log_density(log_noise: Floats) -> Floats:
            return noise_terms(likelihood, log_noise) + likelihood.by_series(linked, log_noise)

        current = log_density(log_noise)
        for _ in range(NOISE_STEPS):
            jump = self._noise_step * rng.standard_normal(current.shape)
            proposed = log_density(log_noise + jump)
            is_taken = current - proposed < rng.standard_exponential(current.shape)
            log_noise, current = log_noise + jump * is_taken, np.where(is_taken, proposed, current)
        return log_noise


def sample_field(
    field: Field,
    likelihood: Likelihood,
    *,
    draws: int,
    max_draws: int,
    is_enough: Callable[[Draws], bool],
    seed: int,
) -> Draws:
    """Take at least `draws` per chain, and go on until `is_enough` or `max_draws`.

    Each batch is half as long as all before it, and the proposals are fitted again after each.
    Adapting ever more rarely leaves the limit the exact posterior.
    """
    with np.errstate(all="ignore"), one_blas_thread():
        chains = _Chains(field, likelihood, np.random.default_rng(seed))
        for window in WARMUP_WINDOWS:
            chains.tune(chains.run(window))
        kept = chains.run(min(FIRST_BATCH, draws))
        while (count := kept.hypers.shape[1]) < draws or (
            count < max_draws and not is_enough(kept)
        ):
            chains.tune(kept)
            more = chains.run(min(count // 2, (draws if count < draws else max_draws) - count))
            kept = Draws(*(np.concatenate(pair, axis=1) for pair in zip(kept, more, strict=True)))
    return kept
