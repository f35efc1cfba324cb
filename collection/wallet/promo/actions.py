from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotFound

from collection.accounts.credentials import RegistrationRequired
from collection.accounts.models import Player
from collection.core.refusals import Refusal

from ..actions import post_entry
from ..models import Entry, Reason
from .models import PromoCode, Redemption


class AlreadyRedeemed(Refusal):
    default_code = "already_redeemed"
    default_detail = _("You have already used this code.")


class NoSuchCode(NotFound):
    default_detail = _("There is no such code, or it has not started, has expired or has run out.")


@transaction.atomic
def redeem_code(player: Player, typed: str) -> Entry:
    """Locks the code, then the player."""
    if player.is_guest:
        raise RegistrationRequired
    code = PromoCode.typed_as(typed).select_for_update(no_key=True).first()
    # A code that has yet to start looks like an unknown one, so that guessing cannot find it early.
    if code is None or not code.is_running:
        raise NoSuchCode
    if code.redemptions.filter(player=player).exists():
        raise AlreadyRedeemed
    number = code.redemptions.aggregate(last=Max("number", default=0))["last"] + 1
    if code.cap is not None and number > code.cap:
        raise NoSuchCode
    Player.objects.lock(player.pk)
    redemption = Redemption.objects.create(promo_code=code, player=player, number=number, amount=code.amount)
    return post_entry(player, code.amount, Reason.PROMO, redemption.cause)
