"""Publication rates against hidden years of real series.

Each split hides some years of one real series, fits the rest with the default priors, and asks
whether each hidden count lies in its 90% interval. A rolling origin hides everything from one year
on, and a block hides a run of years inside the series. Hidden years of one split stand or fall
together, so each split counts once, and the error is across splits. A split has failed if its
p-value is under 0.05. The target is 80% to 97%.

The priors were chosen on 67 splits, by their coverage and their interval score. The test splits
predict other series, and were drawn up before any of them was fitted, so they are the ones to
judge by. Some of their series are parts of those that served for choosing.
"""

from collections.abc import Iterator
from itertools import compress

import numpy as np
from scipy.stats import sem

from benchmarks.rates_splits import Split, for_choosing, for_testing
from wending.methods.rates.checks import Backtest, backtest

HEADER = ("Splits", "Number", "Hidden years", "Held", "Failed", "Held with the paper's priors")


def _row(name: str, tests: list[Backtest], papers: list[Backtest]) -> tuple[str, ...]:
    held = np.array([test.coverage for test in tests])
    return (
        name,
        str(len(tests)),
        str(sum(len(test.years) for test in tests)),
        f"{held.mean():.0%}" + (f" ± {sem(held):.0%}" if len(held) > 1 else ""),
        str(sum(test.p_value < 0.05 for test in tests)),
        f"{np.mean([test.coverage for test in papers]):.0%}" if papers else "",
    )


def _run(splits: list[Split], *, as_in_paper: bool = False) -> list[Backtest]:
    return [
        backtest(
            s.evidence.as_in_paper() if as_in_paper else s.evidence, s.series, s.hidden, seed=i
        )
        for i, s in enumerate(splits)
    ]


def run() -> Iterator[tuple[str, ...]]:
    splits = list(for_testing())
    tests, papers = _run(splits), _run(splits, as_in_paper=True)
    yield _row("**All the test splits**", tests, papers)
    for study in dict.fromkeys(split.study for split in splits):
        is_own = [split.study == study for split in splits]
        yield _row(study, list(compress(tests, is_own)), list(compress(papers, is_own)))
    yield _row("**The splits for choosing**, with the English novel", _run(for_choosing()), [])
