"""The subjects that Wending studies. Each is one folder here, and one line in `AREAS`."""

from wending.pipeline.area import Area

_LOGS = ("readings", "writings", "periods")

# In the order in which they load and report.
AREAS = (
    Area(
        "wending.areas.library", inputs=("catalog", *_LOGS), files=("catalog", *_LOGS, "mixtures")
    ),
    Area("wending.areas.reading", inputs=_LOGS),
    Area("wending.areas.communities", inputs=("readers",), files=("readers",)),
    Area("wending.areas.topics", inputs=("catalog",), files=("descriptions",)),
    Area("wending.areas.flights", inputs=("streams",)),
    Area("wending.areas.speakers", inputs=("stream_turns",)),
    Area("wending.areas.selection", inputs=("shares", "share_rules")),
    Area("wending.areas.rates", inputs=("counts",)),
)
