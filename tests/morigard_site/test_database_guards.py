"""What the database itself refuses, should the code above it ever ask."""

import pytest
from django.db import IntegrityError, transaction

from boosters.models import Booster
from collection.cards.models import OwnedCard
from collection.catalog.models import Release
from collection.draws.models import Secret
from collection.wallet.models import Entry
from matches.models import Move, Seat
from tests.support.factories import BoosterFactory, MatchFactory
from tests.support.sets import release_set


def again(model, **changes):
    """Insert a copy of a row."""
    row = model.objects.earliest("pk")
    fields = {field.attname: getattr(row, field.attname) for field in model._meta.fields if not field.primary_key}
    model.objects.create(**fields | changes)


def erase(rows):
    rows._raw_delete(rows.db)


FORBIDDEN = {
    "a second copy of a card": lambda: again(OwnedCard),
    "a thirteenth booster": lambda: again(Booster, number=13, opened_at=None, release_id=None, secret_id=None),
    "two boosters with one number": lambda: again(Booster, opened_at=None, release_id=None, secret_id=None),
    "a second move at one ply": lambda: again(Move, sector=8),
    "a second booster from one secret": lambda: again(Booster, number=2),
    "a second seat from one secret": lambda: Seat.objects.update(secret=Seat.objects.earliest("pk").secret),
    "a booster's secret used for a match": lambda: Secret.objects.filter(used_for="booster").update(used_for="match"),
    "a used secret made unused": lambda: Secret.objects.exclude(used_for=None).update(used_for=None),
    "a second unused secret": lambda: again(Secret, used_for=None),
    "a third seat": lambda: Seat.objects.filter(number=1).update(number=2),
    "a second entry for one cause": lambda: again(Entry),
    "spending into debt": lambda: again(Entry, cause="new", amount=-400, balance_after=-100, reason="booster"),
    "editing an entry": lambda: Entry.objects.update(amount=1),
    "deleting an entry": lambda: erase(Entry.objects.all()),
    "editing a move": lambda: Move.objects.update(sector=8),
    "deleting a move": lambda: erase(Move.objects.all()),
    "editing a release": lambda: Release.objects.update(cards=[]),
    "deleting a release": lambda: erase(Release.objects.all()),
    "editing an opened booster": lambda: Booster.objects.update(cards=[]),
    "deleting an opened booster": lambda: erase(Booster.objects.all()),
}


@pytest.mark.parametrize("attempt", FORBIDDEN.values(), ids=FORBIDDEN)
def test_the_database_refuses(ivan, maria, attempt):
    BoosterFactory(player=ivan.player, opened=True)
    MatchFactory(host=ivan.player, guest=maria.player, plies=1)

    with pytest.raises(IntegrityError), transaction.atomic():
        attempt()


PAST_THE_LAST = {
    "a third of two": lambda: again(Booster, number=3),
    "one renumbered": lambda: Booster.objects.update(number=3),
    "a number taken twice": lambda: again(Booster),
    "one of no set": lambda: again(Booster, set="nothing"),
    "a gift that was paid for": lambda: again(Booster, number=2, gift=True),
}


@pytest.mark.parametrize("attempt", PAST_THE_LAST.values(), ids=PAST_THE_LAST)
def test_the_database_refuses_a_booster_that_an_expansion_does_not_have(ivan, attempt):
    release_set("winter", size=10)
    BoosterFactory(player=ivan.player, set="winter")

    with pytest.raises(IntegrityError), transaction.atomic():
        attempt()
    again(Booster, number=2)
