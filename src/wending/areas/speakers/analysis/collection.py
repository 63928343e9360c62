"""One collection's speeches, scored at each window, with their effects and slopes."""

import json
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from wending.areas.speakers.settings import Speakers
from wending.formats.labels import labels
from wending.methods.parallel import Workers
from wending.methods.seeds import derive_seed
from wending.pipeline.frames import Tables, conform

if TYPE_CHECKING:
    from wending.methods.speakers import Resonance
    from wending.text.words import WordCounts

FEWEST_SPEECHES = 20
_FEWEST_FOR_EFFECTS = 40
_SPEECHES_WITH_WORDS = 20


def measure_collection(
    speeches: pl.DataFrame, settings: Speakers, seed: int, *, workers: Workers
) -> Tables:
    """`speeches` holds the rows of `int_speeches` in order, each with its `text`."""
    from wending.areas.speakers.analysis.mixtures import count_speeches, fit_speeches
    from wending.methods.reading.measures import Texts
    from wending.methods.speakers import measure_resonance
    from wending.text.words import WordCounts

    name = {"collection": speeches["collection"][0]}
    counted, lengths = count_speeches(speeches["text"], workers)
    has_words = counted.counts.count_nonzero(axis=1) > 0
    counted = WordCounts(counted.words, counted.counts[has_words])
    speeches = speeches.drop("text").with_columns(word_count=lengths).filter(has_words)
    windows = [
        size for size in settings.windows if len(speeches) >= max(2 * size + 3, FEWEST_SPEECHES)
    ]
    reasons = []
    if empty := (~has_words).sum():
        reasons.append(f"Speeches left out for having no word that marks a subject: {empty}")
    if missed := ", ".join(str(size) for size in settings.windows if size not in windows):
        reasons.append(f"Too few speeches ({len(speeches)}) for resonance over windows of {missed}")
    problems = [name | {"reason": reason} for reason in reasons]
    tables = {"int_speakers_problems": conform("int_speakers_problems", problems)}
    if not windows:
        return tables

    models = fit_speeches(counted.counts, settings.topic_count, seed, workers)
    # The divergence between mixtures laid side by side is the mean of the fits' divergences.
    texts = Texts.of(np.hstack([model.mixtures for model in models]) / len(models))
    debates, is_found = _debates(speeches, texts.shares, settings.find_debates)
    fitted = {
        "found_debate_count": debates.filter(is_found).n_unique(),
        "stream_count": speeches["stream_id"].n_unique(),
        "topic_count": models[0].mixtures.shape[1],
        "fit_count": len(models),
        "is_converged": all(model.converged for model in models),
    }
    del models
    groups = _groups(speeches["extra"], settings.compare)
    speeches = speeches.with_row_index("position", 1)
    roomy = [size for size in windows if len(speeches) >= 4 * size] or windows[:1]
    main = min(roomy, key=lambda size: abs(size - settings.main_window))
    scores, effects, summaries = [], [], []
    for window in windows:
        result = measure_resonance(
            texts,
            speeches["speaker"],
            window=window,
            debates=debates,
            sittings=speeches["stream_id"],
            word_counts=speeches["word_count"],
        )
        basis = {"window_speeches": window, "is_main": window == main}
        own = speeches.drop("speaker").hstack(result.to_frame())
        words = _taken_up(own, result, counted) if window == main else None
        scores.append(own.with_columns(**basis, words_taken_up=words))
        effects += [
            rows.with_columns(**basis, collection=pl.lit(name["collection"]))
            for rows in _effects(result, groups)
        ]
        summaries.append(name | basis | fitted | _summary(result, seed))
    return tables | {
        "speech_resonance": conform("speech_resonance", *scores),
        "speaker_effects": conform("speaker_effects", *effects),
        "resonance_summary": conform("resonance_summary", summaries),
    }


def _debates(
    speeches: pl.DataFrame, mixtures: np.ndarray, may_find: bool
) -> tuple[pl.Series, pl.Series]:
    """A label for each speech's debate, and whether it was found since its file gives none."""
    from wending.methods.speakers import find_debates

    debates = speeches["debate"].fill_null(speeches["stream_id"])
    has_none = pl.col("debate").is_null().all().over("stream_id")
    is_found = speeches.select(has_none & may_find).to_series()
    if is_found.any():
        numbers = find_debates(mixtures, speeches["speaker"], speeches["stream_id"])
        debates = (debates + ": " + pl.Series(numbers).cast(pl.String)).zip_with(is_found, debates)
    return debates, is_found


def _groups(extras: pl.Series, attributes: list[str]) -> dict[str, pl.Series]:
    cells = {extra: json.loads(extra or "{}") for extra in extras.unique()}
    return {
        name: pl.Series(labels(cells[extra].get(name) for extra in extras), dtype=pl.String)
        for name in attributes
    }


def _effects(result: "Resonance", compared: dict[str, pl.Series]) -> list[pl.DataFrame]:
    if len(result.novelty) - 2 * result.window < _FEWEST_FOR_EFFECTS:
        return []
    return [
        rows.with_columns(measure=pl.lit(measure), attribute=pl.lit(attribute))
        for measure in ("resonance", "novelty")
        for attribute, groups in {"speaker": None, **compared}.items()
        if len(rows := result.effects(groups, of=measure))
    ]


def _summary(result: "Resonance", seed: int) -> dict[str, Any]:
    seed = derive_seed(seed, "speech slopes", result.window)
    free, within = (result.test_slope(within_debates=is_so, seed=seed) for is_so in (False, True))
    return free._asdict() | {
        "debate_null_slope": within.null_slope,
        "debate_p_value": within.p_value,
        "speech_count": len(result.novelty),
        "debate_count": result.speeches.debates[-1] + 1,
        "slot_share": result.speeches.adjust(result.resonance).slot_share,
    }


def _taken_up(scores: pl.DataFrame, result: "Resonance", counted: "WordCounts") -> pl.Series:
    """Words for the most resonant speeches alone, so that no collection can be pieced together."""
    from wending.methods.speakers import words_taken_up

    best = pl.col("resonance_bits", "adjusted_bits").rank("ordinal", descending=True)
    is_best = scores.select(pl.any_horizontal(best <= _SPEECHES_WITH_WORDS)).to_series()
    chosen = is_best.arg_true().to_list()
    found = words_taken_up(counted.counts, result.speeches.speakers, chosen, result.window)
    words = {
        speech: " ".join(counted.words[own]) for speech, own in zip(chosen, found, strict=True)
    }
    return pl.Series([words.get(speech) or None for speech in range(len(scores))], dtype=pl.String)
