"""The steps of a build, in order. The command line and the Prefect flow both run these.

Each step imports what it needs, so that a build with nothing to do ends at once.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wending.pipeline import working
from wending.pipeline.database import connect
from wending.pipeline.fingerprint import Fingerprint, short_hash
from wending.pipeline.receipt import Receipt, sizes_and_times
from wending.pipeline.study import Outputs, Study

if TYPE_CHECKING:
    from wending.pipeline.load.snapshot import Snapshot

Following = Callable[[], AbstractContextManager[Callable[[Any], None] | None]]


def build(study: Study, outputs: Outputs) -> str:
    """Bring the outputs up to date with the study, and return the summary."""
    with working.exclusive(outputs):
        return update(study, outputs)


def update(
    study: Study,
    outputs: Outputs,
    step: Callable[[Any], Any] = lambda function: function,
    following: Following = nullcontext,
) -> str:
    """A build, under its lock. `step` wraps each step, and `following` gets dbt's events."""
    last, fingerprint = Receipt.of(outputs), step(Fingerprint.of)(study)
    # Whoever has run plain dbt expects `wending sql` to return to the published tables.
    can_stand = last.can_stand(outputs) and working.handed_over_at(outputs) is None
    if can_stand and (last.key, last.study_folder) == (fingerprint.key, str(study.folder)):
        return _unchanged(last, outputs)

    snapshot = step(check)(study, outputs, fingerprint, last)
    receipt = replace(last, build_id=snapshot.build_id, title=study.title)
    is_same = can_stand and receipt == last
    if not is_same:
        from wending.pipeline.head_start import head_start

        busy = [area for area in study.areas if area.name not in snapshot.idle_areas]
        with head_start(busy, study.settings.compute.threads):
            # dbt takes a second or two to import, while loading mostly waits for files.
            with ThreadPoolExecutor(1) as beside:
                beside.submit(import_module, "wending.pipeline.transform")
                changed = step(load)(study, outputs, fingerprint, snapshot)
            with following() as follow:
                reads_outside = build_tables(
                    study, outputs, snapshot, changed, last.reads_outside, follow
                )
        working.seal(outputs, _models_id(fingerprint, snapshot), by_hand=False)
        receipt, news = step(publish)(study, outputs, replace(receipt, reads_outside=reads_outside))
    key = fingerprint.key if fingerprint.still_holds(study) else None
    replace(receipt, key=key, study_folder=str(study.folder)).save(outputs)
    return _unchanged(last, outputs) if is_same else receipt.summary + news + _where(outputs)


def load_by_hand(study: Study, outputs: Outputs) -> None:
    """Load the working database and leave it to plain dbt."""
    from wending.pipeline.load.snapshot import take_snapshot

    fingerprint = Fingerprint.of(study)
    snapshot = take_snapshot(study, fingerprint)
    load(study, outputs, fingerprint, snapshot, by_hand=True)
    working.seal(outputs, _models_id(fingerprint, snapshot), by_hand=True)


def document(study: Study, outputs: Outputs) -> Path:
    """Write dbt's documentation, the study's own models included."""
    from wending.pipeline.transform import write_docs

    with working.exclusive(outputs):
        working.copy_own_models(study, outputs)
        return write_docs(outputs)


def check(study: Study, outputs: Outputs, fingerprint: Fingerprint, last: Receipt) -> "Snapshot":
    """Read the inputs, and refuse before any long work if the build would destroy something."""
    from wending.pipeline import identity
    from wending.pipeline.ledger import Ledger
    from wending.pipeline.load.snapshot import take_snapshot

    snapshot = take_snapshot(study, fingerprint)
    ledger = Ledger.of(outputs)
    ledger.require(outputs, [outputs.warehouse.name, outputs.report.name, "parquet/builds.parquet"])
    identity.require_same_study(study, outputs, ledger.places, fingerprint.files, last.study_folder)
    identity.require_texts(study, outputs)
    return snapshot


def load(
    study: Study,
    outputs: Outputs,
    fingerprint: Fingerprint,
    snapshot: "Snapshot",
    *,
    by_hand: bool = False,
) -> list[str] | None:
    """Bring the raw tables up to date, and return what `write_raw` does."""
    from wending.pipeline.load.raw import write_raw
    from wending.pipeline.load.text_store import store_texts

    working.reopen(outputs, _models_id(fingerprint, snapshot), by_hand=by_hand)
    working.copy_own_models(study, outputs)
    fingerprint.confirm(study, working.own_models(study))
    text_files = store_texts(outputs.work / "texts", study, snapshot.volumes, fingerprint)
    with connect(outputs.working_database) as database:
        return write_raw(database, snapshot, text_files)


def build_tables(
    study: Study,
    outputs: Outputs,
    snapshot: "Snapshot",
    changed: list[str] | None,
    read_outside: bool,
    follow: Callable[[Any], None] | None,
) -> bool:
    """Run dbt on what changed, and return whether the study's own models read outside files."""
    from wending.pipeline.transform import transform_changes

    followers = [follow] if follow else []
    idle, is_serial = snapshot.idle_areas, study.settings.compute.threads == 1
    nodes = transform_changes(outputs, changed, idle, read_outside, is_serial, followers)
    return working.reads_outside(outputs, [node for node in nodes if node.package_name == "study"])


def publish(study: Study, outputs: Outputs, receipt: Receipt) -> tuple[Receipt, str]:
    """Put the new outputs in place. Return their receipt, and what else to tell the user."""
    from wending.pipeline import publish as publishing
    from wending.pipeline.area import sections_of
    from wending.pipeline.cache import Cache
    from wending.pipeline.diff import Build, changes_since, earlier_build
    from wending.pipeline.draft import draft_tables, takes_turns
    from wending.pipeline.identity import places_of
    from wending.pipeline.ledger import Ledger
    from wending.pipeline.recognise import clear_format_1
    from wending.report.document import write_report
    from wending.report.summary import summarise

    draft = publishing.empty_draft(outputs)
    in_place = receipt.versions_in_place(outputs)
    # DuckDB's share of each job frees the GIL for the others.
    with ThreadPoolExecutor(2) as beside, connect(outputs.working_database) as tables:
        earlier = beside.submit(earlier_build, outputs.warehouse, study.areas)
        drafted = beside.submit(draft_tables, outputs, draft, in_place)
        if takes_turns(outputs):
            drafted.result()
        sections = [section.remembering() for section in sections_of(study.areas)]
        summary = summarise(tables, sections)
        write_report(tables, sections, draft.report, study.title)
        changes = changes_since(earlier.result(), Build.of(tables, sections))
        marts = drafted.result()
    versions = {mart.name: mart.version for mart in marts if mart.version}
    ledger = Ledger.of(outputs)
    ledger.places = places_of(study, outputs)
    names = publishing.publish(draft, outputs, ledger)
    news = changes and f"\n{changes}"
    if versions != receipt.versions and publishing.remove_figures(outputs, ledger):
        news += (
            "\nThe figures of the earlier tables were removed. `wending figures` draws them anew."
        )
    clear_format_1(outputs)
    Cache(outputs.work / "cache").prune()
    files = sizes_and_times(outputs, names)
    return replace(receipt, summary=summary, files=files, versions=versions), news


def _models_id(fingerprint: Fingerprint, snapshot: "Snapshot") -> str:
    return short_hash(fingerprint.models_id, snapshot.idle_areas)


def _unchanged(last: Receipt, outputs: Outputs) -> str:
    return f"Nothing has changed since the last build.\n{last.summary}{_where(outputs)}"


def _where(outputs: Outputs) -> str:
    return f"\nReport:    {outputs.report}\nWarehouse: {outputs.warehouse}"
