"""Runs Wending's commands as a user would, with a clock and a gauge of memory."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import duckdb

from benchmarks.measure import ROOT
from wending.pipeline.study import Outputs


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_gb: float

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.seconds + other.seconds, max(self.peak_gb, other.peak_gb))

    def __str__(self) -> str:
        return f"{self.seconds:.{2 if self.seconds < 2 else 1}f} s, {self.peak_gb:.2f} GB"


# Linux starts a child's peak memory at its parent's, so a small process does the starting.
_GAUGE = """
import resource, subprocess, sys
code = subprocess.call(sys.argv[1:], stdout=sys.stderr)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(code)
"""


def python(*arguments: object, **environment: str) -> Cost:
    command = [sys.executable, "-S", "-c", _GAUGE, sys.executable, *map(str, arguments)]
    start = time.perf_counter()
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return Cost(time.perf_counter() - start, int(done.stdout) * 1024 / 1e9)


def wending(*arguments: object, **environment: str) -> Cost:
    return python("-m", "wending", *arguments, **environment)


def dbt(command: str, out: Path, **environment: str) -> Cost:
    paths = (
        "--target-path",
        Outputs(out).work / "target",
        "--log-path",
        Outputs(out).work / "logs",
    )
    program = "from dbt.cli.main import cli; cli()"
    return python("-c", program, command, *paths, WENDING_OUT=str(out), **environment)


def tables_in(out: Path) -> dict[str, tuple[int, int]]:
    """Each published table's number of rows, and a hash of them."""
    with duckdb.connect(Outputs(out).warehouse, read_only=True) as warehouse:
        query = "select count(*), sum(hash(row(*columns(*)))) from {}"
        names = [name for (name,) in warehouse.execute("show tables").fetchall()]
        return {name: warehouse.execute(query.format(name)).fetchall()[0] for name in names}


def first_build(study: Path, command: str = "build", **environment: str) -> Cost:
    """Into a new folder of outputs, so that every fit runs."""
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "out")
        cost = wending(command, study, "--out", out, **environment)
        return cost + dbt("build", out, **environment) if command == "load" else cost
