"""The main topic fit in other tools' formats, from the published tables."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from duckdb import DuckDBPyConnection

from wending.areas.topics.analysis.bags import from_bags
from wending.areas.topics.optional import require_gensim
from wending.formats.problems import WendingError
from wending.pipeline.frames import matrix, rows

if TYPE_CHECKING:
    from gensim.models import LdaModel

# Only latent Dirichlet allocation has priors, and only it is a model that gensim can hold.
_PRIORS = """
    select alpha, eta, (select count_if(is_trained) from record_texts)
    from topic_fits where is_main and alpha is not null
"""


def export_mallet(warehouse: DuckDBPyConnection, folder: Path) -> list[Path]:
    """Write `doc-topics.txt`, and `topic-keys.txt` if the topics have words. Ids count from 0."""
    mixtures = _mixtures(warehouse)
    folder.mkdir(parents=True, exist_ok=True)
    documents = [[number, name, *mixture] for number, (name, mixture) in enumerate(mixtures)]
    keys = warehouse.sql("""
        select topic_id - 1, coalesce(alpha, 0), replace(top_words, ', ', ' ')
        from topics, topic_fits where is_main and top_words is not null order by topic_id
    """).fetchall()
    (folder / "topic-keys.txt").unlink(missing_ok=True)
    written = []
    for name, lines in (("doc-topics.txt", documents), ("topic-keys.txt", keys)):
        if lines:
            _write_lines(folder / name, lines)
            written.append(folder / name)
    return written


def export_gensim(warehouse: DuckDBPyConnection, folder: Path) -> list[Path]:
    """Write the mixtures as an `MmCorpus` with its ids, and any fitted model with its corpus."""
    require_gensim("`--format gensim`", WendingError)
    from gensim.corpora import MmCorpus
    from gensim.matutils import Sparse2Corpus

    mixtures = _mixtures(warehouse)
    folder.mkdir(parents=True, exist_ok=True)
    names = ("mixtures.mm", "mixtures.ids", "model.lda", "words.dict", "corpus.mm")
    paths = [folder / name for name in names]
    for path in paths:
        path.unlink(missing_ok=True)
    MmCorpus.serialize(str(paths[0]), (list(enumerate(mixture)) for _, mixture in mixtures))
    _write_lines(paths[1], [[name] for name, _ in mixtures])
    if not warehouse.sql(_PRIORS).fetchall():
        return paths[:2]
    bags = rows(warehouse.table("record_words"), "record_id")
    model = gensim_model(warehouse)
    counts = from_bags(bags, model.num_terms)
    model.save(str(paths[2]))
    model.id2word.save(str(paths[3]))
    MmCorpus.serialize(str(paths[4]), Sparse2Corpus(counts, False), id2word=model.id2word)
    return paths


def gensim_model(warehouse: DuckDBPyConnection) -> "LdaModel":
    """The main fit as a gensim model with the same topics. Its topic ids count from 0."""
    require_gensim("`gensim_model`", WendingError)
    from gensim.corpora import Dictionary
    from gensim.models import LdaModel

    if not (priors := warehouse.sql(_PRIORS).fetchall()):
        raise WendingError("This study fitted no topics to texts, so there is no model to export.")
    [(alpha, eta, record_count)] = priors
    vocabulary = rows(warehouse.table("vocabulary"), "word_id")
    words = Dictionary()
    words.token2id = {word: number for number, word in enumerate(vocabulary["word"])}
    words.cfs = dict(enumerate(vocabulary["token_count"]))
    words.dfs = dict(enumerate(vocabulary["record_count"]))
    words.num_pos, words.num_nnz = sum(words.cfs.values()), sum(words.dfs.values())
    words.num_docs = record_count

    listed = warehouse.sql("""
        select topic_id, any_value(token_share) as share, list(probability order by word) as words
        from topic_words join topics using (topic_id) group by topic_id
    """)
    topics = rows(listed, "topic_id")
    model = LdaModel(id2word=words, num_topics=len(topics), alpha=alpha, eta=eta, dtype=np.float64)
    topic_tokens = topics["share"].to_numpy() * words.num_pos + len(words) * eta
    model.state.sstats = matrix(topics["words"]) * topic_tokens[:, None] - eta
    model.state.numdocs = record_count
    model.sync_state()
    return model


def _mixtures(warehouse: DuckDBPyConnection) -> list[tuple[str, list[float]]]:
    mixtures = warehouse.sql("""
        select record_id, list(share order by topic_id)
        from topic_mixtures group by record_id order by record_id
    """).fetchall()
    if not mixtures:
        raise WendingError("This study has no topic mixtures to export.")
    return mixtures


def _write_lines(path: Path, lines: Iterable[Iterable[object]]) -> None:
    # These formats have no quoting, so a tab or line break in an id becomes a space.
    cells = ([re.sub(r"[^\S ]", " ", str(cell)) for cell in line] for line in lines)
    path.write_text("".join("\t".join(line) + "\n" for line in cells), "utf-8")
