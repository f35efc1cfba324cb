import pytest

from matches.solver.bots.hand import bot_hand
from tests.matches.solver.examples import BOOSTERS, CATALOG, DIVINE, STARTERS, codes

STRENGTH = {card.code: sum(card.values) for card in (*STARTERS, *BOOSTERS, *DIVINE)}
BY_STRENGTH = sorted(codes(BOOSTERS), key=STRENGTH.get)


@pytest.mark.parametrize("selectable", [[], BY_STRENGTH[:5], list(STRENGTH)])
def test_it_is_five_different_cards_that_depend_on_the_seed_alone(selectable):
    hands = [bot_hand(CATALOG, selectable, seed) for seed in range(20)]

    assert {len(set(hand) & set(STRENGTH)) for hand in hands} == {5}
    assert len(set(map(frozenset, hands))) > 1
    assert hands[7] == bot_hand(CATALOG[::-1], selectable[::-1], 7)


def test_a_player_without_boosters_meets_starter_cards():
    assert set(bot_hand(CATALOG, [], 1)) < set(codes(STARTERS))


@pytest.mark.parametrize("selectable", [BY_STRENGTH[:5], BY_STRENGTH[-5:], [*BY_STRENGTH[:4], DIVINE[0].code]])
def test_it_is_as_strong_as_the_players_cards(selectable):
    hand = bot_hand(CATALOG, selectable, 1)

    assert sorted(map(STRENGTH.get, hand)) == pytest.approx(sorted(map(STRENGTH.get, selectable)), abs=2)
