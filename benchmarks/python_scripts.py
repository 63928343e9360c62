"""What a notebook would do with a made study: `python -m benchmarks.python_scripts AREA STUDY`.

Each script imports only what it uses, since that is part of its time.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl


def _log(study: Path) -> tuple[pl.DataFrame, np.ndarray]:
    """The readings with each book's number, and simulated mixtures of the books."""
    log = pl.read_csv(study / "readings.csv", try_parse_dates=True)
    log = log.with_columns(book=pl.col("record_id").rank("dense") - 1)
    return log, np.random.default_rng(1).dirichlet([0.3] * 40, log["book"].n_unique()) + 1e-9


def _sittings(study: Path) -> list[pl.DataFrame]:
    return [pl.read_csv(path) for path in sorted(study.glob("streams/*/*.csv"))]


def topics(study: Path) -> None:
    from wending.text.estimator import TopicEstimator

    TopicEstimator().fit_transform(path.read_text("utf-8") for path in study.glob("texts/*"))


def reading(study: Path) -> None:
    from wending.methods import reading

    log, mixtures = _log(study)
    for own in log.partition_by("reader_id"):
        texts, null = reading.Texts.of(mixtures[own["book"]]), reading.Null(range(len(own)))
        measure = reading.text_to_text(len(own))
        compared = reading.compare_with_null(texts, null, measure)
        reading.find_epochs(texts, null, measure, compared, np.random.default_rng(1))


def communities(study: Path) -> None:
    from wending.methods.communities.breadth import measure_breadth
    from wending.methods.communities.neighbours import find_neighbours
    from wending.methods.communities.pooling import pool

    log, mixtures = _log(study)
    given = log["reader_id"], log["book"], mixtures, log["read_on"].cast(pl.Int32)
    find_neighbours(*given)
    breadth = measure_breadth(*given)
    pool(breadth["excess"], breadth["null_sd"])


def flights(study: Path) -> None:
    from wending.methods.flights import measure_continuity, measure_flight

    for sitting in _sittings(study):
        words = " ".join(sitting["text"]).split()
        measure_continuity(words)
        measure_flight(words)


def speakers(study: Path) -> None:
    from wending.methods.speakers import measure_resonance
    from wending.text.cleaning import Cleaning
    from wending.text.estimator import TopicEstimator

    turns = pl.concat(_sittings(study))
    mixtures = TopicEstimator(cleaning=Cleaning(drop_digits=False)).fit_transform(turns["text"])
    measure_resonance(mixtures, turns["speaker"], debates=turns["debate"]).effects()


def selection(study: Path) -> None:
    from wending.methods.selection import fit_drift

    cells = pl.read_csv(study / "shares/made.csv")
    fit_drift(*cells["year", "total", "selected", "group"], seed=1)


def rates(study: Path) -> None:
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
