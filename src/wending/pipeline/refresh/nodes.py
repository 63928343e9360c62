"""Shows each of dbt's models and tests as a task of the running flow.

prefect-dbt does this too, but reads Prefect's settings afresh for every node and line of log,
which takes several times as long as the nodes do.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from typing import Any

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.states import Cancelled, Completed, Failed, State

from wending.pipeline.plan import MODELS_AT_ONCE

Outcome = tuple[str, str]
"""dbt's status and message."""


@task(name="dbt", task_run_name="{name}", cache_policy=NO_CACHE, persist_result=False)
def _node(name: str, outcome: Callable[[], Outcome]) -> State:
    # The state is made here, since Prefect ignores one that is older than the task's start.
    return _state(*outcome())


@contextmanager
def nodes_as_tasks() -> Iterator[Callable[[Any], None]]:
    """Yield a callback for dbt's events. The tasks run on threads, so dbt never waits for them."""
    flow_context = copy_context()
    running: dict[str, Future[Outcome]] = {}

    def follow(event: Any) -> None:
        if event.info.name == "NodeStart":
            node = event.data.node_info
            outcome = running[node.unique_id] = Future()
            name = f"{node.resource_type} {node.node_name}"
            threads.submit(flow_context.copy().run, _node, name, outcome.result, return_state=True)
        elif event.info.name == "NodeFinished":
            result = event.data.run_result
            running.pop(event.data.node_info.unique_id).set_result((result.status, result.message))

    with ThreadPoolExecutor(MODELS_AT_ONCE) as threads:
        try:
            yield follow
        finally:
            for outcome in running.values():
                outcome.set_result(("skipped", "dbt stopped"))


def _state(status: str, message: str) -> State:
    if status in {"error", "fail"}:
        return Failed(message=message)
    return Cancelled(name="Skipped") if status == "skipped" else Completed(message=message)
