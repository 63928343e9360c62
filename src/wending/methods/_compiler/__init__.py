"""The one package that reaches into numba's and LLVM's internals."""

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock

from wending.methods.code_hash import source_hash

_LONGEST_WAIT_SECONDS = 30


class _ImportAwareCache(FunctionCache):
    """numba looks only at a kernel's own file, and would keep old code inlined from another."""

    def _index_key(self, sig: Any, codegen: Any) -> tuple[Any, ...]:
        checks = os.environ.get("NUMBA_BOUNDSCHECK")
        return *super()._index_key(sig, codegen), source_hash(self._py_func.__module__), checks

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # Unpickling a damaged file can raise anything.
            self.flush()
            return None


def compiled(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """`numba.njit`, cached on disk until its module or any module that it imports changes."""
    options["no_cfunc_wrapper"] = True  # No kernel is passed as a value, and it compiles sooner.

    def compile_lazily(function: Callable[..., Any]) -> Any:
        kernel = numba.njit(**options)(function)
        kernel._cache = _ImportAwareCache(function)
        turn = Path(kernel._cache.cache_path, f"{function.__module__}.lock")
        kernel.compile = partial(_compile_in_turn, kernel.compile, turn)
        return kernel

    return compile_lazily


def _compile_in_turn(compile_kernel: Callable[[Any], Any], turn: Path, signature: Any) -> Any:
    """A process waits for another that is compiling the same module, and then finds it cached."""
    with global_compiler_lock, ExitStack() as held:
        with suppress(OSError, NotImplementedError):  # too long a wait, or a disk without locks
            held.enter_context(FileLock(turn, _LONGEST_WAIT_SECONDS, is_singleton=True))
        return compile_kernel(signature)
