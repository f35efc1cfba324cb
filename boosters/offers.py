"""What a set's booster costs, from when it is sold, and how many more a player can have."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Max, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from collection.accounts.models import Player
from collection.catalog.models import CardSet
from collection.catalog.releases import SetIndex, live_catalog
from collection.catalog.sets import ALL_SETS
from collection.core.prepared import Param, PreparedQuery
from collection.wallet.models import Economy

from .models import Booster, Sale


class Price(NamedTuple):
    price: int
    regular_price: int
    sale_ends_at: datetime | None


class Offer(NamedTuple):
    price: int
    regular_price: int
    sale_ends_at: datetime | None
    on_sale_from: datetime | None
    left: int

    @property
    def on_sale(self) -> bool:
        return has_begun(self.on_sale_from)

    def honours(self, agreed_price: int) -> bool:
        """A player who saw the shop just before a sale began gets the discount, and not a refusal."""
        return self.price <= agreed_price <= self.regular_price


def discounted(regular_price: int, percent: int) -> int:
    return regular_price * (100 - percent) // 100


def sale_price(regular_price: int, percent: int | None, ends_at: datetime | None) -> Price:
    """A sale of boosters that are free anyway is not shown."""
    price = discounted(regular_price, percent or 0)
    return Price(price, regular_price, ends_at if price < regular_price else None)


def has_begun(on_sale_from: datetime | None) -> bool:
    return on_sale_from is None or on_sale_from <= timezone.now()


def priced_sets() -> QuerySet[Any]:
    """The released sets, each with its `booster_price`. The base set has no price of its own: it is the economy's."""
    price = Coalesce("price", Subquery(Economy.objects.values("booster_price")), Economy().booster_price)
    return CardSet.objects.filter(released=True).annotate(booster_price=price)


def sets_at(now: Any) -> QuerySet[Any]:
    """`priced_sets`, each with the `discount` and `discount_ends_at` of its largest sale at that time, if any."""
    running = Sale.objects.filter(card_set=OuterRef("code"), starts_at__lte=now, ends_at__gt=now)
    largest = running.order_by("-percent", "-ends_at")[:1]
    sets: QuerySet[Any] = priced_sets().annotate(
        discount=Subquery(largest.values("percent")), discount_ends_at=Subquery(largest.values("ends_at"))
    )
    return sets


def _offers(player: Any, now: Any) -> QuerySet[Any, tuple[Any, ...]]:
    numbers = Booster.objects.filter(player=player, set=OuterRef("code")).order_by("-number").values("number")
    received = Coalesce(Subquery(numbers[:1]), 0)
    columns = ["code", "booster_price", "discount", "discount_ends_at", "on_sale_from"]
    return sets_at(now).order_by().values_list(*columns, received)


def _offer(row: tuple[Any, ...], card_set: SetIndex) -> Offer:
    _code, regular_price, percent, ends_at, on_sale_from, received = row
    return Offer(*sale_price(regular_price, percent, ends_at), on_sale_from, card_set.booster_count - received)


OFFER = PreparedQuery(lambda: _offers(Param("player"), Param("now")).filter(code=Param("set")))


def booster_offer(player: Player, card_set: SetIndex, now: datetime | None = None) -> Offer:
    return _offer(OFFER.get(player=player.pk, set=card_set.code, now=now or timezone.now()), card_set)


def all_offers(player: Player) -> list[Offer]:
    """One for each released set."""
    rows = list(_offers(player.pk, timezone.now()))
    sets = live_catalog(ALL_SETS).sets  # read second, so that it has every set of those rows
    return [_offer(row, sets[row[0]]) for row in rows]


def regular_price_of(set_code: str) -> int:
    price: int = priced_sets().get(code=set_code).booster_price
    return price


def lowest_price(set_code: str, since: datetime) -> int:
    """The least that a booster of this released set costs at that time, or in a sale that is scheduled after it."""
    sales = Sale.objects.filter(card_set=set_code, ends_at__gt=since)
    return discounted(regular_price_of(set_code), sales.aggregate(largest=Max("percent", default=0))["largest"])


def collection_price() -> int:
    """What all the boosters of all the released sets cost, with no discount."""
    prices = list(priced_sets().values_list("code", "booster_price"))
    sets = live_catalog(ALL_SETS).sets
    return sum(price * sets[code].booster_count for code, price in prices)
