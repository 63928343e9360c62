"""Every feature through every interface.

Wall time and the peak memory of the largest process, from one run each, always into a new folder of
outputs, so that every fit runs. Cold is as just after installing: numba has compiled nothing and
dbt has parsed nothing. The other rows are warm.

`wending build` and `wending refresh` go from files to report, and a refresh also starts a Prefect
server on a new database. `dbt build` includes `wending load`, and publishes nothing. `wending sql`
prints the feature's main table. Python is a script that reads the files and makes the main fit
alone, without the refits and checks of a build; see `benchmarks/python_scripts.py`.

Books and streams are passages of the real books, recombined, and books have 40 topics. Logs, shares
and counts are simulated. The target for ten times the input is at most 12 times the time. The
ratio in brackets first takes off what an empty study costs, which would otherwise flatter it.
Single runs differ by several seconds, which is as much as the smaller studies add to an empty one,
so a bracket can be off severalfold.

Profiles show where the rest goes. An empty build is nearly all dbt, which takes some 35 ms for each
model and test whether it has rows or not. Plain `dbt build` also parses the project again for each
new folder, and Prefect's server takes about 10 s to start on a new database. Beyond that, books
spend most on their six topic fits, streams on Gibbs sweeps, and groups on sampling three poolings,
their predictive checks and publishing every draw.
"""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks import made_studies
from benchmarks.commands import Cost, first_build, python, wending

HEADER = ("Study", "`wending build`", "`dbt build`", "`wending refresh`", "`wending sql`", "Python")

# How to make each kind of study, its smaller size and its main table.
_FEATURES: dict[str, tuple[Callable[[Path, int], Path], int, str]] = {
    "books": (partial(made_studies.books, characters=300_000), 50, "topic_mixtures"),
    "readers": (made_studies.readers, 100, "surprise_summary"),
    "streams": (made_studies.streams, 2, "levy_fits"),
    "groups": (made_studies.groups, 25, "selection_effects"),
    "years": (made_studies.years, 20, "publication_rates"),
}


def _time_all(study: Path, feature: str, table: str, caches: Path) -> list[Cost]:
    """Each interface has its own folder in `caches`, so none warms another."""

    def own(name: str) -> dict[str, str]:
        return {"NUMBA_CACHE_DIR": f"{caches}/{name}/numba", "XDG_CACHE_HOME": f"{caches}/{name}"}

    with tempfile.TemporaryDirectory() as out:
        return [
            wending("build", study, "--out", out, **own("build")),
            first_build(study, "load", **own("dbt")),
            first_build(study, "refresh", **own("refresh")),
            wending("sql", study, f"from {table}", "--out", out, "--csv", **own("sql")),
            python("-m", "benchmarks.python_scripts", feature, study, **own("python")),
        ]


def _ratio(small: Cost, large: Cost, empty: Cost | None) -> str:
    ratio = large.seconds / small.seconds
    text = f"{ratio:.1f}" if ratio <= 12 else f"{ratio:.1f}, **missed**"
    if empty is None:
        return text
    return f"{text} ({(large.seconds - empty.seconds) / (small.seconds - empty.seconds):.1f})"


def run() -> Iterator[tuple[str, ...]]:
    with tempfile.TemporaryDirectory() as scratch:
        empty = made_studies.set_settings(Path(scratch, "empty"))
        first_build(empty)  # parses the project
        fixed = [first_build(empty, command) for command in ("build", "load", "refresh")]
        yield ("Empty", *map(str, fixed), "", "")

        for feature, (make, count, table) in _FEATURES.items():
            small, large = (make(Path(scratch, f"{feature}{n}"), n) for n in (count, 10 * count))
            caches = Path(scratch, feature)
            cold, smaller, larger = (
                _time_all(study, feature, table, caches) for study in (small, small, large)
            )
            yield (f"{count} {feature}, cold", *map(str, cold))
            yield (f"{count} {feature}", *map(str, smaller))
            yield (f"{10 * count:,} {feature}", *map(str, larger))
            yield ("*times as long*", *map(_ratio, smaller, larger, [*fixed, None, None]))
