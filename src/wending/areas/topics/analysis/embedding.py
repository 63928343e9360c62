"""The records' vectors. Each text is embedded once by each model, whatever else changes."""

import hashlib
from dataclasses import dataclass
from importlib.metadata import version

import numpy as np
import polars as pl

from wending.areas.topics.analysis.stored_texts import StoredTexts
from wending.areas.topics.settings import Settings
from wending.formats.problems import WendingError
from wending.methods.parallel import Threads
from wending.pipeline import progress
from wending.pipeline.cache import content_hash
from wending.pipeline.frames import Tables
from wending.pipeline.run import Run

# So many are cached together, and an interrupted build loses no more.
_TEXTS_PER_ENTRY = 256


@dataclass(frozen=True)
class Model:
    """A row of `raw.embedding_model`."""

    name: str
    folder: str
    sha256: str

    @property
    def about(self) -> dict[str, str]:
        """Its columns of `topic_fits`."""
        return {"engine": "embeddings", "model": self.name, "model_sha256": self.sha256}


def mean_vectors(pieces: pl.Series, model: Model, run: Run[Settings]) -> np.ndarray:
    """For each list of texts, none empty, the mean of their vectors."""
    texts = pieces.explode().to_list()
    digests = [hashlib.sha256(text.encode()).digest() for text in texts]
    known = _vectors(dict(zip(digests, texts, strict=True)), model, run)
    lengths = pieces.list.len().to_numpy().astype(int)
    sums = np.add.reduceat([known[digest] for digest in digests], lengths.cumsum() - lengths)
    return sums / lengths[:, None]


def _vectors(texts: dict[bytes, str], model: Model, run: Run[Settings]) -> dict[bytes, np.ndarray]:
    from wending.methods.embeddings import Encoder

    family = run.cache.entry(Encoder, model.sha256, version("onnxruntime"), version("tokenizers"))
    known: dict[bytes, np.ndarray] = {}
    for entry in family.parent.glob(f"{family.name}-*"):
        for stored in (run.cache.read(entry) or {}).values():
            known.update(zip(stored["digest"], stored["vector"].to_numpy(), strict=True))
    if not (missing := [digest for digest in texts if digest not in known]):
        return known
    try:
        encoder = Encoder(model.folder)
    except Exception as error:  # ONNX Runtime's errors have no other base in common.
        raise WendingError(f"The model {model.name} could not be loaded: {error}") from None
    batches = [
        missing[at : at + _TEXTS_PER_ENTRY] for at in range(0, len(missing), _TEXTS_PER_ENTRY)
    ]
    workers = Threads(run.settings.compute.threads)
    for batch in progress.track("Embedding", batches, len(batches)):
        vectors = encoder.encode([texts[digest] for digest in batch], workers=workers)
        entry = family.with_name(f"{family.name}-{content_hash(batch)[:32]}")
        run.cache.write(entry, {"vectors": pl.DataFrame({"digest": batch, "vector": vectors})})
        known.update(zip(batch, vectors, strict=True))
    return known


def sample_passages(
    text_files: pl.Series,
    hashes: dict[str, str],
    decoder_version: str,
    count: int,
    strip_gutenberg: bool,
    *,
    texts: StoredTexts,
) -> Tables:
    """A list of `passages` for each list of `text_files`, with `count` from each file.

    The files' `hashes` and `decoder_version` stand for the texts in the cache's key.
    """
    from wending.methods.embeddings import passages
    from wending.text.gutenberg import strip_boilerplate

    of_file = {
        name: passages(strip_boilerplate(text) if strip_gutenberg else text, count)
        for name, text in texts.each(set(text_files.explode()))
    }
    listed = [[one for name in files for one in of_file[name]] for files in text_files]
    return {"passages": pl.DataFrame({"passages": listed})}
