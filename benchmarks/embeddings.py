"""Embedding descriptions.

Both tools run all-MiniLM-L6-v2 on every core, with the model already loaded: Wending in ONNX form,
and sentence-transformers on PyTorch with its default batches. The descriptions are those of `acl`
papers, a title and an abstract each, as a build embeds them. The two take turns, and each time is
the median of three. They need different versions of `tokenizers`, so `WENDING_PEER_PYTHON` names a
Python that has sentence-transformers.

Nearly all the work is matrix products, so the ratio depends on the processor: an EPYC on which
Wending took twice as long gave 1.4. Fewer bits would gain more, but they cost quality. In a trial,
the model's 8-bit export ran 2.4 times as fast as this one, and the AUC of embedded titles against
subject headings fell from 0.73 to 0.70. Its vectors also differed by up to 0.06 between an AVX-512
processor and an emulated AVX2 one, so a study would give other tables on another machine.
"""

import json
import os
import subprocess
from collections.abc import Iterator
from statistics import median

import numpy as np
import polars as pl

from benchmarks.measure import SHARED, Figure, timed
from wending.fetch.hub import download_model
from wending.methods.embeddings import Encoder

_MODEL = "Xenova/all-MiniLM-L6-v2"
_PAPERS = 300
_PEER = """
import json, sys, time
from sentence_transformers import SentenceTransformer

model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
for line in sys.stdin:
    texts, start = json.loads(line), time.perf_counter()
    vectors = model.encode(texts)
    print(json.dumps([time.perf_counter() - start, vectors.tolist()]), flush=True)
"""


def run() -> Iterator[Figure]:
    papers = pl.read_csv(SHARED / "studies/acl/catalog.csv.gz").sample(_PAPERS, seed=1)
    texts = papers.select(pl.concat_list("title", "abstract").explode()).to_series().to_list()
    encoder = Encoder(download_model(_MODEL))
    command, pipe = [os.environ["WENDING_PEER_PYTHON"], "-c", _PEER], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as peer:

        def race(texts: list[str]) -> tuple[float, float, float]:
            print(json.dumps(texts), file=peer.stdin, flush=True)
            peer_seconds, theirs = json.loads(peer.stdout.readline())
            ours, seconds = timed(lambda: encoder.encode(texts))
            return seconds, peer_seconds, np.vecdot(ours, theirs).min()

        race(texts[:32])
        seconds, peer_seconds, cosine = map(median, zip(*map(race, [texts] * 3), strict=True))
    ratio = peer_seconds / seconds
    yield Figure(f"Wending, {_PAPERS} papers", f"{seconds:.1f} s")
    yield Figure("sentence-transformers", f"{peer_seconds:.1f} s")
    yield Figure("The least cosine between their vectors", f"{cosine:.5f}")
    yield Figure("Times as fast", f"{ratio:.2f}", "at least 2", ratio >= 2)
