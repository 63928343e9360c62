"""The demo, just after installing.

Each run has a new cache folder, so numba has compiled nothing and dbt has parsed nothing. The peer
is release 0.1.0, installed apart, whose command `WENDING_RELEASE` names. The two take turns, and
each time is the median of three. Today's demo has two more studies, of a community and of speakers,
and makes more fits in each of the other four.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.measure import Figure, timed

_MOST_OF_RELEASE = 0.7


def _cold(*program: str) -> float:
    with tempfile.TemporaryDirectory() as name:
        caches = {"NUMBA_CACHE_DIR": f"{name}/numba", "XDG_CACHE_HOME": f"{name}/cache"}
        options = {"env": os.environ | caches, "check": True, "capture_output": True}
        return timed(lambda: subprocess.run([*program, "demo", Path(name, "demo")], **options))[1]


def run() -> Iterator[Figure]:
    programs = [sys.executable, "-m", "wending"], [os.environ["WENDING_RELEASE"]]
    turns = [[_cold(*program) for program in programs] for _ in range(3)]
    ours, release = map(median, zip(*turns, strict=True))
    value, share = f"{ours:.1f} s against {release:.1f} s: {ours / release:.2f}", ours / release
    yield Figure("`wending demo`", value, f"at most {_MOST_OF_RELEASE}", share <= _MOST_OF_RELEASE)
