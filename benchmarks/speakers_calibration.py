"""Calibration of the speakers' effects.

Each simulated row is of 200 chambers with 30 speakers, scored over windows of 10 speeches, so
chance alone moves a share near 5% by about 1.5 points. One member opens every debate. An
agenda-setter, if there is one, gives about one speech in 35. A false alarm is any other speaker or
party with a corrected p-value of 0.05 or less.

The real rows keep the Bundestag's speeches and who speaks twice within a debate, but deal out new
names in each debate, 200 times. No name then has an effect, while the scores keep all their
awkwardness. For coverage, each name is then given a true effect, drawn with the spread shown.

With no debate column, a simulated file holds five debates. The search for debates was tuned on
other simulated chambers and on the Bundestag's even sittings. Its agreement with the Bundestag's
agenda is from the odd ones, without each sitting's first speech.
"""

import shutil
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from ruamel.yaml import YAML

from benchmarks.commands import wending
from benchmarks.made_studies import set_settings
from benchmarks.measure import ROOT, SHARED, Figure
from wending.methods.seeds import derive_rng
from wending.methods.speakers import measure_resonance, simulate_chamber
from wending.methods.speakers.effects import group_effects
from wending.methods.speakers.simulation import OPENER, SETTER
from wending.methods.speakers.speeches import Speeches
from wending.pipeline.query import published
from wending.pipeline.study import Outputs

TRIALS = 200
NAMES = 300


def _found(effects: pl.DataFrame, side: int = 0) -> set[int]:
    clear = effects.filter(pl.col("p_value") <= 0.05, pl.col("adjusted_bits") * side >= 0)
    return set(clear["value"])


def _alarms(name: str, alarms: list[bool]) -> Figure:
    return Figure(name, f"{np.mean(alarms):.1%}", "7% or less", bool(np.mean(alarms) <= 0.07))


def _chambers(count: int, influence: float, *, knows_debates: bool = True) -> list[list[set[int]]]:
    """In each chamber, the speakers found, those found to be higher, and the parties found."""
    found = []
    for seed in range(1000, 1000 + TRIALS):
        chamber = simulate_chamber(count, influence=influence, seed=seed)
        given = (
            {"debates": chamber.debates} if knows_debates else {"sittings": chamber.debates // 5}
        )
        result = measure_resonance(
            chamber.mixtures, chamber.speakers, word_counts=chamber.word_counts, **given
        )
        speakers = result.effects()
        found.append(
            [_found(speakers), _found(speakers, 1), _found(result.effects(chamber.speakers % 4))]
        )
    return found


def _simulated() -> Iterator[Figure]:
    quiet = _chambers(1000, 0.05)
    yield _alarms("No agenda-setter: any speaker found", [bool(one) for one, _, _ in quiet])
    yield _alarms("No agenda-setter: any party found", [bool(one) for _, _, one in quiet])
    for count, knows_debates in product((1000, 3000), (True, False)):
        name = f"{count:,} speeches{'' if knows_debates else ', no debate column'}"
        higher = [one for _, one, _ in _chambers(count, 0.5, knows_debates=knows_debates)]
        setter, opener = (np.mean([who in one for one in higher]) for who in (SETTER, OPENER))
        value = f"setter {setter:.0%}, opener {opener:.0%}"
        yield Figure(f"{name}: found", value, "the opener never", bool(opener == 0))
        yield _alarms(f"{name}: another found", [bool(one - {SETTER}) for one in higher])


def _redealt(speeches: pl.DataFrame) -> Iterator[Figure]:
    rng = derive_rng(1, "names")
    debates = speeches["slot"].eq(1).cum_sum().to_numpy() - 1
    seats = speeches.select(pl.col("speaker").rank("dense").over(pl.Series(debates))).to_series()
    alarms: dict[str, list[bool]] = {}
    held: dict[float, list[float]] = {0.2: [], 0.5: []}
    for _ in range(TRIALS):
        dealt = rng.permuted(np.tile(np.arange(NAMES), (debates[-1] + 1, 1)), axis=1)
        names = dealt[debates, seats.to_numpy()]
        renamed = Speeches.of(names, debates, speeches["word_count"])
        for measure in ("resonance", "novelty"):
            values = speeches[f"{measure}_bits"].to_numpy()
            for kind, groups in (("speaker", None), ("party", names % 4)):
                is_alarm = bool(_found(group_effects(values, renamed, groups)))
                alarms.setdefault(f"any {kind} found, by {measure}", []).append(is_alarm)
        for spread, own in held.items():
            truths = rng.normal(0, spread, NAMES)
            effects = group_effects(speeches["resonance_bits"].to_numpy() + truths[names], renamed)
            truths = truths[effects["value"]]
            own.append(((effects["low"] < truths) & (effects["high"] > truths)).to_numpy().mean())
    for name, alarmed in alarms.items():
        yield _alarms(f"Bundestag, names dealt anew: {name}", alarmed)
    for spread, own in held.items():
        name = (
            f"Bundestag, true effects with a spread of {spread} bits: 95% intervals that hold them"
        )
        yield Figure(name, f"{np.mean(own):.1%}", "92% or more", bool(np.mean(own) >= 0.92))


def _as_it_is(summary: pl.DataFrame, effects: pl.DataFrame) -> Iterator[Figure]:
    for row in summary.to_dicts():
        yield Figure(
            "Bundestag, {speech_count:,} speeches, windows of {window_speeches}".format(**row),
            "slot explains {slot_share:.0%}; slope {slope:.2f}, against {null_slope:.2f} shuffled "
            "and {debate_null_slope:.2f} shuffled within debates".format(**row),
        )
    for row in effects.filter(attribute="party").to_dicts():
        yield Figure(
            f"Bundestag, windows of 10: {row['value']}",
            "resonance {raw_bits:+.2f}; adjusted {adjusted_bits:+.2f} (p = {p_value:.3f}); pooled "
            "{effect_bits:+.2f} ({low:+.2f} to {high:+.2f})".format(**row),
        )
    speakers = effects.filter(attribute="speaker")
    yield Figure(
        "Bundestag, windows of 10: speakers found", f"{len(_found(speakers))} of {len(speakers)}"
    )


def _found_debates(speeches: pl.DataFrame, settings: dict[str, Any]) -> Iterator[Figure]:
    settings["tables"]["files"]["streams/sittings/*"]["columns"]["debate"] = None
    for finds in True, False:
        settings["speakers"]["find_debates"] = finds
        own, _, effects = _bundestag(settings)
        name = f"Bundestag, {'debates found' if finds else 'each sitting as one debate'}"
        if finds:
            sitting = speeches["stream_id"]
            is_held = (sitting.rle_id() % 2 == 0) & ~sitting.is_first_distinct()
            true, found = (one["slot"].filter(is_held) == 1 for one in (speeches, own))
            value = f"{(true & found).sum()} of {true.sum()}, and {(found & ~true).sum()} others"
            yield Figure(f"{name}: openings placed exactly", value)
        rows = effects.filter(attribute="party")["value", "adjusted_bits", "p_value"].rows()
        value = "; ".join("{} {:+.2f} (p = {:.3f})".format(*row) for row in rows)
        yield Figure(f"{name}: adjusted", value)


def _bundestag(settings: dict[str, Any]) -> list[pl.DataFrame]:
    with tempfile.TemporaryDirectory() as scratch:
        study = Path(scratch)
        shutil.copytree(SHARED / "studies/bundestag/streams", study / "streams")
        wending("build", set_settings(study, **settings, streams={"flights": False}))
        with published(Outputs.of(study)) as warehouse:
            return [
                pl.DataFrame(warehouse.sql(query))
                for query in (
                    "from speech_resonance where is_main order by position",
                    "from resonance_summary order by window_speeches",
                    "from speaker_effects where is_main and measure = 'resonance' order by value",
                )
            ]


def run() -> Iterator[Figure]:
    yield from _simulated()
    settings = YAML(typ="safe").load(ROOT / "benchmarks/studies/bundestag.yml")
    speeches, summary, effects = _bundestag(settings)
    yield from _redealt(speeches)
    yield from _as_it_is(summary, effects)
    yield from _found_debates(speeches, settings)
