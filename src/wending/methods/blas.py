"""Linear algebra on one thread, so that its last digits do not depend on the number of cores."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

from threadpoolctl import threadpool_limits

_lock = Lock()
_limit = ExitStack()
_holders = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, so it lasts until the last thread has left its block."""
    global _holders
    # scipy brings a BLAS of its own, and only one that is loaded can be limited.
    import scipy.linalg  # noqa: F401

    with _lock:
        if not _holders:
            _limit.enter_context(threadpool_limits(1, user_api="blas"))
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if not _holders:
                _limit.close()
