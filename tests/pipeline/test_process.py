import os
import shutil
import subprocess
import sys
import time

import pytest

from wending.areas import AREAS
from wending.pipeline.head_start import head_start
from wending.pipeline.versions import PACKAGE

RUN_A_KERNEL = """
from wending.methods import vector_math
vector_math.log2(2.0)
print(vector_math.__file__, len(vector_math.log2.stats.cache_hits))
"""
AS_A_COMMAND = "from wending.pipeline.process import configure_process; configure_process()"


@pytest.fixture
def cache_hits(tmp_path):
    """Runs a kernel from an install that takes no cache, even from root."""
    install = tmp_path / "install"
    shutil.copytree(PACKAGE, install / "wending", ignore=shutil.ignore_patterns("__pycache__"))
    (install / "wending/methods/__pycache__").touch()

    def run(preamble, home):
        environment = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"}
        environment |= {"PYTHONPATH": str(install), "HOME": str(home), "XDG_CACHE_HOME": str(home)}
        command = [sys.executable, "-c", preamble + RUN_A_KERNEL]
        source, hits = subprocess.check_output(command, env=environment, text=True).rsplit(None, 1)
        assert source.startswith(str(install))
        return int(hits)

    return run


@pytest.mark.parametrize("preamble", ["", AS_A_COMMAND], ids=["python", "command"])
def test_a_read_only_install_compiles_once(cache_hits, tmp_path, preamble):
    assert [cache_hits(preamble, tmp_path / "home") for _ in range(2)] == [0, 1]


def test_a_command_runs_with_nowhere_to_cache(cache_hits, tmp_path):
    (tmp_path / "file").touch()
    assert cache_hits(AS_A_COMMAND, tmp_path / "file/home") == 0


def test_processes_that_need_one_kernel_at_once_compile_it_once(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    options = {"env": environment, "stdout": subprocess.PIPE, "text": True}
    runs = [subprocess.Popen([sys.executable, "-c", RUN_A_KERNEL], **options) for _ in range(2)]
    assert sorted(run.communicate()[0].split()[-1] for run in runs) == ["0", "1"]


def test_a_head_start_rehearses_each_area_once(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    marks = [tmp_path / "wending/rehearsed" / area.name for area in AREAS]
    with head_start(AREAS, threads=2):
        deadline = time.monotonic() + 200
        while not all(mark.exists() for mark in marks):
            assert time.monotonic() < deadline, [mark.name for mark in marks if not mark.exists()]
            time.sleep(0.1)
    monkeypatch.delattr("wending.pipeline.head_start.process_pool")
    with head_start(AREAS, threads=2):
        pass
