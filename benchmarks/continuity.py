"""Continuity, and when mu is withheld.

A simulated flight carries a known share of each mixture over, which is its true continuity. Each
coverage is of 200 texts, so chance alone moves it by about 2 points.

The weights of words and the distant lags were chosen on the `flights` study. The rows on 19 other
Gutenberg books played no part in that. Each row gives a mean over streams at 250 words a chunk,
and how far each change to the text moves it. To dilute, half the words are replaced by words with
no subject. To inflect, each word takes one of two forms at random. To pad, as many empty words are
added. Pieces have 7,500 words.

A padded text is the same thing as a diluted one whose subjects last twice as long. A measure that
ignores dilution and sees how long subjects last must therefore move with padding, so the padded
text is judged in chunks that hold as much of the original.

The last rows are the paper's check that language does not matter, on *Madame Bovary* in French and
in English. Brackets hold 95% intervals for continuity, and 90% intervals for mu.
"""

from collections.abc import Callable, Iterator

import numpy as np
import polars as pl

from benchmarks.flights import kept_words
from benchmarks.measure import SHARED, Figure
from wending.areas import AREAS
from wending.areas.flights.load import load
from wending.formats.problems import Problems
from wending.formats.texts import read_text
from wending.methods.flights import (
    measure_continuity,
    measure_flight,
    simulate_flight,
    simulate_words,
)
from wending.methods.seeds import derive_rng
from wending.pipeline.study import Study
from wending.text.gutenberg import strip_boilerplate

TRIALS = 200
ALPHA = np.full(30, 0.2)
KINDS = {"philosophy": "Books", "debates": "Debates"} | dict.fromkeys(
    ["askacademia", "college", "gradschool"], "Threads"
)
Streams = dict[str, list[np.ndarray]]


def _study(name: str, kinds: dict[str, str]) -> Streams:
    turns = load(Study.open(SHARED / "studies" / name, AREAS), Problems())["stream_turns"]
    turns = turns.filter(pl.col("is_chair").ne_missing(True)).sort("posted_at", "row_number")
    streams: Streams = {kind: [] for kind in kinds.values()}
    for (collection, _), own in sorted(turns.group_by("collection", "stream_id")):
        if collection in kinds:
            streams[kinds[collection]].append(kept_words(own).astype(np.int64))
    return streams


def _other_books() -> list[np.ndarray]:
    paths = sorted((SHARED / "texts").glob("*.txt.gz"))[::12]
    books = (pl.DataFrame({"text": [strip_boilerplate(read_text(path))]}) for path in paths)
    return [kept_words(book).astype(np.int64) for book in books]


def _simulated() -> Iterator[Figure]:
    for count, focus in ((30, 1.5), (30, 6.0), (300, 1.5), (300, 6.0), (100, 50.0)):
        rng, truth = derive_rng(1, "continuity", count, str(focus)), focus / (focus + ALPHA.sum())
        topics, found = rng.dirichlet(np.full(600, 0.02), len(ALPHA)), []
        for _ in range(TRIALS):
            counts = simulate_flight(
                ALPHA, mu=np.log(focus), sigma=0, chunk_count=count, chunk_words=100, rng=rng
            )
            found.append(measure_continuity(simulate_words(counts, topics, rng), 100).to_frame())
        given = pl.concat(found, how="vertical_relaxed").drop_nulls("continuity")
        held = np.mean(((given["low"] < truth) & (given["high"] > truth)).to_numpy())
        yield Figure(
            f"Simulated, {count} chunks, true continuity {truth:.2f}",
            f"mean {given['continuity'].mean():.2f}; {held:.0%} of {len(given)} intervals hold it",
            "92% or more",
            bool(held >= 0.92),
        )


def _changes(rng: np.random.Generator) -> dict[str, Callable[[np.ndarray], np.ndarray]]:
    def empty(words: np.ndarray) -> np.ndarray:
        return -1 - rng.zipf(1.2, len(words)) % 2000

    return {
        "diluted": lambda words: np.where(rng.random(len(words)) < 0.5, words, empty(words)),
        "inflected": lambda words: 2 * words + rng.integers(2, size=len(words)),
        "padded": lambda words: np.column_stack([words, empty(words)]).ravel(),
    }


def _invariance(name: str, streams: list[np.ndarray]) -> Iterator[Figure]:
    def measure(texts: list[np.ndarray], size: int = 250) -> np.ndarray:
        return np.array([measure_continuity(words, size).continuity for words in texts], float)

    plain = measure(streams)
    yield Figure(f"{name} ({len(streams)})", f"{np.nanmean(plain):.2f}")
    changed = {}
    for change, alter in _changes(derive_rng(1, "changes", name)).items():
        # Dilution leaves a quarter of the repeats, so one draw of a short stream is mostly noise.
        draws = [list(map(alter, streams)) for _ in range(5)]
        changed[change] = np.array(list(map(measure, draws)))
    changed["padded, in chunks of 500"] = np.array([measure(texts, 500) for texts in draws])
    if min(map(len, streams)) >= 15_000:
        pieces = (words[: len(words) // 7500 * 7500].reshape(-1, 7500) for words in streams)
        changed["in pieces"] = np.array([[np.nanmean(measure(list(own))) for own in pieces]])
    for change, values in changed.items():
        is_given = ~np.isnan(values - plain)
        move = values[is_given].sum() / (plain * is_given)[is_given].sum() - 1
        value = f"{move:+.0%}" + f"; {1 - is_given.mean():.0%} withheld" * (not is_given.all())
        judged = ("under 10%", bool(abs(move) < 0.1)) if change != "padded" else ()
        yield Figure(f"{name}, {change}", value, *judged)


def _shuffles(streams: Streams) -> Iterator[Figure]:
    rng = derive_rng(1, "shuffles")
    texts = [words[:30_000] for own in streams.values() for words in own]
    chunks = [words[: len(words) // 250 * 250].reshape(-1, 250) for words in texts] * 10
    found = [measure_continuity(rng.permutation(own).ravel()) for own in chunks]
    given = pl.concat([one.to_frame() for one in found if not one.withheld_because])
    false = np.mean((given["low"] > 0).to_numpy() | (given["high"] < 0).to_numpy())
    yield Figure(
        "Real streams, chunks shuffled",
        f"mean {given['continuity'].mean():+.3f}; {false:.1%} of {len(given)} intervals miss 0",
        "7% or less",
        bool(false <= 0.07),
    )
    passed = [not measure_continuity(rng.permutation(w)).withheld_because for w in texts * 10]
    value = f"continuity is given for {sum(passed)} of {len(passed)}"
    yield Figure("Real streams, words shuffled", value, "1% or less", bool(np.mean(passed) <= 0.01))
    short = [words[start : start + 900] for words in texts for start in (0, 3000)]
    for name, own, size in (("Threads", streams["Threads"], 125), ("900 words", short, 25)):
        flights = [measure_flight(rng.permutation(words), size) for words in own]
        count = sum(not flight.verdict.withheld_because for flight in flights)
        value = f"mu is given for {count} of {len(flights)}"
        yield Figure(f"{name}, words shuffled, in chunks of {size}", value, "none", count == 0)


def _mu_moves(book: np.ndarray) -> Iterator[Figure]:
    changes = _changes(derive_rng(1, "mu"))
    texts = {"as written": book} | {name: changes[name](book) for name in ("diluted", "inflected")}
    mus = [f"{measure_flight(words).fit.mu.median:.2f} {name}" for name, words in texts.items()]
    yield Figure("mu of Aristotle's *Ethics*, at 250 words a chunk", ", ".join(mus))


def _translation() -> Iterator[Figure]:
    books = _study("translation", {"french": "French", "english": "English"})
    for size in (25, 100, 250):
        continuities, flights = [], []
        for language, [words] in books.items():
            one, fit = measure_continuity(words, size), measure_flight(words, size).fit
            continuities.append(
                f"{language} {one.continuity:.2f} ({one.low:.2f} to {one.high:.2f})"
            )
            flights.append(
                f"{language} {fit.mu.median:.2f} ({fit.mu.low:.2f} to {fit.mu.high:.2f})"
            )
        yield Figure(f"*Madame Bovary* at {size} words: continuity", ", ".join(continuities))
        yield Figure(f"*Madame Bovary* at {size} words: mu", ", ".join(flights))


def run() -> Iterator[Figure]:
    yield from _simulated()
    streams = _study("flights", KINDS)
    for name, own in (streams | {"Other books": _other_books()}).items():
        yield from _invariance(name, own)
    yield from _shuffles(streams)
    yield from _mu_moves(streams["Books"][0])
    yield from _translation()
