"""Real yearly series, with the years that `rates_backtests` hides."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from benchmarks.measure import SHARED
from wending.methods.rates.model import Evidence, Series

STUDIES = SHARED / "studies"
Counts = dict[int, float]


@dataclass(frozen=True)
class Split:
    study: str
    evidence: Evidence
    series: str
    hidden: range


def _by_year(rows: pl.DataFrame) -> Counts:
    return dict(rows.group_by("year").agg(pl.col("count").sum()).sort("year").rows())


def _novels(series: str, category: str | None = None) -> Counts:
    rows = pl.read_csv(STUDIES / "english-novel/counts/novels.csv").filter(series=series)
    counts = _by_year(rows.filter(category=category) if category else rows)
    # As in the study's settings: the source counts undated titles in years that end in 0 or 5.
    return {y: n for y, n in counts.items() if series != "all_titles" or y > 1870 or y % 5}


def _within(counts: Counts, first: int, last: int) -> Counts:
    return {year: count for year, count in counts.items() if first <= year <= last}


def _splits(
    study: str, series: list[Series], *hidden: int | tuple[int, int], of: str | None = None
) -> Iterator[Split]:
    """A year is a rolling origin, and a pair of years a block."""
    years = [year for one in series for year in one.counts]
    evidence = Evidence((min(years), max(years)), series)
    for part in hidden:
        first, last = part if isinstance(part, tuple) else (part, max(years))
        yield Split(study, evidence, of or series[0].name, range(first, last + 1))


def _handed_over(category: str, *origins: int) -> Iterator[Split]:
    """The Victorian bibliography ends at the origin, and one gender's novels go on as a part."""
    whole, titles = _novels("circulating_library"), _within(_novels("all_titles"), 1837, 1901)
    for origin in origins:
        part = _within(_novels("circulating_library", category), origin, 1901)
        series = [
            Series("whole", "complete", whole),
            Series("titles", "superset", titles),
            Series("part", "partial", part),
        ]
        yield from _splits(f"Victorian novels, from titles and those by {category}", series, origin)


def _papers(file: str) -> tuple[list[int], np.ndarray]:
    """The years, and each cluster's philosophy papers in them, from the largest cluster down."""
    table = pl.read_csv(STUDIES / f"formal-methods/shares/formal-methods/{file}.csv").drop("CL")
    years = [int(year) for year in table.columns[1:]]
    return years, np.diff(table.sort("2020", descending=True).to_numpy().astype(float))


def _clusters(*ranks: int) -> Iterator[Split]:
    """A cluster of philosophy papers, by its rank in size, within all the clusters."""
    years, yearly = _papers("total")
    for rank in ranks:
        series = [
            Series("cluster", "complete", dict(zip(years, yearly[rank], strict=True))),
            Series("all", "superset", dict(zip(years, yearly.sum(axis=0), strict=True))),
        ]
        yield from _splits("A cluster of philosophy papers, from all", series, 2011)


def _loans(genre: str) -> list[Series]:
    folder = STUDIES / "lending-library"
    loans = pl.read_csv(folder / "readings/events.csv.gz", infer_schema=False).join(
        pl.read_csv(folder / "catalog.csv.gz", infer_schema=False),
        left_on="item_uri",
        right_on="uri",
    )
    year = pl.col("start_date").str.head(4).cast(int, strict=False)
    rows = loans.with_columns(year=year, count=1).filter(pl.col("year").is_between(1920, 1941))
    return [
        Series("genre", "complete", _by_year(rows.filter(genre=genre))),
        Series("all", "superset", _by_year(rows)),
    ]


def _first() -> Iterator[Split]:
    whole = Series("whole", "complete", _novels("circulating_library"))
    titles = Series("titles", "superset", _within(_novels("all_titles"), 1837, 1901))
    blocks = (1837, 1858), (1855, 1869), (1880, 1894)
    yield from _splits("Victorian novels, from titles", [whole, titles], 1850, 1860, 1872, 1884)
    yield from _splits("Victorian novels, from titles", [whole, titles], *blocks)
    yield from _splits("Victorian novels alone", [whole], 1855, 1870, 1885, *blocks[:2])
    yield from _handed_over("women", 1850, 1865, 1880)
    yield from _clusters(0, 2, 4)
    yield from _splits("Loans of poetry, from all loans", _loans("Poetry"), 1930, (1920, 1927))


def _second() -> Iterator[Split]:
    garside = Series("garside", "complete", _novels("garside"))
    novels = [
        garside,
        Series("all_titles", "superset", _novels("all_titles")),
        Series("athenaeum", "scaled", _novels("athenaeum"), factor=(0.3, 0.7)),
        Series("circulating_library", "partial", _novels("circulating_library")),
    ]
    study = "The English novel"
    yield from _splits(study, novels, 1815, 1820, 1825, 1830, (1800, 1811), (1812, 1823))
    yield from _splits(study, novels, 1865, 1885, (1837, 1851), of="circulating_library")
    titles = [Series("titles", "complete", _novels("all_titles"))]
    yield from _splits("All titles alone", titles, 1860, 1880, 1900, (1845, 1864))
    yield from _splits("Romantic novels alone", [garside], 1815, 1825, (1810, 1821))
    yield from _handed_over("men", 1855, 1870, 1885)
    yield from _clusters(1, 3, 5)
    yield from _splits("Loans of drama, from all loans", _loans("Drama"), 1930, (1920, 1927))


def _lent(is_kept: pl.Expr) -> Counts:
    """The lending library's books by year of publication, from 1890 to 1938."""
    books = pl.read_csv(STUDIES / "lending-library/catalog.csv.gz", infer_schema_length=None)
    years = books.filter(is_kept)["year"]
    return {year: float((years == year).sum()) for year in range(1890, 1939)}


def _third() -> Iterator[Split]:
    books = Series("books", "superset", _lent(pl.lit(True)))
    for genre in "Poetry", "Nonfiction":
        series = [Series("genre", "complete", _lent(pl.col("genre") == genre)), books]
        yield from _splits(
            "A library's genres, from all its books", series, 1912, 1925, (1905, 1916)
        )
    is_fiction = pl.col("genre") == "Fiction"
    fiction = Series("fiction", "complete", _lent(is_fiction))
    for origin in 1915, 1926:
        lent = _within(_lent(is_fiction & (pl.col("borrow_count") > 2)), origin, 1938)
        series = [fiction, books, Series("lent", "partial", lent)]
        yield from _splits("Its fiction, from all its books and the much lent", series, origin)
    titles = Series("titles", "superset", _within(_novels("all_titles"), 1837, 1901))
    for category, *origins, first in ("women", 1858, 1888, 1862), ("men", 1866, 1878, 1840):
        hidden: list[int | tuple[int, int]] = [*origins, (first, first + 14)]
        one = Series("one", "complete", _novels("circulating_library", category))
        yield from _splits("One gender's Victorian novels, from titles", [one, titles], *hidden)
    for category in "women", "men":
        one = Series("one", "complete", _novels("garside", category))
        yield from _splits("One gender's Romantic novels alone", [one], 1812, 1820)
    yield from _clusters(6, 7, 8, 9)
    yield from _splits("Loans of periodicals, from all loans", _loans("Periodical"), 1932)


def for_choosing() -> list[Split]:
    return [*_first(), *_second(), *_third()]


def _tally(years: pl.Series, first: int, last: int) -> Counts:
    return {year: float((years == year).sum()) for year in range(first, last + 1)}


def for_testing() -> Iterator[Split]:
    darwin = pl.read_csv(STUDIES / "darwin/catalog.csv", infer_schema=False)["published"]
    read = [Series("read", "complete", _tally(darwin.cast(int, strict=False), 1800, 1858))]
    yield from _splits("Darwin's books by year, alone", read, 1825, 1840, 1850, (1826, 1837))

    members = pl.read_csv(STUDIES / "lending-library/readers.csv.gz", infer_schema_length=None)
    active = members.select("gender", year=pl.col("membership_years").str.split(";"))
    active = active.explode("year").cast({"year": int})
    everyone = Series("all", "superset", _tally(active["year"], 1920, 1941))
    men = Series("men", "complete", _tally(active.filter(gender="Male")["year"], 1920, 1941))
    yield from _splits("A library's men, from all its members", [men, everyone], 1929, 1935)
    born = [Series("born", "complete", _tally(members["birth_year"], 1860, 1915))]
    yield from _splits("Its members by year of birth, alone", born, 1885, 1900, (1880, 1891))
    loans = _loans("Nonfiction")
    yield from _splits("Its loans of non-fiction, from all loans", loans, 1929, 1935, (1926, 1932))
    drama = Series("genre", "complete", _lent(pl.col("genre") == "Drama"))
    series = [drama, Series("books", "superset", _lent(pl.lit(True)))]
    yield from _splits("Its plays, from all its books", series, 1912, 1925, (1905, 1916))

    for source, *hidden in ("circulating_library", 1855, 1875, 1890), ("garside", 1815, 1822):
        unknown = Series("unknown", "complete", _novels(source, "unknown"))
        whole = Series("all", "superset", _within(_novels(source), 0, max(unknown.counts)))
        yield from _splits("Novels of unknown authorship, from all", [unknown, whole], *hidden)

    yield from _clusters(10, 11, 12, 13)
    (years, formal), (_, every) = _papers("selected"), _papers("total")
    series = [
        Series("formal", "complete", dict(zip(years, formal.sum(axis=0), strict=True))),
        Series("all", "superset", dict(zip(years, every.sum(axis=0), strict=True))),
    ]
    yield from _splits("Formal philosophy papers, from all", series, 2008, 2014, (2006, 2012))
