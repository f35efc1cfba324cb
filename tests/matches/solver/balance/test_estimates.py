import pytest

from matches.solver.balance.estimates import mean, share, slope


def test_a_mean_has_the_textbook_interval():
    assert mean([2, 4, 4, 4, 5, 5, 7, 9]) == {"mean": 5, "low": 3.5184, "high": 6.4816}


def test_a_share_has_wilsons_interval():
    assert share([1] * 81 + [0] * 182) == {"mean": 0.308, "low": 0.2553, "high": 0.3662}


def test_ten_wins_out_of_ten_are_no_certainty():
    assert share([1] * 10) == {"mean": 1, "low": 0.7225, "high": 1}


def test_a_slope_is_the_effect_of_one_unit():
    estimate = slope([1, 1, -1, -1, 0], [3, 1, -3, -1, 7])

    assert estimate == pytest.approx({"mean": 2, "low": 1.02, "high": 2.98}, abs=1e-3)
