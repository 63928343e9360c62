"""The community's tables. Readers and records become numbers here, and get their ids back."""

import numpy as np
import polars as pl

from wending.areas.communities.settings import Settings
from wending.methods.seeds import derive_seed
from wending.pipeline.frames import Tables, conform, matrix
from wending.pipeline.run import Run

_TABLES = (
    "reader_breadth",
    "reader_neighbours",
    "reader_map",
    "book_adopters",
    "topic_adopters",
    "reader_estimates",
    "reader_effects",
    "reader_effect_controls",
    "reader_contrasts",
)


def analyse(
    loans: pl.DataFrame,
    mixtures: pl.DataFrame,
    surprises: pl.DataFrame,
    attributes: pl.DataFrame,
    run: Run[Settings],
) -> Tables:
    """The frames are `int_loans`, the main mixtures, `int_order_excess` and the compared values."""
    readers, records = (loans[name].unique().sort() for name in ("reader_id", "record_id"))
    if len(readers) < 2:
        return {name: conform(name) for name in _TABLES}
    from wending.areas.communities.analysis.effects import pool_readers
    from wending.areas.communities.analysis.measures import measure_readers

    def numbered(frame: pl.DataFrame, ids: pl.Series, name: str) -> pl.DataFrame:
        numbers = ids.to_frame().with_row_index(name)
        return frame.join(numbers, on=ids.name, maintain_order="left").drop(ids.name)

    loans = numbered(numbered(loans, readers, "reader"), records, "book")
    mixtures = numbered(mixtures, records, "book")
    given = matrix(mixtures["mixture"])
    shares = np.zeros((len(records), given.shape[1]))
    shares[mixtures["book"].to_numpy()] = given

    options, seed = run.settings.readers, derive_seed(run.settings.seed, "communities")
    tables = run.cached(
        "Setting each reader against the others",
        measure_readers,
        loans["reader", "book", "day"],
        shares,
        options.model_copy(update={"compare": [], "categories": [], "noun": None}),
        seed,
        unkeyed={"workers": run.workers},
    )
    excesses = [numbered(surprises, readers, "reader"), tables.pop("excesses")]
    tables |= run.cached(
        "Pooling the readers",
        pool_readers,
        pl.concat(excesses, how="diagonal_relaxed"),
        loans,
        numbered(attributes, readers, "reader"),
    )
    ids = {
        "reader": readers,
        "other_reader": readers.alias("other_reader_id"),
        "book": records,
    }
    return {name: _with_ids(name, tables.get(name), ids) for name in _TABLES}


def _with_ids(table: str, frame: pl.DataFrame | None, ids: dict[str, pl.Series]) -> pl.DataFrame:
    if frame is None:
        return conform(table)
    numbered = [name for name in ids if name in frame.columns]
    return conform(
        table, frame.with_columns(ids[n].gather(frame[n]) for n in numbered).drop(numbered)
    )
