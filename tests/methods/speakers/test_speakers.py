import numpy as np
import polars as pl
import pytest
from scipy import sparse, stats

from wending.methods.speakers import (
    find_debates,
    measure_resonance,
    simulate_chamber,
    words_taken_up,
)
from wending.methods.speakers.effects import group_effects, rank_test
from wending.methods.speakers.simulation import OPENER, SETTER
from wending.methods.speakers.speeches import Speeches


def measure(chamber, window=10):
    return measure_resonance(
        chamber.mixtures,
        chamber.speakers,
        window=window,
        debates=chamber.debates,
        word_counts=chamber.word_counts,
    )


def test_scores_match_the_papers_definition_written_out():
    chamber = simulate_chamber(40, 5)
    scores, mixtures = measure(chamber, 3).to_frame(), chamber.mixtures
    novelty, transience = (
        stats.entropy(mixtures[20:21], others, base=2, axis=1).mean()
        for others in (mixtures[17:20], mixtures[21:24])
    )
    found = scores["novelty_bits", "transience_bits", "resonance_bits"].row(20)
    assert found == pytest.approx((novelty, transience, novelty - transience))
    assert scores["resonance_bits"].null_count() == 6


@pytest.mark.parametrize("seed", range(3))
def test_the_agenda_setter_is_found_and_the_one_who_opens_every_debate_is_not(seed):
    effects = measure(simulate_chamber(2000, 20, seed=seed)).effects()
    assert effects["raw_bits"].arg_max() == OPENER
    assert effects["effect_bits"].arg_max() == SETTER
    assert effects["p_value"][SETTER] < 0.05 and effects["low"][SETTER] > 0
    assert effects["p_value"][OPENER] is None


def test_the_opener_is_not_found_when_others_resume_debates_at_the_next_sitting():
    chamber = simulate_chamber(2000, 20, influence=0.05)
    sittings = np.arange(2000) // 60
    result = measure_resonance(
        chamber.mixtures, chamber.speakers, debates=chamber.debates, sittings=sittings
    )
    assert result.effects()["p_value"][OPENER] is None


def test_with_no_agenda_setter_nobody_and_no_party_is_found():
    alarms = []
    for seed in range(40):
        chamber = simulate_chamber(500, 24, influence=0.05, seed=seed)
        result = measure(chamber)
        alarms += [
            result.effects(by)["p_value"].min() <= 0.05 for by in (None, chamber.speakers % 3)
        ]
    assert np.mean(alarms) <= 0.1


def test_a_party_is_found_by_its_members_and_not_by_one_star():
    rng = np.random.default_rng(0)
    speakers = rng.integers(40, size=3000)
    speeches, noise = Speeches.of(speakers, np.arange(3000) // 20, None), rng.normal(size=3000)
    party = np.where(speakers < 10, "a", "b")
    assert group_effects(noise + 0.5 * (speakers < 10), speeches, party)["p_value"][0] < 0.001
    assert group_effects(noise + 5 * (speakers == 0), speeches, party)["p_value"][0] > 0.05


def test_a_speaker_who_is_merely_long_winded_has_no_effect():
    rng = np.random.default_rng(1)
    speakers = rng.integers(10, size=2000)
    lengths = rng.lognormal(5 + (speakers == 0), 0.7)
    speeches = Speeches.of(speakers, np.arange(2000) // 20, lengths)
    [windy] = group_effects(np.log(lengths) + rng.normal(size=2000), speeches)[0].to_dicts()
    assert windy["raw_bits"] > 5.8 and windy["low"] < 0 < windy["high"] and windy["p_value"] > 0.05


def test_the_rank_test_agrees_with_dealing_out_each_stratum():
    rng = np.random.default_rng(2)
    strata, groups = np.repeat([0, 1], 40), np.tile(np.arange(8), 10)
    values = rng.lognormal(strata * 3 + 0.6 * (groups == 0))
    scores = stats.norm.ppf(stats.rankdata(values.reshape(2, 40), axis=1) / 41)
    dealt = rng.permuted(np.tile(scores, (20_000, 1, 1)), axis=2).reshape(-1, 80)
    exact = np.abs(dealt[:, groups == 0].sum(axis=1)) >= abs(scores.ravel()[groups == 0].sum())
    assert rank_test(values, groups, strata)[0] == pytest.approx(exact.mean(), abs=0.015)


def test_the_slope_is_positive_on_noise_and_beats_shuffles_only_in_order():
    chamber = simulate_chamber(400)
    real = measure(chamber).test_slope()
    mixtures = np.random.default_rng(0).permutation(chamber.mixtures)
    noise = measure_resonance(mixtures, chamber.speakers).test_slope()
    assert real.slope > real.null_slope and real.p_value < 0.001
    assert noise.slope > 0 and noise.p_value > 0.05


def test_a_word_is_taken_up_if_others_use_it_after_and_not_before():
    uses = {"new": "0001110", "old": "1101110", "own": "0001011", "unsaid": "0000111"}
    counts = sparse.csr_array(np.array([list(map(int, row)) for row in uses.values()]).T)
    [found] = words_taken_up(counts, np.array(list("abcdefd")), [3], window=3)
    assert pl.Series(list(uses))[found].to_list() == ["new"]


@pytest.mark.parametrize("seed", range(500, 503))
def test_debates_that_are_not_given_are_found_and_the_opener_gets_no_credit(seed):
    chamber = simulate_chamber(3000, seed=seed)
    result = measure_resonance(chamber.mixtures, chamber.speakers, sittings=chamber.debates // 5)
    opens = result.speeches.slots == 0
    assert opens[chamber.speakers == OPENER].all()
    assert opens[chamber.speakers != OPENER].mean() < 0.01
    higher = result.effects().filter(pl.col("p_value") <= 0.05, pl.col("adjusted_bits") > 0)
    assert higher["value"].to_list() == [SETTER]


def test_a_sitting_on_one_subject_is_one_debate_however_long_or_short():
    sittings = np.repeat(range(4), [200, 1, 3, 150])
    rng = np.random.default_rng(0)
    mixtures = np.array([rng.dirichlet(0.2 + 3 * np.eye(8)[day]) for day in sittings])
    assert find_debates(mixtures, np.arange(354) % 9, sittings).tolist() == sittings.tolist()
