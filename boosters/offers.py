"""What a set's booster costs, from when it is sold, and how many more a player can have."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from collection.accounts.models import Player
from collection.catalog.models import CardSet
from collection.catalog.releases import SetIndex, live_catalog
from collection.catalog.sets import ALL_SETS
from collection.core.prepared import Param, PreparedQuery
from collection.wallet.models import Economy

from .models import Booster


class Offer(NamedTuple):
    price: int
    on_sale_from: datetime | None
    left: int

    @property
    def on_sale(self) -> bool:
        return has_begun(self.on_sale_from)


def has_begun(on_sale_from: datetime | None) -> bool:
    return on_sale_from is None or on_sale_from <= timezone.now()


def priced_sets() -> QuerySet[Any]:
    """The released sets, each with its `booster_price`. The base set has no price of its own: it is the economy's."""
    price = Coalesce("price", Subquery(Economy.objects.values("booster_price")), Economy().booster_price)
    return CardSet.objects.filter(released=True).annotate(booster_price=price)


def _offers(player: Any) -> QuerySet[Any, tuple[str, int, datetime | None, int]]:
    numbers = Booster.objects.filter(player=player, set=OuterRef("code")).order_by("-number").values("number")
    received = Coalesce(Subquery(numbers[:1]), 0)
    return priced_sets().order_by().values_list("code", "booster_price", "on_sale_from", received)


OFFER = PreparedQuery(lambda: _offers(Param("player")).filter(code=Param("set")))


def booster_offer(player: Player, card_set: SetIndex) -> Offer:
    _code, price, on_sale_from, received = OFFER.get(player=player.pk, set=card_set.code)
    return Offer(price, on_sale_from, card_set.booster_count - received)


def all_offers(player: Player) -> list[Offer]:
    """One for each released set."""
    rows = list(_offers(player.pk))
    sets = live_catalog(ALL_SETS).sets  # read second, so that it has every set of those rows
    return [Offer(price, start, sets[code].booster_count - received) for code, price, start, received in rows]


def collection_price() -> int:
    """What all the boosters of all the released sets cost."""
    prices = list(priced_sets().values_list("code", "booster_price"))
    sets = live_catalog(ALL_SETS).sets
    return sum(price * sets[code].booster_count for code, price in prices)
