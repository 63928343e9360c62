"""The reading study: surprise along each reader's order, against its null."""

from functools import partial

import polars as pl

from wending.areas.reading.analysis.batches import Options, Pool, of_readers
from wending.areas.reading.analysis.results import OTHER_TEXT_TABLES, READER_TABLES, Results
from wending.areas.reading.settings import Settings
from wending.pipeline.frames import Tables
from wending.pipeline.run import Run

# Half the work on a short log is Python's, so many readers repay the start of processes.
_FEW_READERS = 200
_STEPS = "int_step_contributions"


def analyse(
    order: pl.DataFrame,
    mixtures: pl.DataFrame,
    main_topic_ids: pl.Series,
    periods: pl.DataFrame,
    known: pl.DataFrame,
    run: Run[Settings],
) -> Tables:
    """Every result. The frames are sorted by their keys, and `mixtures` holds every topic fit."""
    if order.is_empty():
        names = [name for name in READER_TABLES if name != _STEPS]
        return Results().tables(*names, "int_step_files", *OTHER_TEXT_TABLES)
    # Imported here, so that a study without a log does not load numba.
    from wending.areas.reading.analysis.fits import check_readers, study_readers
    from wending.areas.reading.analysis.floors import lift_floors
    from wending.areas.reading.analysis.neighbours import place_other_texts

    main, *others = Pool.each(mixtures)
    options = Options.of(run.settings)
    main_topics = main_topic_ids.to_numpy().reshape(len(main.mixtures), -1) - 1
    studies = [
        (batch, shares, main_topics, of_readers(periods, batch), options)
        for batch, shares in main.batches(order)
    ]
    checks = [
        (batch, shares, pool.fit_id, pool.source == main.source, options)
        for pool in others
        for batch, shares in pool.batches(pool.shared_with(order))
    ]
    spread = partial(run.map_cached, holds_gil=order["reader_id"].n_unique() > _FEW_READERS)
    parts = [
        *spread("Measuring surprise", study_readers, studies, stores=_STEPS),
        *spread("Repeating the study on other fits", check_readers, checks),
    ]
    tables = {name: pl.concat(part[name] for part in parts if name in part) for name in parts[0]}
    tables["int_step_files"] = tables.pop("files")
    return lift_floors(tables, order, main, run) | run.cached(
        "Placing writings and unread records",
        place_other_texts,
        main.number(order).select("reader_id", "position", "text"),
        main.number(known),
        main,
        run.settings.surprise.neighbours,
    )
