"""A set together with its price. The base set's is in the economy, which the catalog cannot import."""

from typing import Any

from django.db import transaction
from django.utils import dateformat, timezone
from django.utils.translation import gettext as _

from collection.accounts.models import Player
from collection.catalog.card import BASE_SET
from collection.catalog.models import Art, CardSet
from collection.catalog.sets import change_booster_picture, change_set
from collection.wallet.actions import set_economy
from collection.wallet.models import Economy


def price_of(card_set: CardSet) -> int:
    return Economy.current().booster_price if card_set.price is None else card_set.price


def standing_of(card_set: CardSet) -> str:
    start = card_set.on_sale_from
    if not card_set.released:
        return _("in preparation")
    if start and start > timezone.now():
        return _("on sale from %(time)s") % {"time": dateformat.format(timezone.localtime(start), "j E Y, H:i")}
    return _("on sale") if card_set.frozen else _("on sale, none sold yet")


@transaction.atomic
def save_set(code: str, staff: Player | None, picture: Art | None = None, **fields: Any) -> CardSet:
    """Change the named fields of any set, all or none. Locks the catalog, then the economy."""
    base_price = fields.pop("price", None) if code == BASE_SET else None
    if picture:
        change_booster_picture(code, picture, staff)
    card_set = change_set(code, staff, **fields)
    if base_price is not None:
        set_economy(staff, booster_price=base_price)
    return card_set
