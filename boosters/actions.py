from uuid import UUID

from django.db.models import Count, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotFound

from collection.accounts.models import PLAYER_LOCK, Player
from collection.cards.actions import receive_cards
from collection.cards.holdings import RECEIVED_CARDS, holdings_of
from collection.catalog.actions import freeze_set
from collection.catalog.card import BASE_SET
from collection.core.prepared import Param, PreparedQuery, insert, read_ahead, update
from collection.core.refusals import Refusal
from collection.core.round_trips import batched_atomic
from collection.core.rules import BOOSTER_LIMIT
from collection.draws.actions import NO_DRAW_INPUT, UNUSED_SECRET, DrawInput, use_secret
from collection.draws.models import Secret
from collection.draws.stream import Stream
from collection.wallet.actions import BALANCE, post_entry
from collection.wallet.models import Economy, Reason

from .draw import draw_booster
from .models import Booster

_BOOSTER = PreparedQuery(
    lambda: Booster.objects.select_related("secret").filter(player=Param("player"), pk=Param("id"))
)
_PRICE_AND_BOUGHT = PreparedQuery(
    lambda: Player.objects.filter(pk=Param("player")).values_list(
        Coalesce(Subquery(Economy.objects.values("booster_price")), Economy().booster_price), Count("boosters")
    )
)


class BoosterLimit(Refusal):
    default_code = "booster_limit"
    default_detail = _("You have all twelve boosters. Together they complete your collection.")


class PriceChanged(Refusal):
    default_code = "price_changed"
    default_detail = _("The price has changed. Look at the new one and buy again.")


def booster_offer(player: Player) -> tuple[int, int]:
    """Today's price, and how many more boosters the player can buy."""
    price, bought = _PRICE_AND_BOUGHT.get(player=player.pk)
    return price, BOOSTER_LIMIT - bought


@batched_atomic()
def buy_booster(player: Player, expected_price: int | None = None) -> Booster:
    """Locks the catalog if this is the first sale, then the player."""
    freeze_set(BASE_SET)
    read_ahead(PLAYER_LOCK, _PRICE_AND_BOUGHT, BALANCE, player=player.pk)
    Player.objects.lock(player.pk)
    price, left = booster_offer(player)
    if not left:
        raise BoosterLimit
    if expected_price not in (None, price):
        raise PriceChanged(price=price)
    booster = Booster(player_id=player.pk, number=BOOSTER_LIMIT - left + 1, price=price)
    post_entry(player, -price, Reason.BOOSTER, booster.pk)
    insert(booster)
    return booster


@batched_atomic()
def open_booster(player: Player, booster_id: UUID, draw_input: DrawInput = NO_DRAW_INPUT) -> Booster:
    """Draw the cards and hand them over, with any divine gifts; an opened booster is returned as it is.

    Locks the player.
    """
    read_ahead(PLAYER_LOCK, _BOOSTER, RECEIVED_CARDS, UNUSED_SECRET, player=player.pk, id=booster_id)
    Player.objects.lock(player.pk)
    booster = find_booster(player, booster_id)
    if booster.opened_at:
        return booster
    holdings = holdings_of(player)
    secret = use_secret(player, Secret.Use.BOOSTER, draw_input)
    catalog = holdings.catalog
    booster.pool = holdings.pool
    booster.cards = draw_booster(catalog.races(booster.pool), Stream("booster", [secret.contribution]))
    booster.rewards = receive_cards(player, holdings, booster.cards)
    booster.secret, booster.release_id, booster.opened_at = secret, catalog.version, timezone.now()
    update(booster, "pool", "cards", "rewards", "secret", "release", "opened_at")
    return booster


def find_booster(player: Player, booster_id: UUID) -> Booster:
    if booster := _BOOSTER.first(player=player.pk, id=booster_id):
        return booster
    raise NotFound(_("You have no such booster."))
