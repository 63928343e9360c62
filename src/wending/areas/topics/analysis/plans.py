"""Which fits a study makes, and where they run."""

from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from wending.areas.topics.analysis.clustering import ClusterPlan, cluster_corpus
from wending.areas.topics.analysis.fitting import FitPlan, fit_corpus
from wending.areas.topics.analysis.parts import Fit, Modelled
from wending.areas.topics.analysis.stored_corpus import Corpus
from wending.areas.topics.settings import Robustness, Settings
from wending.pipeline.frames import Tables
from wending.pipeline.run import Run
from wending.text.vocabulary import default_topic_count


def grid(count: int, robustness: Robustness) -> list[tuple[int, int]]:
    """Each fit's topic count and seed number: the pool, then the other counts, largest first."""
    if not robustness.enabled:
        return [(count, 1)]
    counts = robustness.topic_counts
    if counts is None:
        counts = [max(2, count * quarters // 4) for quarters in (1, 2, 3)]
    pool = [(count, number) for number in range(1, robustness.seeds + 1)]
    return pool + [(other, 1) for other in sorted(set(counts) - {count}, reverse=True)]


def fit_prepared(source: str, prepared: Tables, run: Run[Settings]) -> Modelled:
    """Every fit of the word counts that `prepare_corpus` gave."""
    if "files" not in prepared:
        return _modelled(source, prepared, [], [])
    corpus = Corpus.of(prepared, run.cache)
    token_count = int(prepared["vocabulary"]["token_count"].sum())
    plans = _plan(run.settings, token_count, int(corpus.is_trained.sum()))
    abouts = [
        {name: getattr(plan, name) for name in ("engine", "topic_count", "seed_number")}
        | {"alpha": plan.alpha, "eta": plan.eta}
        | prepared["cut_offs"].row(0, named=True)
        for plan in plans
    ]
    return _modelled(source, prepared, abouts, _run(corpus, plans, run))


def fit_clusters(
    source: str,
    prepared: Tables,
    vectors: np.ndarray | pl.DataFrame,
    about: dict[str, Any],
    run: Run[Settings],
) -> Modelled:
    """Every fit of the modelled records' `vectors`, as `cluster_corpus` takes them."""
    if "files" not in prepared:
        return _modelled(source, prepared, [], [])
    from wending.methods.embeddings.clusters import default_cluster_count

    corpus, topics = Corpus.of(prepared, run.cache), run.settings.topics
    count = topics.count or default_cluster_count(int(corpus.is_trained.sum()))
    plans = [
        ClusterPlan(*place, run.settings.seed, topics.mixture_floor, is_main=number == 0)
        for number, place in enumerate(grid(count, topics.robustness))
    ]
    calls = [(plan,) for plan in plans]
    results = run.map_cached("Finding topics", cluster_corpus, calls, common=[corpus, vectors])
    abouts = [
        about | {"seed_number": plan.seed_number, "mixture_floor": plan.floor} for plan in plans
    ]
    return _modelled(source, prepared, abouts, results)


def _modelled(
    source: str, prepared: Tables, abouts: list[dict[str, Any]], results: list[Tables]
) -> Modelled:
    fits: dict[tuple[int, int], Fit] = {}
    for about, result in zip(abouts, results, strict=True):
        about = about | result["fits"].row(0, named=True)
        # A catalog of few distinct descriptions gives two counts the same fit.
        place = about["topic_count"], about["seed_number"]
        fits.setdefault(place, Fit(about, result["mixtures"]["mixture"], result["topics"]))
    parts = prepared | (results[0] if results else {})
    if results:
        parts["int_word_files"] = prepared["files"].filter(kind="bags").select("name")
    return Modelled(source, prepared["records"], list(fits.values()), parts)


def _run(corpus: Corpus, plans: list[FitPlan], run: Run[Settings]) -> list[Tables]:
    if not corpus.is_for_one_worker:
        sharded, whole = plans, []
    elif run.workers.is_remote:
        sharded, whole = [], plans
    else:
        sharded, whole = plans[:1], plans[1:]
    results = [
        run.cached(
            f"Fitting {plan.topic_count} topics",
            fit_corpus,
            corpus,
            plan,
            unkeyed={"workers": run.workers},
        )
        for plan in sharded
    ]
    calls = [(plan,) for plan in whole]
    label = "Fitting each topic count and seed"
    return results + run.map_cached(label, fit_corpus, calls, common=[corpus])


def _plan(settings: Settings, token_count: int, text_count: int) -> list[FitPlan]:
    topics = settings.topics
    count = topics.count or default_topic_count(token_count, text_count)
    plan = FitPlan(
        engine=topics.engine,
        topic_count=count,
        seed_number=1,
        alpha=topics.alpha,
        eta=topics.eta,
        sharpen=topics.sharpen,
        tolerance=topics.tolerance,
        max_sweeps=topics.max_sweeps,
        seed=settings.seed,
    )
    others = grid(count, topics.robustness)[1:]
    return [
        replace(plan, is_main=True),
        *(replace(plan, topic_count=other, seed_number=number) for other, number in others),
    ]
