"""Ten times the input.

First builds, files to report. Books and streams are passages of the real books, recombined; logs
and shares are simulated. Each ratio in brackets first takes off the build of an empty study, which
would otherwise flatter it. The cluster is two one-thread Dask workers on the same two cores.
"""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from distributed import LocalCluster
from platformdirs import user_cache_path

from benchmarks import made_studies
from benchmarks.commands import first_build, wending
from benchmarks.measure import Figure

_BOOK_CHARACTERS = 300_000
_TOPICS = {"count": 40}
_KINDS = {
    "books": (partial(made_studies.books, characters=_BOOK_CHARACTERS), 50),
    "readers": (made_studies.readers, 100),
    "streams": (made_studies.streams, 1),
    "groups": (made_studies.groups, 100),
}


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        empty = made_studies.set_settings(Path(name, "empty"))
        wending("demo", Path(name, "demo"))  # compiles every kernel
        fixed = first_build(empty).seconds
        yield Figure("An empty study", f"{fixed:.1f} s")
        costs = {}
        for kind, (make, count) in _KINDS.items():
            studies = [make(Path(name, f"{kind}{n}"), n) for n in (count, 10 * count)]
            for study in studies:
                made_studies.set_settings(study, topics=_TOPICS)
            small, costs[kind] = map(first_build, studies)
            ratio = costs[kind].seconds / small.seconds
            net = (costs[kind].seconds - fixed) / (small.seconds - fixed)
            value = f"{small}, then {costs[kind]}: {ratio:.1f} times ({net:.1f})"
            yield Figure(f"{count} and {10 * count:,} {kind}", value, "at most 12", ratio <= 12)

        options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
        compiled = {"NUMBA_CACHE_DIR": str(user_cache_path("wending") / "numba")}
        with LocalCluster(n_workers=2, env=compiled, **options) as cluster:
            study = Path(name, "books500")
            compute = {"scheduler": cluster.scheduler_address}
            made_studies.set_settings(study, topics=_TOPICS, compute=compute)
            seconds = first_build(study).seconds
        ratio = seconds / costs["books"].seconds
        yield Figure("500 books on the cluster", f"{seconds:.1f} s: {ratio:.2f} of local threads")
        hours = (costs["books"].seconds - fixed) * 200 / 3600
        yield Figure(
            "100,000 such books on two cores: **a projection**, linear from 500",
            f"{hours:.1f} hours",
        )
