"""Notes and scripts beside a study's data are no inputs, unless something could read them."""

import pytest

from wending.areas import AREAS
from wending.pipeline.fingerprint import Fingerprint
from wending.pipeline.study import Study


@pytest.mark.parametrize(
    ("name", "others", "counts"),
    [
        ("notes.md", {}, False),
        ("Analysis.R", {"study.yml": "tables: {files: {catalog.csv: {encoding: utf-8}}}"}, False),
        ("Readings.pdf", {}, True),
        ("catalogue.docx", {}, True),
        ("books.csv", {}, True),
        ("texts/notes.md", {}, True),
        ("streams/plays/lear.docx", {}, True),
        ("emma.md", {"study.yml": "texts: ."}, True),
        ("notes.md", {"models/notes.sql": "from read_text('notes.md')"}, True),
        ("notes.md", {"study.yml": "tables: {files: {notes.md: {encoding: utf-8}}}"}, True),
    ],
)
def test_a_new_file_calls_for_a_build_only_if_it_could_matter(write_study, name, others, counts):
    folder = write_study({"catalog.csv": "title\nEmma\n"} | others)
    before = Fingerprint.of(Study.open(folder, AREAS)).key
    write_study({name: "A few words"}, folder)
    assert (Fingerprint.of(Study.open(folder, AREAS)).key != before) == counts
