"""A Dask cluster against threads.

First builds, files to report, of 1,000 books as in [the library](library.md). The scheduler and two
one-thread workers are processes on loopback that share the two cores with the build, so this
measures overhead and no gain. The cluster is started once and left running, as a real one is. The
two ways take turns, and each time is the median of three.
"""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from distributed import Client, SubprocessCluster

from benchmarks import made_studies
from benchmarks.commands import first_build, tables_in, wending
from benchmarks.library import BOOK_CHARACTERS
from benchmarks.measure import Figure

_MOST_RATIO = 1.15


def _peak_gb() -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e9


def run() -> Iterator[Figure]:
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        tempfile.TemporaryDirectory() as scratch,
        SubprocessCluster(n_workers=2, **options) as cluster,
        Client(cluster) as client,
    ):
        first_build(made_studies.books(Path(scratch, "warm-up"), 30, 50_000))
        study = made_studies.books(Path(scratch, "study"), 1000, BOOK_CHARACTERS)
        ways = {"Threads": {}, "Dask": {"scheduler": cluster.scheduler_address}}
        costs = {way: [] for way in ways}
        for turn in range(3):
            for way, compute in ways.items():
                made_studies.set_settings(study, topics={"count": 40}, compute=compute)
                costs[way].append(wending("build", study, "--out", Path(scratch, f"{way}{turn}")))
        is_same = tables_in(Path(scratch, "Threads0")) == tables_in(Path(scratch, "Dask0"))
        peaks = max(client.run(_peak_gb).values()), client.run_on_scheduler(_peak_gb)
    seconds = {way: median(cost.seconds for cost in own) for way, own in costs.items()}
    for way, own in costs.items():
        yield Figure(way, f"{seconds[way]:.1f} s, {max(cost.peak_gb for cost in own):.2f} GB")
    yield Figure("The larger worker, and the scheduler", "{:.2f} GB, {:.2f} GB".format(*peaks))
    ratio = seconds["Dask"] / seconds["Threads"]
    yield Figure("Times as long", f"{ratio:.2f}", f"at most {_MOST_RATIO}", ratio <= _MOST_RATIO)
    yield Figure("Every table is the same", "yes" if is_same else "no", "yes", is_same)
