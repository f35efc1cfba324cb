from datetime import date, timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import F

from boosters.models import Allowance, Booster
from boosters.payments.models import Payment, Step
from collection.accounts.models import Ban, Player
from collection.cards.models import Hand, OwnedCard
from collection.catalog.models import Art, CardSet, DraftCard, Release
from collection.catalog.releases import live_catalog
from collection.core import batches
from collection.core.admin import MAX_TIME
from collection.core.staff_log.models import StaffAction
from collection.draws.models import Secret
from collection.inbox.models import Claim, Message
from collection.usernames.models import FormerName
from collection.wallet.models import Entry, Wallet
from collection.wallet.promo.models import Redemption
from matches.models import Award, Match, Move, Prize, Rating, RatingCount, Season, SeasonRating, Seat, Subtotal
from morigard_site.backoffice.audit import AUDITS
from morigard_site.backoffice.dashboard.models import Dashboard
from morigard_site.backoffice.snapshot import snapshot
from morigard_site.integrations.models import Grant, ServerKey
from morigard_site.messaging.gifts import claim_gift
from tests.support.audit import faults, faults_by_invariant
from tests.support.dashboard import count
from tests.support.database import at_once, statements, without_triggers
from tests.support.factories import (
    BoosterFactory,
    HandFactory,
    InviteFactory,
    MatchFactory,
    MessageFactory,
    PaymentFactory,
    PlayerFactory,
    QueueDuelFactory,
    RedemptionFactory,
    SeasonFactory,
)
from tests.support.integrations import grant
from tests.support.providers.paying import connected
from tests.support.providers.yookassa import YooKassa
from tests.support.seasons import give_award
from tests.support.sets import release_set


def give(code):
    OwnedCard.objects.create(player=Player.objects.get(username="maria"), code=code)


def edit_release(**changes):
    first, *others = Release.objects.get().cards
    Release.objects.update(cards=[first | changes, *others])


def finished():
    return Match.objects.filter(ending="board")


def store_reports(count=1, **fields):
    case = Player.objects.get(username="maria").cases.create()
    return [case.reports.create(reason="name", **fields) for _ in range(count)]


CORRUPTIONS = [
    ("audit_identities", lambda: PlayerFactory(guest=True).identities.create(issuer="telegram", subject="1")),
    ("audit_names", lambda: Player.objects.filter(username="maria").update(username="ИВАН")),
    ("audit_names", lambda: Player.objects.filter(username="maria").update(lookalike_key=None)),
    (
        "audit_former_names",
        lambda: FormerName.objects.create(player=PlayerFactory(), name_key="maria", held_until=MAX_TIME),
    ),
    ("audit_bans", lambda: Player.objects.filter(pk=PlayerFactory().pk).update(banned_at=MAX_TIME)),
    ("audit_bans", lambda: Ban.objects.create(player=PlayerFactory())),
    ("audit_bans", lambda: Ban.objects.create(player=PlayerFactory(banned_at=MAX_TIME), ends_at=MAX_TIME)),
    ("audit_bans", lambda: InviteFactory(host=Ban.objects.create(player=PlayerFactory(banned_at=MAX_TIME)).player)),
    ("audit_second_factors", lambda: [Player.objects.get(username="maria").totpdevice_set.create() for _ in "12"]),
    ("audit_reports", lambda: store_reports(reporter=Player.objects.get(username="maria"))),
    ("audit_reports", lambda: store_reports(reporter=PlayerFactory(), match=Match.objects.first())),
    ("audit_reports", lambda: store_reports(6, reporter=PlayerFactory())),
    ("audit_staff_log", lambda: StaffAction.objects.create(action="Ban imposed", personal=None)),
    ("audit_releases", lambda: edit_release(top=10)),
    ("audit_releases", lambda: edit_release(race="orcs")),
    ("audit_releases", lambda: edit_release(colour="red")),
    ("audit_releases", lambda: Release.objects.create(version=2, cards=Release.objects.get().cards)),
    ("audit_sets", lambda: CardSet.objects.create(code="winter", price=1, position=1, released=True)),
    ("audit_art", lambda: CardSet.objects.update(art="0" * 64)),
    ("audit_art", lambda: edit_release(art="0" * 64)),
    ("audit_art", lambda: DraftCard.objects.update(art="0" * 64)),
    ("audit_art", lambda: Art.objects.create(digest="0" * 64, content=b"another picture")),
    ("audit_ledger", lambda: Wallet.objects.update(balance=F("balance") + 1)),
    ("audit_ledger", lambda: Entry.objects.filter(reason="welcome").update(balance_after=1)),
    ("audit_ledger", lambda: Wallet.objects.all().delete()),
    ("audit_payments", lambda: Payment.objects.update(coins=1000)),
    ("audit_payments", lambda: Payment.objects.update(status="refunded")),
    ("audit_payments", lambda: Payment.objects.update(player=Player.objects.get(username="maria"))),
    ("audit_payments", lambda: Payment.objects.update(accepted=True)),
    ("audit_payments", lambda: Step.objects.update(money=1)),
    ("audit_payments", lambda: Entry.objects.filter(reason="payment_reversal").update(amount=-1)),
    ("audit_payments", lambda: Entry.objects.filter(reason="welcome").update(reason="payment")),
    ("audit_operator_grants", lambda: Grant.objects.update(coins=41)),
    ("audit_operator_grants", lambda: Grant.objects.all().delete()),
    ("audit_operator_grants", lambda: ServerKey.objects.update(rights=["sessions"])),
    ("audit_redemptions", lambda: Redemption.objects.all().delete()),
    ("audit_redemptions", lambda: Entry.objects.filter(reason="promo").delete()),
    ("audit_redemptions", lambda: Redemption.objects.update(number=2)),
    ("audit_claims", lambda: Claim.objects.all().delete()),
    ("audit_claims", lambda: Entry.objects.filter(reason="gift").delete()),
    ("audit_claims", lambda: Message.objects.update(booster_value=1)),
    ("audit_claims", lambda: Message.objects.update(sent_at=F("sent_at") - timedelta(days=1))),
    ("audit_given_boosters", lambda: Claim.objects.update(boosters=[])),
    ("audit_given_boosters", lambda: Booster.objects.filter(gift=True).delete()),
    ("audit_sales", lambda: Booster.objects.filter(gift=False).update(price=1)),
    ("audit_sales", lambda: Entry.objects.filter(reason="booster").earliest("pk").delete()),
    ("audit_sales", lambda: Booster.objects.filter(opened_at=None).delete()),
    ("audit_sales", lambda: Booster.objects.update(gift=True, price=0)),
    ("audit_booster_sets", lambda: CardSet.objects.update(frozen=False)),
    ("audit_ownership", lambda: OwnedCard.objects.earliest("pk").delete()),
    ("audit_ownership", lambda: give(live_catalog().base.boosters[0])),
    ("audit_ownership", lambda: Booster.objects.exclude(opened_at=None).update(pool=live_catalog().base.boosters)),
    ("audit_gifts", lambda: give(live_catalog().divine["elves"])),
    ("audit_gifts", lambda: OwnedCard.objects.filter(code=live_catalog().divine["elves"]).delete()),
    ("audit_hands", lambda: Hand.objects.update(cards=["nun"] * 5)),
    ("audit_secrets", lambda: Secret.objects.filter(used_for=None).delete()),
    ("audit_booster_proofs", lambda: Secret.objects.filter(used_for="booster").update(nonce="another")),
    ("audit_booster_proofs", lambda: Secret.objects.filter(used_for="booster").update(used_for="match")),
    ("audit_booster_proofs", lambda: Booster.objects.update(cards=["no_such_card"])),
    ("audit_seats", lambda: Secret.objects.filter(used_for="match").update(used_for="booster")),
    ("audit_challenges", lambda: finished().update(challenged=PlayerFactory())),
    ("audit_subtotals", lambda: Subtotal.objects.create(player=PlayerFactory(), wins=1)),
    ("audit_matches", lambda: Secret.objects.filter(seat__match__status="playing").update(nonce="another")),
    ("audit_matches", lambda: finished().update(winner=1 - F("winner"))),
    ("audit_matches", lambda: finished().update(status="playing")),
    ("audit_matches", lambda: Match.objects.filter(status="waiting").update(status="playing")),
    ("audit_matches", lambda: Move.objects.filter(ply=8).delete()),
    ("audit_matches", lambda: Move.objects.filter(ply=1).update(sector=0)),
    ("audit_matches", lambda: Seat.objects.exclude(chosen=None).update(chosen=live_catalog().starters[:5])),
    ("audit_matches", lambda: Seat.objects.filter(outcome="win").update(outcome="loss")),
    ("audit_matches", lambda: Match.objects.update(due_at=None)),
    ("audit_rewards", lambda: Seat.objects.filter(outcome="win").update(coins=25)),
    ("audit_rewards", lambda: Entry.objects.filter(reason="welcome").update(reason="match")),
    ("audit_rewards", lambda: Entry.objects.filter(reason="promo").update(reason="match")),
    ("audit_ratings", lambda: Rating.objects.update(wins=F("wins") + 1)),
    ("audit_ratings", lambda: Rating.objects.update(points=3000)),
    ("audit_rating_counts", lambda: Rating.objects.update(counted_points=None)),
    ("audit_rating_counts", lambda: RatingCount.objects.earliest("pk").delete()),
    ("audit_stakes", lambda: Seat.objects.filter(outcome="win").update(coins=25)),
    ("audit_pair_limit", lambda: Match.objects.update(over_pair_limit=True)),
    ("audit_daily_totals", lambda: (count(), Dashboard.objects.update(first_day=date(2020, 1, 1)))),
]
SET_CORRUPTIONS = [
    ("audit_booster_sets", lambda: Booster.objects.filter(set="winter").update(number=3)),
    ("audit_booster_sets", lambda: Allowance.objects.update(boosters=3)),
    ("audit_card_sets", lambda: OwnedCard.objects.filter(set="winter").update(set="spring")),
    ("audit_ownership", lambda: OwnedCard.objects.filter(set="winter").update(set="base")),
    ("audit_booster_sets", lambda: CardSet.objects.filter(pk="winter").update(frozen=False)),
]
SEASON_CORRUPTIONS = [
    ("audit_seasons", lambda: SeasonFactory(starts_at=Season.objects.get().starts_at)),
    ("audit_seasons", lambda: Season.objects.update(starts_at=F("ends_at"))),
    ("audit_seasons", lambda: Match.objects.update(ended_at=None)),
    ("audit_season_ratings", lambda: SeasonRating.objects.update(losses=F("losses") + 1)),
    ("audit_season_ratings", lambda: SeasonRating.objects.update(opponents=5)),
    ("audit_season_ratings", lambda: SeasonRating.objects.update(points=3000)),
    ("audit_season_ratings", lambda: SeasonRating.objects.all().delete()),
    ("audit_awards", lambda: Prize.objects.update(coins=1)),
    ("audit_awards", lambda: Message.objects.update(coins=1)),
    ("audit_awards", lambda: Message.objects.update(cause="")),
    ("audit_awards", lambda: (Message.objects.update(cause=""), Award.objects.update(sent_at=None))),
    ("audit_awards", lambda: Award.objects.all().delete()),
]


@pytest.fixture
def busy_site(rich, ivan, maria):
    hand = HandFactory(player=rich.player)
    BoosterFactory.create_batch(11, player=rich.player, opened=True)
    BoosterFactory(player=ivan.player)
    grant(ivan, 40)
    gift = MessageFactory(coins=5, boosters=1)
    for client in (rich, ivan):
        claim_gift(client.player, gift.uuid)
    RedemptionFactory(player=ivan.player, promo_code__code="snow", promo_code__amount=10)
    with connected(YooKassa()) as yookassa:
        yookassa.notify(ivan, yookassa.refund(PaymentFactory(player=ivan.player, provider=yookassa, paid=True), 300))
    MatchFactory(host=rich.player, guest=maria.player, mode="extended", hand=hand, finished=True)
    MatchFactory(host=ivan.player, guest=maria.player, format="duel", plies=1)
    QueueDuelFactory(host=ivan.player, guest=maria.player, plies=2, resigned_by=ivan.player)
    InviteFactory(host=maria.player)


def test_an_honest_site_is_clean_wherever_the_batches_end(busy_site, monkeypatch):
    assert faults() == []
    monkeypatch.setattr(batches, "BATCH_SIZE", 2)
    assert faults() == []


def test_more_matches_take_no_more_queries(ivan, maria):
    counts = []
    for _round in range(2):
        MatchFactory(host=ivan.player, guest=maria.player, finished=True)
        with statements() as sent:
            faults()
        counts.append(len(sent))

    assert counts[0] == counts[1]


def test_the_command_blames_only_the_match_that_does_not_replay(ivan, maria):
    _sound, broken = MatchFactory.create_batch(2, host=ivan.player, guest=maria.player, plies=2)
    with without_triggers():
        broken.moves.update(sector=0)

    with pytest.raises(CommandError, match="found 1 fault"):
        call_command("audit", stdout=(printed := StringIO()))

    assert f"to their results.\n       - match {broken.pk} does not replay" in printed.getvalue()
    assert (printed.getvalue().count("BROKEN"), printed.getvalue().count("\n")) == (1, len(AUDITS) + 1)


@pytest.mark.parametrize(("name", "corrupt"), CORRUPTIONS)
def test_each_corruption_is_found(busy_site, name, corrupt):
    (audit,) = (audit for audit in AUDITS if audit.__name__ == name)

    with without_triggers():
        corrupt()

    assert faults_by_invariant()[audit.__doc__]


@pytest.mark.parametrize(("name", "corrupt"), SET_CORRUPTIONS)
def test_each_corruption_of_an_expansion_is_found(ivan, name, corrupt):
    (audit,) = (audit for audit in AUDITS if audit.__name__ == name)
    release_set("winter")
    BoosterFactory(player=ivan.player, set="winter", opened=True)
    assert not list(audit())

    with without_triggers():
        corrupt()

    assert faults_by_invariant()[audit.__doc__]


def test_each_corruption_of_a_season_is_found(ivan):
    season = SeasonFactory(prizes=[{"first_place": 1, "coins": 50}])
    QueueDuelFactory(host=ivan.player, plies=2, resigned_by=ivan.player)
    QueueDuelFactory(host=ivan.player, resigned_by=ivan.player)
    give_award(season, ivan.player)
    assert faults() == []
    audits = {audit.__name__: audit for audit in AUDITS}

    for number, (name, corrupt) in enumerate(SEASON_CORRUPTIONS):
        with transaction.atomic():
            corrupt()
            assert list(audits[name]()), number
            transaction.set_rollback(True)


def test_every_audit_is_shown_to_be_able_to_fail():
    assert {name for name, _ in CORRUPTIONS + SET_CORRUPTIONS + SEASON_CORRUPTIONS} == {
        audit.__name__ for audit in AUDITS
    }


def test_a_snapshot_neither_sees_nor_blocks_a_purchase(committing, ivan):
    with snapshot():
        assert Wallet.objects.get().balance == 300
        assert at_once(lambda: ivan.post("/boosters").status) == [201]
        assert not Booster.objects.exists()

    assert Booster.objects.exists()
