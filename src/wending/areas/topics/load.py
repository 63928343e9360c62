"""The study's stop list, its fetched descriptions, and its embedding model."""

import re
from pathlib import Path

import polars as pl

from wending.areas.topics.settings import Settings
from wending.formats import values
from wending.formats.problems import Problems
from wending.formats.rows import items
from wending.formats.texts import UnreadableTextError, read_text
from wending.pipeline.load.tables import load_table, table_name
from wending.pipeline.study import Study

STOP_WORDS = "stop_words.txt"
DESCRIPTIONS = "descriptions"


def load(study: Study[Settings], problems: Problems) -> dict[str, pl.DataFrame]:
    tables, files = {}, study.files(recursive=False)
    if study.folder / STOP_WORDS in files:
        tables["stop_words"] = _stop_words(study, problems)
    if described := [path for path in files if table_name(path) == DESCRIPTIONS]:
        tables["descriptions"] = pl.concat(_descriptions(study, p, problems) for p in described)
    if study.settings.topics.engine == "embeddings":
        from wending.areas.topics.model import describe_model

        tables["embedding_model"] = describe_model(study)
    return tables


def _stop_words(study: Study[Settings], problems: Problems) -> pl.DataFrame:
    """Words parted by white space, commas or semicolons. A `#` starts a comment."""
    path, text = study.folder / STOP_WORDS, ""
    file = study.use(path)
    try:
        text = read_text(path)
    except UnreadableTextError as error:
        problems.error(file, None, str(error), "Save it as plain text, one word to a line.")
    words = re.findall(r'[^\s,;"]+', re.sub(r"#[^\r\n]*", "", text))
    return pl.DataFrame({"word": words}, {"word": pl.String})


def _descriptions(study: Study[Settings], path: Path, problems: Problems) -> pl.DataFrame:
    columns = ["record_id", "subjects", "description", "first_year"]
    table = load_table(study, path, problems, required=columns)
    return values.without_marks(table, "subjects", "description").rows.select(
        "row_number",
        "description",
        # The apostrophe that keeps a spreadsheet from reading an id as a formula.
        pl.col("record_id").str.replace(r"^'([-+=@])", "$1"),
        source_file=pl.lit(table.file),
        subjects=items(pl.col("subjects")),
        first_year=values.years(table, "first_year"),
    )
