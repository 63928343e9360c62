"""Who sets each collection's agenda, and whether what is new tends to last."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from duckdb import DuckDBPyConnection

from wending.report.methods_text import rows_of
from wending.report.parts import Finding, Values
from wending.report.wording import counted, figure, listed, p_value, percent

_EFFECTS = """
    from speaker_effects where is_main and measure = 'resonance'
    order by attribute != 'speaker', attribute, effect_bits desc, value
"""
_MOST_NAMED = 5


def findings(warehouse: DuckDBPyConnection) -> list[Finding]:
    found = []
    effects = rows_of(warehouse, _EFFECTS)
    for summary in rows_of(warehouse, "from resonance_summary where is_main order by collection"):
        own = [row for row in effects if row["collection"] == summary["collection"]]
        for _, rows in groupby(own, itemgetter("attribute")):
            found.append(_agenda(summary, list(rows)))
        found += _cautions(summary, has_effects=bool(own))
        if summary["slope"] is not None:
            found.append(_slope(summary))
    return found


def _agenda(summary: Values, rows: list[Values]) -> Finding:
    name, attribute = summary["collection"], rows[0]["attribute"]
    are_speakers = attribute == "speaker"
    leaders = [row for row in rows if row["verdict"] == "higher"]
    if leaders:
        names = [row["value"] for row in leaders]
        verdict = listed(sorted(names))
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED:] = [counted(len(names) - _MOST_NAMED, "other")]
        who = listed(names) if are_speakers else f"speakers whose {attribute} is {listed(names)}"
        statement = f"In {name}, later speakers took up the subjects raised by {who}."
        sureness = _sureness(leaders)
        shown = leaders[0]
    else:
        verdict = "nobody"
        statement = (
            f"In {name}, no {attribute} clearly set the agenda, once we allow for when and how "
            "long each spoke."
        )
        sureness = "A small lead could go unseen" + (
            ", above all for those who seldom spoke." if are_speakers else "."
        )
        shown = max(rows, key=lambda row: row["raw_bits"] * row["speech_count"])
    raw, adjusted, effect, low, high = (
        figure(shown[column], signed=True)
        for column in ("raw_bits", "adjusted_bits", "effect_bits", "low", "high")
    )
    test = (
        "it cannot be told from the slot" if shown["p_value"] is None else p_value(shown["p_value"])
    )
    figures = (
        f"The resonance of {shown['value']} is {raw} bits over "
        f"{counted(shown['speech_count'], 'speech', 'speeches')}, {adjusted} when adjusted "
        f"({test}) and {effect} when pooled ({low} to {high})."
    )
    if are_speakers and summary["slot_share"] is not None:
        figures += f" Speaking slot explains {percent(summary['slot_share'])} of resonance."
    if are_speakers and summary["found_debate_count"]:
        sureness += (
            " With no debate column, whoever changed the subject wholly counts as opening a "
            "debate, and gets no credit for that."
        )
    key = f"{name}: agenda" + ("" if are_speakers else f" by {attribute}")
    choices = {"collection": name, "speech_attribute": attribute}
    return Finding(key, verdict, statement, sureness, figures, "speaker_effects", choices)


def _sureness(leaders: list[Values]) -> str:
    sure = "Chance would rarely give this, and it allows for when and how long they spoke."
    weakest = min(leaders, key=itemgetter("agreeing_window_count"))
    agreeing, windows = weakest["agreeing_window_count"], weakest["window_count"]
    if agreeing < windows:
        sure += (
            f" But for {weakest['value']} it is clear at only {agreeing} of the {windows} "
            "distances at which we looked for later speakers."
        )
    if any(row["low"] <= 0 for row in leaders):
        sure += " The lead may be very small."
    return sure


def _slope(summary: Values) -> Finding:
    name, verdict = summary["collection"], summary["verdict"]
    statement, sureness = {
        "lasts": (
            f"In {name}, speeches that broke new ground tended to be followed.",
            "Chance would rarely give this, even among the speeches of one debate.",
        ),
        "follows debates": (
            f"In {name}, speeches that broke new ground were followed, but only as one debate "
            "gave way to the next.",
            "Shuffling the speeches within each debate does as well.",
        ),
        "unclear": (
            f"In {name}, there is no clear sign that speeches that broke new ground were followed.",
            "Shuffled speeches do as well.",
        ),
    }[verdict]
    figures = (
        f"The slope of resonance on novelty is {figure(summary['slope'])} over windows of "
        f"{summary['window_speeches']} speeches, against {figure(summary['null_slope'])} in random "
        f"orders ({p_value(summary['p_value'])}) and {figure(summary['debate_null_slope'])} within "
        f"debates ({p_value(summary['debate_p_value'])})."
    )
    choices = {"collection": name}
    return Finding(f"{name}: novelty", verdict, statement, sureness, figures, "novelty", choices)


def _cautions(summary: Values, *, has_effects: bool) -> Iterator[Finding]:
    name = summary["collection"]
    if not has_effects:
        statement = f"In {name}, there are too few speeches or speakers to say who set the agenda."
        yield Finding(f"{name}: agenda", "too little evidence", statement, kind="warning")
    if not summary["is_converged"]:
        statement = f"The topics of the speeches in {name} did not settle, so treat them with care."
        yield Finding(f"{name}: topics of speeches", "not converged", statement, kind="warning")
