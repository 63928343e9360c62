"""Real studies, and small changes to one.

Measured as for the interfaces above. A first build goes into a new folder of outputs, so every fit
runs.
"""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import made_studies
from benchmarks.commands import dbt, first_build, python, wending
from benchmarks.measure import SHARED, Figure


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        caches = {"NUMBA_CACHE_DIR": f"{name}/numba", "XDG_CACHE_HOME": f"{name}/cache"}
        yield Figure("`wending demo`, cold", str(wending("demo", scratch / "demo", **caches)))
        cost = first_build(scratch / "demo", **caches)
        yield Figure("The demo, first `wending build`", str(cost))
        first_build(scratch / "demo")  # warms the caches that the rows below use
        for study in ("darwin", "flights", "formal-methods", "english-novel"):
            cost = first_build(SHARED / "studies" / study)
            yield Figure(f"`{study}`, first `wending build`", str(cost))
        yield from _small_changes(scratch)

    for label, cost in {
        "`import wending`": python("-c", "import wending"),
        "`wending --help`": wending("--help"),
    }.items():
        yield Figure(label, str(cost), "under 0.5 s", cost.seconds < 0.5)


def _small_changes(scratch: Path) -> Iterator[Figure]:
    empty = made_studies.set_settings(scratch / "empty")
    wending("load", empty)
    dbt("parse", empty / "out")
    parse, build = dbt("parse", empty / "out"), dbt("build", empty / "out")
    yield Figure("`dbt parse`, with its own cache warm", str(parse))
    yield Figure("`dbt build` of an empty study, likewise", str(build))

    study = scratch / "rolland"
    shutil.copytree(SHARED / "studies/rolland", study, copy_function=shutil.copyfile)
    study.chmod(0o755)
    made_studies.set_settings(study, texts=str(SHARED / "texts"), topics={"count": 40})
    yield Figure("`rolland`, first `wending build`", str(wending("build", study)))
    for label, yardstick, name, most in (
        ("nothing changed", parse, "`dbt parse`", 0.5),
        ("one new reading", build, "the empty `dbt build`", 1.5),
    ):
        cost = wending("build", study)
        ratio = cost.seconds / yardstick.seconds
        value = f"{cost}: {ratio:.2f} of {name}"
        yield Figure(f"`rolland`, {label}", value, f"at most {most}", ratio <= most)
        with (study / "readings.csv").open("a") as log:
            log.write("rolland,conrad-lord-jim,1936-01-01\n")
    yield Figure("`rolland`, `wending check`", str(wending("check", study)))
    wending("refresh", study)
    yield Figure("`rolland`, `wending refresh`, nothing changed", str(wending("refresh", study)))
    wending("load", study)
    yield Figure("`rolland`, `dbt build`, fits cached", str(dbt("build", study / "out")))
