"""Which of dbt's nodes a build must run."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

# One area's fit can then use the cores that another's Python or compiling leaves idle.
MODELS_AT_ONCE = 3


@dataclass(frozen=True)
class Plan:
    select: list[str]
    """The nodes to run. A table among them is kept if none of its parents turns out new."""
    empty: list[str]
    """The models of areas with no input, which become empty tables without running."""


def plan_build(
    nodes: dict[str, Any], changed: Collection[str] | None, idle: Collection[str], rerun_own: bool
) -> Plan:
    """`changed` holds the ids of the raw tables that changed, and is None in a new database."""
    models = {key: node for key, node in nodes.items() if node.resource_type in ("model", "seed")}
    resting = {key for key, node in models.items() if _is_ours(node) and node.fqn[-2] in idle}
    empty = {key for key in resting if _has_declared_columns(models[key])}

    def parents(key: str) -> list[str]:
        return getattr(models[key].depends_on, "nodes", [])

    working = _reach(
        models.keys() - resting,
        lambda key: (one for one in parents(key) if one in models and one not in empty),
    )
    if changed is not None:
        children = defaultdict(list)
        for key in working:
            for parent in parents(key):
                children[parent].append(key)
        own = [key for key in working if rerun_own and not _is_ours(models[key])]
        stale = _reach([*changed, *own], children.__getitem__) & working
        # A view always shows what its parents hold now.
        working = {key for key in stale if models[key].config.materialized != "replaced_view"}
        empty = set()
    select = [key for key in working if not models[key].is_ephemeral]
    return Plan(sorted(select), sorted(empty))


def _is_ours(node: Any) -> bool:
    return node.package_name == "wending"


def _has_declared_columns(node: Any) -> bool:
    is_table = node.config.materialized == "replaced_table" and node.language == "sql"
    return is_table and bool(node.columns) and all(one.data_type for one in node.columns.values())


def _reach(starts: Iterable[str], neighbours: Callable[[str], Iterable[str]]) -> set[str]:
    seen, waiting = set(), list(starts)
    while waiting:
        if (key := waiting.pop()) not in seen:
            seen.add(key)
            waiting.extend(neighbours(key))
    return seen
