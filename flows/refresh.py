"""The steps of a build as a Prefect flow, with one task for each of dbt's models and tests."""

from pathlib import Path

from prefect import flow, get_run_logger, task
from prefect.artifacts import create_markdown_artifact
from prefect.cache_policies import NO_CACHE
from prefect.states import Failed, State

from wending.build import steps, working
from wending.build.fingerprint import Fingerprint
from wending.problems import WendingError
from wending.refresh.nodes import nodes_as_tasks
from wending.refresh.settling import settled_study
from wending.refresh.summary import as_markdown, retry_if_transient
from wending.study import Outputs

step = task(
    cache_policy=NO_CACHE,
    persist_result=False,
    retries=2,
    retry_delay_seconds=5,
    retry_condition_fn=retry_if_transient,
)


@flow(name="wending-refresh", persist_result=False)
def refresh(folder: str, out: str) -> str | State:
    """Load the study in `folder`, build its tables and publish them to `out`."""
    try:
        summary = _build(Path(folder), Outputs(Path(out)))
    except WendingError as error:
        create_markdown_artifact(as_markdown(str(error)), key="summary")
        return Failed(message=str(error))
    create_markdown_artifact(as_markdown(summary), key="summary")
    get_run_logger().info(summary)
    return summary


def _build(folder: Path, outputs: Outputs) -> str:
    with working.exclusive(outputs):
        study, waiting = step(settled_study)(folder, outputs)
        if study is None:
            return waiting
        fingerprint = step(Fingerprint.of)(study)
        if summary := steps.unchanged_summary(outputs, fingerprint):
            return waiting + summary
        step(working.load)(study, outputs, fingerprint)
        with nodes_as_tasks() as follow:
            steps.build_tables(outputs, follow)
        return waiting + step(steps.publish_outputs)(outputs, fingerprint)
