"""dbt's parse of the project, kept for every study that this user builds.

dbt's own partial parsing starts again whenever the database's path differs, which would cost
each new study several seconds.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from dbt.contracts.graph.manifest import Manifest
from dbt.parser.manifest import extended_mashumaro_encoder, extended_mashumuro_decoder
from platformdirs import user_cache_path

from wending.pipeline import sealed
from wending.pipeline.fingerprint import short_hash
from wending.pipeline.study import Outputs
from wending.pipeline.versions import PROJECT, project_hash

_KEEP_SECONDS = 30 * 24 * 3600


def manifest_of(outputs: Outputs, parse: Callable[[], Manifest], *, lean: bool) -> Manifest:
    """The project with the study's own models. A lean one lacks the tests that a build skips."""
    own = sorted(path for path in (outputs.work / "packages").rglob("*") if path.is_file())
    models = [(path.relative_to(outputs.work), path.read_bytes()) for path in own]
    # A manifest holds the absolute path of the seeds.
    key = short_hash(PROJECT, project_hash(), models, lean)
    path = user_cache_path("wending") / "manifests" / f"{key}.msgpack"
    if packed := sealed.read(path):
        manifest = Manifest.from_msgpack(packed, decoder=extended_mashumuro_decoder)
    else:
        manifest = _lean(manifest_of(outputs, parse, lean=False)) if lean else parse()
        manifest.files = {}  # for partial parsing alone
        _remember(path, manifest.to_msgpack(extended_mashumaro_encoder))
    manifest.build_flat_graph()
    return manifest


def _lean(manifest: Manifest) -> Manifest:
    """A node costs more than most tests do, so `check_changed_tables` tests all keys in one."""
    for node in list(manifest.nodes.values()):
        # dbt makes Python models and those with constraints a `table`, which would track nothing.
        if node.package_name == "wending" and node.config.materialized in ("table", "view"):
            node.config.materialized = f"replaced_{node.config.materialized}"
        if node.resource_type != "test" or node.package_name != "wending":
            continue
        if "ci" not in node.tags:
            test = getattr(node, "test_metadata", None)
            if not test or test.name != "keyed_and_finite":
                continue
            tested = manifest.nodes[node.attached_node]
            tested.meta = tested.meta | {"keyed_and_finite": test.kwargs}
        del manifest.nodes[node.unique_id]
    own = {key: test for key, test in manifest.unit_tests.items() if test.package_name != "wending"}
    manifest.unit_tests = own
    return manifest


def _remember(path: Path, packed: bytes) -> None:
    """A home that is read-only or full only costs time."""
    with suppress(OSError):
        sealed.write(path, packed)
        for other in path.parent.iterdir():
            if other.stat().st_mtime < time.time() - _KEEP_SECONDS:
                other.unlink()
