import shutil

from wending.areas import AREAS
from wending.pipeline import steps, working
from wending.pipeline.load import text_store
from wending.pipeline.study import Outputs, Study


def load(folder, out):
    study, outputs = Study.open(folder, AREAS), Outputs(out)
    with working.exclusive(outputs):
        steps.load_by_hand(study, outputs)
    with working.connect(outputs.working_database) as database:
        rows = database.sql("select text_file, text from raw.texts order by all").fetchall()
    return rows, {path.name for path in (outputs.work / "texts").iterdir()}


def test_texts_follow_their_files(write_study, tmp_path, monkeypatch):
    monkeypatch.setattr(text_store, "_BATCH_BYTES", 1)
    out = tmp_path / "O'Neil [draft] text=x" / "out"
    folder = write_study({"texts/a.txt": "whale", "texts/b.txt": "ship"})
    rows, first_files = load(folder, out)
    assert rows == [("a.txt", "whale"), ("b.txt", "ship")]

    write_study({"texts/b.txt": "barn"}, folder)
    rows, files = load(folder, out)
    assert rows == [("a.txt", "whale"), ("b.txt", "barn")]
    assert (len(files), len(files & first_files)) == (2, 1)

    out = out.parent.rename(tmp_path / "moved") / out.name
    assert load(folder, out) == (rows, files)

    shutil.rmtree(folder / "texts")
    assert load(folder, out) == ([], set())
