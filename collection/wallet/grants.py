"""Coins that staff grant or take by hand."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from collection.accounts.models import Player
from collection.core.refusals import Refusal
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import Changes, record_change

from .actions import InsufficientCoins, post_entry
from .models import Entry, Reason, Wallet


class OwnWallet(Refusal):
    status_code = 403
    default_code = "own_wallet"
    default_detail = _("You cannot change your own balance. Ask a colleague.")


class NoWallet(Refusal):
    default_code = "no_wallet"
    default_detail = _("This account has never logged in to the game, so it has no wallet yet.")


class GrantKeyReused(Refusal):
    default_code = "grant_key_reused"
    default_detail = _("This form has made another entry already. Check the ledger, and send it again for a new one.")


def may_grant(staff: Player, player: Player) -> bool:
    return staff != player or staff.is_superuser


@transaction.atomic
def grant_coins(player: Player, amount: int, note: str, *, staff: Player, key: UUID) -> bool:
    """Grant coins, or take them if `amount` is negative. False if this `key` has done so already. Locks the player."""
    if not may_grant(staff, player):
        raise OwnWallet
    Player.objects.lock(player.pk)
    if not Wallet.objects.filter(player=player).exists():
        raise NoWallet
    cause = f"{player.pk}:{key}"
    if earlier := Entry.objects.filter(reason=Reason.SUPPORT, cause=cause).first():
        if (earlier.amount, earlier.note) != (amount, note):
            raise GrantKeyReused
        return False
    try:
        entry = post_entry(player, amount, Reason.SUPPORT, cause, staff=staff, note=note)
    except InsufficientCoins as short:
        message = gettext("Cannot take %(needed)d: the balance is %(balance)d, and may not go below zero.")
        raise InsufficientCoins(message % short.facts, **short.facts) from None
    record_grant(entry, _("Coins granted") if amount > 0 else _("Coins taken"))
    return True


def record_grant(entry: Entry, action: StrOrPromise, details: Changes | None = None) -> None:
    """Put a ledger entry that staff made by hand in the staff's log."""
    changes = {
        pgettext_lazy("log", "Coins"): (None, f"{entry.amount:+}"),
        _("balance"): (entry.balance_after - entry.amount, entry.balance_after),
        **(details or {}),
    }
    reason = {pgettext_lazy("log", "Reason"): (None, entry.note)}
    record_change(entry.staff, Topic.GRANT, entry.player, changes, action=action, personal=reason)
