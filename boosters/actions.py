from uuid import UUID

from django.db.models import Subquery
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotFound

from collection.accounts.models import PLAYER_LOCK, Player
from collection.cards.actions import receive_cards
from collection.cards.holdings import Holdings
from collection.cards.models import OwnedCard
from collection.catalog.actions import freeze_set
from collection.catalog.card import BASE_SET
from collection.catalog.releases import SetIndex, live_catalog
from collection.core.prepared import Param, PreparedQuery, insert, read_ahead, update
from collection.core.refusals import Refusal
from collection.core.round_trips import batched_atomic
from collection.draws.actions import NO_DRAW_INPUT, UNUSED_SECRET, DrawInput, use_secret
from collection.draws.models import Secret
from collection.draws.stream import Stream
from collection.events.webhooks import EventType, notify_webhooks
from collection.wallet.actions import BALANCE, post_entry
from collection.wallet.models import Reason

from .draw import draw_booster
from .models import Allowance, Booster
from .offers import OFFER, Offer, booster_offer

_BOOSTER = PreparedQuery(
    lambda: Booster.objects.select_related("secret").filter(player=Param("player"), pk=Param("id"))
)
# It finds the set by itself, so that it can be sent together with the query for the booster.
_CARDS_OF_ITS_SET = PreparedQuery(
    lambda: OwnedCard.objects.filter(
        player=Param("player"), set=Subquery(Booster.objects.filter(pk=Param("id")).values("set"))
    ).values_list("code")
)


class BoosterLimit(Refusal):
    default_code = "booster_limit"
    default_detail = _("You have every booster of this set. Together they complete it.")


class NotOnSale(Refusal):
    default_code = "not_on_sale"
    default_detail = _("These boosters are not on sale yet.")


class PriceChanged(Refusal):
    default_code = "price_changed"
    default_detail = _("The price has changed. Look at the new one and buy again.")


@batched_atomic()
def buy_booster(player: Player, expected_price: int | None = None, set_code: str = BASE_SET) -> Booster:
    """Locks the catalog if this is the set's first sale, then the player."""
    card_set = freeze_set(set_code).sets[set_code]
    now = timezone.now()
    read_ahead(PLAYER_LOCK, OFFER, BALANCE, player=player.pk, set=set_code, now=now)
    Player.objects.lock(player.pk)
    offer = booster_offer(player, card_set, now)
    booster = _next_booster(player, card_set, offer, price=offer.price)
    if not offer.on_sale:
        raise NotOnSale(on_sale_from=offer.on_sale_from)
    if expected_price is not None and not offer.honours(expected_price):
        raise PriceChanged(price=offer.price)
    if offer.sale_ends_at:
        booster.regular_price = offer.regular_price
    post_entry(player, -offer.price, Reason.BOOSTER, booster.pk)
    return _hand_over(booster, card_set)


def give_booster(player: Player, card_set: SetIndex) -> Booster:
    """A sealed booster for nothing, also before its set's sale begins. It counts towards the set's limit.

    The caller got the set from `freeze_set`, and then locked the player.
    """
    return _hand_over(_next_booster(player, card_set, booster_offer(player, card_set), price=0, gift=True), card_set)


def _next_booster(player: Player, card_set: SetIndex, offer: Offer, *, price: int, gift: bool = False) -> Booster:
    if offer.left <= 0:
        raise BoosterLimit
    number = card_set.booster_count - offer.left + 1
    return Booster(player_id=player.pk, set=card_set.code, number=number, price=price, gift=gift)


def _hand_over(booster: Booster, card_set: SetIndex) -> Booster:
    if booster.set != BASE_SET and booster.number == 1:
        Allowance.objects.bulk_create([Allowance(booster.set, card_set.booster_count)], ignore_conflicts=True)
    insert(booster)
    return booster


@batched_atomic()
def open_booster(player: Player, booster_id: UUID, draw_input: DrawInput = NO_DRAW_INPUT) -> Booster:
    """Draw the cards and hand them over, with any divine gifts; an opened booster is returned as it is.

    Locks the player.
    """
    read_ahead(PLAYER_LOCK, _BOOSTER, _CARDS_OF_ITS_SET, UNUSED_SECRET, player=player.pk, id=booster_id)
    Player.objects.lock(player.pk)
    booster = find_booster(player, booster_id)
    if booster.opened_at:
        return booster
    received = frozenset(code for (code,) in _CARDS_OF_ITS_SET.all(player=player.pk, id=booster_id))
    catalog = live_catalog(booster.set)
    holdings = Holdings(catalog, received, booster.set)
    secret = use_secret(player, Secret.Use.BOOSTER, draw_input)
    booster.pool = holdings.pool
    booster.cards = draw_booster(catalog.races(booster.pool), Stream("booster", [secret.contribution]))
    booster.rewards = receive_cards(player, holdings, booster.cards)
    booster.secret, booster.release_id, booster.opened_at = secret, catalog.version, timezone.now()
    update(booster, "pool", "cards", "rewards", "secret", "release", "opened_at")
    notify_webhooks(EventType.BOOSTER_OPENED, player.pk, booster=booster.pk)
    return booster


def find_booster(player: Player, booster_id: UUID) -> Booster:
    if booster := _BOOSTER.first(player=player.pk, id=booster_id):
        return booster
    raise NotFound(_("You have no such booster."))
