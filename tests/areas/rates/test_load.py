import pytest

from wending.areas import AREAS
from wending.areas.rates.load import load
from wending.formats.problems import InputError, Problems
from wending.pipeline.study import Study

COMPLETE = "series: {a: {role: complete}}"
TWO = "series: {a: {role: complete}, b: {role: partial}}"


@pytest.fixture
def read(write_study):
    def read(rows, settings=COMPLETE, **more_files):
        table = "series,year,category,count\n" + rows.replace(" ", "\n")
        files = {"counts/n.csv": table, "study.yml": f"counts:\n  n: {{{settings}}}", **more_files}
        problems = Problems()
        return load(Study.open(write_study(files), AREAS), problems).get("counts"), problems

    return read


@pytest.mark.parametrize(
    ("rows", "settings", "row_number", "words"),
    [
        ("a,1800,,5 b,1800,,6", COMPLETE, 3, "'b' has no role"),
        ("a,1800,,5", "series: {a: {role: superset}}", None, "cannot fix the level"),
        ("a,1800,, b,1800,,6", TWO, None, "cannot fix the level"),
        ("a,1800,,5 a,1800,,5", COMPLETE, 3, "repeats"),
        ("a,1800,,-5", COMPLETE, 2, "not between 0"),
        ("a,1800,,5.5", COMPLETE, 2, "whole number"),
        ("a,,,5", COMPLETE, 2, "no year"),
        ("a,1800,x,2 a,1800,y,2 a,1800,,5", COMPLETE, 4, "sum to 4"),
        ("a,1800,men,2 a,1801,Men,2", COMPLETE, 3, "also spelt"),
        ("a,1800,x,2 a,1800,y,2 b,1801,x,2", TWO, 4, "b never lists 'y'"),
        ("a,180,,5 a,1800,,5", COMPLETE, None, "limit is 1,000 years"),
        (" ".join(f"a,1800,c{n},1" for n in range(13)), COMPLETE, None, "limit is 12"),
        ("", COMPLETE, None, "no rows"),
    ],
)
def test_what_would_change_a_result_stops_the_load(read, rows, settings, row_number, words):
    [error] = read(rows, settings)[1].errors
    assert (error.file, error.row_number) == ("counts/n.csv", row_number)
    assert words in error.reason
    assert error.fix


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("series: {a: }", "has no role"),
        ("series: {a: {role: scaled}}", "needs `factor"),
        ("series: {a: {role: complete, factor: [1, 2]}}", "Only a scaled"),
        ("series: {a: {role: scaled, factor: [2, 1]}}", "high above low"),
        ("series: {a: {role: scaled, factor: [1, 2], of: z}}", "no series called z"),
        ("series: {a: {role: scaled, factor: [1, 2], of: a}}", "multiple of itself"),
        ("series: {a: {role: partial, share: {level: [20, 90]}}}", "fraction below 1"),
        ("beliefs: {1800: {0.25: 9, 0.75: 3}}", "rise with"),
        ("years: [1800, 1810], beliefs: {1900: {0.25: 3, 0.75: 9}}", "1900"),
    ],
)
def test_incoherent_settings_are_refused(read, settings, words):
    with pytest.raises(InputError, match=words):
        read("a,1800,,5", settings)


def test_every_row_is_used_or_explained(read):
    counts, problems = read(
        "a,1799,,1 a,1800,,2 a,1801,x,3 a,1801,y,4 a,1801,Total,7 a,1802,x,5 a,1802,y, a,1803,,0",
        "years: [1800, 1810], series: {a: {role: complete, skip_years: [1800]}}",
    )
    assert not problems.errors
    assert counts.filter("is_used")["count"].to_list() == [3, 4, 0]
    assert counts.filter("informs_shares")["count"].to_list() == [3, 4]
    left_out = {note.row_number for note in problems.notes if note.reason.startswith("Left out")}
    assert left_out == set(counts.filter(is_used=False)["row_number"])


def test_a_supersets_categories_do_not_divide_the_rate(read):
    counts, problems = read(
        "a,1800,,5 b,1800,law,20 b,1800,verse,30",
        "series: {a: {role: complete}, b: {role: superset}}",
    )
    assert counts["is_used"].all()
    assert not counts["informs_shares"].any()
    assert "categories are summed" in problems.notes[0].reason


def test_a_belief_fixes_the_level_and_a_skewed_one_is_reported(read):
    _, problems = read(
        "a,1800,,500",
        "series: {a: {role: superset}}, beliefs: {1800: {0.25: 40, 0.5: 42, 0.75: 90}}",
    )
    assert not problems.errors
    assert "read as a log-normal" in problems.notes[0].reason


def test_other_files_are_noted_and_a_second_file_of_one_name_is_refused(read):
    _, problems = read("a,1800,,5", **{"counts/sources.md": "Notes", "counts/n.tsv": "series"})
    assert [note.file for note in problems.skipped] == ["counts/sources.md"]
    assert [error.file for error in problems.errors] == ["counts/n.tsv"]


@pytest.mark.parametrize(
    ("rows", "used"),
    [
        ("a,1800,NA,5 a,1801,NA,6", [(None, 5), (None, 6)]),
        ("a,1800,NA,5 a,1801,x,2 a,1801,y,4 a,1801,NA,6", [(None, 5), ("x", 2), ("y", 4)]),
        (
            "a,1800,EU,2 a,1800,NA,2 a,1801,EU,2 a,1801,NA,4",
            [("EU", 2), ("NA", 2), ("EU", 2), ("NA", 4)],
        ),
    ],
)
def test_na_is_a_category_only_where_it_is_a_part(read, rows, used):
    assert read(rows)[0].filter("is_used")["category", "count"].rows() == used
