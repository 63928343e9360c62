"""A Dask cluster, and a library's worth of books.

First builds, files to report, of books of 300,000 characters recombined from the real ones, with
40 topics. The scheduler and its one-thread workers are processes on loopback that share the two
cores with the build, so these rows measure overhead and memory, and no gain. The 500 books have the
default robustness grid, and each fit runs whole on a worker. The 5,000 have one fit, which is
sharded.

The last row is a **projection** to 20 times the 5,000 books. Time is in proportion. The building
machine's memory lies between the line from 500 books and a plain proportion. Both assume that the
vocabulary stops growing.
"""

import re
import tempfile
from collections.abc import Generator, Iterator
from pathlib import Path

import polars as pl
from distributed import Client, SubprocessCluster

from benchmarks import made_studies
from benchmarks.commands import Cost, first_build, wending
from benchmarks.measure import Figure

_BOOK_CHARACTERS = 300_000
_ONE_FIT = {"count": 40, "robustness": {"enabled": False}}


def _peak_gb() -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e9


def _compare(study: Path, name: str, topics: dict, workers: int) -> Generator[Figure, None, Cost]:
    """Yields the figures, and returns the cost on threads."""
    local = wending("build", made_studies.set_settings(study, topics=topics))
    yield Figure(f"{name} on threads", str(local))
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with SubprocessCluster(n_workers=workers, **options) as cluster, Client(cluster) as client:
        compute = {"scheduler": cluster.scheduler_address}
        made_studies.set_settings(study, topics=topics, compute=compute)
        remote = wending("build", study, "--out", study / "remote")
        worker_gb = max(client.run(_peak_gb).values())
        scheduler_gb = client.run_on_scheduler(_peak_gb)
    ratio = remote.seconds / local.seconds
    yield Figure(f"{name} on {workers} workers", f"{remote}: {ratio:.2f} times as long")
    yield Figure("Their largest, and the scheduler", f"{worker_gb:.2f} GB, {scheduler_gb:.2f} GB")
    here, there = (
        pl.read_parquet(study / out / "parquet/topic_mixtures.parquet") for out in ("out", "remote")
    )
    is_same = here.equals(there)
    yield Figure("The same mixtures", "yes" if is_same else "no", "yes", is_same)
    return local


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        small, large = (
            made_studies.books(Path(name, str(n)), n, _BOOK_CHARACTERS) for n in (500, 5000)
        )
        first_build(made_studies.books(Path(name, "warm-up"), 30, 50_000))
        yield from _compare(small, "500 books, six fits,", {"count": 40}, 2)
        base = first_build(made_studies.set_settings(small, topics=_ONE_FIT))
        yield Figure("500 books, one fit, on threads", str(base))
        cost = yield from _compare(large, "5,000 books, one fit,", _ONE_FIT, 4)
    ratio = cost.seconds / base.seconds
    yield Figure("5,000 against 500, on threads", f"{ratio:.1f} times", "at most 12", ratio <= 12)
    least_gb = cost.peak_gb + (cost.peak_gb - base.peak_gb) * 95_000 / 4500
    memory = f"{least_gb:.0f} to {20 * cost.peak_gb:.0f} GB"
    value = f"{20 * cost.seconds / 3600:.1f} hours on two cores, {memory}"
    yield Figure("100,000 books, one fit: **a projection**", value)
