import json

import pytest

from matches.engine import HOSTILE
from matches.solver.balance.dominance import dominated_cards
from matches.solver.balance.report import MIN_DUELS, balance_report
from tests.matches.solver.examples import CATALOG, card

NINES = {"top": 9, "right": 9, "bottom": 9, "left": 9}


def changed(condition, **changes):
    return [{**card, **changes} if condition(card) else card for card in CATALOG]


def test_a_seed_repeats_the_report_whatever_the_order_of_the_rows():
    report = balance_report(CATALOG, CATALOG, 1, MIN_DUELS)

    assert json.loads(json.dumps(report)) == balance_report(CATALOG[::-1], CATALOG, 1, MIN_DUELS)
    assert report["live"] != balance_report(CATALOG, CATALOG, 2, MIN_DUELS)["live"]


def test_an_overpowered_card_shows_in_the_draft_and_only_in_its_tier():
    draft = changed(lambda card: card["code"] == "starter_02", **NINES)  # an elf

    report = balance_report(draft, CATALOG, 1, duels=3000)

    after, before = (report[catalog]["tiers"]["starter"] for catalog in ("draft", "live"))
    assert max(after["card_effects"], key=lambda code: after["card_effects"][code]["mean"]) == "starter_02"
    assert after["card_effects"]["starter_02"]["low"] > before["card_effects"]["starter_02"]["high"]
    assert after["race_effects"]["elves"]["low"] > before["race_effects"]["elves"]["high"]
    assert after["round_robin"]["elves"]["low"] > before["round_robin"]["elves"]["high"]
    assert after["pairings"]["humans"]["elves"]["high"] < before["pairings"]["humans"]["elves"]["low"]
    assert report["draft"]["tiers"]["booster"] == report["live"]["tiers"]["booster"]
    assert sum("starter_02" in found["by"] for found in report["draft"]["dominated"]) == 7


def test_where_nothing_is_ever_captured_the_first_mover_always_wins_and_duels_are_drawn():
    harmless = changed(lambda card: True, race="elves", **NINES)

    tier = balance_report(harmless, harmless, 1, MIN_DUELS)["draft"]["tiers"]["starter"]

    assert tier["first_mover_wins"]["mean"] == tier["perfect_first_mover_wins"]["mean"] == 1
    assert tier["first_mover_sectors"]["mean"] == 5
    assert {effect["mean"] for effect in tier["card_effects"].values()} == {0}
    assert tier["race_effects"] == tier["round_robin"] == {}


def test_a_race_that_cannot_fill_a_hand_sits_out_the_round_robin():
    draft = changed(lambda card: card["race"] == "elves" and card["code"] > "starter_10", race="undead")

    tier = balance_report(draft, draft, 1, MIN_DUELS)["draft"]["tiers"]["starter"]

    assert set(tier["round_robin"]) == set(HOSTILE) - {"elves"}
    assert set(tier["race_effects"]) == set(HOSTILE)


def test_progress_counts_up_to_its_total():
    steps = []
    draft = changed(lambda card: card["code"] == "booster_00", **NINES)

    balance_report(draft, CATALOG, 1, MIN_DUELS, progress=lambda *step: steps.append(step))

    assert len(steps) > 10
    assert steps == [(done, len(steps)) for done in range(1, len(steps) + 1)]


@pytest.mark.parametrize("duels", [0, 10**9])
def test_a_senseless_size_is_refused(duels):
    with pytest.raises(ValueError, match="a report takes from"):
        balance_report(CATALOG, CATALOG, 1, duels)


def test_a_draft_too_small_to_deal_from_is_refused():
    with pytest.raises(ValueError, match="too few cards"):
        balance_report(CATALOG[:40], CATALOG, 1)


def test_a_card_is_dominated_only_within_its_tier_and_race():
    catalog = [
        card("squire", (3, 3, 3, 3)),
        card("knight", (3, 4, 3, 3)),
        card("archer", (9, 9, 9, 2)),
        card("elf", (8, 8, 8, 8), race="elves"),
        card("king", (9, 9, 9, 9), tier="booster"),
    ]

    assert dominated_cards(catalog) == [{"card": "squire", "by": ["knight"]}]
