"""The novelty, transience and resonance of speeches (Barron, Huang, Spang and DeDeo, 2018)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.special import stdtr

from wending.methods.reading.measures import Texts
from wending.methods.reading.resonance import novelty_and_transience, resonance_slope
from wending.methods.speakers.debates import find_debates
from wending.methods.speakers.effects import group_effects
from wending.methods.speakers.speeches import Floats, Speeches

# The more speeches, the less their shuffled slopes scatter, and the fewer are needed.
_SHUFFLED_SPEECHES = 200_000
_FEWEST_SHUFFLES, _MOST_SHUFFLES = 19, 199


class SlopeTest(NamedTuple):
    """The slope of resonance on novelty, and the mean slope of shuffled orders."""

    slope: float
    null_slope: float
    p_value: float


@dataclass(frozen=True)
class Resonance:
    """Bits for each speech, with NaN where it lacks a whole window on that side."""

    speeches: Speeches
    texts: Texts
    window: int
    novelty: Floats
    transience: Floats

    @property
    def resonance(self) -> Floats:
        return self.novelty - self.transience

    def effects(
        self, groups: Iterable[Any] | None = None, *, of: str = "resonance"
    ) -> pl.DataFrame:
        """By speaker, or by any label of the speeches. `of` may be novelty or transience too."""
        return group_effects(getattr(self, of), self.speeches, groups)

    def test_slope(self, *, within_debates: bool = False, seed: int = 1) -> SlopeTest:
        """Set the slope against shuffles of all the speeches, or of those within each debate.

        The slope is positive on noise, and more so when speeches come in debates. Shuffled slopes
        are close to normal, so the two-sided p-value comes from their mean and spread.
        """
        rng, count = np.random.default_rng(seed), len(self.novelty)
        shuffles = int(np.clip(_SHUFFLED_SPEECHES // count, _FEWEST_SHUFFLES, _MOST_SHUFFLES))
        keys = rng.random((shuffles, count)) + self.speeches.debates * within_debates
        slopes = resonance_slope(*novelty_and_transience(self.texts, keys.argsort(), self.window))
        slope = float(resonance_slope(self.novelty, self.transience))
        spread = max(slopes.std(ddof=1) * np.sqrt(1 + 1 / shuffles), 1e-9)
        p_value = 2 * stdtr(shuffles - 1, -abs(slope - slopes.mean()) / spread)
        return SlopeTest(slope, float(slopes.mean()), float(p_value))

    def to_frame(self) -> pl.DataFrame:
        """One row per speech. `adjusted_bits` is resonance beyond what place and length give."""
        columns = {
            "speaker": self.speeches.speakers,
            "slot": self.speeches.slots + 1,
            "novelty_bits": self.novelty,
            "transience_bits": self.transience,
            "resonance_bits": self.resonance,
            "adjusted_bits": self.speeches.adjust(self.resonance).residuals,
        }
        return pl.DataFrame(columns).fill_nan(None)

    def _repr_html_(self) -> str:
        return self.to_frame()._repr_html_()


def measure_resonance(
    mixtures: ArrayLike | Texts,
    speakers: ArrayLike,
    *,
    window: int = 10,
    debates: ArrayLike | None = None,
    sittings: ArrayLike | None = None,
    word_counts: ArrayLike | None = None,
) -> Resonance:
    """Set each speech against the `window` before it and the `window` after.

    `mixtures` has shape (speeches, topics), in the order spoken. The others have one item for each
    speech, and a debate ends wherever its label or the sitting changes. Without `debates`, they
    are found from changes of subject.
    """
    texts = mixtures if isinstance(mixtures, Texts) else Texts.of(mixtures)
    speeches, count = Speeches.of(speakers, debates, word_counts, sittings), len(texts.shares)
    if len(speeches.slots) != count or count < 2 * window + 3:
        raise ValueError(
            f"Expected a speaker for each mixture, and {2 * window + 3} or more of both"
        )
    if debates is None:
        found = find_debates(texts.shares, speakers, speeches.debates)
        speeches = Speeches.of(speakers, found, word_counts, sittings)
    return Resonance(speeches, texts, window, *novelty_and_transience(texts, range(count), window))
