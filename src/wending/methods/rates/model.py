"""The evidence about a yearly rate, and the priors on it. Every prior is a 90% interval."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import exp, log
from statistics import NormalDist, linear_regression, median
from typing import Literal, NamedTuple

Interval = tuple[float, float]
Role = Literal["complete", "superset", "scaled", "partial"]
Quantiles = Mapping[float, float]

NOISE: Interval = (0.01, 0.3)
FROM_COUNTS: Interval = (0, 0)
BEND_YEARS = 30
# What a year's level can rest on, firmest first. All but the first are priors.
FOOTINGS = ("counts", "belief", "factor", "coverage", "share", "trend")
_FOOTING_OF = {"complete": "counts", "scaled": "factor", "partial": "coverage", "superset": "share"}


class Normal(NamedTuple):
    mean: float
    sd: float

    @classmethod
    def between(cls, bounds: Iterable[float]) -> "Normal":
        """The normal distribution with 5% of its mass beyond each bound."""
        return cls.through(dict(zip((0.05, 0.95), bounds, strict=True)))

    @classmethod
    def through(cls, quantiles: Quantiles) -> "Normal":
        """The normal distribution nearest to two or more quantiles, by least squares."""
        scores = [NormalDist().inv_cdf(probability) for probability in quantiles]
        sd, mean = linear_regression(scores, [float(value) for value in quantiles.values()])
        return cls(mean, sd)


@dataclass(frozen=True)
class Drift:
    """The prior of a rate or a share that follows a trend and wanders around it.

    Attributes:
        level: The trend's value in the middle year. `FROM_COUNTS` scales the rate's to the data.
        change: What the trend multiplies the rate, or a share's odds, by from the first year to
            the last.
        deviation: The standard deviation of the log rate or log odds around the trend.
        length_years: The length scale l in the kernel exp(-(t - t')^2 / l^2).
        bend: The standard deviation of a second, slow departure, whose length is `BEND_YEARS`.
    """

    level: Interval
    change: Interval
    deviation: Interval
    length_years: Interval
    bend: float = 0


# Without a bend, a generation of stagnation is put down to whichever series may have lost coverage.
# Real rates also jump after calm stretches, which a small deviation would learn to rule out.
RATE = Drift(FROM_COUNTS, change=(0.005, 200), deviation=(0.2, 0.7), length_years=(2, 12), bend=0.4)
PAPER_RATE = replace(RATE, deviation=(0.03, 0.6), length_years=(1, 10), bend=0)
# Real shares lie still for decades and then double, so a calm stretch must not rule out a swing.
SHARE = Drift(level=(0.02, 0.25), change=(0.1, 10), deviation=(0.3, 0.8), length_years=(8, 20))
PAPER_SHARE = replace(SHARE, change=(0.8, 5), deviation=(0.05, 0.5), length_years=(8, 36))
COVERAGE = Drift(level=(0.2, 0.99), change=(0.02, 50), deviation=(0.1, 1), length_years=(8, 36))
CATEGORIES = Drift(level=(0.1, 10), change=(0.05, 20), deviation=(0.05, 1), length_years=(5, 40))
SHARE_CHANGE_YEARS = 120


def default_share(role: Role, year_count: int, share: Drift = SHARE) -> Drift:
    """Over a short span, a superset's share gets only its part of the whole change."""
    if role != "superset":
        return COVERAGE
    part = min(year_count / SHARE_CHANGE_YEARS, 1)
    return replace(share, change=(share.change[0] ** part, share.change[1] ** part))


@dataclass(frozen=True)
class Series:
    """One source of yearly counts.

    Attributes:
        name: What `of` and the results call it.
        role: How its mean follows from the rate.
        counts: The count in each year that has one.
        factor: For a scaled series, the prior of its constant factor.
        of: For a scaled series, the series whose mean it multiplies. None is the rate.
        drift: The prior of the rate's share of a superset, or of a partial series' coverage.
            None is the `default_share`.
        noise: The scatter beyond Poisson as a fraction of the mean, which is 1 / sqrt(phi).
    """

    name: str
    role: Role
    counts: Mapping[int, float] = field(default_factory=dict)
    factor: Interval | None = None
    of: str | None = None
    drift: Drift | None = None
    noise: Interval = NOISE


@dataclass(frozen=True)
class Evidence:
    """All that is known of one rate.

    Attributes:
        years: The first and last year to estimate.
        series: The counts.
        beliefs: By year, an expert's quantiles of the rate, as {probability: rate}.
        rate: The prior of the rate.
    """

    years: tuple[int, int]
    series: Sequence[Series]
    beliefs: Mapping[int, Quantiles] = field(default_factory=dict)
    rate: Drift = RATE

    def __post_init__(self) -> None:
        if len({series.name for series in self.series}) < len(self.series):
            raise ValueError("Every series needs a name of its own")
        for series in self.series:
            if (series.role == "scaled") != (series.factor is not None):
                raise ValueError(f"{series.name}: scaled series, and only they, need a factor")
            if any(count < 0 for count in series.counts.values()):
                raise ValueError(f"{series.name}: counts cannot be negative")
            self.lineage(series)
        dated = {*self.beliefs, *(year for series in self.series for year in series.counts)}
        if outside := sorted(dated - set(self.span)):
            raise ValueError(f"Expected years within {self.years}, got {outside[0]}")

    @property
    def span(self) -> range:
        return range(self.years[0], self.years[1] + 1)

    def named(self, name: str) -> Series:
        for series in self.series:
            if series.name == name:
                return series
        choices = ", ".join(series.name for series in self.series)
        raise ValueError(f"There is no series called {name}. The choices are {choices}")

    def lineage(self, series: Series) -> list[Series]:
        """The series, then the one it is a multiple of, and so on."""
        chain = [series]
        while (parent := chain[-1].of) is not None:
            if self.named(parent) in chain:
                raise ValueError(f"{parent} is, through `of`, a multiple of itself")
            chain.append(self.named(parent))
        return chain

    def anchors(self) -> list[float]:
        """Rough log rates, one per count or belief that is tied to the rate by a known ratio."""
        log_rates = [belief_on_log_scale(quantiles).mean for quantiles in self.beliefs.values()]
        for series in self.series:
            chain = self.lineage(series)
            if chain[-1].role in ("complete", "scaled"):
                log_factor = sum(log(end) / 2 for link in chain for end in link.factor or ())
                log_rates += [log(count + 0.5) - log_factor for count in series.counts.values()]
        return log_rates

    @property
    def fixes_level(self) -> bool:
        """False where twice the rate with half the share would explain the counts as well."""
        return bool(self.anchors())

    def rate_prior(self) -> Drift:
        """The rate's prior. An unstated level is within 20 times the anchors' typical rate."""
        if self.rate.level != FROM_COUNTS:
            return self.rate
        typical = exp(median(self.anchors()))
        return replace(self.rate, level=(typical / 20, typical * 20))

    def share_prior(self, series: Series) -> Drift:
        return series.drift or default_share(series.role, len(self.span))

    def with_counts(self, name: str, counts: Mapping[int, float]) -> "Evidence":
        """The same evidence with other counts for one series. No counts leaves it out."""
        changed = [replace(s, counts=counts) if s.name == name else s for s in self.series]
        return replace(self, series=changed)

    def as_in_paper(self) -> "Evidence":
        """The same evidence, with a rate that may hug its trend and shares that rise gently."""
        paper = default_share("superset", len(self.span), PAPER_SHARE)
        changed = [
            replace(s, drift=replace(paper, level=self.share_prior(s).level))
            if s.role == "superset"
            else s
            for s in self.series
        ]
        rate = replace(PAPER_RATE, level=self.rate.level, change=self.rate.change)
        return replace(self, series=changed, rate=rate)

    def footing(self, year: int) -> tuple[str, str | None]:
        """The firmest of `FOOTINGS` that the year's level has, and the series that gives it."""
        found: list[tuple[str, str | None]] = [
            ("belief" if year in self.beliefs else "trend", None)
        ]
        for series in self.series:
            if year in series.counts:
                root = self.lineage(series)[-1]
                source = root if root.role in ("superset", "partial") else series
                found.append((_FOOTING_OF[source.role], source.name))
        return min(found, key=lambda pair: FOOTINGS.index(pair[0]))


def belief_on_log_scale(quantiles: Quantiles) -> Normal:
    """The log-normal distribution that stands for an expert's quantiles."""
    return Normal.through({probability: log(rate) for probability, rate in quantiles.items()})
