"""Builds of large communities.

Whole first builds, files to report, of the simulated readers of the `communities` benchmark. They
include the reading study of every reader. Memory is the peak of the largest process.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from benchmarks.commands import first_build
from benchmarks.communities import READERS, READINGS_EACH, community
from benchmarks.made_studies import set_settings
from benchmarks.measure import Figure

MOST_GB = 4


def write_study(folder: Path, readers: int) -> Path:
    readings, mixtures = community(readers)
    records = pl.select(record_id=pl.format("b{}", pl.int_range(len(mixtures))))
    records.with_columns(title="record_id").write_csv(folder / "catalog.csv")
    records.hstack(pl.DataFrame(mixtures)).write_csv(folder / "mixtures.csv", float_precision=6)
    pl.DataFrame(readings._asdict()).select(
        reader_id=pl.format("r{}", "readers"),
        record_id=pl.format("b{}", "books"),
        read_on=pl.col("days").cast(pl.Int32).cast(pl.Date),
    ).write_csv(folder / "readings.csv")
    number = pl.int_range(readers)
    pl.select(reader_id=pl.format("r{}", number), group=number % 2).write_csv(
        folder / "readers.csv"
    )
    return set_settings(folder, readers={"compare": ["group"]})


def run() -> Iterator[Figure]:
    costs = []
    for readers in READERS // 10, READERS:
        with tempfile.TemporaryDirectory() as name:
            costs.append(cost := first_build(write_study(Path(name), readers)))
        label = f"Build of {readers:,} readers, {readers * READINGS_EACH:,} readings"
        yield Figure(label, str(cost), f"under {MOST_GB} GB", cost.peak_gb < MOST_GB)
    growth = costs[1].seconds / costs[0].seconds
    yield Figure("Time for ten times the readers", f"{growth:.1f} times", "12 times", growth <= 12)
