"""What the page's script is given: every part with its tables, and the choices that it follows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice

import polars as pl
from duckdb import DuckDBPyConnection

from wending.methods.parallel import ALL_CORES
from wending.report.fitting import fitted
from wending.report.marks import THEME
from wending.report.packing import NO_TEXTS, pack, pool_of, rounded_for_chart, rounded_for_listing
from wending.report.parts import (
    Chart,
    Choice,
    Facts,
    Finding,
    Listing,
    Part,
    Section,
    Values,
    choices_seen,
    fetch,
)

MAX_MENU_BYTES = 12_000_000
"""What all the options of one menu, such as the readers, may add to the file."""


@dataclass
class _Entry:
    """A part, as far as it is ready for the page."""

    fields: Values
    tables: dict[str, pl.DataFrame]
    packed: dict[str, str] = field(default_factory=dict)
    answers: list[Finding] = field(default_factory=list)


def page_content(
    warehouse: DuckDBPyConnection,
    sections: Sequence[Section],
    findings: Sequence[tuple[Section, Finding]],
) -> Values:
    """The parts that have something to show, in the order of the page."""
    names_in = {section.name: _choice_names(section, sections) for section in sections}
    calls = ((warehouse.cursor(), s, part, names_in[s.name]) for s in sections for part in s.parts)
    entries, fetched = [], ALL_CORES.map(_entry, calls)
    for section in sections:
        names = names_in[section.name]
        own = list(islice(fetched, len(section.parts)))
        headlines = [finding for one, finding in findings if one is section and finding.chart]
        for finding in (*headlines, *section.more_findings(warehouse)):
            if shower := next(_showing(finding, own, names), None):
                shower.answers.append(finding)
        for entry in own:
            _add_answers(entry, names)
        entries += [one for one in own if one.answers or one.tables["main"].height]
    # Titles and names recur in many tables, and are stored once.
    pool = pool_of(entry.tables["main"] for entry in entries if entry.fields.get("isSearched"))
    packed = ALL_CORES.map(
        pack, ((frame, pool) for one in entries for frame in one.tables.values())
    )
    for entry in entries:
        entry.packed = {name: next(packed) for name in entry.tables}
    for entry in entries:
        if entry.fields["kind"] == "choice" and not entry.fields["by"]:
            _drop_late_options(entry, entries, pool)
    return {
        "theme": THEME,
        "pool": pack(pool.to_frame(), NO_TEXTS),
        "parts": [entry.fields | {"tables": entry.packed} for entry in entries],
    }


def _choice_names(section: Section, page: Sequence[Section]) -> dict[str, str]:
    return {column: name for column, (name, _) in choices_seen(section, page).items()}


def _entry(
    cursor: DuckDBPyConnection, section: Section, part: Part, names: dict[str, str]
) -> _Entry:
    with cursor:
        frames = fetch(cursor, part)
    fields: Values = {
        "section": section.name,
        "title": part.title,
        "by": [names[column] for column in part.by if column in names],
    }
    if isinstance(part, Choice):
        fields |= {"kind": "choice", "name": part.column, "isSearched": part.is_searched}
    else:
        fields |= {"name": part.name, "caption": part.caption, "picks": names.get(part.picks or "")}
    if isinstance(part, Chart):
        spec = fitted(part.spec, frames)
        fields |= {"kind": "chart", "spec": spec, "panelColumns": part.panel_columns}
        frames = {name: rounded_for_chart(frame) for name, frame in frames.items()}
    elif isinstance(part, Listing):
        frames["main"], decimals = rounded_for_listing(frames["main"], part.bars)
        links = [name.rpartition(":") for name in frames["main"].columns]
        links = [link for link in links if link[0] in frames["main"].columns]
        fields |= {
            "kind": "facts" if isinstance(part, Facts) else "listing",
            "bars": part.bars,
            "decimals": decimals,
            "links": {shown: names.get(column) for shown, _, column in links},
            "unshown": [part.picks, *map("".join, links)],
        }
    return _Entry(fields, frames)


def _showing(finding: Finding, entries: list[_Entry], names: dict[str, str]) -> Iterator[_Entry]:
    """The part that the finding names, or else those that follow its choices."""
    wanted = {names.get(column) for column in finding.choices}
    figures = [entry for entry in entries if entry.fields["kind"] != "choice"]
    yield from (entry for entry in figures if entry.fields["name"] == finding.chart)
    yield from (entry for entry in figures if wanted <= set(entry.fields["by"]))


def _add_answers(entry: _Entry, names: dict[str, str]) -> None:
    """A table of the part's findings, with a column for each choice that selects among them."""
    if entry.answers:
        rows = [
            {"answer": one.answer, "figures": one.figures}
            | {names[column]: option for column, option in one.choices.items() if column in names}
            for one in entry.answers
        ]
        frame = pl.DataFrame(rows, infer_schema_length=None)
        entry.tables["answers"] = frame
        entry.fields["answersBy"] = frame.columns[2:]


def _drop_late_options(menu: _Entry, entries: list[_Entry], pool: pl.Series) -> None:
    """Keep the charts of as many of the first options as fit. All keep their findings."""
    column = menu.fields["name"]
    options = menu.tables["main"][column]
    followers = [
        (entry, name)
        for entry in entries
        if f"{menu.fields['section']}.{column}" in entry.fields["by"]
        for name, frame in entry.tables.items()
        if column in frame.columns
    ]
    if sum(len(entry.packed[name]) for entry, name in followers) <= MAX_MENU_BYTES:
        return
    sizes: defaultdict[object, float] = defaultdict(float)
    for entry, name in followers:
        for option, rows in entry.tables[name][column].value_counts().iter_rows():
            sizes[option] += len(entry.packed[name]) * rows / entry.tables[name].height
    running = accumulate(sizes[option] for option in options)
    menu.fields["kept"] = kept = max(1, sum(size <= MAX_MENU_BYTES for size in running))
    for entry, name in followers:
        frame = entry.tables[name].filter(pl.col(column).is_in(options.head(kept).implode()))
        entry.tables[name], entry.packed[name] = frame, pack(frame, pool)
