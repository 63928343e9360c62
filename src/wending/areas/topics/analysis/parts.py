"""What every source of topics gives, and how it becomes the parts of the `fit_topics` model."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from wending.areas.topics.analysis.labels import labelled
from wending.areas.topics.analysis.selection import IS_MODELLED
from wending.pipeline.frames import Tables, conform, matrix, schema

PARTS = ("int_word_files", "vocabulary", "dropped_words", "int_topic_words")
"""The parts that only some sources have."""


@dataclass(frozen=True)
class Fit:
    """`mixtures` has a list for each modelled record. `about` holds columns of `topic_fits`."""

    about: dict[str, Any]
    mixtures: pl.Series
    topics: pl.DataFrame


@dataclass(frozen=True)
class Modelled:
    """The records with their fates, and the fits from one source. The first is the main fit."""

    source: str
    records: pl.DataFrame
    fits: list[Fit] = field(default_factory=list)
    parts: Tables = field(default_factory=dict)


def assemble(sources: list[Modelled], labels: dict[str, list[str]]) -> Tables:
    """Every part, as its dbt model declares it. What a source cannot say is empty or NULL.

    The first source is the main one, and any other is its check.
    """
    main = sources[0]
    pool = [f for f in main.fits if f.about["topic_count"] == main.fits[0].about["topic_count"]]
    fits: list[dict[str, Any]] = []
    mixtures = []
    for each in sources if pool else []:
        ids = each.records.filter(IS_MODELLED).select("record_id")
        for fit in each.fits:
            place = {"fit_id": len(fits), "is_pooled": len(fits) < len(pool), "source": each.source}
            mixtures.append(ids.with_columns(fit_id=len(fits), mixture=fit.mixtures))
            fits.append(dict.fromkeys(schema("topic_fits")) | place | fit.about)
    pooled = [
        _columns("pooled_topics", _matched(fit, pool[0]).with_columns(fit_id=fit_id))
        for fit_id, fit in enumerate(pool)
    ]
    parts: dict[str, list[Any]] = {
        name: [main.parts[name]] if name in main.parts else [] for name in PARTS
    }
    parts |= {
        "record_texts": [_columns("record_texts", main.records)],
        "topic_fits": [fits],
        "int_fit_mixtures": mixtures,
        "pooled_topics": pooled,
        "topics": [_columns("topics", fit.topics) for fit in pool[:1]],
    }
    tables = {name: conform(name, *pieces) for name, pieces in parts.items()}
    return tables | {"topics": labelled(tables, labels)}


def _columns(table: str, frame: pl.DataFrame) -> pl.DataFrame:
    return frame.select(
        name if name in frame else pl.lit(None, kind).alias(name)
        for name, kind in schema(table).items()
    )


def _matched(fit: Fit, main: Fit) -> pl.DataFrame:
    """A fit's topics, each with the main fit's topic that lies on most nearly the same records."""
    own, mains = (np.sqrt(matrix(each.mixtures)) for each in (fit, main))
    cosines = (own / np.linalg.norm(own, axis=0)).T @ (mains / np.linalg.norm(mains, axis=0))
    # Rounded, so that the choice among unused topics does not hang on a machine's last bits.
    cosines = cosines.round(9)
    nearest = np.arange(len(cosines)) if fit is main else cosines.argmax(axis=1)
    return fit.topics.with_columns(main_topic_id=nearest + 1, similarity=cosines.max(axis=1))
