"""Writes report.html: one file that works offline."""

import json
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from duckdb import DuckDBPyConnection
from jinja2 import Environment, StrictUndefined

from wending.report.content import page_content
from wending.report.left_out import left_out_section, left_out_total
from wending.report.library import chart_library
from wending.report.methods_text import describe_methods
from wending.report.parts import (
    Finding,
    Section,
    Values,
    choices_seen,
    findings_of,
    heading_of,
    present_sections,
)

_SCRIPTS = ("tables", "choices", "menus", "listings", "readout", "charts", "page")


def write_report(
    warehouse: DuckDBPyConnection, areas: Sequence[Section], path: Path, title: str
) -> None:
    sections = present_sections(warehouse, areas)
    methods = describe_methods(warehouse, sections)
    sections.append(left_out_section(sections))
    findings = findings_of(warehouse, areas)
    content = page_content(warehouse, sections, findings)
    parts = content["parts"]
    shown = {f"{part['section']}-{part['name']}" for part in parts}
    [(build_id, versions)] = warehouse.execute("select build_id, versions from builds").fetchall()
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    # Vega-Lite stacks layers in the order given.
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = environment.from_string(_source("report.html")).render(
        title=title,
        findings=[_placed(section, finding, sections, shown) for section, finding in findings],
        left_out=left_out_total(warehouse),
        sections=[one for one in sections if any(part["section"] == one.name for part in parts)],
        searched=[part["title"].lower() for part in parts if part.get("isSearched")],
        content=content,
        methods=methods,
        build_id=build_id,
        version=json.loads(versions)["wending"],
        style=_source("report.css"),
        script="\n".join(_source(f"{name}.js") for name in _SCRIPTS),
        library=chart_library(),
    )
    path.write_text(page, encoding="utf-8", newline="\n")


def _source(name: str) -> str:
    return files("wending.report").joinpath("page", name).read_text("utf-8")


def _placed(section: Section, finding: Finding, page: list[Section], shown: set[str]) -> Values:
    """The finding, with the place on the page that shows it."""
    seen = choices_seen(section, page)
    at = f"{section.name}-{finding.chart}"
    return {
        "finding": finding,
        "heading": heading_of(section, finding),
        "at": at if at in shown else None,
        "choices": {seen[key][0]: str(to) for key, to in finding.choices.items() if key in seen},
    }
