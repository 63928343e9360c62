"""One default topic fit against tomotopy and MALLET.

80 topics of the 228 books, from word counts to mixtures, on all cores. Every tool gets the default
vocabulary, without names, and the same priors. The peers sweep over nine tenths of each whole book,
and only their sweeps are timed. tomotopy runs its 1,000. MALLET's 1,000 are **projected**
from its first 100, at the pace of the last 70 of those. Its sweeps quicken as a fit settles, so
that flatters Wending. It runs if `mallet` is on the path; conda-forge has it.

Wending learns from a sample of passages, about a fifth of the tokens, and then places the whole
books. Its times are medians of three seeds. A build's main fit goes on until its topics' words have
settled, and its other fits until their mixtures have. AUC is as in
[Topics against subject headings](subjects.md), for all authors.

The last rows race on equal tokens: Wending fits the whole books that tomotopy saw, and both are
scored on the other tenth. NPMI is that of each topic's top ten words, by the books that hold them.
"""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse

from benchmarks.measure import Figure, timed
from benchmarks.subjects import Shelf, default_mixtures, divergences
from benchmarks.topic_race import Race
from wending.methods.parallel import ALL_CORES
from wending.methods.topics.model import ALPHA, ETA, PASSAGE_TOLERANCE, ROUGH_TOLERANCE

_TOPICS = 80


def _mallet(counts: sparse.csr_array) -> tuple[np.ndarray, float]:
    """The mixtures after 100 sweeps, and the projected time of 1,000."""

    def mallet(arguments: str) -> None:
        subprocess.run(["mallet", *arguments.split()], cwd=folder, check=True, capture_output=True)

    with tempfile.TemporaryDirectory() as folder:
        rng = np.random.default_rng(1)
        with Path(folder, "books.txt").open("w") as books:
            for number in range(counts.shape[0]):
                row = counts[[number]]
                print(number, "book", *rng.permutation(row.indices.repeat(row.data)), file=books)
        mallet("import-file --input books.txt --output books --keep-sequence --token-regex [0-9]+")
        train = (
            f"train-topics --input books --num-topics {_TOPICS} --alpha {ALPHA * _TOPICS}"
            f" --beta {ETA} --num-threads {ALL_CORES.count} --random-seed 1"
            " --output-doc-topics mixtures.txt --num-iterations"
        )
        early, late = (timed(partial(mallet, f"{train} {sweeps}"))[1] for sweeps in (30, 100))
        return np.loadtxt(Path(folder, "mixtures.txt"))[:, 2:], (late - early) * 1000 / 70


def run() -> Iterator[Figure]:
    shelf = Shelf()
    counts, passages = shelf.by_default()

    def scores(mixtures: np.ndarray) -> list[float]:
        bits, fiction = divergences(mixtures), shelf.is_fiction
        return [shelf.auc(bits, books) for books in (np.ones(len(fiction)), fiction)]

    def describe(name: str, seconds: float, every: float, novels: float) -> Figure:
        return Figure(name, f"{seconds:.2f} s; AUC {every:.3f}, and {novels:.3f} on fiction")

    def beside(name: str, mixtures: np.ndarray, seconds: float) -> Iterator[Figure]:
        yield describe(name, seconds, *scores(mixtures))
        for kind, own in ours.items():
            ratio = seconds / own
            yield Figure(f"Times faster, {kind}", f"{ratio:,.0f}", "at least 250", ratio >= 250)

    default_mixtures(counts[:2], passages[:20], 2, 1)  # Compiling is not timed.
    ours = {}
    for kind, tolerance in ("the main fit", PASSAGE_TOLERANCE), ("another fit", ROUGH_TOLERANCE):
        fit = partial(default_mixtures, counts, passages, _TOPICS, tolerance=tolerance)
        fits = [timed(partial(fit, seed)) for seed in (1, 2, 3)]
        ours[kind], *aucs = np.median([[time, *scores(found)] for found, time in fits], axis=0)
        yield describe(f"Wending, {kind}", ours[kind], *aucs)
    race = Race(counts, _TOPICS)
    [(model, seconds)] = race.tomotopy(1000)
    yield from beside("tomotopy, 1,000 sweeps", model.mixtures, seconds)
    if shutil.which("mallet"):
        yield from beside("MALLET, projected; AUC at 100 sweeps", *_mallet(race.seen))
    whole, own = race.wending()
    yield race.describe("Equal tokens: tomotopy", model, seconds)
    yield race.describe("Equal tokens: Wending", whole, own)
    yield Figure("Times faster on equal tokens", f"{seconds / own:.0f}")
