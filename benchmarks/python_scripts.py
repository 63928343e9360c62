"""What a notebook would do with each made study: `python -m benchmarks.python_scripts KIND STUDY`.

Each script imports only what it uses, since that is part of its time.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl


def _surprise_and_epochs(mixtures: np.ndarray) -> None:
    from wending.methods import reading

    texts, null = reading.Texts.of(mixtures), reading.Null(range(len(mixtures)))
    measure = reading.text_to_text(len(mixtures))
    compared = reading.compare_with_null(texts, null, measure)
    reading.find_epochs(texts, null, measure, compared, np.random.default_rng(1))


def books(study: Path) -> None:
    from wending.methods.topics import fit_topics
    from wending.text.vocabulary import choose_cut_offs
    from wending.text.words import count_words

    files = pl.read_csv(study / "catalog.csv")["file"]
    counts = count_words((study / "texts" / name).read_text("utf-8") for name in files).counts
    totals = counts.sum(axis=0)
    kept = counts[:, choose_cut_offs(totals).keep(totals)]
    _surprise_and_epochs(fit_topics(kept, 40, rng=np.random.default_rng(1)).mixtures)


def readers(study: Path) -> None:
    log = pl.read_csv(study / "readings.csv")
    log = log.join(pl.read_csv(study / "mixtures.csv"), "record_id", maintain_order="left")
    for _, readings in log.group_by("reader_id"):
        _surprise_and_epochs(readings.select(r"^t\d+$").to_numpy())


def streams(study: Path) -> None:
    from wending.methods.flights import fit_chunk_topics, fit_flight
    from wending.methods.parallel import ALL_CORES

    def fit(words: np.ndarray, size: int) -> None:
        rng, bounds = np.random.default_rng(size), np.arange(0, len(words) + 1, size)
        fit_flight(fit_chunk_topics(words[: bounds[-1]], bounds, rng=rng).counts, rng=rng)

    for path in study.glob("streams/*/*.txt"):
        _, words = np.unique(path.read_text("utf-8").lower().split(), return_inverse=True)
        list(ALL_CORES.map(fit, [(words, size) for size in range(25, 251, 25)]))


def groups(study: Path) -> None:
    from wending.methods.selection import Counts, Model, fit_selection

    cells = pl.read_csv(study / "shares/made.csv")
    shape = (cells["group"].n_unique(), -1)
    total, selected = (cells[name].to_numpy().reshape(shape) for name in ("total", "selected"))
    fit_selection(Counts.from_grid(total, selected), Model(pooling="partial"), seed=1)


def years(study: Path) -> None:
    from wending.methods.rates.fit import fit_rates
    from wending.methods.rates.model import Evidence, Series

    rows = pl.read_csv(study / "counts/made.csv")
    series = [
        Series(name, role, dict(rows.filter(series=name)["year", "count"].rows()))
        for name, role in (("listed", "complete"), ("titles", "superset"))
    ]
    fit_rates(Evidence((rows["year"].min(), rows["year"].max()), series), seed=1)


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
