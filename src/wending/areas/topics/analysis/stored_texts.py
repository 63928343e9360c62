"""The texts of `stg_texts`, read a few at a time."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wending.pipeline.database import literal

_TEXTS_PER_FETCH = 16
# DuckDB holds up to 2,048 of the rows that pass such a filter before it gives any.
_MOST_NAMED = 200


@dataclass(frozen=True)
class StoredTexts:
    session: DuckDBPyConnection
    relation: DuckDBPyRelation

    def hashes(self) -> dict[str, str]:
        return dict(sorted(self.relation.select("text_file", "content_hash").fetchall()))

    def each(self, names: Collection[str]) -> Iterator[tuple[str, str]]:
        """These files with their texts, in the order in which they are stored."""
        chosen = self.relation.select("text_file", "text")
        if len(names) <= _MOST_NAMED:
            chosen = chosen.filter(f"text_file in ({', '.join(map(literal, names))})")
        # A relation's own `iter_rows` reads its whole result into memory first.
        with self.session.cursor() as cursor:
            cursor.execute(chosen.sql_query())
            while rows := cursor.fetchmany(_TEXTS_PER_FETCH):
                yield from (row for row in rows if row[0] in names)
