from contextlib import suppress

import pytest
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.transaction import TransactionManagementError

from collection.cards.holdings import holdings_of
from collection.cards.models import OwnedCard
from collection.core.prepared import insert, read_ahead, update
from collection.core.round_trips import batched_atomic
from collection.wallet.actions import BALANCE, balance_of
from collection.wallet.models import Wallet
from tests.support.database import statements


def codes():
    return sorted(OwnedCard.objects.values_list("code", flat=True))


def give(client, code):
    insert(card := OwnedCard(player=client.player, code=code))
    return card


def test_held_writes_are_seen_by_the_orm_and_by_prepared_queries(ivan):
    with batched_atomic():
        card = give(ivan, "nun")
        assert (codes(), card.pk) == (["nun"], OwnedCard.objects.get().pk)
        give(ivan, "fairy")
        assert holdings_of(ivan.player).received == {"nun", "fairy"}
        give(ivan, "it's; -- %s \\ $1")

    assert codes() == ["fairy", "it's; -- %s \\ $1", "nun"]


@pytest.mark.parametrize(
    ("error", "spoil"),
    [
        (IntegrityError, lambda ivan: give(ivan, "nun")),
        (DatabaseError, lambda ivan: update(OwnedCard(pk=0, code="none"), "code")),
        (ZeroDivisionError, lambda ivan: 1 / 0),
    ],
)
def test_a_failure_undoes_every_write_and_leaves_none_behind_for_later(ivan, error, spoil):
    @batched_atomic()
    def fail():
        give(ivan, "nun")
        spoil(ivan)

    with pytest.raises(error):
        fail()
    give(ivan, "fairy")

    assert codes() == ["fairy"]


def test_a_savepoint_inside_undoes_only_its_own_writes(ivan):
    with batched_atomic():
        give(ivan, "nun")
        with suppress(ZeroDivisionError), transaction.atomic():
            give(ivan, "fairy")
            raise ZeroDivisionError

    assert codes() == ["nun"]


def test_a_caught_failure_of_an_inner_batch_commits_nothing(ivan):
    with batched_atomic():
        give(ivan, "nun")
        with suppress(ZeroDivisionError), batched_atomic():
            give(ivan, "fairy")
            raise ZeroDivisionError

    assert codes() == []


@pytest.mark.parametrize("write", [lambda wallet: update(wallet, "balance"), lambda wallet: wallet.save()])
def test_what_was_read_ahead_is_used_once_for_its_own_player_and_never_after_a_write(ivan, rich, write):
    with batched_atomic():
        read_ahead(BALANCE, player=ivan.player.pk)
        with statements() as run:
            assert (balance_of(ivan.player), run) == (300, [])
        read_ahead(BALANCE, player=ivan.player.pk)
        assert balance_of(rich.player) == 5000
        read_ahead(BALANCE, player=ivan.player.pk)
        write(Wallet(player=ivan.player, balance=7))
        assert balance_of(ivan.player) == 7


def test_reading_ahead_needs_a_batch(ivan):
    with pytest.raises(TransactionManagementError):
        read_ahead(BALANCE, player=ivan.player.pk)


def test_django_counts_prepared_queries(ivan, django_assert_num_queries):
    balance_of(ivan.player)

    with django_assert_num_queries(1, connection=connection):
        balance_of(ivan.player)
