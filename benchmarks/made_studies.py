"""Studies of any size: books cut and recombined from real ones, and simulated logs and counts."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.measure import SHARED
from wending.formats.texts import read_text
from wending.text.gutenberg import strip_boilerplate

_PASSAGE_CHARACTERS = 5000
_SOURCES_PER_BOOK = 5
_MOST_READ = 2000


@cache
def _passages() -> list[list[str]]:
    books = (strip_boilerplate(read_text(path)) for path in sorted((SHARED / "texts").iterdir()))
    return [list(_cut(book)) for book in books]


def _cut(book: str) -> Iterator[str]:
    start = 0
    while (end := book.find(" ", start + _PASSAGE_CHARACTERS)) > 0:
        yield book[start:end]
        start = end


def _recombined(rng: np.random.Generator, characters: int) -> str:
    """Runs of passages from five books, the longer books being the likelier."""
    books = _passages()
    lengths = np.array([len(book) for book in books])
    sources = rng.choice(len(books), _SOURCES_PER_BOOK, replace=False, p=lengths / lengths.sum())
    counts = rng.multinomial(characters // _PASSAGE_CHARACTERS, rng.dirichlet([1] * len(sources)))
    starts = rng.integers(lengths[sources])
    return "".join(
        books[source][(start + n) % lengths[source]]
        for source, start, count in zip(sources, starts, counts, strict=True)
        for n in range(count)
    )


def _write(path: Path, lines: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def set_settings(folder: Path, **settings: object) -> Path:
    _write(folder / "study.yml", [json.dumps(settings)])
    return folder


def books(folder: Path, count: int, characters: int) -> Path:
    """One reader reads them, or 2,000 of them, over 23 years."""
    rng = np.random.default_rng(count)
    days = np.sort(np.datetime64("1837-07-01") + rng.integers(0, 23 * 365, count))
    years = days.astype("datetime64[Y]").astype(int) + 1970 - rng.geometric(0.08, count)
    for number in range(count):
        _write(folder / f"texts/b{number}.txt", [_recombined(rng, characters)])
    rows = [f"b{n},{year},b{n}.txt" for n, year in enumerate(years)]
    _write(folder / "catalog.csv", ["record_id,published,file", *rows])
    read = [f"b{n},{day}" for n, day in enumerate(days)][:: -(-count // _MOST_READ)]
    _write(folder / "readings.csv", ["record_id,read_on", *read])
    return set_settings(folder, topics={"count": 40})


def readers(folder: Path, count: int) -> Path:
    """Each reads 30 of 500 simulated mixtures."""
    rng = np.random.default_rng(count)
    mixtures = rng.dirichlet([0.3] * 40, 500) + 1e-9
    rows = [f"b{n}," + ",".join(map(str, shares)) for n, shares in enumerate(mixtures)]
    _write(folder / "mixtures.csv", ["record_id," + ",".join(f"t{k}" for k in range(40)), *rows])
    rows = [
        f"r{reader},b{book},{np.datetime64('2000-01-01') + 40 * n}"
        for reader in range(count)
        for n, book in enumerate(rng.choice(500, 30, replace=False))
    ]
    _write(folder / "readings.csv", ["reader_id,record_id,read_on", *rows])
    return folder


def streams(folder: Path, count: int) -> Path:
    """Each has about 25,000 words."""
    rng = np.random.default_rng(count)
    for number in range(count):
        _write(folder / f"streams/made/s{number}.txt", [_recombined(rng, 150_000)])
    return folder


def groups(folder: Path, count: int) -> Path:
    """Each has fifty years of simulated shares."""
    rng = np.random.default_rng(count)
    odds = rng.normal(-2, 0.5, (count, 1)) + rng.normal(0.02, 0.01, (count, 1)) * np.arange(50)
    totals = rng.poisson(40, odds.shape)
    selected = rng.binomial(totals, 1 / (1 + np.exp(-odds)))
    rows = [f"g{g},{1970 + t},{totals[g, t]},{selected[g, t]}" for g, t in np.ndindex(odds.shape)]
    _write(folder / "shares/made.csv", ["group,year,total,selected", *rows])
    return folder


def years(folder: Path, count: int) -> Path:
    """A complete list of the first half of the years, and a superset of them all, simulated."""
    rng = np.random.default_rng(count)
    time = np.linspace(0, 1, count)
    rates = 100 * np.exp(1.5 * time + 0.2 * np.sin(9 * time))
    series = {"listed": rng.poisson(rates[: count // 2]), "titles": rng.poisson(12 * rates)}
    rows = [f"{name},{1700 + t},{n}" for name in series for t, n in enumerate(series[name])]
    _write(folder / "counts/made.csv", ["series,year,count", *rows])
    roles = {"listed": {"role": "complete"}, "titles": {"role": "superset"}}
    return set_settings(folder, counts={"made": {"series": roles}})
