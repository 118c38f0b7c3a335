import pytest

from ginrummy._search import model
from ginrummy._search.weights import TUNED
from scripts import fit_opponent, measure_analysis, measure_bots, tune_expert


def test_tuning_steps_toward_the_side_that_did_better():
    def rigged(trial, seeds):
        return [(dict.fromkeys(tune_expert.NAMES, -1), 30.0) for _ in seeds]

    tuned = tune_expert.tune_play(TUNED, range(10), rigged)
    assert all(getattr(tuned, name) < getattr(TUNED, name) for name in tune_expert.NAMES)


def test_a_trial_repeats_and_the_nudges_change_some_hands():
    trials = [tune_expert.trial(TUNED, seed) for seed in range(8)]
    assert trials[0] == tune_expert.trial(TUNED, 0)
    assert any(lead for _, lead in trials)


def test_the_fit_learns_from_nothing_that_a_thrown_rank_is_not_held():
    fitted = tune_expert.fit_reading(tune_expert.PLAIN, range(20))
    assert fitted.holds[0] < 0 < fitted.holds[6]


def test_the_fit_learns_that_the_expert_keeps_cards_that_go_together():
    fitted = fit_opponent.fit_model([p for n in range(30) for p in fit_opponent.positions(n)])
    assert all(len(fitted[name]) == len(getattr(model, name)) for name in fit_opponent.NAMES)
    assert fitted["UNPAIRED"] < -0.3


def test_a_ratio_treats_each_game_as_one_observation():
    # The residuals are -1 and 1, so the standard error of their sum is 2.
    assert measure_analysis.ratio([(1, 4), (3, 4)]) == pytest.approx((0.5, 1.96 * 2 / 8))


def test_the_expert_beats_openspiels_simple_bot():
    pytest.importorskip("pyspiel")
    assert sum(map(measure_bots.against_openspiel, range(30))) > 0
