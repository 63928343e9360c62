"""Writes every chart of the report as a file for print, with its data as CSV."""

import hashlib
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from operator import itemgetter
from pathlib import Path
from typing import Any

import polars as pl
import vl_convert
from duckdb import DuckDBPyConnection

from wending.formats.spreadsheet import write_csv
from wending.report.fitting import fitted
from wending.report.marks import THEME, VERMILION
from wending.report.packing import plain
from wending.report.parts import Chart, Choice, Section, Spec, choices_seen, fetch, present_sections

_WIDTH_POINTS = 620
_PANEL_GAP_POINTS = 60
_PNG_PIXELS_PER_INCH = 300
_NAME_CHARACTERS = 40


@dataclass(frozen=True)
class Drawing:
    """A chart for one option of each choice that it follows."""

    stem: str
    chart: Chart
    options: dict[str, str]
    """Their labels, by the choice's title."""
    tables: dict[str, pl.DataFrame]


def write_drawing(drawing: Drawing, folder: Path, file_format: str) -> None:
    image = render(print_spec(drawing), file_format)
    (folder / f"{drawing.stem}.{file_format}").write_bytes(image)
    (folder / f"{drawing.stem}.txt").write_text(_caption(drawing), "utf-8")
    for name, frame in drawing.tables.items():
        if name not in ("cautions", "extent") and not frame.is_empty():
            ending = "csv" if name == "main" else f"{name}.csv"
            path = folder / f"{drawing.stem}.{ending}"
            with path.open("w", encoding="utf-8", newline="") as file:
                write_csv(file, frame.columns, frame.iter_rows())


def all_drawings(warehouse: DuckDBPyConnection, sections: Sequence[Section]) -> Iterator[Drawing]:
    """Chart by chart, and for each in the order of the page's menus."""
    page = present_sections(warehouse, sections)
    menu_of = cache(partial(_menu, warehouse))
    for section in page:
        seen = {column: choice for column, (_, choice) in choices_seen(section, page).items()}
        for chart in (part for part in section.parts if isinstance(part, Chart)):
            placed = []
            for options, tables in _split(chart, fetch(warehouse, chart)):
                stem = "_".join([section.name, chart.name, *map(_slug, options.values())])
                places, labels = [], {}
                for column, option in options.items():
                    choice, menu = seen[column], menu_of(seen[column])
                    key = tuple(map(options.get, (*choice.by, column)))
                    place, label = menu.get(key, (len(menu), ""))
                    places.append(place)
                    labels[choice.title] = label or str(option)
                placed.append((places, Drawing(stem, chart, labels, tables)))
            yield from (drawing for _, drawing in sorted(placed, key=itemgetter(0)))


def _menu(warehouse: DuckDBPyConnection, choice: Choice) -> dict[tuple[Any, ...], tuple[int, str]]:
    """Each option's place and label, by its value and those of the choices above it."""
    menu = {}
    rows = fetch(warehouse, choice)["main"].drop("is_default", strict=False).to_dicts()
    for place, row in enumerate(rows):
        key = tuple(row.pop(column, None) for column in (*choice.by, choice.column))
        menu[key] = place, " · ".join(str(text) for text in row.values() if text is not None)
    return menu


def _split(
    chart: Chart, tables: dict[str, pl.DataFrame]
) -> Iterator[tuple[dict[str, Any], dict[str, pl.DataFrame]]]:
    """Each combination of options that has data, with its rows of every table."""
    keys = {
        name: [key for key in chart.by if key in frame.columns] for name, frame in tables.items()
    }
    pieces = {
        name: frame.partition_by(keys[name], as_dict=True) if keys[name] else {(): frame}
        for name, frame in tables.items()
    }
    if tables["main"].is_empty():
        return
    # A choice that only an extra table follows, such as a path over the map, splits it too.
    widest = max((name for name in tables if tables[name].height), key=lambda name: len(keys[name]))
    for values in pieces[widest]:
        options = dict(zip(keys[widest], values, strict=True))
        yield (
            options,
            {
                name: pieces[name].get(tuple(map(options.get, keys[name])), frame.clear())
                for name, frame in tables.items()
            },
        )


def _slug(option: Any) -> str:
    """A name that is safe on any file system, and differs for options that differ."""
    text = str(option)
    slug = re.sub(r"[^a-z0-9_]+", "-", text.lower()).strip("-")[:_NAME_CHARACTERS]
    return slug if slug == text else f"{slug}-{hashlib.sha256(text.encode()).hexdigest()[:6]}"


def _cautions(drawing: Drawing) -> list[str]:
    return drawing.tables["cautions"]["caution"].to_list() if "cautions" in drawing.tables else []


def _heading(drawing: Drawing) -> str:
    options = ", ".join(f"{title.lower()}: {option}" for title, option in drawing.options.items())
    return drawing.chart.title + (f" ({options})" if options else "")


def _caption(drawing: Drawing) -> str:
    return " ".join([f"{_heading(drawing)}.", drawing.chart.caption, *_cautions(drawing)]) + "\n"


def print_spec(drawing: Drawing) -> Spec:
    """The drawing's panels on one sheet, each with its own data."""
    main = drawing.tables["main"]
    titles = main["panel"].unique(maintain_order=True).to_list() if "panel" in main else [None]
    columns = min(drawing.chart.panel_columns, len(titles))
    width = (_WIDTH_POINTS - _PANEL_GAP_POINTS * (columns - 1)) // columns
    spec = fitted(drawing.chart.spec, drawing.tables) | {"width": width}
    given = {"panel_width": width, "picked": None, "row_count": len(main)}
    return {
        "config": THEME,
        "padding": 12,
        "title": {
            "text": textwrap.wrap(_heading(drawing), _WIDTH_POINTS // 8),
            "fontSize": 14,
            "offset": 14,
            "subtitle": [
                line
                for text in _cautions(drawing)
                for line in textwrap.wrap(text, _WIDTH_POINTS // 6)
            ],
            "subtitleColor": VERMILION,
        },
        "params": [{"name": name, "value": value} for name, value in given.items()],
        "columns": columns,
        "concat": [_panel(spec, drawing.tables, title) for title in titles],
    }


def _panel(spec: Spec, tables: dict[str, pl.DataFrame], title: str | None) -> Spec:
    def rows(source: Spec) -> Spec:
        if "name" not in source:
            return source
        frame = tables[source["name"]]
        own = frame.filter(panel=title) if "panel" in frame.columns else frame
        return {"values": plain(own).to_dicts()}

    layers = [one | {"data": rows(one["data"])} if "data" in one else one for one in spec["layer"]]
    heading = {"title": {"text": textwrap.wrap(title, spec["width"] // 7)}} if title else {}
    return spec | heading | {"data": rows(spec["data"]), "layer": layers}


def render(spec: Spec, file_format: str) -> bytes:
    if file_format == "svg":
        return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()
    if file_format == "pdf":
        return vl_convert.vegalite_to_pdf(spec, allowed_base_urls=[])
    return vl_convert.vegalite_to_png(spec, ppi=_PNG_PIXELS_PER_INCH, allowed_base_urls=[])
