"""Turns a table into the compact text that the page carries. Each number is rounded here, once."""

import base64
import json
import math
import zlib
from collections.abc import Collection, Iterable

import numpy as np
import polars as pl
import polars.selectors as cs

NO_TEXTS = pl.Series("text", [], pl.String)
_SIGNIFICANT_FIGURES = 4


def plain(frame: pl.DataFrame) -> pl.DataFrame:
    """The frame in types that JSON has."""
    if not any(kind.is_temporal() or kind.is_decimal() for kind in frame.dtypes):
        return frame
    return frame.with_columns(cs.temporal().cast(pl.String), cs.decimal().cast(pl.Float64))


def rounded_for_chart(frame: pl.DataFrame) -> pl.DataFrame:
    """Four significant figures, but every whole digit."""
    value = cs.float()
    short = value.round_sig_figs(_SIGNIFICANT_FIGURES)
    return plain(frame).with_columns(
        pl.when(value.abs() < 1000).then(short).otherwise(value.round())
    )


def rounded_for_listing(
    frame: pl.DataFrame, bars: Collection[str]
) -> tuple[pl.DataFrame, dict[str, int]]:
    """The frame, and the decimals that each column's numbers share so that they line up."""
    frame = plain(frame)
    floats = {column.name: column.to_numpy() for column in frame if column.dtype.is_float()}
    decimals = {name: _decimals(values) for name, values in floats.items()}

    def rounded(name: str) -> pl.Expr:
        value, short = pl.col(name), pl.col(name).round(decimals[name])
        if name in bars or (floats[name] < 0).any():
            return short
        # A small p-value must not read as zero.
        return pl.when(short == 0).then(value.round_sig_figs(1)).otherwise(short)

    return frame.with_columns(map(rounded, decimals)), decimals


def _decimals(values: np.ndarray) -> int:
    sizes = np.abs(values[np.isfinite(values)])
    if (sizes % 1 == 0).all() or (largest := sizes.max()) >= 1000:
        return 0
    if largest < 1:
        return max(3, 1 - math.floor(math.log10(largest)))
    return 1 if largest >= 20 else 2


def pool_of(frames: Iterable[pl.DataFrame]) -> pl.Series:
    """Every text in these tables, once and in order."""
    columns = (column for frame in frames for column in frame if column.dtype == pl.String)
    return pl.concat([NO_TEXTS, *columns]).drop_nulls().unique().sort()


def pack(frame: pl.DataFrame, pool: pl.Series) -> str:
    """Deflated JSON of the columns. A text is a number: its place in `pool`, or one after those."""
    own = NO_TEXTS

    def steps(column: pl.Series) -> pl.Series:
        """The steps between codes repeat, and so deflate far better than the codes."""
        nonlocal own
        texts = column.drop_nulls().unique(maintain_order=True)
        places = pool.search_sorted(texts).cast(pl.Int64)
        is_pooled = pool.extend_constant(None, 1).gather(places).eq_missing(texts)
        own = pl.concat([own, texts.filter(~is_pooled)]).unique(maintain_order=True)
        codes = np.append(places.filter(is_pooled), len(pool) + np.arange(len(own)))
        known = pl.concat([texts.filter(is_pooled), own])
        coded = column.replace_strict(known, codes, default=-1, return_dtype=pl.Int64)
        return pl.Series(column.name, np.diff(coded, prepend=0))

    frame = plain(frame)
    is_text = {name: kind == pl.String for name, kind in frame.schema.items()}
    numbers = pl.DataFrame([steps(one) if is_text[one.name] else one for one in frame])
    head = json.dumps([list(is_text.items()), own.to_list()], ensure_ascii=False)
    packed = f"[{head},{numbers.select(pl.all().implode()).write_ndjson()}]"
    return base64.b64encode(zlib.compress(packed.encode(), 4)).decode()
