import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from wending.areas import AREAS
from wending.areas.speakers.findings import findings
from wending.areas.speakers.report import SECTION
from wending.methods.flights import simulate_words
from wending.methods.speakers import simulate_chamber
from wending.pipeline.load.inputs import read_inputs
from wending.pipeline.study import Study
from wending.report.parts import fetch

SETTINGS = """
tables: {files: {"streams/house/*": {columns: {debate: item}, where: {type: speech}}}}
speakers: {compare: party, windows: [5, 10, 5000], topic_count: 12}
streams: {flights: false}
"""
CHAMBER = simulate_chamber(1200, 12, influence=0.7, topic_count=12, words=60)


def sittings(retype=lambda table: table):
    """The chair calls each speaker, and a heckle cuts each speech in two."""
    words = simulate_words(
        CHAMBER.counts, np.kron(np.eye(12), [0.1] * 10), np.random.default_rng(0)
    )
    rows = []
    for own, speaker, debate in zip(
        np.split(words, CHAMBER.word_counts.cumsum()[:-1]),
        CHAMBER.speakers,
        CHAMBER.debates,
        strict=True,
    ):
        said = [f"topic{word // 10}word{word % 10}" for word in own]
        for kind, who, text in (
            ("chair", "chair", ["order"] * 30),
            ("speech", f"m{speaker}", said[:10]),
            ("heckle", "m3", ["shame"]),
            ("speech", f"m{speaker}", said[10:]),
        ):
            rows.append(
                (8 + debate // 15, debate, kind, who, "ab"[speaker % 2], "SECRET", " ".join(text))
            )
    table = pl.DataFrame(rows, "day item type speaker party address text".split(), orient="row")
    table = retype(table)
    return {f"streams/house/{day}.csv": own.write_csv() for (day,), own in table.group_by("day")}


@pytest.fixture(scope="module")
def built(write_study, build_models):
    files = sittings() | {
        "streams/committee/a.csv": "speaker,text\nA," + "word " * 30 + "\nB,no\n",
        "study.yml": SETTINGS,
    }
    marts = "speech_resonance speaker_effects resonance_summary int_speakers_problems"
    with build_models(write_study(files), *(f"+{name}" for name in marts.split())) as database:
        yield database


def test_each_speech_is_whole_and_in_its_place_across_the_sittings(built):
    speeches = built.sql("from speech_resonance where is_main order by position").pl()
    assert speeches["speaker"].to_list() == [f"m{speaker}" for speaker in CHAMBER.speakers]
    assert speeches["word_count"].to_list() == CHAMBER.word_counts.tolist()
    assert set(speeches.filter(slot=1)["speaker"]) == {"m0"}
    assert speeches["resonance_bits"].null_count() == 20


def test_the_agenda_setter_is_named_and_the_opener_is_not(built):
    verdicts = {finding.key: finding.verdict for finding in findings(built)}
    assert verdicts["house: agenda"] == "m1"
    assert verdicts["house: agenda by party"] == "nobody"
    loudest = built.sql("""
        select value, verdict from speaker_effects
        where is_main and measure = 'resonance' order by raw_bits desc limit 1
    """)
    assert loudest.fetchall() == [("m0", "untestable")]


def test_with_no_debate_column_the_opener_is_not_named(write_study, build_models):
    files = sittings() | {"study.yml": SETTINGS.replace("debate: item", "debate: null")}
    marts = "+speech_resonance", "+speaker_effects", "+resonance_summary"
    with build_models(write_study(files), *marts) as database:
        [agenda] = [one for one in findings(database) if one.key == "house: agenda"]
        openers = database.sql("select speaker from speech_resonance where is_main and slot = 1")
        assert openers.pl()["speaker"].eq("m0").sum() == CHAMBER.debates[-1] + 1
    assert "m0" not in agenda.verdict and "no debate column" in agenda.sureness


def test_names_as_people_type_them_give_the_same_effects(built, write_study, build_models):
    def retype(table):
        row, names = pl.int_range(pl.len()), pl.col("speaker", "party")
        typed = table.with_columns(
            pl.when(row % 7 == 0).then(names.str.to_uppercase()).otherwise(names),
            item=pl.col("item").cast(pl.String)
            + pl.when(row % 5 == 0).then(pl.lit(".0")).otherwise(pl.lit("")),
        )
        nameless = typed.filter(type="chair").with_columns(type=pl.lit("speech"))
        markers = pl.Series(["NA", "[deleted]"]).sample(
            len(nameless), with_replacement=True, seed=1
        )
        return pl.concat([typed, nameless.with_columns(speaker=markers)])

    query = "from speaker_effects where collection = 'house' order by all"
    clean = built.sql(query).fetchall()
    study = write_study(sittings(retype) | {"study.yml": SETTINGS})
    with build_models(study, "+speaker_effects", "+int_speakers_problems") as database:
        assert database.sql(query).fetchall() == clean
        reasons = database.sql("select reason from intermediate.int_speakers_problems").fetchall()
    assert ("Read as one speaker: M1; m1",) in reasons


def test_only_a_few_words_and_the_compared_column_are_published(built):
    [(extras, quoted)] = built.sql(
        "select list(distinct extra), count(words_taken_up) from speech_resonance"
    ).fetchall()
    assert sorted(extras) == ['{"party":"a"}', '{"party":"b"}'] and 20 <= quoted <= 40


def test_what_was_left_out_is_reported(built):
    problems = built.sql("select file, reason from intermediate.int_speakers_problems").fetchall()
    assert (
        "streams/house",
        "Too few speeches (1200) for resonance over windows of 5000",
    ) in problems
    assert {file for file, _ in problems} == {
        "streams/house",
        "streams/committee",
        "streams/committee/a.csv",
    }


def test_every_part_of_the_report_has_rows(built):
    assert all(len(rows) for part in SECTION.parts for rows in fetch(built, part).values())


def test_a_compared_column_that_no_file_has_is_an_error(write_study):
    files = {
        "streams/c/a.csv": "speaker,side,text\nA,x,y\n",
        "study.yml": "speakers: {compare: party}",
    }
    [error] = read_inputs(Study.open(write_study(files), AREAS)).problems.errors
    assert "party" in error.reason and "side" in error.fix


def test_the_bundestag_is_read_as_published(shared, tmp_path):
    shutil.copytree(shared / "studies/bundestag/streams", tmp_path / "streams")
    shutil.copy(
        Path(__file__).parents[3] / "benchmarks/studies/bundestag.yml", tmp_path / "study.yml"
    )
    inputs = read_inputs(Study.open(tmp_path, AREAS))
    assert not inputs.problems.errors
    turns = inputs.tables["stream_turns"]
    assert (len(turns), turns["speaker"].n_unique(), turns["extra"].n_unique()) == (7370, 416, 5)
