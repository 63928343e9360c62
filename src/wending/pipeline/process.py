"""Process-wide settings that suit a build. The command line applies them; importing never does."""

import atexit
import gc
import io
import logging
import os
import shutil
import sys
import tempfile
from contextlib import suppress

from platformdirs import user_cache_path


def configure_process() -> None:
    """Call it before numpy or numba loads."""
    # numba would write its compiled code into the install folder.
    os.environ.setdefault("NUMBA_CACHE_DIR", _compiled_code_folder())
    # Work is spread over cores by item, and BLAS's own threads would only compete with that.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # After Ctrl-C, Python's helper process would list each lock that it tidies away.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    # dbt makes millions of long-lived objects, and collecting among them is wasted time.
    gc.set_threshold(100_000, 20, 20)
    # So is freeing them one by one at the end, which would take most of a second.
    atexit.register(gc.freeze)
    # On a full disk, one message and not a traceback for each line of dbt's log.
    logging.raiseExceptions = False


def configure_output() -> None:
    """Titles come in every script, and Windows would write redirected output in a narrow one."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _compiled_code_folder() -> str:
    """numba fails if it can write nowhere, so an account with no home compiles on each run."""
    folder = user_cache_path("wending") / "numba"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if os.access(folder, os.W_OK):
        return str(folder)
    temporary = tempfile.mkdtemp(prefix="wending-")
    atexit.register(shutil.rmtree, temporary, ignore_errors=True)
    return temporary
