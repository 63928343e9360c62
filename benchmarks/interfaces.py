"""Every feature through every interface.

One study holds every feature, at two sizes that were not tuned to. The smaller has 30 books of
100,000 characters, 30 readers in two groups, 250 speeches, shares of 10 groups over 50 years, and
20 years of counts. The larger has ten times as many of each. The books are recombined from real
ones, and the rest is simulated. Each cell is the wall time of one run at each size, with the
kernels already compiled.

`wending build` and `wending refresh` go from files to report, and a refresh also starts a Prefect
server. `dbt build` includes `wending load` and all the tests, and publishes nothing. In those
columns a feature's time is that of its dbt model. The two `wending` commands run three models at a
time, so theirs overlap. `wending sql` prints the feature's main table. Python is a script that
reads the files and makes the main fit alone; see `benchmarks/python_scripts.py`.
"""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import made_studies
from benchmarks.commands import dbt, python, wending
from wending.pipeline.study import Outputs

HEADER = (
    "Feature",
    "`wending build`",
    "`dbt build`",
    "`wending refresh`",
    "`wending sql`",
    "Python",
)

_WHOLE = "**The whole study**"
_TABLES = {
    "topics": "topic_mixtures",
    "reading": "surprise_summary",
    "communities": "reader_effects",
    "flights": "stream_continuity",
    "speakers": "speech_resonance",
    "selection": "selection_trends",
    "rates": "publication_rates",
}


def _build(command: str, study: Path) -> dict[str, float]:
    cost = wending(command, study, "--out", out := study.with_name(f"{study.name}-{command}"))
    if command == "load":
        cost += dbt("build", out)
    log = (Outputs(out).work / "logs/dbt.log").read_text("utf-8")
    fits = re.findall(r"OK created .* fits\.fit_(\w+) .* in ([\d.]+)s", log)
    return {name: float(seconds) for name, seconds in fits} | {_WHOLE: cost.seconds}


def _columns(study: Path) -> list[dict[str, float]]:
    builds = [_build(command, study) for command in ("build", "load", "refresh")]
    query = "sql", study, "--csv", "--out", study.with_name(f"{study.name}-build")
    return [
        *builds,
        {name: wending(*query, f"from {table}").seconds for name, table in _TABLES.items()},
        {name: python("-m", "benchmarks.python_scripts", name, study).seconds for name in _TABLES},
    ]


def run() -> Iterator[tuple[str, ...]]:
    with tempfile.TemporaryDirectory() as scratch:
        # Plain dbt and Python keep their compiled kernels apart from the commands'.
        _columns(made_studies.everything(Path(scratch, "warm-up"), 1))
        smaller, larger = (
            _columns(made_studies.everything(Path(scratch, f"times-{size}"), size))
            for size in (1, 10)
        )
    for name in *_TABLES, _WHOLE:
        pairs = zip(smaller, larger, strict=True)
        cells = (
            f"{one[name]:.1f} s, {ten[name]:.1f} s" if name in one else "" for one, ten in pairs
        )
        yield (name.title() if name in _TABLES else name, *cells)
