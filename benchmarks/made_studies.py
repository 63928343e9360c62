"""Studies of any size: books cut and recombined from real ones, and simulated logs and counts."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.measure import SHARED
from wending.formats.texts import read_text
from wending.methods.flights import simulate_words
from wending.methods.speakers import simulate_chamber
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


def everything(folder: Path, size: int) -> Path:
    """A study with every feature, each in proportion to `size`."""
    books(folder, book_count := 30 * size, 100_000)
    _community(folder, 30 * size, book_count)
    speeches(folder, 250 * size)
    _groups(folder, 10 * size)
    _years(folder, 20 * size)
    roles = {"listed": {"role": "complete"}, "titles": {"role": "superset"}}
    return set_settings(folder, readers={"compare": ["group"]}, counts={"made": {"series": roles}})


def _community(folder: Path, count: int, book_count: int) -> None:
    """Each reads 20 of the books."""
    rng = np.random.default_rng(count)
    rows = [
        f"r{reader},b{book},{np.datetime64('1900-01-01') + 40 * n + reader}"
        for reader in range(count)
        for n, book in enumerate(rng.choice(book_count, 20, replace=False))
    ]
    _write(folder / "readings.csv", ["reader_id,record_id,read_on", *rows])
    _write(
        folder / "readers.csv", ["reader_id,group", *(f"r{n},{'ab'[n % 2]}" for n in range(count))]
    )


def speeches(folder: Path, count: int) -> Path:
    """Simulated, in sittings of 250, by 500 speakers or by one for every ten speeches."""
    chamber = simulate_chamber(count, min(count // 10, 500), topic_count=100)
    rng = np.random.default_rng(count)
    words = simulate_words(chamber.counts, rng.dirichlet(np.full(20_000, 0.01), 100), rng)
    said = pl.DataFrame({"speech": np.repeat(np.arange(count), chamber.word_counts), "word": words})
    texts = said.group_by("speech", maintain_order=True).agg(
        text=pl.format("w{}", "word").str.join(" ")
    )
    turns = texts.with_columns(
        speaker=chamber.speakers, party=chamber.speakers % 5, debate=chamber.debates
    )
    (folder / "streams/chamber").mkdir(parents=True)
    for number, sitting in enumerate(turns.drop("speech").iter_slices(250)):
        sitting.write_csv(folder / f"streams/chamber/{number}.csv")
    return folder


def _groups(folder: Path, count: int) -> None:
    """Each has fifty years of simulated shares."""
    rng = np.random.default_rng(count)
    odds = rng.normal(-2, 0.5, (count, 1)) + rng.normal(0.02, 0.01, (count, 1)) * np.arange(50)
    totals = rng.poisson(40, odds.shape)
    selected = rng.binomial(totals, 1 / (1 + np.exp(-odds)))
    rows = [f"g{g},{1970 + t},{totals[g, t]},{selected[g, t]}" for g, t in np.ndindex(odds.shape)]
    _write(folder / "shares/made.csv", ["group,year,total,selected", *rows])


def _years(folder: Path, count: int) -> None:
    """A complete list of the first half of the years, and a superset of them all, simulated."""
    rng = np.random.default_rng(count)
    time = np.linspace(0, 1, count)
    rates = 100 * np.exp(1.5 * time + 0.2 * np.sin(9 * time))
    series = {"listed": rng.poisson(rates[: count // 2]), "titles": rng.poisson(12 * rates)}
    rows = [f"{name},{1700 + t},{n}" for name in series for t, n in enumerate(series[name])]
    _write(folder / "counts/made.csv", ["series,year,count", *rows])
