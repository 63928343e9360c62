"""Where independent pieces of work run. Results never depend on the choice."""

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import islice
from threading import Thread
from typing import Any, Protocol, TypeVar

T = TypeVar("T")

_PARTS_PER_SUM = 8


class Workers(Protocol):
    """Runs a function over argument tuples, on this machine or on a cluster."""

    is_remote: bool
    """Whether a call costs a trip over the network, so that few large calls beat many small."""

    def map(self, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """Yield `function(*call)` for each call, in order, reading `calls` only a little ahead."""

    def map_and_sum(
        self, function: Callable[..., tuple[T, Any]], calls: Sequence[tuple[Any, ...]]
    ) -> tuple[list[T], Any]:
        """Each call gives a pair. Return the first halves, and the sum of the second halves."""

    def share(self, value: T) -> T:
        """A stand-in for a large value that many calls take. Use it only as a call's argument."""


def map_ahead(
    submit: Callable[..., "Future[T]"],
    function: Callable[..., T],
    calls: Iterable[tuple[Any, ...]],
    *,
    ahead: int,
) -> Iterator[T]:
    """Map in order with at most `ahead` calls in flight, so that a stream is never held whole."""
    pending: deque[Future[T]] = deque()
    try:
        for call in calls:
            pending.append(submit(function, *call))
            if len(pending) >= ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def in_batches(items: Iterable[T], size: Callable[[T], int], enough: int) -> Iterator[list[T]]:
    """Runs of items, each of which ends once their sizes add up to `enough`."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        if (total := total + size(item)) >= enough:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def sum_as_tree(parts: Iterator[T], count: int, add: Callable[..., T]) -> T:
    """Sum a few parts at a time. Their count alone fixes the order, and so the rounding."""

    def sums(level: Iterator[T]) -> Iterator[T]:
        while group := list(islice(level, _PARTS_PER_SUM)):
            yield add(*group)

    while count > 1:
        parts, count = sums(parts), -(-count // _PARTS_PER_SUM)
    [total] = parts
    return total


def add_in_order(first: Any, *others: Any) -> Any:
    if not others:
        return first
    total = first + others[0]
    for other in others[1:]:
        total += other
    return total


def usable_cores() -> int:
    """The cores this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Threads:
    """Local threads, one per core by default. Kernels release the GIL, so they run side by side."""

    is_remote = False

    def __init__(self, count: int | None = None) -> None:
        self.count = count or usable_cores()

    def map(self, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        if self.count == 1:
            yield from (function(*call) for call in calls)
            return
        with ThreadPoolExecutor(self.count) as pool:
            yield from map_ahead(pool.submit, function, calls, ahead=3 * self.count)

    def map_and_sum(
        self, function: Callable[..., tuple[T, Any]], calls: Sequence[tuple[Any, ...]]
    ) -> tuple[list[T], Any]:
        firsts = []

        def parts() -> Iterator[Any]:
            for first, part in self.map(function, calls):
                firsts.append(first)
                yield part

        return firsts, sum_as_tree(parts(), len(calls), add_in_order)

    def share(self, value: T) -> T:
        return value


class Processes(Threads):
    """Local processes, for long calls that spend their time in Python and so hold the GIL."""

    def map(self, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        with process_pool(self.count) as pool:
            # Far ahead, so that one long call does not leave the other processes idle.
            yield from map_ahead(pool.submit, function, calls, ahead=16 * self.count)


@contextmanager
def process_pool(count: int) -> Iterator[Executor]:
    """Processes that end with the block, whatever they are doing."""
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(count, initializer=_end_with, initargs=(os.getpid(),))
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def _end_with(parent_id: int) -> None:
    """End this process quietly on Ctrl-C, and when its parent is killed."""

    import psutil

    def watch() -> None:
        # On Windows an orphan keeps its parent's id, so ask after the parent itself.
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=watch, daemon=True).start()


ALL_CORES = Threads()
ONE_CORE = Threads(1)
