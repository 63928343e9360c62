"""Speeches at scale.

The speeches are simulated, with 500 speakers, 100 topics and about 120 words each. The first rows
score 2,000 of them over four windows, in order and in 40 shuffles, on one core. Plain numpy takes
the divergences of each speech from its window, as the paper defines them. The tuned version uses
running sums of logarithms, as Wending does. The last rows are whole first builds from CSV files of
250 speeches each, under the default settings. These also fit ten Lévy flights to every sitting.
All times are CPU seconds, summed over the cores.
"""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import made_studies
from benchmarks.commands import first_build
from benchmarks.measure import Figure, cpu_timed
from wending.methods.reading.measures import Texts
from wending.methods.reading.resonance import novelty_and_transience
from wending.methods.speakers import Chamber, simulate_chamber

WINDOWS = (5, 10, 25, 50)
ORDERS = 41


def _chamber(count: int) -> Chamber:
    return simulate_chamber(count, 500, topic_count=100)


def _plain(mixtures: np.ndarray, window: int) -> np.ndarray:
    resonance = []
    for at in range(window, len(mixtures) - window):
        near = mixtures[at - window : at + window + 1]
        bits = (mixtures[at] * np.log2(mixtures[at] / near)).sum(axis=1)
        resonance.append(bits[:window].mean() - bits[-window:].mean())
    return np.array(resonance)


def _tuned(mixtures: np.ndarray, logs: np.ndarray, window: int) -> np.ndarray:
    sums = np.vstack([np.zeros(logs.shape[1]), logs.cumsum(axis=0)])
    means = (sums[window:] - sums[:-window]) / window
    gaps = means[window + 1 :] - means[: -window - 1]
    return np.einsum("ik,ik->i", mixtures[window:-window], gaps)


def _ours(mixtures: np.ndarray, orders: np.ndarray) -> list[np.ndarray]:
    texts = Texts.of(mixtures)
    return [
        np.subtract(*novelty_and_transience(texts, orders, size))[:, size:-size] for size in WINDOWS
    ]


def _race() -> Iterator[Figure]:
    mixtures = _chamber(2000).mixtures
    orders = np.random.default_rng(1).random((ORDERS, len(mixtures))).argsort()
    orders[0], logs = np.arange(len(mixtures)), np.log2(mixtures)
    _ours(mixtures, orders[:1])
    [ours, *_], seconds = cpu_timed(lambda: [_ours(mixtures, orders) for _ in range(10)])
    seconds /= 10
    yield Figure("Wending, the mean of ten runs", f"{seconds:.3f} s")
    peers = {
        "Plain numpy": lambda order, size: _plain(mixtures[order], size),
        "Tuned numpy": lambda order, size: _tuned(mixtures[order], logs[order], size),
    }
    for (name, peer), least in zip(peers.items(), (20, 2), strict=True):
        theirs, slower = cpu_timed(
            lambda p=peer: [[p(o, size) for o in orders] for size in WINDOWS]
        )
        gap = max(np.abs(a - b).max() for a, b in zip(ours, theirs, strict=True))
        ratio = slower / seconds
        value = f"{slower:.2f} s, {ratio:.1f}× as long; scores agree to {gap:.0e} bits"
        yield Figure(name, value, f"at least {least}×", ratio >= least)


def _build(count: int, **streams: bool) -> tuple[float, float]:
    """CPU seconds, and the peak in GB."""
    with tempfile.TemporaryDirectory() as scratch:
        study = made_studies.speeches(Path(scratch), count)
        made_studies.set_settings(study, speakers={"compare": "party"}, streams=streams)
        cost, seconds = cpu_timed(partial(first_build, study))
    return seconds, cost.peak_gb


def run() -> Iterator[Figure]:
    yield from _race()
    seconds = {}
    for count in (10_000, 100_000):
        seconds[count], peak = _build(count)
        value = f"{seconds[count]:.0f} s, {peak:.2f} GB"
        yield Figure(f"Build of {count:,} speeches", value, "under 4 GB", peak < 4)
    growth = seconds[100_000] / seconds[10_000]
    yield Figure("Time for ten times the speeches", f"{growth:.1f}×", "12× or less", growth <= 12)
    value = "{:.0f} s, {:.2f} GB".format(*_build(100_000, flights=False))
    yield Figure("Build of 100,000 speeches with `streams.flights` off", value)
