import pytest

from wending.pipeline.check import check_lines


def settings(options, file="readings.csv"):
    return {"study.yml": f"tables: {{files: {{{file}: {{{options}}}}}}}"}


@pytest.mark.parametrize(
    "cells",
    [
        ("Dec 4 2019", "Feb 17 2016"),
        ("4/12/19", "17/2/16"),
        ("4. Dezember 2019", ""),
        ("2019-12", "2016-02"),
        ("2019", "2016"),
        ("1575417600", "1455667200"),
    ],
)
def test_an_unused_column_of_dates_stops_an_undated_log(load, cells):
    log = {"readings.csv": "title,Ende\nKim,{}\nEmma,{}\n".format(*cells)}
    assert "no read_on column, and 'Ende' may be it" in load(log).errors
    assert load(log | settings("columns: {read_on: null}")).readings() == ["kim", "emma"]


def test_an_unused_column_of_readers_stops_a_log(load):
    log = "title,Member names\nKim,Ann\nEmma,Bo\n"
    assert "no reader_id column, and 'Member names' may be it" in load({"readings.csv": log}).errors
    assert not load({"readings.csv": log.replace("Member names", "Reader notes")}).errors


def test_other_columns_are_not_taken_for_dates(load):
    log = "title,Page,Pages,Born,Note,Book id\nKim,119:1a,1200,1865-12-30,May be good,1999\n"
    assert load({"readings.csv": log}).readings() == ["kim"]


def test_the_mapping_that_check_prints_can_be_pasted(load):
    files = {
        "readings/my log.csv": "Titre,Auteur,Lu: le\nKim,Kipling,3 mai 1921\n",
        "catalog.csv": 'title,Who,Erschienen\nKim,"Kipling, Rudyard",1901\n',
    }
    lines = list(check_lines(load(files).problems))
    assert "Absent: record_id, author, published" in lines[0]
    pasted = lines[lines.index("tables:") :][:4]
    loaded = load(files | {"study.yml": "\n".join(pasted)})
    assert loaded.readings() == ["kipling-kim 1921-05-03"]
    assert loaded.rows("catalog", "author", "published_year") == [("Kipling, Rudyard", 1901)]
    assert not loaded.notes


def test_a_catalogs_likely_author_and_year_are_reported(load):
    notes = load({"catalog.csv": "title,Autor,Jahr,URI\nEffi Briest,Fontane,1895,a\n"}).notes
    assert "no record_id column, and 'URI' may be it" in notes
    assert "no author column, and 'Autor' may be it" in notes
    assert "no published column, and 'Jahr' may be it" in notes


def test_a_mapping_of_no_column_of_ours_is_refused_unless_meant_for_other_files(load):
    log = {"readings.csv": "record_id,Day\na,x\n"}
    assert "Did you mean read_on?" in load(log | settings("columns: {readon: Day}")).errors
    assert load(log | settings("columns: {text: speech}", "'*.csv'")).readings() == ["a"]


LOANS = (
    "record_id,Kind,Paid,Who\na,Borrow.,1.0,ann\nb,Purchase,1,bo\nc,,2,bo\nd,Gift; borrow,1,ann;bo"
)


@pytest.mark.parametrize(
    ("where", "kept"),
    [("kind: borrow", "ad"), ("Kind: [Purchase, null]", "bc"), ("Paid: 1, Who: bo", "bd")],
)
def test_where_keeps_rows_by_their_values(load, where, kept):
    loaded = load({"readings.csv": LOANS} | settings(f"where: {{{where}}}"))
    assert loaded.readings() == list(kept)
    assert "Rows that `where` leaves out: 2" in loaded.notes


def test_where_names_a_column_or_a_value_that_is_not_there(load):
    log = {"readings.csv": LOANS}
    assert "no Knid column" in load(log | settings("where: {Knid: Borrow}")).errors
    assert "Kind 'Borow', in no row" in load(log | settings("where: {Kind: Borow}")).notes


def test_a_joint_account_is_kept_or_split(load):
    log, mapping = {"readings.csv": LOANS}, "columns: {reader_id: Who}"
    kept = load(log | settings(mapping))
    assert kept.rows("readings", "reader_id")[-1] == "ann;bo"
    assert "split: reader_id" in kept.notes
    split = load(log | settings(f"{mapping}, split: reader_id"))
    assert split.rows("readings", "row_number", "reader_id")[-2:] == [(5, "ann"), (5, "bo")]


def test_a_date_with_no_year_has_no_place_in_the_order(load):
    log = "record_id,read_on,reader_id\na,1921-03-01,ann\nb,--01-07,ann\nc,7 January,bo\n"
    loaded = load({"readings.csv": log})
    assert loaded.readings() == ["a 1921-03-01", "b"]
    assert loaded.notes.count("its date has no year") == 2
    assert "None of its dates" in load({"readings.csv": "record_id,read_on\na,Jan 7\n"}).errors


def test_subjects_gather_from_every_column_and_file(load):
    files = {
        "catalog.csv": 'record_id,Subjects,Tags\na,"Austen, Jane|Love","old, short"\n',
        "readings.csv": "record_id,shelves\na,old; kept\n",
    }
    loaded = load(files)
    assert loaded.rows("catalog", "subjects") == [["Austen, Jane", "Love", "old", "short", "kept"]]
    assert loaded.extras() == [{"Subjects": "Austen, Jane|Love", "Tags": "old, short"}]


def test_a_series_comes_from_its_column_or_the_title(load):
    catalog = 'title,series\n"Mort (Discworld, #4; Death, #1)",\nKim (Classics),\nEmma,Novels\n'
    assert load({"catalog.csv": catalog}).rows("catalog", "series") == ["Discworld", None, "Novels"]


def test_a_column_may_say_which_readings_are_tied(load):
    log = {"readings.csv": "record_id,page\na,1a\nb,1a\nc,1b\n"}
    loaded = load(log | settings("columns: {tie_group: page}"))
    assert loaded.rows("readings", "tie_group") == ["1a", "1a", "1b"]


def test_authors_may_be_the_readers_of_their_own_works(load):
    catalog = (
        'record_id,author,published\na,"Lee, Ann; Hart, Bo",2019\nb,"LEE, ANN",2020\nc,,2020\n'
    )
    catalog += 'd,"Lee, Ann",2020\n'
    loaded = load({"catalog.csv": catalog, "study.yml": "catalog: {authors_as_readers: true}"})
    assert loaded.rows("readings", "reader_id", "record_id", "tie_group") == [
        ("Lee, Ann", "a", "2019"),
        ("Hart, Bo", "a", "2019"),
        ("Lee, Ann", "b", "2020"),
        ("Lee, Ann", "d", "2020"),
    ]
    assert "row 4: In no author's log" in loaded.notes


def test_a_guessed_code_page_is_named_with_a_word(load):
    log = {"readings.csv": "title,author\nR.U.R.,Karel Čapek\nVálka s mloky,Karel Čapek\n"}
    assert not load(log).notes
    loaded = load({"readings.csv": log["readings.csv"].encode("cp1250")})
    assert loaded.rows("catalog", "author")[0] == "Karel Čapek"
    assert "not Unicode, and was read as Windows-1250, as in 'Válka'" in loaded.notes


def test_check_gives_one_line_for_each_decision(load):
    files = {
        "catalog.csv": "title\nSapiens: A Brief History\n",
        "readings/a.csv": "title,read_on\n" + "Sapiens,1921\n" * 30 + "Kim,--01-07\n" * 10,
        "readings/b.csv": "title,read_on\n" + "".join(f"Kim,day {n}\n" for n in range(100)),
    }
    printed = "\n".join(check_lines(load(files).problems))
    assert printed.count("doubtful match") == 1
    assert "a.csv, rows 32, 33, 34, 35, 36, 37, 38, 39 and 2 more: Left out of" in printed
    assert "b.csv: 84 more of this kind" in printed
    assert "Errors: 100." in printed


def test_a_lending_library_loads_with_only_settings(load, shared):
    study = shared / "studies" / "lending-library"
    files = {
        name: (study / name).read_bytes() for name in ("catalog.csv.gz", "readings/events.csv.gz")
    }
    files["study.yml"] = """
tables:
  files:
    catalog.csv.gz: {columns: {record_id: uri}}
    events.csv.gz: {columns: {record_id: item_uri, reader_id: member_uris, read_on: start_date}}
"""
    loaded = load(files)
    assert len(loaded.rows("catalog", "record_id")) == 6020
    assert len(list(filter(None, loaded.rows("readings", "read_on")))) == 20_840 - 40 - 48
    assert loaded.notes.count("its date has no year") == 48
