import json
from datetime import date

import pytest

from wending.areas.library.load import readings


def test_catalog_volumes_years_and_extra_columns(load):
    catalog = "Record ID;Title;Year;file;^Shelf.*$\n007;Life;[1844];a.txt;B2\n007;;-350;NA;\n"
    loaded = load({"Catalog.tsv": catalog})
    assert loaded.rows("catalog", "record_id", "published_year", "text_file") == [
        ("007", 1844, "a.txt"),
        ("007", -350, None),
    ]
    assert json.loads(loaded.rows("catalog", "extra")[0])["^Shelf.*$_"] == "B2"


def test_partial_dates_in_one_log_keep_their_precision(load):
    loaded = load({"readings.csv": "record_id,read_on\na,1838\nb,1838-03\nc,1838-03-02\nd,\n"})
    assert loaded.readings() == ["a 1838", "b 1838-03", "c 1838-03-02", "d"]


def test_the_date_order_setting(load):
    log = {"readings.csv": "record_id,read_on\na,01/02/1838\n"}
    assert "tables.date_order" in load(log).errors
    settings = {"study.yml": "tables: {date_order: month_first}"}
    assert load(log | settings).readings() == ["a 1838-01-02"]


def test_a_header_is_never_an_id(load):
    log = {"readings.csv": "volume\nuc1.$b667442\n", "texts/uc1.$b667442.json.bz2": ""}
    assert "row 1: There is no record_id column" in load(log).errors
    settings = {"study.yml": "tables: {files: {readings.csv: {columns: {record_id: volume}}}}"}
    loaded = load(log | settings)
    assert loaded.readings() == loaded.rows("catalog", "record_id") == ["uc1.$b667442"]


def test_a_mapping_reads_another_database(load):
    settings = """
tables:
  files:
    loans*:
      reader_id: rolland
      encoding: cp1250
      columns: {title: Work, author: [Forename, Surname], read_on: [Y, M, D]}
"""
    loans = "Work,Forename,Surname,Y,M,D,Title\nPopioły,Stefan,Żeromski,1921,Oct,,Mlle\n"
    loaded = load({"study.yml": settings, "readings/loans.csv": loans.encode("cp1250")})
    assert loaded.readings() == ["zeromski-popioly 1921-10"]
    assert loaded.rows("catalog", "title", "author") == [("Popioły", "Stefan Żeromski")]
    assert loaded.rows("readings", "reader_id") == ["rolland"]


def test_a_date_column_under_another_name_is_not_passed_over(load):
    log = {"readings.csv": "record_id,Loan date\na,1921-10-03\n"}
    assert "no read_on column, and 'Loan date' may be it" in load(log).errors
    settings = {"study.yml": "tables: {files: {readings.csv: {columns: {read_on: null}}}}"}
    assert load(log | settings).readings() == ["a"]


def test_ids_that_a_spreadsheet_changed_find_their_record(load):
    loaded = load(
        {"catalog.csv": "record_id\n007\n01\n001\n", "readings.csv": "record_id\n7\n1\n01\n"}
    )
    assert loaded.readings() == ["007", "1", "01"]
    assert "7 is taken to be the catalog's 007" in loaded.notes


def test_every_problem_is_found_at_once(load):
    errors = load(
        {
            "catalog.csv": "record_id,published\na,soon\n",
            "readings/a.csv": "record_id,read_on,reader_id\na,1838-13-01,ann\nb,,Ann\nc,x,ann\n",
            "readings/b.csv": "recod_id\na\n",
            "periods.csv": "name,starts_on,ends_on\nAbroad,1840,1839\n",
            "mixtures.csv": "record_id,t1,t2\na,-1,1\na,1,1\n",
        }
    ).errors
    assert sorted(line.split(":")[0] for line in errors.splitlines()) == [
        "catalog.csv, row 2",
        "mixtures.csv, row 2",
        "mixtures.csv, row 3",
        "periods.csv, row 2",
        "readings/a.csv, row 2",
        "readings/a.csv, row 3",
        "readings/a.csv, row 4",
        "readings/b.csv, row 1",
    ]


def test_a_period_covers_all_of_its_last_month_or_year(load):
    periods = "name,starts_on,ends_on\nA,1838,Feb 1840\nB,3 Oct 1840,1841\nC,1842-05,\n"
    assert load({"periods.csv": periods}).rows("periods", "starts_on", "ends_on") == [
        (date(1838, 1, 1), date(1840, 2, 29)),
        (date(1840, 10, 3), date(1841, 12, 31)),
        (date(1842, 5, 1), None),
    ]


def test_writings_belong_to_the_only_reader(load):
    files = {"readings.csv": "record_id,reader_id\na,ann\n", "writings.csv": "record_id\nw\n"}
    assert load(files).rows("writings", "reader_id") == ["ann"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            "a,2020-01-05 b,2020-02-01",
            "b,2020-02-01 a,2021-07-01",
            "a 2020-01-05|b 2020-02-01|a 2021-07-01",
        ),
        ("a,2020 b,", "a,2020-03-02 b,2020-04-01", "a 2020-03-02|b 2020-04-01"),
        ("a,2020", "a,2020 a,2020", "a 2020|a 2020"),
        ("a, b,", "a, b, c, a,", "a|b|c|a"),
        ("a, b,", "c, a, d,", "a|b|c|a|d"),
    ],
)
def test_overlapping_logs_count_a_reading_once_and_keep_rereads(load, old, new, expected):
    files = {
        f"readings/{number}.csv": "\n".join(["record_id,read_on", *rows.split()])
        for number, rows in enumerate([old, new])
    }
    assert load(files).readings() == expected.split("|")


def test_two_readers_of_one_book_on_one_day_are_two_readings(load):
    files = {f"readings/{n}.csv": f"record_id,read_on,reader_id\na,2020-01-05,{n}" for n in "xy"}
    assert load(files).rows("readings", "reader_id") == ["x", "y"]


def test_two_catalogs_may_repeat_a_record_but_not_reuse_its_id(load):
    first = {"catalog/a.csv": "record_id,title\n1,Emma\n"}
    again = load(first | {"catalog/b.csv": "record_id,title,published\n1,Emma,1815\n"})
    assert again.rows("catalog", "published_year") == [1815]
    assert "another title" in load(first | {"catalog/b.csv": "record_id,title\n1,Kim\n"}).errors


def test_undecodable_bytes_are_reported_by_row(load):
    study = {"study.yml": "tables: {files: {catalog.csv: {encoding: utf-8}}}"}
    loaded = load(study | {"catalog.csv": b"record_id,title\na,Kim\nb,Th\xe9r\xe8se\n"})
    assert loaded.notes.startswith("catalog.csv, row 3: It has bytes that are no character")
    mixed = "record_id,title\na,Molière\n".encode() + "b,Thérèse\n".encode("cp1252")
    assert load({"catalog.csv": mixed}).notes.startswith("catalog.csv, row 2: Its accents are")


def test_a_log_past_the_limit_is_refused_on_loading(load, monkeypatch):
    monkeypatch.setattr(readings, "MAX_READINGS", 2)
    errors = load({"readings.csv": "reader_id,record_id\nann,a\nbo,a\nann,b\nbo,b\nann,c\n"}).errors
    assert errors.startswith("readings.csv, row 6: Here ann passes 2 readings")
    assert "bo" not in errors


def test_a_date_from_three_columns_never_takes_a_day_for_its_month(load):
    study = {"study.yml": "tables: {files: {readings.csv: {columns: {read_on: [Y, M, D]}}}}"}
    log = "record_id,Y,M,D\na,1919.0,11.0,25.0\nb,1920,2,NaN\nc,1921,,\nd,1922,Oct,3\ne,,,\n"
    dated = ["a 1919-11-25", "b 1920-02", "c 1921", "d 1922-10-03", "e"]
    assert load(study | {"readings.csv": log}).readings() == dated
    assert "row 7: read_on '1923 ? 5'" in load(study | {"readings.csv": log + "f,1923,,5"}).errors


def test_the_starts_of_periods_settle_the_order_of_their_ends(load):
    loaded = load({"periods.csv": "name,starts_on,ends_on\nVoyage,27/12/1831,02/10/1836\n"})
    assert list(map(str, loaded.rows("periods", "ends_on"))) == ["1836-10-02"]


@pytest.mark.parametrize("mark", ["NA", "NULL", "#N/A", "nan"])
def test_a_programs_mark_for_an_empty_cell_is_an_empty_cell(load, mark):
    files = {
        "catalog.csv": "record_id,title,author,tags\na,Emma,~,~\n~,Walden,~,x\n~,Ulysses,Joyce,~",
        "readings/a.csv": "reader_id,record_id,title,tie_group\nann,a,~,~\n~,~,Walden,~\nann,~,~,~",
        "readings/b.csv": "reader_id,record_id,title\nann,~,Ulysses",
        "periods.csv": "name,starts_on,reader_id\nYouth,1900,~",
    }
    clean, marked = (
        load({name: text.replace("~", cell) for name, text in files.items()}) for cell in ("", mark)
    )
    for table, *columns in (
        ("catalog", "record_id", "title", "author", "subjects"),
        ("readings", "reader_id", "record_id", "tie_group"),
        ("periods", "reader_id", "name"),
    ):
        assert marked.rows(table, *columns) == clean.rows(table, *columns)
    assert len(clean.rows("catalog", "title")) == len(clean.rows("readings", "record_id")) == 3


def test_na_can_be_a_book_and_a_reader(load):
    loaded = load(
        {
            "catalog.csv": "record_id,title,author\nNA,Northanger Abbey,NA\nE,Emma,Austen",
            "readings.csv": "reader_id,record_id,title\nNA,NA,N. Abbey\nJB,E,Emma",
            "periods.csv": "name,starts_on,reader_id\nYouth,1900,NA",
        }
    )
    assert loaded.rows("readings", "reader_id", "record_id") == [("NA", "NA"), ("JB", "E")]
    assert loaded.rows("periods", "reader_id") == ["NA"]
    assert "NA is taken for a reader" in loaded.notes


def test_nan_can_be_a_reader_under_another_header(load):
    loaded = load({"readings.csv": "reader,title\nnan,Emma\nann,Walden"})
    assert loaded.rows("readings", "reader_id") == ["nan", "ann"]


@pytest.mark.parametrize("name", ["NA", "nan"])
def test_a_period_stays_with_a_reader_who_is_named_like_a_mark(load, name):
    loaded = load(
        {
            "readings.csv": f"reader_id,title\n{name},Emma\nann,Walden",
            "periods.csv": f"name,starts_on,reader_id\nYouth,1900,{name}\nWar,1914,NULL",
        }
    )
    assert loaded.rows("periods", "reader_id") == [name, None]
