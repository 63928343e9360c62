"""Tables that are too large to hold are written in pieces, and come out the same."""

import polars as pl

from wending.areas.reading.analysis import batches
from wending.areas.topics.analysis import corpus
from wending.pipeline import draft
from wending.pipeline.study import Outputs


def test_tables_in_pieces_are_whole(built, tables_of, tmp_path, monkeypatch):
    whole = tables_of(built.outputs.warehouse)["record_words"]
    built.add_reader("bo")
    monkeypatch.setattr(corpus, "CELLS_PER_PART", 300)
    monkeypatch.setattr(batches, "_BATCH_READINGS", 1)
    monkeypatch.setattr(draft, "_LARGE_LISTED", 100)
    monkeypatch.setattr(draft, "_LISTED_PER_GROUP", 500)
    built.build(out := tmp_path / "in [pieces]" / "out")

    outputs = Outputs(out)
    for family in "bags", "int_step_contributions":
        assert len(list((outputs.work / "cache").glob(f"{family}-*"))) > 1
    tables = tables_of(outputs.warehouse)
    assert tables["record_words"] == whole
    assert pl.read_parquet(outputs.parquet / "record_words.parquet", glob=False).rows() == whole
    steps = [("ada", n) for n in range(2, 25)] + [("bo", n) for n in range(2, 13)]
    keys = [(*step, topic) for step in steps for topic in range(1, 5)]
    assert [row[:3] for row in tables["topic_contributions"]] == keys
