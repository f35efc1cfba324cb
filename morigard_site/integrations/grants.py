"""Coins that the operator's servers grant and take back, such as for a purchase in an app store."""

import hashlib
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotFound

from collection.accounts.models import Player
from collection.core.idempotency import IdempotencyKeyReused
from collection.core.refusals import Refusal
from collection.wallet.actions import balance_of, post_entry
from collection.wallet.grants import NoWallet
from collection.wallet.models import OPERATOR_CAUSE, Reason, Wallet

from .models import Grant, ServerKey

# Far enough below 2**53 that a client's JavaScript, and the dashboard's sums, stay exact.
MAX_BALANCE = 10**12


class NoSuchPlayer(NotFound):
    default_detail = _("No player has this id, or the account has been erased.")


class ReferenceReused(IdempotencyKeyReused):
    default_detail = _("This reference was used for a grant with another player, amount or reason.")


class BalanceLimit(Refusal):
    default_code = "balance_limit"
    default_detail = _("This would take the player's balance, or debt, past its limit.")


class Granted(NamedTuple):
    balance: int  # as it is now
    is_repeat: bool


def grant(key: ServerKey, player: str, coins: int, reference: str, reason: str = "") -> Granted:
    """Post the coins, once for each `reference`. Locks the player."""
    try:
        return _grant(key, player, coins, reference, reason)
    except IntegrityError:
        # A parallel request gave this reference to another player, whose lock this one did not wait for.
        return _grant(key, player, coins, reference, reason)


@transaction.atomic
def _grant(key: ServerKey, player_id: str, coins: int, reference: str, reason: str) -> Granted:
    player = _lock_player(player_id)
    if earlier := Grant.objects.select_related("entry").filter(reference=reference).first():
        if player is None or (earlier.player_id, earlier.coins, earlier.entry.note) != (player.pk, coins, reason):
            raise ReferenceReused
        return Granted(balance_of(player), is_repeat=True)
    # A store's refund may come after an erasure. A purchase is refused, so that the server can give the money back.
    if player is None or (player.erased_at and coins > 0):
        raise NoSuchPlayer
    if not Wallet.objects.filter(player=player).exists():
        raise NoWallet
    if abs(balance_of(player) + coins) > MAX_BALANCE:
        raise BalanceLimit(limit=MAX_BALANCE)
    entry = post_entry(player, coins, reason_for(coins), cause_of(reference), note=reason)
    Grant.objects.create(reference=reference, player=player, coins=coins, entry=entry, key=key)
    return Granted(entry.balance_after, is_repeat=False)


def reason_for(coins: int) -> Reason:
    """To a player it is a top-up or its reversal, which every client knows, and only a reversal may make a debt."""
    return Reason.PAYMENT if coins > 0 else Reason.PAYMENT_REVERSAL


def cause_of(reference: str) -> str:
    """Hashed, because a reference may be longer than a cause."""
    return OPERATOR_CAUSE + hashlib.sha256(reference.encode()).hexdigest()


def _lock_player(player_id: str) -> Player | None:
    try:
        return Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
    except ValidationError:  # it is not a UUID
        return None
