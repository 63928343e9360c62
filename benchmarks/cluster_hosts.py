"""Workers on other hosts, one of which dies.

The build and its scheduler run in one network namespace, and three workers in three others, joined
by a bridge. Each worker has an empty folder mounted over the study and its outputs, so it can read
none of their files. One is killed in the middle of the build. The 2,000 books of
[the library](library.md) are prepared as in the paper, for one fit of eight sweeps a stage, which
is large enough to be swept in shards. It needs Linux, iproute2 and root.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks import made_studies
from benchmarks.commands import tables_in, wending
from benchmarks.library import BOOK_CHARACTERS
from benchmarks.measure import Figure

_SCHEDULER = "tcp://10.0.0.1:8786"
_SETTINGS = {
    "words": {"preparation": "paper", "max_count": 0},
    "topics": {"count": 40, "max_sweeps": 8, "robustness": {"enabled": False}},
}
# It prints what the workers can see of the study, and then kills the first one that sweeps.
_KILLER = """
import os, signal, sys, time
from distributed import Client

with Client(sys.argv[1]) as client:
    client.wait_for_workers(3)
    print(sum(client.run(os.path.exists, sys.argv[2]).values()), flush=True)
    processes = client.run(os.getpid)
    while True:
        for worker, tasks in client.processing().items():
            if any("sweep_piece" in str(task) for task in tasks):
                sys.exit(os.kill(processes[worker], signal.SIGKILL))
        time.sleep(0.1)
"""


def _hosts(stack: ExitStack, count: int) -> list[list[str]]:
    """For each new namespace, the words that run a command in it. The first has the bridge."""

    def ip(command: str) -> None:
        subprocess.run(["ip", *command.split()], check=True)

    hub, *others = names = [f"wending-{os.getpid()}-{number}" for number in range(count)]
    for name in names:
        ip(f"netns add {name}")
        stack.callback(ip, f"netns delete {name}")
        ip(f"-n {name} link set lo up")
    ip(f"-n {hub} link add net0 type bridge")
    for number, name in enumerate(others, start=1):
        ip(f"-n {hub} link add net{number} master net0 up type veth peer net0 netns {name}")
    for number, name in enumerate(names, start=1):
        ip(f"-n {name} address add 10.0.0.{number}/24 dev net0")
        ip(f"-n {name} link set net0 up")
    return [["ip", "netns", "exec", name] for name in names]


def run() -> Iterator[Figure]:
    with ExitStack() as stack:

        def start(*command: object, **options: object) -> subprocess.Popen:
            process = subprocess.Popen(
                list(map(str, command)), stderr=subprocess.DEVNULL, **options
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        study = made_studies.books(scratch / "study", 2000, BOOK_CHARACTERS)
        here, there = scratch / "here", scratch / "there"
        local = wending("build", made_studies.set_settings(study, **_SETTINGS), "--out", here)
        yield Figure("On threads", str(local))

        hub, *hosts = _hosts(stack, 4)
        python, dask = [*hub, sys.executable], [sys.executable, "-m", "dask"]
        start(*hub, *dask, "scheduler", "--host", _SCHEDULER, "--no-dashboard")
        hide = ["sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', scratch]
        worker = [*dask, "worker", _SCHEDULER, "--no-nanny", "--no-dashboard", "--nthreads", 1]
        workers = [start(*host, *hide, *worker, "--interface", "net0") for host in hosts]
        killer = start(*python, "-c", _KILLER, _SCHEDULER, study, stdout=subprocess.PIPE)
        seeing = int(killer.stdout.readline())
        yield Figure("Workers that can see the study", f"{seeing} of 3", "none", seeing == 0)

        made_studies.set_settings(study, **_SETTINGS, compute={"scheduler": _SCHEDULER})
        build = [*python, "-m", "wending", "build", study, "--out", there]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        killed = sum(worker.poll() is not None for worker in workers)
        yield Figure("Workers killed during a sweep", str(killed), "1", killed == 1)
        is_same = tables_in(here) == tables_in(there)
        yield Figure("Every table is the same", "yes" if is_same else "no", "yes", is_same)
