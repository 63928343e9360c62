"""The word counts that a fit reads from the cache."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import polars as pl

from wending.areas.topics.analysis.bags import from_bags
from wending.areas.topics.analysis.selection import IS_MODELLED
from wending.pipeline.cache import Cache
from wending.pipeline.frames import Tables
from wending.pipeline.stored import Stored

if TYPE_CHECKING:
    from scipy import sparse

    from wending.methods.topics.shards import Part

# A fit that holds this many cells takes half a gigabyte. Larger tables are read anew in each sweep.
MOST_CELLS_HELD = 10_000_000
# Beyond this, no one worker is sent all the bags.
MOST_CELLS_SENT = 40_000_000

Tokens = Literal["all", "seen", "held out"]


@dataclass(frozen=True)
class Corpus:
    """The files are those that `prepare_corpus` describes."""

    bags: list[Stored]
    learned: list[Stored]
    is_of_passages: bool
    is_held: bool
    is_for_one_worker: bool
    is_trained: np.ndarray
    words: pl.Series
    word_shares: np.ndarray

    @classmethod
    def of(cls, prepared: Tables, cache: Cache) -> "Corpus":
        is_bags, files = pl.col("kind") == "bags", prepared["files"]
        bags, learned = files.filter(is_bags), files.filter(~is_bags)
        is_held = learned["cells"].sum() <= MOST_CELLS_HELD
        tokens = prepared["vocabulary"]["token_count"].to_numpy()
        return cls(
            list(map(cache.stored, bags["name"])),
            list(map(cache.stored, learned["name"])),
            "passages" in learned["kind"],
            is_held,
            is_held and bags["cells"].sum() <= MOST_CELLS_SENT,
            prepared["records"].filter(IS_MODELLED)["is_trained"].to_numpy(),
            prepared["vocabulary"]["word"],
            tokens / tokens.sum(),
        )

    def records(self, *, is_trained: bool | None = None) -> list["Part"]:
        """The counts of the modelled records, or only of those that are trained on or are not."""
        return [partial(_read_records, file, len(self.words), is_trained) for file in self.bags]

    def to_learn(self, tokens: Tokens, *, whole: bool = False) -> Any:
        """One table if it is wanted `whole` or is small enough, and else its parts."""
        from scipy import sparse

        parts = [partial(_read_learned, file, len(self.words), tokens) for file in self.learned]
        if not (whole or self.is_held):
            return parts
        return sparse.vstack([part() for part in parts], format="csr")


def _read_records(file: Stored, word_count: int, is_trained: bool | None) -> "sparse.csr_array":
    bags = file.read("is_trained", "word_ids", "counts")
    return from_bags(bags if is_trained is None else bags.filter(is_trained=is_trained), word_count)


def _read_learned(file: Stored, word_count: int, tokens: Tokens) -> "sparse.csr_array":
    if tokens == "held out":
        return _read_learned(file, word_count, "all") - _read_learned(file, word_count, "seen")
    column = "seen" if tokens == "seen" else "counts"
    counts = from_bags(file.read("word_ids", column).rename({column: "counts"}), word_count)
    counts.eliminate_zeros()
    return counts
