"""Workers on a Dask cluster. All that they need is sent to them, so they share no disk."""

import ctypes
import platform
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from operator import getitem
from typing import TYPE_CHECKING, Any, TypeVar

from wending.formats.problems import WendingError
from wending.methods.parallel import Threads, Workers, add_in_order, map_ahead, sum_as_tree
from wending.pipeline.settings.operation import Compute
from wending.pipeline.versions import product_hash

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")

_WAIT_SECONDS = 30
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGEST_REUSED_BYTES = 32 * 2**20


def workers_for(compute: Compute) -> Workers:
    return Cluster(compute.scheduler) if compute.scheduler else Threads(compute.threads)


class Cluster:
    """Connects on first use, so that a build with nothing to fit needs no scheduler."""

    is_remote = True

    def __init__(self, address: str) -> None:
        self.address = address

    def map(self, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        threads = sum(_client(self.address).nthreads().values())
        return map_ahead(self._submit, function, calls, ahead=3 * max(threads, 1))

    def map_and_sum(
        self, function: Callable[..., tuple[T, Any]], calls: Sequence[tuple[Any, ...]]
    ) -> tuple[list[T], Any]:
        """The workers pass the parts among themselves, and only their sum comes back."""
        firsts = []

        def parts() -> Iterator[Any]:
            for call in calls:
                pair = self._submit(function, *call)
                firsts.append(self._submit(getitem, pair, 0))
                yield self._submit(getitem, pair, 1)

        total = sum_as_tree(parts(), len(calls), partial(self._submit, add_in_order))
        return _client(self.address).gather((firsts, total))

    def share(self, value: T) -> T:
        # A task, not scattered data: the scheduler can run it again if its worker dies.
        return self._submit(_hold, value)

    def _submit(self, function: Callable[..., Any], *arguments: Any) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return _client(self.address).submit(function, *arguments, pure=False)


def _reuse_freed_memory() -> None:
    """Give a worker the limits that glibc would reach by itself.

    Dask starts it with one that has every array fetched anew from the system, which is slow.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGEST_REUSED_BYTES)
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, 2 * _LARGEST_REUSED_BYTES)


def _hold(value: T) -> T:
    return value


@cache
def _client(address: str) -> "Client":
    try:
        from distributed import Client
    except ImportError:
        raise WendingError("`compute.scheduler` needs Wending's `dask` extra.") from None
    try:
        client = Client(address, timeout=_WAIT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, timeout=_WAIT_SECONDS)
    except (OSError, ValueError) as error:
        raise WendingError(
            f"No Dask worker answers through {address} ({error}). "
            "Start the scheduler and its workers, or remove `compute.scheduler`."
        ) from None
    hashes = client.run(product_hash, on_error="return")
    if others := [worker for worker, found in hashes.items() if found != product_hash()]:
        raise WendingError(
            f"The Dask worker at {others[0]} has other versions of Wending or its libraries, "
            "which could change the tables. Install the same ones everywhere."
        )
    client.run(_reuse_freed_memory)
    return client
