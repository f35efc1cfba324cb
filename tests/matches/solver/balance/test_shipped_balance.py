from dataclasses import asdict

from collection.catalog.shipped import shipped_cards
from matches.engine import HOSTILE
from matches.solver.balance.dominance import dominated_cards
from matches.solver.balance.report import balance_report
from matches.solver.balance.verdict import judge

SHIPPED = [asdict(card) for card in shipped_cards()]


def test_no_shipped_card_is_dominated():
    assert dominated_cards(SHIPPED) == []


def test_no_shipped_card_is_named_and_each_race_takes_48_to_52_percent_in_both_tiers():
    tiers = balance_report(SHIPPED, SHIPPED, seed=1, duels=15_000)["live"]["tiers"]

    points = [tier["round_robin"][race]["mean"] for tier in tiers.values() for race in HOSTILE]
    assert judge(tiers).is_fair
    assert min(points) >= 0.48
    assert max(points) <= 0.52
