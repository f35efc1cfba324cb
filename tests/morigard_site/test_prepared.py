import pytest
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import Count

from boosters.models import Booster
from collection.accounts.models import Player
from collection.cards.models import OwnedCard
from collection.core.prepared import Param, PreparedQuery, insert, update
from collection.wallet.models import Wallet
from tests.support.database import at_once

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
    ivan.open_booster()
    ivan.post("/boosters")
    maria.post("/boosters")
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
    "build", [lambda: Player.objects.select_related("wallet"), lambda: Player.objects.annotate(Count("boosters"))]
)
def test_a_query_whose_instances_would_come_out_wrong_is_refused(db, build):
    with pytest.raises(AssertionError):
        PreparedQuery(build).all()
