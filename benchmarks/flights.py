"""Lévy flights of a book.

Hume's Treatise at ten chunk sizes with 100 topics, on every core, with kernels already compiled.
The peer is tomotopy at 500 sweeps, one process per size, then the paper's estimator in plain numpy.
It starts from ready words and fits the real order once. Wending starts from paragraphs, and also
measures continuity, fits shuffled chunks and shuffled words, and uses both estimators.
Windows are left out of both, and the focus shown is by the paper's estimator.
"""

import multiprocessing
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import polars as pl
from scipy import stats

from benchmarks.measure import SHARED, Figure, timed
from wending.areas.flights.analysis.chunks import keep_words
from wending.areas.flights.analysis.streams import analyse
from wending.areas.flights.settings import Settings
from wending.formats.texts import read_text
from wending.methods.parallel import usable_cores
from wending.pipeline.cache import Cache
from wending.pipeline.run import Run
from wending.text.gutenberg import strip_boilerplate

SIZES = list(range(25, 251, 25))


def treatise() -> pl.DataFrame:
    path = SHARED / "studies/flights/streams/philosophy/hume-treatise.txt.gz"
    paragraphs = strip_boilerplate(read_text(path)).replace("\r", "").split("\n\n")
    turns = pl.DataFrame({"collection": "philosophy", "stream_id": "treatise", "text": paragraphs})
    turns = turns.with_columns(kind=pl.lit("prose"), depth=pl.lit(None, pl.Int32))
    return turns.with_row_index("turn_number", 1).with_row_index("row_number", 1)


def kept_words(turns: pl.DataFrame) -> np.ndarray:
    return keep_words(turns, 15)[0]["word"].rank("dense").to_numpy()


def _ours(turns: pl.DataFrame, **settings: int) -> list[float]:
    streams = {"chunk_words": SIZES, "window_chunk_words": []} | settings
    with tempfile.TemporaryDirectory() as folder:
        run = Run(Settings.model_validate({"streams": streams}), Cache(Path(folder)))
        fits = analyse(turns, run)["levy_fits"]
    return fits.filter(is_shuffled=False).sort("chunk_words")["paper_mu"].exp().to_list()


def _peer(words: np.ndarray, size: int) -> float:
    import tomotopy

    model = tomotopy.LDAModel(k=100, seed=1)
    for chunk in words[: len(words) // size * size].astype(str).reshape(-1, size):
        model.add_doc(chunk.tolist())
    model.train(500, workers=1)
    counts = np.array([np.bincount(doc.topics, minlength=100) for doc in model.docs])
    return _numpy_focus(counts, model.alpha.astype(float), size)


def _numpy_focus(counts: np.ndarray, alpha: np.ndarray, size: int) -> float:
    """The posterior median of focus, from 108 simulated steps a chunk, where Wending takes 162."""
    rng = np.random.default_rng(1)
    starts = np.repeat(counts[:-1] + alpha, 4, axis=0)
    log_focuses = np.linspace(-4, 6.4, 27)

    def dirichlet(weights: np.ndarray) -> np.ndarray:
        draws = rng.standard_gamma(weights)
        return draws / draws.sum(axis=1, keepdims=True)

    observed = stats.entropy(counts[1:] + alpha, counts[:-1] + alpha, axis=1)
    edges = np.quantile(observed, np.linspace(0, 1, 25)[1:-1])
    table = []
    for focus in np.exp(log_focuses):
        following = rng.multinomial(size, dirichlet(alpha + focus * dirichlet(starts)))
        jumps = stats.entropy(following + alpha, starts, axis=1)
        table.append(np.bincount(np.searchsorted(edges, jumps), minlength=24) + 0.25)
    mus, sigmas = np.linspace(-5, 7, 400), np.linspace(0.2, 3, 70)
    weights = stats.norm.pdf(log_focuses, mus[:, None, None], sigmas[:, None])
    chances = weights @ np.array(table)
    chances /= chances.sum(axis=2, keepdims=True)
    log_likelihood = np.log(chances) @ np.bincount(np.searchsorted(edges, observed), minlength=24)
    cumulative = np.exp(log_likelihood - log_likelihood.max()).sum(axis=1).cumsum()
    return float(np.exp(mus[np.searchsorted(cumulative, cumulative[-1] / 2)]))


def _peers(words: np.ndarray) -> list[float]:
    with ProcessPoolExecutor(usable_cores(), multiprocessing.get_context("spawn")) as pool:
        return list(pool.map(_peer, [words] * len(SIZES), SIZES))


def _ends(focuses: list[float]) -> str:
    return f"median focus {focuses[0]:.2f} at {SIZES[0]} words and {focuses[-1]:.2f} at {SIZES[-1]}"


def run() -> Iterator[Figure]:
    turns = treatise()
    _ours(turns.head(100), sweeps=20)
    focuses, seconds = timed(lambda: _ours(turns))
    yield Figure("Wending, default 200 sweeps", f"{seconds:.1f} s; {_ends(focuses)}")
    focuses, long_seconds = timed(lambda: _ours(turns, sweeps=500))
    yield Figure("Wending, 500 sweeps", f"{long_seconds:.1f} s; {_ends(focuses)}")
    words = kept_words(turns)
    focuses, peer_seconds = timed(lambda: _peers(words))
    yield Figure("tomotopy and numpy", f"{peer_seconds:.1f} s; {_ends(focuses)}")
    yield Figure("Speed-up, by default", f"{peer_seconds / seconds:.1f}×")
    ratio = peer_seconds / long_seconds
    yield Figure("Speed-up, at equal sweeps", f"{ratio:.1f}×", "10×", ratio >= 10)
    sweeping = (long_seconds - seconds) * 500 / 300
    value = f"{sweeping:.1f} s, which alone would give {peer_seconds / sweeping:.1f}×"
    yield Figure("Of Wending's time at 500, the Gibbs sweeps", value)
