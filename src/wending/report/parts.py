"""What a section of the report is made of. The page and the figure files draw the same parts.

A part's `by` names the choices that it follows. Each of its tables is cut down to the rows that
match them, in those of the columns that the table has. A choice that the part's own section
lacks is the first of that name on the page, so that one menu of readers drives every section.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

import polars as pl
from duckdb import DuckDBPyConnection

from wending.report.sources import Source

Query = str | Callable[[DuckDBPyConnection], pl.DataFrame]
Spec = dict[str, Any]
Values = dict[str, Any]
Cite = Callable[[Source], str]
"""Gives "Murdock, Allen and DeDeo (2017)", and adds the work to the list of sources."""


@dataclass(frozen=True)
class Finding:
    """One answer, in the order in which a person wants it: what, how sure, and then the figures."""

    key: str
    """What it is about, such as "darwin: order of reading". It is unique in its section and the
    same in every build, since `wending diff` pairs findings by it and prints it."""
    verdict: str
    """The conclusion in a word or two, from a mart. A change of it is a change of conclusion."""
    statement: str
    """A sentence that a historian would say, with no terms of art."""
    sureness: str = ""
    """How sure that is, and whether it survives its checks. It always follows the statement."""
    figures: str = ""
    """The estimates, intervals and tests behind it."""
    chart: str | None = None
    """The name of the part of its section that shows it."""
    choices: Mapping[str, Any] = field(default_factory=dict)
    """The options under which that part shows it, such as {"reader_id": "darwin"}."""
    kind: Literal["result", "warning", "background"] = "result"
    """Results come first. Background, such as what was modelled, comes last."""

    @property
    def answer(self) -> str:
        return f"{self.statement} {self.sureness}".strip()

    def __str__(self) -> str:
        return f"{self.answer} {self.figures}".strip()


@dataclass(frozen=True)
class Choice:
    """A menu. Its query gives `column`, then any columns that make up an option's label.

    The first option is the default, unless a column `is_default` marks another. The page's search
    finds the options of a choice that `is_searched`, and leads to the first part that follows it.
    """

    column: str
    title: str
    query: str
    by: tuple[str, ...] = ()
    is_searched: bool = False

    @property
    def queries(self) -> dict[str, Query]:
        return {"main": self.query}


@dataclass(frozen=True)
class Chart:
    """A Vega-Lite chart of `query`, whose layers may name the tables in `extras`.

    A column `panel` splits it into small multiples. An extra table `cautions` holds warnings,
    which are shown wherever the chart is. A click on a mark sets the choice `picks`.
    """

    name: str
    title: str
    caption: str
    query: Query
    spec: Spec
    by: tuple[str, ...] = ()
    extras: Mapping[str, Query] = field(default_factory=dict)
    panel_columns: int = 2
    picks: str | None = None

    @property
    def queries(self) -> dict[str, Query]:
        return {"main": self.query, **self.extras}


@dataclass(frozen=True)
class Listing:
    """A table, headed by the query's column names. Those named in `bars` are drawn as bars too.

    A column "Title:record_id" is not shown, but makes each cell of "Title" a link that sets the
    choice `record_id`. Leave numbers unrounded: they are rounded once, when they are packed.
    """

    name: str
    title: str
    caption: str
    query: Query
    by: tuple[str, ...] = ()
    extras: Mapping[str, Query] = field(default_factory=dict)
    """Only `cautions`, as for a chart."""
    bars: tuple[str, ...] = ()
    picks: str | None = None

    @property
    def queries(self) -> dict[str, Query]:
        return {"main": self.query, **self.extras}


class Facts(Listing):
    """A listing of one row, shown as a list of labels and values. NULL values are left out."""


Part = Choice | Chart | Listing


@dataclass(frozen=True)
class Section:
    """Shown only if the table `needs` has rows."""

    name: str
    title: str
    introduction: str
    needs: str
    parts: Sequence[Part]
    findings: Callable[[DuckDBPyConnection], Sequence[Finding]] = lambda _: []
    """Its `Finding`s, the chief one first. They are asked for even if the section is not shown."""
    methods: Callable[[DuckDBPyConnection, Values, Cite], Iterable[str]] | None = None
    """The sentences of its methods, given the settings and a `Cite`. "" starts a new paragraph."""
    more_findings: Callable[[DuckDBPyConnection], Sequence[Finding]] = lambda _: []
    """Those too many to lead with, such as each reader's. The page shows the chosen ones."""
    is_appendix: bool = False
    """It is for looking things up, and comes after the sections that hold results."""
    left_out: Sequence[Part] = ()
    """What it adds to the page's account of what was left out."""

    def remembering(self) -> "Section":
        """The same section, whose findings in a warehouse are worked out once."""
        return replace(self, findings=cache(self.findings), more_findings=cache(self.more_findings))


def findings_of(
    warehouse: DuckDBPyConnection, sections: Sequence[Section]
) -> list[tuple[Section, Finding]]:
    """Every finding with its section: the results, then the warnings, then the background."""
    found = [(section, one) for section in sections for one in section.findings(warehouse)]
    return sorted(found, key=lambda pair: ("result", "warning", "background").index(pair[1].kind))


def heading_of(section: Section, finding: Finding) -> str:
    return {"warning": "Warnings", "background": "Background"}.get(finding.kind, section.title)


def all_findings(warehouse: DuckDBPyConnection, sections: Sequence[Section]) -> list[Finding]:
    """The headlines, and then each section's `more_findings`."""
    more = [finding for section in sections for finding in section.more_findings(warehouse)]
    return [finding for _, finding in findings_of(warehouse, sections)] + more


def present_sections(warehouse: DuckDBPyConnection, sections: Sequence[Section]) -> list[Section]:
    """Those that have data, in the order of the page."""
    present = [one for one in sections if warehouse.sql(f"from {one.needs} limit 1").fetchall()]
    return sorted(present, key=lambda section: section.is_appendix)


def choices_seen(section: Section, page: Sequence[Section]) -> dict[str, tuple[str, Choice]]:
    """The choice that each column means in this section, with its name on the page."""
    return {
        part.column: (f"{one.name}.{part.column}", part)
        for one in (*reversed(page), section)
        for part in one.parts
        if isinstance(part, Choice)
    }


def fetch(warehouse: DuckDBPyConnection, part: Part) -> dict[str, pl.DataFrame]:
    """All the rows of a part's tables, by name."""
    return {
        name: pl.DataFrame(warehouse.sql(query)) if isinstance(query, str) else query(warehouse)
        for name, query in part.queries.items()
    }
