"""More draws where a p-value is at its floor and will be adjusted across readers.

Benjamini-Hochberg multiplies a floor that F of R readers share by R / F. A one-sided floor is
1 / draws, so 100 R / F draws let the adjusted value reach 0.01, and twice that a two-sided one.
Where a crowd shares the floor and the usual draws reach that already, no more are made.
"""

import polars as pl

from wending.areas.reading.analysis.batches import Options, Pool, of_readers
from wending.areas.reading.analysis.epochs import usual_shuffles
from wending.areas.reading.analysis.fits import draw_further
from wending.areas.reading.settings import Settings
from wending.pipeline.frames import Tables
from wending.pipeline.run import Run

_KEY = "reader_id", "measure"
_FEW_READERS = 50


def lift_floors(tables: Tables, order: pl.DataFrame, pool: Pool, run: Run[Settings]) -> Tables:
    options = Options.of(run.settings)
    as_read = tables["surprise_summary"].filter(ordering="reading")
    floored = pl.concat(
        [
            _floored("surprise_summary", as_read, options.nulls.permutations, sides=2),
            _floored("epoch_tests", tables["epoch_tests"], usual_shuffles(options), sides=1),
        ]
    )
    calls = [
        (batch, shares, of_readers(floored, batch), options)
        for batch, shares in pool.batches(of_readers(order, floored))
    ]
    parts = run.map_cached("Refining the smallest p-values", draw_further, calls)
    refined = {name: pl.concat(part[name] for part in parts) for name in parts[0]} if parts else {}
    for name, rows in refined.items():
        key = [column for column in (*_KEY, "ordering") if column in rows.columns]
        refined[name] = pl.concat([tables[name].join(rows, on=key, how="anti"), rows])
    return tables | refined


def _floored(table: str, tests: pl.DataFrame, draws: int, *, sides: int) -> pl.DataFrame:
    tested = pl.len().over("measure")
    is_floored = pl.col("p_value") < 1.5 * sides / (draws + 1)
    sharing = is_floored.sum().over("measure")
    needed = 100 * sides * tested // sharing.clip(1)
    return (
        tests.drop_nulls("p_value")
        .with_columns(table=pl.lit(table), wanted=needed.clip(4 * draws))
        .filter(is_floored, tested > 1, (needed > draws) | (sharing <= _FEW_READERS))
        .select(*_KEY, "table", "wanted")
    )
