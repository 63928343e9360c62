"""The charts' look, and short ways to write Vega-Lite. A chart's own table is called `main`.

Charts leave names whole and set no `labelLimit`: `fitting.py` wraps them, gives every name on a y
axis a row of its own, and finds as many colours as the data need.
"""

import json
from typing import Any

from wending.report.parts import Spec

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, VERMILION, GREEN, ORANGE = "#0072b2", "#d55e00", "#009e73", "#e69f00"
PURPLE, SKY = "#cc79a7", "#56b4e9"
INK, MUTED, GREY, PALE = "#22262b", "#5c636b", "#9aa1a9", "#ccd0d4"

_LABELS = {"labelColor": MUTED, "labelFontSize": 11, "titleColor": INK, "titleFontSize": 12}
THEME: Spec = {
    "font": "Helvetica, Arial, Liberation Sans, sans-serif",
    "background": "white",
    "view": {"stroke": None},
    "scale": {"zero": False},
    "range": {"category": [BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, INK, GREY]},
    "mark": {"color": BLUE},
    "line": {"strokeWidth": 1.6, "strokeJoin": "round"},
    "point": {"filled": True, "opacity": 1, "size": 36},
    "text": {"color": MUTED, "fontSize": 11},
    "title": {"anchor": "start", "color": INK, "fontSize": 12, "offset": 8, "frame": "group"},
    "axis": {
        **_LABELS,
        "titleFontWeight": "normal",
        "titlePadding": 8,
        "domainColor": GREY,
        "tickColor": GREY,
        "grid": False,
        "gridColor": "#eff1f3",
        "labelOverlap": True,
        "labelSeparation": 4,
    },
    "axisXQuantitative": {"tickCount": {"expr": "ceil(panel_width / 80)"}},
    "axisXTemporal": {"tickCount": {"expr": "ceil(panel_width / 110)"}},
    "axisYQuantitative": {"grid": True, "domain": False, "ticks": False, "labelPadding": 6},
    "axisYDiscrete": {"domain": False, "ticks": False, "labelPadding": 6},
    "legend": {**_LABELS, "orient": "bottom", "titleFontWeight": "normal", "offset": 10},
}
WHOLE_TICKS: Spec = {"labelExpr": "datum.value % 1 ? '' : format(datum.value, 'd')"}
COUNT_ROWS: Spec = {"joinaggregate": [{"op": "count", "as": "rows"}]}
"""A transform that tells each row how many there are."""


def chart(*layers: Spec, height: int | Spec = 240) -> Spec:
    return {"data": {"name": "main"}, "height": height, "layer": list(layers)}


def layer(
    mark: str,
    style: Spec | None = None,
    *,
    table: str | None = None,
    where: str | None = None,
    **encoding: Any,
) -> Spec:
    """One kind of mark. `where` is a Vega expression that its rows must meet."""
    spec: Spec = {"mark": {"type": mark, **(style or {})}, "encoding": encoding}
    if table:
        spec["data"] = {"name": table}
    if where:
        spec["transform"] = [{"filter": where}]
    return spec


def number(
    field: str, title: str | None = None, *, ticks: Spec | None = None, **scale: Any
) -> Spec:
    """A numeric channel. Of the layers that share an axis, one gives its title and scale."""
    channel: Spec = {"field": field, "type": "quantitative"}
    if title:
        channel |= {"title": title, "scale": scale, "axis": ticks or {}}
    return channel


def whole(field: str, title: str) -> Spec:
    """An axis of years or positions."""
    return number(field, title, ticks=WHOLE_TICKS, nice=False)


def years(field: str, title: str) -> Spec:
    """An axis of years, which may reach back before the common era."""
    text = "datum.value < 0 ? format(-datum.value, 'd') + ' BC' : format(datum.value, 'd')"
    return number(field, title, ticks={"labelExpr": f"datum.value % 1 ? '' : {text}"}, nice=False)


def earliest_drawn(year: str, window: str = "") -> str:
    """SQL for the year at which an axis should start, so that one ancient book does not flatten it.

    Draw `greatest(year, this)`, mark what was moved, and give its true year in the tooltip.
    `window` is a clause such as "partition by reader_id".
    """
    over = f"over ({window})"
    low = f"greatest(quantile_disc({year}, 0.1) {over}, (min({year}, 2) {over})[2])"
    # The oldest book, or the oldest tenth, may at most double the span of the rest.
    return f"greatest(min({year}) {over}, {low} - greatest(max({year}) {over} - {low}, 100))"


def logarithmic(field: str, title: str) -> Spec:
    """A logarithmic axis that has numbers on it however narrow or wide its range."""
    return number(field, title, ticks={"format": ",~r", "tickCount": 6}, type="log", nice=False)


def share(field: str, title: str, **scale: Any) -> Spec:
    return number(field, title, ticks={"format": "~%", "tickCount": 3}, zero=True, **scale)


def day(field: str, title: str) -> Spec:
    # Vega's own labels can name a month without its year.
    pattern = "utcdate(datum.value) > 1 ? '%-d %b %Y' : utcmonth(datum.value) ? '%b %Y' : '%Y'"
    axis = {"title": title, "labelExpr": f"utcFormat(datum.value, {pattern})"}
    return {"field": field, "type": "temporal", "scale": {"type": "utc"}, "axis": axis}


def names(field: str) -> Spec:
    """Labels, in the order of the table's rows."""
    return {"field": field, "type": "nominal", "sort": None, "title": None}


def keyed(field: str, colours: dict[str, str]) -> Spec:
    """A colour channel in which each label always has the same colour."""
    return names(field) | {"scale": {"domain": list(colours), "range": list(colours.values())}}


def to(field: str) -> Spec:
    """The far end of a band or an interval."""
    return {"field": field}


def tips(**titles: str) -> Spec:
    """A tooltip, as `column="Label"`. The label "title" makes its heading.

    Touch and the arrow keys reach the marks that have one, so give one to whatever has a value.
    """
    # Every mark gets the same labels, and the page looks up the values of the one that is read.
    return {"value": json.dumps(titles)}


def band(x: Spec, low: Spec, high: str, colour: str = BLUE, opacity: float = 0.18) -> Spec:
    return layer("area", {"color": colour, "opacity": opacity}, x=x, y=low, y2=to(high))


def guide(**place: float) -> Spec:
    """A reference line, such as `guide(y=0)`."""
    channels: dict[str, Any] = {axis: {"datum": value} for axis, value in place.items()}
    return layer("rule", {"color": GREY}, **channels) | {"data": {"values": [{}]}}


def same_axes(**channels: Any) -> Spec:
    """Unseen points from a table `extent`, which give every panel the same scales."""
    return layer("point", {"opacity": 0, "size": 0, "aria": False}, table="extent", **channels)
