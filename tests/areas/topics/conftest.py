import duckdb
import polars as pl
import pytest

from wending.areas.topics.analysis import analyse
from wending.areas.topics.analysis.descriptions import describe
from wending.areas.topics.analysis.stored_texts import StoredTexts
from wending.areas.topics.settings import Settings
from wending.pipeline.cache import Cache, content_hash
from wending.pipeline.frames import ArrowStream
from wending.pipeline.run import Run

COLUMNS = dict.fromkeys(["record_id", "title", "author", "language", "genre", "abstract"], str) | {
    "subjects": list[str],
    "text_files": list[str],
    "is_writing": bool,
    "may_train": bool,
}


@pytest.fixture
def fit(tmp_path):
    """Analyses `{record_id: text}`. `details` overrides some records' columns."""

    def run(
        texts, details=None, *, given=None, names=(), words=None, model=None, sources=None, **topics
    ):
        default = {"subjects": [], "is_writing": False, "may_train": True}
        records = [
            default
            | {"record_id": name, "text_files": None if text is None else [name]}
            | (details or {}).get(name, {})
            for name, text in texts.items()
        ]
        volumes = [(name, content_hash(t), t) for name, t in texts.items() if t is not None]
        schema = dict.fromkeys(["text_file", "content_hash", "text"], pl.String)
        stream = ArrowStream(pl.DataFrame(volumes, schema, orient="row"))
        database = duckdb.connect().register("given", stream)
        database.execute("create table texts as from given")
        stored = StoredTexts(database, database.table("texts"))
        topics = {"count": 2, "robustness": {"enabled": False}} | topics
        topics |= {"engine": "embeddings"} if model else {}
        settings = Settings.model_validate({"topics": topics, "words": words})
        weights = pl.DataFrame({"record_id": list(given or {}), "weights": (given or {}).values()})
        frame = pl.DataFrame(records, COLUMNS)
        candidates = frame.drop("title", "author", "subjects", "abstract")
        described, run = describe(frame, settings.topics), Run(settings, Cache(tmp_path))
        sources = sources or ["mixtures" if given else "texts"]
        return analyse(sources, candidates, described, weights, list(names), [], stored, model, run)

    return run
