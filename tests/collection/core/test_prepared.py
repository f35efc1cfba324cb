from datetime import UTC, datetime

import pytest
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import Count
from django.db.models.signals import post_save, pre_save
from django.db.transaction import TransactionManagementError
from django.utils import timezone

from boosters.models import Booster
from collection.accounts.models import Player
from collection.cards.models import OwnedCard
from collection.core.prepared import Param, PreparedQuery, insert, update
from collection.wallet.models import Wallet
from collection.wallet.promo.models import PromoCode
from tests.support.database import at_once
from tests.support.factories import BoosterFactory

BOOSTERS = PreparedQuery(
    lambda: (
        Booster.objects.select_related("secret", "player")
        .filter(player=Param("player"), bought_at__gte=Param("since"))
        .order_by("number")
    )
)


def columns(row):
    return row and {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_a_query_gives_what_the_orm_gives(ivan, maria):
    BoosterFactory(player=ivan.player, opened=True)
    BoosterFactory(player=ivan.player)
    BoosterFactory(player=maria.player)
    expected = list(ivan.player.boosters.order_by("number"))

    for since in (0, 1, 0):
        found = BOOSTERS.all(player=ivan.player.pk, since=expected[since].bought_at)

        assert [(columns(row), columns(row.secret), columns(row.player)) for row in found] == [
            (columns(row), columns(row.secret), columns(row.player)) for row in expected[since:]
        ]


def test_writes_fail_as_the_orms_do(ivan):
    card = OwnedCard(player=ivan.player, code="nun")
    insert(card)

    assert OwnedCard.objects.get().pk == card.pk
    with pytest.raises(IntegrityError), transaction.atomic():
        insert(OwnedCard(player=ivan.player, code="nun"))
    with pytest.raises(DatabaseError, match="not there"):
        update(OwnedCard(pk=card.pk + 1, code="fairy"), "code")


def test_statements_outlive_their_connection(committing, ivan):
    for _ in range(3):
        assert ivan.post("/boosters").status == 201
        connection.close()


def test_a_transaction_cut_off_with_its_connection_leaves_others_free_to_write(committing, ivan):
    with transaction.atomic():
        update(Wallet(player=ivan.player, balance=0), "balance")
        connection.close()

    assert at_once(lambda: ivan.post("/boosters").status) == [201]


@pytest.mark.parametrize(
    "build",
    [
        lambda: Player.objects.select_related("wallet"),
        lambda: Player.objects.annotate(Count("boosters")),
        lambda: Player.objects.values("pk"),
        lambda: Player.objects.values_list("pk", flat=True),
    ],
)
def test_a_query_whose_rows_would_come_out_wrong_is_refused(db, build):
    with pytest.raises(TypeError):
        PreparedQuery(build).all()


def test_a_lock_outside_a_transaction_is_refused_every_time(committing, ivan):
    with transaction.atomic():
        Player.objects.lock(ivan.player.pk)

    with pytest.raises(TransactionManagementError):
        Player.objects.lock(ivan.player.pk)


def test_auto_now_is_filled_in(ivan, monkeypatch):
    monkeypatch.setattr(Booster._meta.get_field("bought_at"), "auto_now", True)
    before, long_ago = timezone.now(), datetime(2000, 1, 1, tzinfo=UTC)
    booster = Booster(player=ivan.player, number=1, price=0, bought_at=long_ago)

    insert(booster)
    inserted = Booster.objects.get().bought_at
    update(booster, "bought_at")

    assert before <= inserted < Booster.objects.get().bought_at


@pytest.mark.parametrize("signal", [pre_save, post_save])
def test_save_signals_are_sent(ivan, signal):
    saves, cards = [], [OwnedCard(player=ivan.player, code=code) for code in ("nun", "fairy")]

    def note(instance, update_fields, **kwargs):
        saves.append((instance.code, update_fields))

    signal.connect(note, sender=OwnedCard)
    try:
        insert(*cards)
        update(cards[0], "code")
    finally:
        signal.disconnect(note, sender=OwnedCard)

    assert saves == [("nun", None), ("fairy", None), ("nun", {"code"})]


def test_a_models_own_save_is_called(db):
    insert(PromoCode(code="First Snow", amount=1))

    assert PromoCode.objects.get().key == "firstsnow"


def test_an_id_that_is_given_is_kept(ivan):
    insert(OwnedCard(pk=1000, player=ivan.player, code="nun"))

    assert OwnedCard.objects.get().pk == 1000


def test_a_query_that_prefetches_is_refused(db):
    with pytest.raises(ValueError, match="prefetch_related"):
        PreparedQuery(lambda: Player.objects.prefetch_related("boosters")).all()
