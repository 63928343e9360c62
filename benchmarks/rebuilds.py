"""Rebuilding after a small change.

The study is `rolland`, and the peer is release 0.1.0, installed apart, whose command
`WENDING_RELEASE` names. The two take turns, each on its own copy, and each time is the median of
three. Each new reading is of another book that has a text. A first build goes into a new folder,
with the kernels already compiled. Release 0.1.0 cannot watch, so its time there is its rebuild's.

Wending now does more in each of these builds. It makes nine topic fits where the release made six,
measures surprise under six of them where the release used one, and runs each finding's controls.

The last rows are the part of each build that dbt runs: its import, its models and their fits. They
leave out starting Python, reading the inputs, and writing the warehouse, Parquet and the report.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import polars as pl

from benchmarks.measure import SHARED, Figure, timed

TARGETS = {
    "First build": 0.7,
    "One new reading": 0.4,
    "The same under `--watch`": 0.2,
    "A setting that affects no table": 0.1,
    "A new file that affects no table": 0.1,
}
_DBT_ALONE = """
import sys, time
from pathlib import Path

from wending.pipeline.process import configure_process

configure_process()
from wending.areas import AREAS
from wending.pipeline import progress, steps, study

start = time.perf_counter()
from wending.pipeline import transform

importing, run_dbt = time.perf_counter() - start, transform.transform_changes


def timed(*arguments):
    global importing
    start, nodes = time.perf_counter(), run_dbt(*arguments)
    print(importing + time.perf_counter() - start, flush=True)
    importing = 0
    return nodes


transform.transform_changes, folder = timed, Path(sys.argv[1])
for line in sys.argv[2:]:
    with (folder / "readings.csv").open("a") as log:
        log.write(line)
    steps.build(study.Study.open(folder, AREAS), study.Outputs.of(folder))
"""


def run() -> Iterator[Figure]:
    programs = {
        "ours": [sys.executable, "-m", "wending"],
        "release": [os.environ["WENDING_RELEASE"]],
    }
    seconds: dict[tuple[str, str], list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        for turn in range(4):
            for who, program in programs.items():
                study = _rolland(Path(scratch, f"{who}-{turn}"))
                for label, time in _changes(program, study, can_watch=who == "ours"):
                    if turn == 0:  # it only warms the caches
                        break
                    seconds[who, label].append(time)
        alone = [_dbt_alone(_rolland(Path(scratch, f"alone-{turn}"))) for turn in range(3)]
    for label, most in TARGETS.items():
        ours, release = (median(seconds[who, label]) for who in programs)
        value = f"{ours:.1f} s against {release:.1f} s: {ours / release:.2f}"
        yield Figure(label, value, f"at most {most}", ours / release <= most)
    for label, *times in zip(list(TARGETS)[:3], *alone, strict=True):
        share = median(times) / median(seconds["release", label])
        yield Figure(f"{label}: dbt's part alone", f"{median(times):.1f} s: {share:.2f}")


def _dbt_alone(study: Path) -> list[float]:
    """In a first build, in a rebuild, and in another rebuild by the same process."""
    readings = (_reading(study, year) for year in (1936, 1937))
    command = [sys.executable, "-c", _DBT_ALONE, study]
    printed = [subprocess.check_output([*command, *lines]) for lines in ([""], readings)]
    return list(map(float, b"".join(printed).split()))


def _rolland(folder: Path) -> Path:
    shutil.copytree(SHARED / "studies/rolland", folder, copy_function=shutil.copyfile)
    folder.chmod(0o755)
    (folder / "study.yml").write_text(f"texts: {SHARED / 'texts'}\ntopics: {{count: 40}}\n")
    return folder


def _changes(program: list[str], study: Path, can_watch: bool) -> Iterator[tuple[str, float]]:
    command = [*program, "build", study]
    build = partial(subprocess.run, command, check=True, capture_output=True)
    first, reading, watched, setting, file = TARGETS

    def append(name: str, line: str) -> None:
        with (study / name).open("a") as opened:
            opened.write(line + "\n")

    def read_again(year: int) -> None:
        append("readings.csv", _reading(study, year).strip())

    yield first, timed(build)[1]
    read_again(1936)
    yield reading, (rebuild := timed(build)[1])
    append("study.yml", "refresh: {settle_seconds: 3}")
    yield setting, timed(build)[1]
    append("notes.md", "To read next")
    yield file, timed(build)[1]
    if not can_watch:
        yield watched, rebuild
        return
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([*command, "--watch"], **options) as watching:
        rounds = (line for line in watching.stdout if line.startswith("Watching"))
        next(rounds)
        for year in 1937, 1938:  # the first change loads the libraries
            read_again(year)
            _, time = timed(partial(next, rounds))
        watching.kill()
    yield watched, time


def _reading(study: Path, year: int) -> str:
    books = pl.read_csv(study / "catalog.csv").drop_nulls("file")["record_id"]
    return f"rolland,{books[year % 10]},{year}-01-01\n"
