import pytest

from matches.solver.balance.verdict import judge


def estimate(mean, margin=0.01):
    return {"mean": mean, "low": mean - margin, "high": mean + margin}


def tiers(**cards):
    """Each card is its effects in careful and in greedy play."""
    careful, greedy = ({code: estimate(effects[style]) for code, effects in cards.items()} for style in (0, 1))
    return {"booster": {"card_effects": careful, "greedy_effects": greedy, "round_robin": {}}}


def test_a_card_outside_the_range_in_either_style_is_named_with_the_worst_first():
    verdict = judge(tiers(even=(0, 0), wall=(0.3, 0.02), brute=(0.1, 0.2), dud=(-0.2, -0.05), meek=(0, -0.08)))

    assert (verdict.too_strong, verdict.too_weak, verdict.doubtful) == (["brute", "wall"], ["dud", "meek"], [])


def test_a_card_that_chance_may_have_put_outside_is_only_doubtful():
    verdict = judge(tiers(inside=(0.245, 0.055), outside=(0, 0.065)))

    assert (verdict.doubtful, verdict.is_fair) == (["outside"], True)


@pytest.mark.parametrize(("points", "excess"), [(0.7, 0.09), (0.605, 0), (0.5, 0), (0.3, -0.09)])
def test_a_set_of_fair_cards_may_still_outclass_the_base_set(points, excess):
    verdict = judge({"booster": tiers(even=(0, 0))["booster"] | {"against_base": estimate(points)}})

    assert (verdict.set_excess, verdict.is_fair) == (pytest.approx(excess), not excess)
