from uuid import uuid4

from boosters.payments.models import Source
from boosters.payments.providers import retries
from boosters.payments.settlement import settle
from collection.wallet.grants import grant_coins
from morigard_site.backoffice.dashboard.page import totals
from morigard_site.backoffice.erasure import erase_player
from morigard_site.messaging.gifts import claim_gift
from tests.support.dashboard import count
from tests.support.factories import (
    BoosterFactory,
    MessageFactory,
    PaymentFactory,
    PlayerFactory,
    QueueDuelFactory,
    RedemptionFactory,
    SaleFactory,
)
from tests.support.sets import release_set


def learn_of(payment):
    settle(payment, Source.SWEEP, retries.new_deadline())


def test_revenue_is_by_pack_and_currency_and_a_late_refund_falls_on_its_own_day(owner, clock, stripe):
    refunded, disputed = PaymentFactory.create_batch(2, provider=stripe, paid=True)
    held = PaymentFactory(provider=stripe)
    stripe.pay(held, amount=700, currency="jpy")
    learn_of(held)
    PaymentFactory(provider=stripe)
    PaymentFactory(player=owner.player, provider=stripe, paid=True)
    stripe.live = False
    PaymentFactory(provider=stripe, paid=True)
    clock.jump(days=1)
    count()
    stripe.refund(refunded, 400)
    learn_of(refunded)
    stripe.dispute(disputed, 1000)
    learn_of(disputed)
    clock.jump(days=1)
    stripe.close_dispute("won")
    learn_of(disputed)
    count()

    assert owner.table("revenue") == {
        "2026-03-30": [700, 20],
        "2026-03-31": [0, -14],
        "2026-04-01": [0, 10],
        "In all": [700, 16],
    }
    assert owner.table("revenue-by-pack")["stripe"] == ["USD", 2, 20, 4, 16]
    assert owner.table("revenue-by-pack", first="2026-03-31", last="2026-03-31") == {"stripe": ["USD", 0, 0, 14, -14]}
    assert owner.headlines()["Revenue"] == ["700\xa0JPY", "16.00\xa0USD"]


def test_coins_are_counted_by_reason_without_staff_or_test_payments(owner, stripe):
    ada, boris = PlayerFactory.create_batch(2)
    BoosterFactory(player=ada)
    BoosterFactory(player=owner.player)
    RedemptionFactory(player=boris)
    for amount in (70, -20):
        grant_coins(ada, amount, "A mistake", staff=owner.player, key=uuid4())
    duel = QueueDuelFactory(host=ada, guest=boris, finished=True)
    rewards = 8 + 8 if duel.winner is None else 25 + 2
    payment = PaymentFactory(player=ada, provider=stripe, paid=True)
    stripe.refund(payment, 400)
    learn_of(payment)
    stripe.live = False
    PaymentFactory(player=boris, provider=stripe, paid=True)
    count()

    assert owner.table("coins-by-reason") == {
        "Welcome coins": [600, 0],
        "Booster": [0, 100],
        "Match reward": [rewards, 0],
        "From support": [70, 20],
        "Promo code": [50, 0],
        "Payment": [500, 0],
        "Payment reversed": [0, 200],
        "In all": [1220 + rewards, 320],
    }
    assert [change for change in owner.table("coins")["2026-03-30"] if change] == [
        600,
        -100,
        rewards,
        50,
        50,
        500,
        -200,
    ]
    assert owner.table("coins-held") == {"2026-03-30": [1220 + rewards - 320 + 500]}


def test_coins_held_are_filled_in_up_to_the_balances_of_today(owner, clock, stripe):
    ada, boris = PlayerFactory.create_batch(2)
    payment = PaymentFactory(player=boris, provider=stripe, paid=True)
    clock.jump(days=1)
    BoosterFactory(player=boris)
    erase_player(boris)
    clock.jump(days=1)
    stripe.refund(payment, 1000)  # takes coins from an account that no longer counts
    learn_of(payment)
    for _day in range(2):
        clock.jump(days=1)
        BoosterFactory(player=ada)
    count()

    assert [held for (held,) in reversed(owner.table("coins-held").values())] == [1100, 300, 300, 200, 100]
    assert owner.table("coins-by-reason")["Left in erased accounts"] == [0, 700]


def test_boosters_are_by_set_and_a_compensation_and_a_sale_stand_apart(owner, clock):
    ada, boris, _absent = PlayerFactory.create_batch(3, coins=1000)
    release_set("winter", size=10, price=50, name_en="Winter")
    BoosterFactory(player=ada)
    BoosterFactory(player=ada, set="winter")
    clock.jump(days=1)
    gift = MessageFactory(coins=10, boosters=2, card_set_id="winter", booster_value=40)
    for player in (ada, boris, owner.player):
        claim_gift(player, gift.uuid)  # Ada has room for only one, and gets 40 coins for the other
    clock.jump(days=1)
    SaleFactory(percent=30)
    for player in (ada, ada, owner.player):
        BoosterFactory(player=player)
    count()

    assert owner.table("boosters-by-set") == {
        "Base set": [1, 2, 0, 240, 60],
        "Winter": [1, 0, 3, 50, 0],
        "In all": [2, 2, 3, 290, 60],
    }
    assert owner.table("boosters") == {"2026-03-30": [2, 0, 0], "2026-03-31": [0, 0, 3], "2026-04-01": [0, 2, 0]}
    assert owner.table("coins-by-reason")["Gift in a message"] == [60, 0]
    assert owner.table("active-by-day")["2026-03-31"] == [2, 0]


def test_a_long_period_is_shown_by_week(owner, clock, monkeypatch):
    monkeypatch.setattr(totals, "MAX_DAYS_APART", 6)
    ada = PlayerFactory()
    for _day in range(2):
        clock.jump(days=1)
        BoosterFactory(player=ada)
    clock.jump(days=5)
    count()

    assert owner.table("boosters", days=365)["2026-03-30"] == [2, 0, 0]
    assert owner.table("coins-held", days=365)["2026-03-30"] == [100]
    assert owner.table("boosters", days=7)["2026-03-31"] == [2, 0, 0]  # the first week is cut short
    assert owner.table("boosters", days=6)["2026-04-01"] == [1, 0, 0]
