"""The demo, just after installing.

Each run has a new cache folder, so numba has compiled nothing and dbt has parsed nothing. The peer
is release 0.1.0, installed apart, whose command `WENDING_RELEASE` names. The two take turns, and
each time is the median of three. Today's demo has two more studies, of a community and of speakers,
and makes more fits in each of the other four. The last row is the least that the demo's work would
take if it could be spread perfectly over the cores.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.measure import Figure, cpu_timed, timed
from wending.methods.parallel import usable_cores

_MOST_OF_RELEASE = 0.7


def _cold(*program: str) -> tuple[float, float]:
    """Seconds on the clock, and CPU seconds."""
    with tempfile.TemporaryDirectory() as name:
        caches = {"NUMBA_CACHE_DIR": f"{name}/numba", "XDG_CACHE_HOME": f"{name}/cache"}
        options = {"env": os.environ | caches, "check": True, "capture_output": True}
        demo = partial(subprocess.run, [*program, "demo", Path(name, "demo")], **options)
        (_, used), seconds = timed(partial(cpu_timed, demo))
        return seconds, used


def run() -> Iterator[Figure]:
    programs = [sys.executable, "-m", "wending"], [os.environ["WENDING_RELEASE"]]
    turns = [[_cold(*program) for program in programs] for _ in range(3)]
    (ours, used), (release, _) = np.median(turns, axis=0)
    value, share = f"{ours:.1f} s against {release:.1f} s: {ours / release:.2f}", ours / release
    yield Figure("`wending demo`", value, f"at most {_MOST_OF_RELEASE}", share <= _MOST_OF_RELEASE)
    least = used / usable_cores()
    value = f"{least:.1f} s: {least / release:.2f}"
    yield Figure(f"Its {used:.0f} CPU seconds over {usable_cores()} cores", value)
