"""A study of the paper's size.

650 books recombined from passages of the real ones, long enough for the default preparation to keep
about 41 million tokens. The build has 80 topics and the nine default fits, and goes from files to
report with its kernels already compiled. tomotopy fits the same word counts once, and its 1,000
sweeps are **projected** from 20 timed ones after 10 untimed.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import sparse

from benchmarks import made_studies
from benchmarks.commands import wending
from benchmarks.measure import Figure
from benchmarks.topic_race import Race
from wending.pipeline.query import published
from wending.pipeline.study import Outputs

_LEAST_RATIO = 30


def _counts(outputs: Outputs) -> sparse.csr_array:
    with published(outputs) as warehouse:
        bags = warehouse.execute("select word_ids, counts from record_words").fetchall()
    starts = np.cumsum([0, *(len(ids) for ids, _ in bags)])
    ids, counts = (np.concatenate(column) for column in zip(*bags, strict=True))
    return sparse.csr_array((counts, ids - 1, starts))


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        wending("build", made_studies.books(Path(name, "warm-up"), 30, 50_000))
        study = made_studies.books(Path(name, "study"), 650, 930_000)
        cost = wending("build", made_studies.set_settings(study, topics={"count": 80}))
        counts = _counts(Outputs.of(study))
    yield Figure("Corpus", f"{counts.sum():,} tokens of {counts.shape[1]:,} words")
    race = Race(counts, 80)
    (_, early), (_, late) = race.tomotopy(10, 30)
    # The race holds a tenth of the tokens out, and a real fit would not.
    peer_seconds = (late - early) * 1000 / 20 * counts.sum() / race.seen.sum()
    yield Figure("tomotopy, one fit, projected", f"{peer_seconds:,.0f} s")
    ratio = peer_seconds / cost.seconds
    value, target = f"{cost}: 1/{ratio:.1f} of that", f"1/{_LEAST_RATIO}"
    yield Figure("The whole build", value, target, ratio >= _LEAST_RATIO)
