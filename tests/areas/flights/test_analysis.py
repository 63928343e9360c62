import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from wending.areas.flights.analysis import comparisons, readers, streams
from wending.areas.flights.findings import findings
from wending.areas.flights.report.methods import describe
from wending.areas.flights.settings import Settings
from wending.methods.flights import simulate_mixtures
from wending.pipeline.cache import Cache
from wending.pipeline.run import Run

SMALL = {"chunk_words": [20, 40], "topic_count": 12, "sweeps": 40, "common_words": 1}


def simulated_turns(seed, mu, count=150):
    """Turns of 40 words, after three of `the`, along a flight over 12 topics of 10 words each."""
    rng = np.random.default_rng(seed)
    mixtures = simulate_mixtures(np.full(12, 0.4), mu=mu, sigma=0.3, count=count, rng=rng)
    return [
        "The the the "
        + " ".join(f"t{t}w{rng.integers(10)}" for t in rng.choice(12, 40, p=mixture))
        + "."
        for mixture in mixtures
    ]


def analyse(texts, folder, threads=1, **settings):
    turns = pl.DataFrame(
        {"stream_id": name, "turn_number": n, "row_number": n, "text": text}
        for name, turns in texts.items()
        for n, text in enumerate(turns, 1)
    ).with_columns(collection=pl.lit("c"), kind=pl.lit("turns"), depth=pl.lit(None, pl.Int32))
    given = {"streams": SMALL | settings, "compute": {"threads": threads}}
    return streams.analyse(turns, Run(Settings.model_validate(given), Cache(folder)))


def test_adding_a_stream_refits_only_that_one_and_threads_change_nothing(tmp_path):
    texts = {"b": simulated_turns(0, 2)}
    alone = analyse(texts, tmp_path / "one")
    entries = len(list((tmp_path / "one").glob("fit_*")))
    texts = {"a": simulated_turns(1, 2)} | texts
    added, fresh = analyse(texts, tmp_path / "one"), analyse(texts, tmp_path / "two", threads=2)
    assert len(list((tmp_path / "one").glob("fit_*"))) == 2 * entries
    assert_frame_equal(alone["levy_fits"], added["levy_fits"].filter(stream_id="b"))
    for name in added:
        assert_frame_equal(added[name], fresh[name])


@pytest.mark.parametrize("context", ["stream", "collection"])
@pytest.mark.parametrize(
    ("chunking", "chunk_count"), [("words", 150), ("turns", 149), ("count", 100)]
)
def test_each_alternative_finds_focus_in_order_and_none_shuffled(
    tmp_path, context, chunking, chunk_count
):
    first, second, *rest = simulated_turns(2, 2.5)
    texts = {
        "a": [first + " " + second, *rest],
        "b": simulated_turns(3, 2.5),
        "mute": ["[deleted]"],
    }
    tables = analyse(texts, tmp_path, context=context, chunking=chunking, chunk_words=40)
    shuffled, real = (
        tables["levy_fits"].filter(stream_id="a").sort("is_shuffled", descending=True).to_dicts()
    )
    assert real["chunk_count"] == chunk_count
    assert real["mu_low"] > 1 and shuffled["mu"] < np.log(0.3)
    assert set(tables["int_flights_problems"]["stream_id"]) == {"mute"}


def test_shuffled_words_have_no_mu_and_no_continuity_but_keep_the_papers_fit(tmp_path):
    words = " ".join(simulated_turns(0, 2.5)).split()
    rng = np.random.default_rng(0)
    tables = analyse({f"s{i}": [" ".join(rng.permutation(words))] for i in range(3)}, tmp_path)
    real = tables["levy_fits"].filter(is_shuffled=False)
    assert len(real) == real["withheld_because"].count() == real["paper_mu"].count() == 6
    for withheld in (real["mu"], tables["levy_limits"]["mu"], tables["stream_continuity"]["low"]):
        assert 0 < len(withheld) == withheld.null_count()


@pytest.mark.parametrize("count", [15, 150])
def test_the_excerpts_of_all_sizes_add_up_to_a_twentieth_at_most(tmp_path, count):
    turns = simulated_turns(0, 2, count)
    jumps = analyse({"a": turns}, tmp_path, chunk_words=[5, 10, 20, 25, 40])["stream_jumps"]
    quoted = "".join(pl.concat(jumps["preceding_excerpt", "excerpt"]).drop_nulls())
    assert 0 < len(quoted) <= 0.05 * len("".join(turns))


def test_without_flights_there_is_still_continuity(tmp_path):
    tables = analyse({"a": simulated_turns(0, 2)}, tmp_path, flights=False)
    assert tables["levy_fits"].is_empty() and tables["stream_continuity"]["low"].min() > 0


def test_one_setting_puts_the_papers_estimator_in_fits_and_windows(tmp_path):
    texts = {str(seed): simulated_turns(seed, 2) for seed in range(4)}
    ours, papers = analyse(texts, tmp_path), analyse(texts, tmp_path, estimator="paper")
    assert papers["levy_fits"]["sigma"].equals(ours["levy_fits"]["paper_sigma"])
    assert papers["levy_windows"]["sigma"].mean() > ours["levy_windows"]["sigma"].mean()


def test_an_empty_list_of_window_sizes_fits_no_windows(tmp_path):
    tables = analyse({"a": simulated_turns(0, 2)}, tmp_path, window_chunk_words=[])
    assert tables["levy_windows"].is_empty() and len(tables["levy_fits"]) == 4


def test_a_readers_fit_is_published_only_if_asked_for_and_with_enough_readings(tmp_path):
    rng = np.random.default_rng(4)
    shares = simulate_mixtures(np.full(30, 0.2), mu=2, sigma=0.5, count=150, rng=rng)
    ids = [f"r{i}" for i in range(150)]
    mixtures = pl.DataFrame({"record_id": ids, "mixture": shares.tolist()}).sort("record_id")
    readings = pl.DataFrame({"reader_id": ["keen"] * 150 + ["new"] * 5, "record_id": ids + ids[:5]})
    unasked, asked = (
        readers.analyse(readings, mixtures, Run(Settings(streams=given), Cache(tmp_path)))
        for given in ({}, {"reader_flights": True})
    )
    assert unasked["levy_reader_fits"].is_empty()
    keen, new = asked["levy_reader_fits"].sort("reader_id").to_dicts()
    assert keen["withheld_because"] is None and keen["mu"] == pytest.approx(2, abs=0.4)
    assert new["mu"] is None and "Fewer than 60" in new["withheld_because"]


def test_a_region_needs_five_streams_and_leaves_each_out_to_judge_it():
    rng = np.random.default_rng(5)
    limits = pl.DataFrame(
        {
            "collection": ["many"] * 6 + ["few"] * 4,
            "stream_id": list("abcdefghij"),
            "mu": 2 + rng.normal(0, 0.05, 10) + 3 * (np.arange(10) == 0),
            "sigma": rng.normal(0.7, 0.05, 10),
        }
    ).with_columns(mu_sd=0.02, sigma_sd=0.02, correlation=0.0, window_words=None, mean_depth=None)
    tables = comparisons.compare_flights(limits)
    assert tables["levy_regions"]["mu"].is_null().to_list() == [False, True]
    assert tables["levy_region_members"].filter(pl.col("distance") > 1)["stream_id"].to_list() == [
        "a"
    ]


def thread_file(texts, chain):
    """Replies come in chains of `chain`, and the file lists them newest first."""
    rows = [
        f"{i},{'' if i == 0 else i - 1 if i % chain else 0},{1_600_000_000 + i},{i % 3},{text}\n"
        for i, text in enumerate(texts)
    ]
    return "turn_id,parent_id,posted_at,score,text\n" + "".join(reversed(rows))


@pytest.fixture(scope="module")
def built(write_study, build_models):
    threads = {
        f"streams/forum/t{i}.csv": thread_file(simulated_turns(i, 2.5 - 0.6 * i), 2 + 2 * i)
        for i in range(6)
    }
    debate = "".join(f"0,{text}\n1,order order\n" for text in simulated_turns(9, 2, count=15))
    rng = np.random.default_rng(0)
    # The subject changes every 50 lines of ten words, which is every 12.5 chunks of 40.
    book = [" ".join(f"s{n // 50}w{w}" for w in rng.integers(30, size=10)) for n in range(400)]
    files = threads | {
        "streams/house/day.csv": "is_chair,text\n" + debate,
        "streams/house/blank.txt": "",
        "streams/books/voyage.txt": " the the the\n".join(book) + "\n\nthe",
        "study.yml": f"streams: {SMALL}\ntables: {{files: {{t0.csv: {{publish: score}}}}}}",
    }
    marts = "input_problems stream_jumps stream_lengths levy_checks levy_flows levy_regions"
    marts += " levy_region_members levy_depth_effects levy_limits stream_continuity streams"
    marts += " continuity_contrasts continuity_depth_effects levy_windows"
    with build_models(write_study(files), *(f"+{name}" for name in marts.split())) as database:
        yield database


def test_threads_are_read_in_time_order_and_offsets_lead_to_the_passage(built):
    text = simulated_turns(0, 2.5)[1]
    [(first_row, start, last_row, end)] = built.sql("""
        select first_row, first_character, last_row, end_character from stream_jumps
        where stream_id = 't0' and chunk_words = 20 and position = 4
    """).fetchall()
    assert first_row == last_row == 150
    assert text[start:end].split() == text[:-1].split()[23:]


def test_only_the_columns_that_a_setting_names_are_published(built):
    extras = built.sql("select stream_id, extra from stream_turns where extra is not null")
    assert set(extras.fetchall()) == {("t0", f'{{"score":"{score}"}}') for score in range(3)}


def test_a_jump_is_quoted_where_the_subject_turns_and_not_at_the_chunks_edge(built):
    largest = built.sql("""
        select turning_row, preceding_excerpt[:2], excerpt[:2] from stream_jumps
        where stream_id = 'voyage' and is_main order by surprise_bits desc limit 6
    """).fetchall()
    assert set(largest) <= {(50 * n + 1, f"s{n - 1}", f"s{n}") for n in range(1, 8)}
    assert any(line % 100 == 51 for line, _, _ in largest)


def test_short_streams_are_flagged_or_reported(built):
    fits = built.sql("select distinct chunk_words, is_short from levy_fits where stream_id = 'day'")
    assert fits.fetchall() == [(20, True)]
    problems = str(built.sql("select file, reason from input_problems").fetchall())
    assert "Not fitted at 40 words a chunk: its 600 kept words" in problems
    assert "blank.txt', 'Not fitted: it has no text" in problems


def test_the_planted_effect_of_depth_is_found(built):
    [(count, high, is_clear)] = built.sql("""
        select thread_count, slope_high, is_clear from continuity_depth_effects
        where collection is null and is_main
    """).fetchall()
    assert count == 6 and high < 0 and is_clear
    assert ("threads: depth", "less") in [(one.key, one.verdict) for one in findings(built)]


def test_the_methods_name_only_the_sizes_that_were_fitted(built):
    settings = Settings(streams=SMALL | {"chunk_words": [20, 40, 9000]}).model_dump()
    text = " ".join(describe(built, settings, lambda source: source.citation))
    assert "chunks of 20 and 40 words" in text and "9000" not in text


def test_whole_streams_are_compared_at_the_largest_size(built):
    sizes = built.sql("select distinct chunk_words from levy_limits where window_words is null")
    assert sizes.fetchall() == [(40,)]


def test_lengths_count_kept_words(built):
    lengths = built.sql("""
        select distinct unit, length_words, share from stream_lengths
        where collection != 'books' order by 1
    """)
    assert lengths.fetchall() == [("sentence", 40, 1.0), ("turn", 40, 1.0)]
