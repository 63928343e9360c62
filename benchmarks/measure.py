"""What every benchmark shares: its rows, its clock and the real data."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

ROOT = Path(__file__).parents[1]
SHARED = Path(os.environ.get("WENDING_SHARED", ROOT.parent / "shared"))


@dataclass(frozen=True)
class Figure:
    """One row of the benchmarks page. `met` is None where there is no target."""

    name: str
    value: str
    target: str = ""
    met: bool | None = None


def cpu_timed(work: Callable[[], T]) -> tuple[T, float]:
    """The result of `work`, and the CPU seconds of this process and of children that it awaited."""

    def used() -> float:
        return time.process_time() + sum(os.times()[2:4])

    start = used()
    return work(), used() - start


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """The result of `work`, and the seconds it took."""
    start = time.perf_counter()
    return work(), time.perf_counter() - start
