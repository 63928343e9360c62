"""Each reader set against the others: their breadth, their neighbours and how early they are."""

import numpy as np
import polars as pl
import polars.selectors as cs

from wending.areas.communities.settings import Readers
from wending.methods.communities.adoption import (
    earliness_by_reader,
    find_topic_adopters,
    measure_earliness,
)
from wending.methods.communities.breadth import measure_breadth
from wending.methods.communities.neighbours import find_neighbours
from wending.methods.parallel import Workers
from wending.pipeline.frames import Tables


def measure_readers(
    loans: pl.DataFrame, mixtures: np.ndarray, options: Readers, seed: int, workers: Workers
) -> Tables:
    """The tables that have rows, and `excesses`, which is what is pooled."""
    readers, books, days = (column.to_numpy() for column in loans.get_columns())
    given = readers, books, mixtures, days
    breadth = measure_breadth(
        *given, stock_days=options.stock_days, draws=options.null_draws, seed=seed, workers=workers
    )
    neighbours = find_neighbours(*given, count=options.neighbours, seed=seed)
    adoptions = measure_earliness(readers, books, days)
    tables = {
        "reader_breadth": breadth,
        "reader_neighbours": neighbours.pairs,
        "reader_map": neighbours.places,
        "book_adopters": adoptions.drop("day", "null_sd"),
        "topic_adopters": find_topic_adopters(*given),
    }
    measured = {"breadth": breadth, "earliness": earliness_by_reader(adoptions)}
    excesses = [
        frame.select(
            "reader",
            "null_mean",
            "null_sd",
            observed=quantity,
            reading_count="book_count",
            quantity=pl.lit(quantity),
        )
        for quantity, frame in measured.items()
    ]
    found = {name: _published(frame) for name, frame in tables.items() if not frame.is_empty()}
    return found | {"excesses": pl.concat(excesses, how="vertical_relaxed")}


def _published(frame: pl.DataFrame) -> pl.DataFrame:
    """Topics count from 1 in the warehouse, and days are dates."""
    numbered = frame.with_columns(
        cs.matches("^topic$").cast(pl.Int32) + 1, cs.ends_with("_day").cast(pl.Int32).cast(pl.Date)
    )
    names = {"topic": "topic_id", "took_off_day": "took_off_on", "first_day": "first_read_on"}
    return numbered.rename(names, strict=False)
