"""Says which conclusions and inputs differ between two builds."""

import json
import re
import tempfile
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from wending.formats.problems import WendingError
from wending.pipeline.area import Area, sections_of
from wending.pipeline.database import connect, identifier
from wending.pipeline.format_1_findings import format_1_findings
from wending.pipeline.study import Outputs
from wending.pipeline.versions import WAREHOUSE_FORMAT
from wending.report.methods_text import rows_of
from wending.report.parts import Finding, Section, all_findings
from wending.report.wording import counted, listed

_MOST_NAMED_AFTER_A_BUILD = 5
_WAREHOUSE = Outputs(Path()).warehouse.name


@dataclass(frozen=True)
class Build:
    """What a comparison needs of one warehouse."""

    format_version: int
    findings: Mapping[str, Finding]
    inputs: Mapping[str, str]
    settings: Mapping[str, Any]
    versions: Mapping[str, str]

    @classmethod
    def of(cls, warehouse: duckdb.DuckDBPyConnection, sections: Sequence[Section]) -> "Build":
        [build] = rows_of(warehouse, "from builds")
        if (version := build["format_version"]) > WAREHOUSE_FORMAT:
            raise WendingError("A later Wending wrote one of the builds. Compare them with that.")
        if version == 1:
            findings = format_1_findings(warehouse)
        else:
            findings = all_findings(warehouse, sections)
        inputs = json.loads(build["input_hashes"] or "{}")
        # Only format 1 lists it, and the settings are compared one by one.
        inputs.pop("study.yml", None)
        return cls(
            version,
            {finding.key: finding for finding in findings},
            inputs,
            dict(_flattened(json.loads(build["settings"]))),
            json.loads(build["versions"]),
        )


def compare(first: Path, second: Path, areas: Sequence[Area]) -> str:
    """Each path is a study, its outputs, its archive or its warehouse."""
    (old, old_tables), (new, new_tables) = _read(first, areas), _read(second, areas)
    blocks = [
        _conclusions(old, new),
        _figures(old, new),
        _causes(old, new) or ["The inputs, settings and versions are the same."],
        _tables(old_tables, new_tables),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def earlier_build(path: Path, areas: Sequence[Area]) -> Build | str:
    """The warehouse that a build replaces, or else what to say in place of a comparison."""
    if not path.exists():
        return ""
    try:
        with connect(path, read_only=True) as warehouse:
            return Build.of(warehouse, sections_of(areas))
    # Whatever is wrong with the old tables must not keep the new ones from replacing them.
    except Exception:
        return "The earlier build could not be read, so it was not compared with this one."


def changes_since(old: Build | str, new: Build) -> str:
    """What a build says of its `earlier_build`."""
    if isinstance(old, str):
        return old
    most = _MOST_NAMED_AFTER_A_BUILD
    lines = _conclusions(old, new, most)
    if moved := _with_other_figures(old, new):
        lines.append(f"The same conclusions, with other figures: {_some(moved, most)}.")
    lines += _causes(old, new, most)
    return "\n".join(["Since the last build:", *(f"  {line}" for line in lines)])


def _read(path: Path, areas: Sequence[Area]) -> tuple[Build, dict[str, tuple[int, int]]]:
    """The build, and each table's number of rows and a hash of them."""
    try:
        with ExitStack() as stack:
            warehouse = stack.enter_context(connect(_warehouse_at(path, stack), read_only=True))
            build, tables = Build.of(warehouse, sections_of(areas)), {}
            for (name,) in warehouse.execute("show tables").fetchall():
                query = f"select count(*), sum(hash(row(*columns(*)))) from {identifier(name)}"
                [tables[name]] = warehouse.execute(query).fetchall()
            return build, {name: found for name, found in tables.items() if name != "builds"}
    except (duckdb.Error, zipfile.BadZipFile, LookupError, ValueError) as error:
        raise WendingError(f"{path} cannot be read as a build of Wending ({error}).") from None


def _warehouse_at(path: Path, stack: ExitStack) -> Path:
    if path.suffix == ".zip" and path.is_file():
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                if Path(name).name == _WAREHOUSE:
                    scratch = stack.enter_context(tempfile.TemporaryDirectory())
                    return Path(archive.extract(name, scratch))
    else:
        for candidate in path, Outputs(path).warehouse, Outputs.of(path).warehouse:
            if candidate.is_file():
                return candidate
    raise WendingError(
        f"There is no {_WAREHOUSE} in {path}. Name a study that has been built, a folder of "
        "outputs, an archive or a warehouse."
    )


def _change(was: Finding, now: Finding, old: Build, new: Build) -> str | None:
    if was.verdict != now.verdict:
        return f"Changed: {now.key}, from “{was.verdict}” to “{now.verdict}”"
    before, after = (re.sub(r"[−+-]?\d[\d,.]*", "", one.sureness) for one in (was, now))
    if before != after and old.format_version == new.format_version:
        return f"Qualified differently: {now.key}, still “{now.verdict}”"
    return None


def _pairs(old: Build, new: Build) -> list[tuple[Finding, Finding]]:
    return [(old.findings[key], now) for key, now in new.findings.items() if key in old.findings]


def _conclusions(old: Build, new: Build, most: int | None = None) -> list[str]:
    changes = [
        [heading, f"  was: {was}", f"  now: {now}"]
        for was, now in _pairs(old, new)
        if (heading := _change(was, now, old, new))
    ]
    same = len(_pairs(old, new)) - len(changes)
    counts = [f"{len(changes):,} changed"]
    for name, one, other in ("New", new, old), ("Gone", old, new):
        only = [found for key, found in one.findings.items() if key not in other.findings]
        counts += [f"{len(only):,} {name.lower()}"] if only else []
        changes += [[f"{name}: {found.key}", f"  {found}"] for found in only]
    if not changes:
        return [f"No conclusion changed ({same:,} compared)."]
    lines = [f"Conclusions: {', '.join(counts)}, {same:,} the same."]
    lines += [f"  {line}" for change in changes[:most] for line in change]
    if most and len(changes) > most:
        lines.append(f"  And {len(changes) - most:,} more.")
    if old.format_version != new.format_version:
        lines.append(
            "The builds are of different formats, so the methods changed between them as well."
        )
    return lines


def _with_other_figures(old: Build, new: Build) -> list[str]:
    return [
        now.key
        for was, now in _pairs(old, new)
        if not _change(was, now, old, new) and str(was) != str(now)
    ]


def _figures(old: Build, new: Build) -> list[str]:
    lines = [
        f"  {key}\n    was: {old.findings[key]}\n    now: {new.findings[key]}"
        for key in _with_other_figures(old, new)
    ]
    return ["The same conclusions, with other figures:", *lines] if lines else []


def _some(names: list[str], most: int | None) -> str:
    rest = [f"{len(names) - most:,} more"] if most and len(names) > most else []
    return listed([*names[:most], *rest])


def _causes(old: Build, new: Build, most: int | None = None) -> list[str]:
    lines = []
    for heading, files in {
        "Inputs changed": _differing(old.inputs, new.inputs),
        "Inputs added": sorted(new.inputs.keys() - old.inputs.keys()),
        "Inputs no longer used": sorted(old.inputs.keys() - new.inputs.keys()),
    }.items():
        if files:
            lines.append(f"{heading}: {_some(files, most)}.")
    names = _differing(old.settings, new.settings)
    # A format brings settings of its own, which nobody changed.
    if old.format_version == new.format_version:
        names += sorted(old.settings.keys() ^ new.settings.keys())
    for name in names:
        was, now = (_setting(build, name) for build in (old, new))
        lines.append(f"Setting {name}: was {was}, now {now}.")
    for name in _differing(old.versions, new.versions):
        lines.append(f"Version of {name}: was {old.versions[name]}, now {new.versions[name]}.")
    return lines


def _setting(build: Build, name: str) -> str:
    is_set = build.settings.get(name) is not None
    return json.dumps(build.settings[name], ensure_ascii=False) if is_set else "not set"


def _tables(old: dict[str, tuple[int, int]], new: dict[str, tuple[int, int]]) -> list[str]:
    empty = (0, None)
    names = [name for name in sorted(old | new) if old.get(name, empty) != new.get(name, empty)]
    lines = [f"Tables that differ: {len(names):,} of {len(old | new):,}."]
    for name in names:
        was, now = old.get(name, empty)[0], new.get(name, empty)[0]
        rows = f"{counted(was, 'row')}, now {now:,}" if was != now else "other values"
        lines.append(f"  {name}: {rows}")
    return lines


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    return sorted(key for key in old.keys() & new.keys() if old[key] != new[key])


def _flattened(settings: Mapping[str, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{above}{key}.")
        else:
            yield above + key, value
