import json
import zipfile
from types import SimpleNamespace

import pytest

from wending.formats.problems import WendingError
from wending.pipeline.database import connect
from wending.pipeline.diff import changes_since, compare, earlier_build
from wending.report.parts import Finding, Section

FINDINGS = Section(
    "made",
    "Made",
    "",
    "said",
    [],
    lambda db: [Finding(*row) for row in db.sql("from said").fetchall()],
)
AREAS = [SimpleNamespace(section=FINDINGS)]
STAYED = ("ann: order of reading", "stayed", "Ann stayed.", "5 of 6 fits agree.", "p = 0.01.")
# The columns of format 1 that hold its conclusions.
FORMAT_1 = """
    create table reader_comparison as select 'ann' as reader_id, 'text_to_text' as measure,
        5.0 as mean_bits, 5.4 as null_mean_bits, -0.4 as excess_bits, 0.16 as adjusted_p_value;
    create table epochs as select 'ann' as reader_id, 'text_to_past' as measure,
        unnest([1, 2]) as epoch_number, unnest([2, 30]) as first_position;
    create table levy_fits as select 'books' as collection,
        unnest([true, false]) as is_shuffled, unnest([0.1, 2.0]) as median_focus;
    create table selection_fits as select 'logic' as dataset, 'partial' as pooling,
        3 as group_count, true as is_converged;
    create table selection_effects as select 'logic' as dataset, 'partial' as pooling,
        'slope' as parameter, null as group_id, 0.2 as mean, 0.1 as hdi_low, 0.3 as hdi_high;
    create table publication_totals as select 'novels' as dataset, 'overall' as period,
        null as category, true as is_converged, 2e4 as median, 1e4 as q05, 3e4 as q95;
"""


def said_after_a_build(old, new):
    return changes_since(earlier_build(old, AREAS), earlier_build(new, AREAS))


@pytest.fixture
def made(tmp_path):
    def make(name, findings=(STAYED,), inputs=None, settings=None, version=2):
        (tmp_path / name / "out").mkdir(parents=True)
        path = tmp_path / name / "out" / "warehouse.duckdb"
        texts = map(json.dumps, [inputs or {"log.csv": "a"}, settings or {}, {"wending": version}])
        with connect(path) as warehouse:
            warehouse.execute(
                "create table builds as select ? as format_version, ? as input_hashes, "
                "? as settings, ? as versions",
                [version, *texts],
            )
            warehouse.execute("create table said (a text, b text, c text, d text, e text)")
            warehouse.executemany("insert into said values (?, ?, ?, ?, ?)", findings)
            if version == 1:
                warehouse.execute(FORMAT_1)
        return path

    return make


def test_equal_builds_differ_in_nothing_however_they_are_named(made, tmp_path):
    first, second = made("first"), made("second")
    with zipfile.ZipFile(tmp_path / "deposit.zip", "w") as archive:
        archive.write(second, "deposit/warehouse.duckdb")
    for other in second, second.parent, second.parents[1], tmp_path / "deposit.zip":
        assert compare(first, other, AREAS).split("\n\n") == [
            "No conclusion changed (1 compared).",
            "The inputs, settings and versions are the same.",
            "Tables that differ: 0 of 1.",
        ]


def test_a_changed_verdict_is_named_with_its_causes(made):
    old = made("old", inputs={"log.csv": "a", "gone.txt": "b"}, settings={"nulls": {"count": 1}})
    findings = [
        (STAYED[0], "as by chance", "No sign.", "", ""),
        ("bo: epochs", "2", "Two.", "", ""),
    ]
    new = made("new", findings, {"log.csv": "c", "new.txt": "d"}, {"nulls": {"count": 2}})
    for said in compare(old, new, AREAS), said_after_a_build(old, new):
        for line in (
            "Conclusions: 1 changed, 1 new, 0 the same.",
            "Changed: ann: order of reading, from “stayed” to “as by chance”",
            "was: Ann stayed. 5 of 6 fits agree. p = 0.01.",
            "New: bo: epochs",
            "Inputs changed: log.csv.",
            "Inputs added: new.txt.",
            "Inputs no longer used: gone.txt.",
            "Setting nulls.count: was 1, now 2.",
        ):
            assert line in said
    assert "said: 1 row, now 2" in compare(old, new, AREAS)
    assert "Gone: bo: epochs" in compare(new, old, AREAS)


def test_new_figures_are_no_new_conclusion_but_a_failed_check_is(made):
    old = made("old")
    moved = made("moved", [(*STAYED[:3], "6 of 6 fits agree.", "p = 0.02.")])
    said = compare(old, moved, AREAS)
    assert said.startswith("No conclusion changed")
    assert "now: Ann stayed. 6 of 6 fits agree. p = 0.02." in said
    assert "said: other values" in said
    doubted = made("doubted", [(*STAYED[:3], "It fails a check.", "p = 0.01.")])
    assert "Qualified differently: ann: order of reading" in said_after_a_build(old, doubted)


def test_a_warehouse_of_format_1_is_read(made):
    said = compare(made("old", version=1), made("new"), AREAS)
    assert "Changed: ann: order of reading, from “as by chance” to “stayed”" in said
    for conclusion in "2 epochs.", "Above shuffled chunks.", "Rising.", "The total is 20,000":
        assert conclusion in said


def test_what_is_not_a_build_is_refused_but_never_stops_a_build(made, tmp_path):
    good, junk = made("good"), tmp_path / "junk.duckdb"
    junk.write_text("not a database")
    with connect(altered := made("altered")) as warehouse:
        warehouse.execute("alter table builds drop column input_hashes")
    for path, message in (
        (tmp_path / "absent", "There is no warehouse.duckdb"),
        (junk, "cannot be read as a build"),
        (altered, "cannot be read as a build"),
        (made("later", version=99), "A later Wending"),
    ):
        with pytest.raises(WendingError, match=message):
            compare(good, path, AREAS)
    assert said_after_a_build(tmp_path / "absent", good) == ""
    for earlier in junk, altered:
        assert "could not be read" in said_after_a_build(earlier, good)
