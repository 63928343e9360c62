"""One fit of the corpus, with its diagnostics."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from wending.areas.topics.analysis.stored_corpus import Corpus
from wending.methods.parallel import ONE_CORE, Workers
from wending.methods.seeds import derive_rng
from wending.pipeline.frames import Tables


@dataclass(frozen=True)
class FitPlan:
    engine: str
    topic_count: int
    seed_number: int
    alpha: float
    eta: float
    sharpen: bool
    tolerance: float | None
    max_sweeps: int | None
    seed: int
    is_main: bool = False


def fit_corpus(corpus: Corpus, plan: FitPlan, *, workers: Workers = ONE_CORE) -> Tables:
    """Fit nine tokens in ten and score the tenth, then go on from there with every token."""
    from wending.methods import topics
    from wending.methods.topics.model import PASSAGE_TOLERANCE, ROUGH_TOLERANCE, TOLERANCE
    from wending.methods.topics.shards import tables

    fit: Callable[..., topics.TopicModel] = partial(
        topics.fit_topics, sharpen=plan.sharpen, workers=workers
    )
    if is_gensim := plan.engine == "gensim":
        from wending.methods.topics import gensim_engine

        fit = gensim_engine.fit_topics
    rng = derive_rng(plan.seed, "topics", plan.topic_count, plan.seed_number)
    limit = {"max_sweeps": plan.max_sweeps} if plan.max_sweeps else {}
    usual = (ROUGH_TOLERANCE, PASSAGE_TOLERANCE) if corpus.is_of_passages else (TOLERANCE,) * 2
    rough, fine = (plan.tolerance or tolerance for tolerance in usual)
    fit = partial(fit, rng=rng, alpha=plan.alpha, eta=plan.eta, tolerance=rough, **limit)

    seen = corpus.to_learn("seen", whole=is_gensim)
    draft = fit(seen, plan.topic_count) if any(table.nnz for table in tables(seen)) else None
    del seen
    perplexity = draft and topics.perplexity(
        corpus.to_learn("held out"), draft.mixtures, draft.topic_words
    )
    learned = corpus.to_learn("all", whole=is_gensim)
    model = fit(learned, plan.topic_count, start=draft, tolerance=fine if plan.is_main else rough)

    if corpus.is_of_passages:
        mixtures = topics.place_texts(corpus.records(), model, alpha=plan.alpha, workers=workers)
    else:
        mixtures = np.empty((len(corpus.is_trained), plan.topic_count))
        mixtures[corpus.is_trained] = model.mixtures
        if not corpus.is_trained.all():
            others = corpus.records(is_trained=False)
            mixtures[~corpus.is_trained] = topics.infer_mixtures(
                others, model.topic_words, alpha=plan.alpha, workers=workers
            )
    top = topics.top_words(model.topic_words)
    coherence = pl.Series(topics.coherence(learned, top), nan_to_null=True)
    diagnostics = {
        "held_out_perplexity": perplexity,
        "coherence": coherence.mean(),
        "distinct_top_words": len(np.unique(top)) / top.size,
        "sweeps": model.sweeps + (draft.sweeps if draft else 0),
        "converged": model.converged,
    }
    relevant = topics.top_words(model.topic_words, word_shares=corpus.word_shares)
    described = {
        "top_words": [", ".join(corpus.words.gather(row)) for row in top],
        "relevant_words": [", ".join(corpus.words.gather(row)) for row in relevant],
        "coherence": coherence,
    }
    results = {
        "mixtures": _lists("mixture", mixtures),
        "fits": pl.DataFrame([diagnostics]),
        "topics": pl.DataFrame(described).with_row_index("topic_id", 1),
    }
    if plan.is_main:
        probabilities = _lists("probabilities", model.topic_words)
        results["int_topic_words"] = probabilities.with_row_index("topic_id", 1)
    return results


def _lists(name: str, rows: np.ndarray) -> pl.DataFrame:
    return pl.Series(name, rows).arr.to_list().to_frame()
