"""Runs `dbt build` on the working database, and puts its failures in plain words."""

import json
import os
import re
import shutil
import signal
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner, dbtRunnerResult
from dbt.contracts.graph.manifest import Manifest

from wending.formats.problems import WendingError
from wending.pipeline import progress
from wending.pipeline.parsed import manifest_of
from wending.pipeline.plan import MODELS_AT_ONCE, plan_build
from wending.pipeline.study import Outputs
from wending.pipeline.versions import PROJECT

Followers = Sequence[Callable[[Any], None]]

_PLANNED = "wending_planned"
# dbt hands back a Python model's exception as the text of its traceback.
_PLAIN_ERROR = re.compile(
    r"^\s*(?:wending\.\S+Error|OSError|_duckdb\.(?:IO|Transaction|Fatal)Exception): (.*)\Z",
    re.MULTILINE | re.DOTALL,
)


def transform(outputs: Outputs, select: Sequence[str] = ()) -> None:
    """Build the selected models, or all of them, with every test, as plain `dbt build` does."""
    manifest = manifest_of(outputs, partial(_parse, outputs), lean=False)
    selection = ["--indirect-selection", "buildable", "--select", *select] if select else []
    _invoke(outputs, ["build", *selection], manifest)


def transform_changes(
    outputs: Outputs,
    changed: Collection[str] | None,
    idle: Collection[str],
    rerun_own: bool,
    is_serial: bool,
    followers: Followers = (),
) -> list[Any]:
    """Build what `plan_build` picks, and return those nodes. `followers` get dbt's events."""
    manifest = manifest_of(outputs, partial(_parse, outputs), lean=True)
    plan = plan_build(manifest.nodes, changed, idle, rerun_own)
    if not plan.select:
        return []
    variables = json.dumps({"tracks_changes": True, "empty_models": plan.empty})
    threads = str(1 if is_serial else MODELS_AT_ONCE)
    # dbt searches every node for each name that it is given, and only once for a tag.
    for key in plan.select:
        manifest.nodes[key].tags.append(_PLANNED)
    arguments = ["build", "--vars", variables, "--threads", threads, "--select", f"tag:{_PLANNED}"]
    with ExitStack() as stack:
        advances: list[Callable[[], None]] = []

        def follow(event: Any) -> None:
            if event.info.name == "ConcurrencyLine":
                total = event.data.node_count
                advances.append(stack.enter_context(progress.step("Building tables", total)))
            elif event.info.name == "NodeFinished" and advances:
                advances[0]()

        outcome = _invoke(outputs, arguments, manifest, [follow, *followers])
    return [result.node for result in outcome.results]


def write_docs(outputs: Outputs) -> Path:
    """dbt's documentation as one page. It holds this machine's paths, so it stays private."""
    _invoke(outputs, ["docs", "generate", "--static"], options=())
    return outputs.work / "target" / "static_index.html"


def _parse(outputs: Outputs) -> Manifest:
    return _invoke(outputs, ["parse", "--no-partial-parse"])


def _invoke(
    outputs: Outputs,
    arguments: list[str],
    manifest: Manifest | None = None,
    followers: Followers = (),
    options: Sequence[str] = ("--no-write-json",),
) -> Any:
    for folder in "target", "logs":
        shutil.rmtree(outputs.work / folder, ignore_errors=True)
    arguments = [
        *arguments,
        *options,
        *("--project-dir", str(PROJECT)),
        *("--profiles-dir", str(PROJECT)),
        *("--target-path", str(outputs.work / "target")),
        *("--log-path", str(outputs.work / "logs")),
        *("--log-level", "none"),
        *("--log-level-file", "info"),
        "--no-send-anonymous-usage-stats",
    ]
    # polars makes waits resume after Ctrl-C, so dbt would not hear it until a fit had ended.
    if hasattr(signal, "siginterrupt"):
        signal.siginterrupt(signal.SIGINT, True)
    try:
        with _environment_of(outputs):
            outcome = dbtRunner(manifest, callbacks=list(followers)).invoke(arguments)
    finally:
        # The adapter would keep the file's lock until this process ends.
        DuckDBConnectionManager.close_all_connections()
    if not outcome.success:
        raise WendingError(_explain(outcome, outputs))
    return outcome.result


@contextmanager
def _environment_of(outputs: Outputs) -> Iterator[None]:
    """Point dbt at the outputs, and hide `DBT_*` variables that were set for other projects."""
    before = dict(os.environ)
    for name in before:
        if name.startswith("DBT_"):
            del os.environ[name]
    os.environ["WENDING_PRIVATE"] = str(outputs.work)
    try:
        yield
    finally:
        del os.environ["WENDING_PRIVATE"]
        os.environ.update(before)


def _explain(outcome: dbtRunnerResult, outputs: Outputs) -> str:
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    lines = [str(outcome.exception)] if outcome.exception else []
    for result in getattr(outcome.result, "results", []):
        if result.status == "fail":
            lines.append(f"The data test {result.node.name} failed on {result.failures} rows.")
        elif result.status == "error":
            plain = _PLAIN_ERROR.search(result.message)
            lines.append(plain[1].strip() if plain else result.message)
    log = outputs.work / "logs" / "dbt.log"
    return "\n".join([*dict.fromkeys(lines), f"Nothing was published. dbt's log is {log}"])
