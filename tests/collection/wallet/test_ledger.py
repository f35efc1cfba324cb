import pytest

from collection.wallet.actions import InsufficientCoins, post_entry
from collection.wallet.models import Reason
from tests.support.factories import BoosterFactory


def test_the_ledger_explains_the_balance_newest_first(ivan, maria):
    BoosterFactory(player=ivan.player)
    BoosterFactory(player=ivan.player)

    assert [
        (entry["amount"], entry["balance_after"], entry["reason"]) for entry in ivan.everything("/wallet/entries")
    ] == [
        (-100, 100, "booster"),
        (-100, 200, "booster"),
        (300, 300, "welcome"),
    ]


def test_only_a_reversal_makes_debt_and_debt_blocks_buying_until_it_is_paid(ivan):
    with pytest.raises(InsufficientCoins):
        post_entry(ivan.player, -301, Reason.BOOSTER, "too much")

    post_entry(ivan.player, -500, Reason.PAYMENT_REVERSAL, "a refund")
    post_entry(ivan.player, 50, Reason.WELCOME, "part of the debt")

    assert ivan.balance == -150
    assert ivan.post("/boosters").code == "insufficient_coins"
