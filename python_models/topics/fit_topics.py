from typing import Any

from wending.areas.topics.analysis import analyse
from wending.areas.topics.analysis.embedding import Model
from wending.areas.topics.analysis.stored_texts import StoredTexts
from wending.areas.topics.settings import Settings
from wending.pipeline.frames import ArrowStream, pack, rows
from wending.pipeline.run import Run


def model(dbt: Any, session: Any) -> ArrowStream:
    settings = dbt.ref("stg_topics_settings")
    candidates = dbt.ref("int_topic_candidates")
    descriptions = dbt.ref("describe_records")
    choice = dbt.ref("int_topic_choice")
    mixtures = dbt.ref("stg_mixtures")
    names = dbt.source("raw", "mixture_topics")
    texts = dbt.ref("stg_texts")
    stop_words = dbt.source("raw", "stop_words")
    models = dbt.source("raw", "embedding_model")
    return pack(
        analyse(
            rows(choice, "is_check")["source"].to_list(),
            rows(candidates, "record_id"),
            rows(descriptions, "record_id"),
            rows(mixtures.select("record_id", "weights"), "record_id"),
            rows(names, "topic_id")["name"].to_list(),
            rows(stop_words, "word")["word"].to_list(),
            StoredTexts(session, texts),
            next((Model(*row) for row in models.fetchall()), None),
            Run.of(settings, Settings),
        )
    )
