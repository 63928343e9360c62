"""This area's paragraph of the report's methods."""

from collections.abc import Iterable

from duckdb import DuckDBPyConnection

from wending.report.methods_text import convergence, rows_of
from wending.report.parts import Cite, Values
from wending.report.sources import BARRON, BLEI, KULLBACK
from wending.report.wording import counted, listed

_FITS = """
    select collection, speech_count, debate_count, found_debate_count, topic_count, fit_count,
        is_converged, list(window_speeches order by window_speeches) as windows
    from resonance_summary group by all order by collection
"""


def describe(warehouse: DuckDBPyConnection, settings: Values, cite: Cite) -> Iterable[str]:
    yield (
        "A speaker’s consecutive turns were joined into one speech, and interjections of under "
        f"{settings['speakers']['min_words']} words were left out. Following {cite(BARRON)}, a "
        f"speech’s novelty is its mean divergence, in the sense of {cite(KULLBACK)}, from the "
        "speeches of a window before it, its transience that from the window after, and its "
        f"resonance the first less the second. Topics are those of {cite(BLEI)}, fitted by CVB0, "
        "without stop words or words used in under three speeches."
    )
    for fit in rows_of(warehouse, _FITS):
        yield (
            f"In {fit['collection']}, {fit['speech_count']:,} speeches in "
            f"{counted(fit['debate_count'], 'debate')} were scored over windows of "
            f"{listed(fit['windows'])}, as the mean of {counted(fit['fit_count'], 'fit')} of "
            f"{fit['topic_count']} topics, which {convergence(fit['is_converged'])}."
        )
        if found := fit["found_debate_count"]:
            yield (
                f"The bounds of {counted(found, 'debate')} were not given, and were placed by "
                "optimal partitioning of the mixtures, wherever under a quarter of a stretch’s "
                "subject carried on to the next."
            )
    yield (
        "The slope of resonance on novelty was set against shuffles of all the speeches, and of "
        "those within each debate."
    )
    if rows_of(warehouse, "from speaker_effects limit 1"):
        yield (
            "Scores were adjusted by least squares for a speech’s slot from each end of its "
            "debate, its length, and the residuals of the three speeches before it. Effects were "
            "partially pooled in a normal multilevel model. They were tested by van der Waerden’s "
            "scores with Holm’s correction, taking a speaker’s appearances as the units, and a "
            "group’s speakers."
        )
