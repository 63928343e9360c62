"""Speeches are the turns of streams, so there is no file to read, only names to settle."""

from collections.abc import Iterator

import polars as pl

from wending.areas.speakers.settings import Settings
from wending.formats.labels import labels
from wending.formats.problems import Problems
from wending.pipeline.frames import Tables, conform
from wending.pipeline.study import Study

# Reddit and its clients give every closed account one of these names.
_NOBODY = ["[deleted]", "None"]


def link(study: Study[Settings], tables: Tables, problems: Problems) -> Tables:
    uses = [use for file, use in problems.column_uses.items() if file.startswith("streams/")]
    for name in study.settings.speakers.compare:
        if uses and not any(use.sources.get(name) for use in uses):
            reason = f"speakers.compare names {name}, which no table under streams/ has"
            others = ", ".join(uses[0].unused) or "none"
            problems.error(
                "study.yml", None, reason, f"The first table's unused columns: {others}."
            )
    if "stream_turns" not in tables:
        return {}
    return {"turn_labels": conform("raw.turn_labels", *_turn_labels(tables["stream_turns"]))}


def _turn_labels(turns: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """What each speaker and debate of a collection stands for."""
    for own in turns["collection", "speaker", "debate"].partition_by("collection"):
        for column in "speaker", "debate":
            cells = own[column].replace(_NOBODY, None)
            yield (
                own.select(
                    "collection",
                    column_name=pl.lit(column),
                    cell=column,
                    label=pl.Series(labels(cells), dtype=pl.String),
                )
                .drop_nulls("cell")
                .unique(maintain_order=True)
            )
