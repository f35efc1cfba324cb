from django.db import transaction
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.core.prepared import Param, PreparedQuery, insert, update
from collection.core.refusals import Refusal
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import record_change

from .events import publish_entry
from .models import Economy, Entry, Reason, Wallet

BALANCE = PreparedQuery(lambda: Wallet.objects.filter(player=Param("player")).values_list("balance"))


class InsufficientCoins(Refusal):
    status_code = 402
    default_code = "insufficient_coins"
    default_detail = _("You do not have enough coins.")


def balance_of(player: Player) -> int:
    return BALANCE.get(player=player.pk)[0]


def post_entry(
    player: Player, amount: int, reason: Reason, cause: object, *, staff: Player | None = None, note: str = ""
) -> Entry:
    """Change a balance together with its ledger entry. The caller holds the player's lock."""
    balance = balance_of(player)
    if amount <= 0 and balance + amount < 0 and reason != Reason.PAYMENT_REVERSAL:
        raise InsufficientCoins(balance=balance, needed=-amount)
    entry = Entry(player_id=player.pk, amount=amount, reason=reason, cause=str(cause), staff=staff, note=note)
    entry.balance_after = balance + amount
    update(Wallet(player_id=player.pk, balance=entry.balance_after), "balance")
    insert(entry)
    publish_entry(entry)
    return entry


def open_wallet(player: Player) -> None:
    Wallet.objects.create(player=player)
    if coins := Economy.current().welcome_coins:
        post_entry(player, coins, Reason.WELCOME, player.pk)


@transaction.atomic
def set_economy(staff: Player | None = None, /, **figures: int) -> Economy:
    """Change the named figures and keep the rest. Locks the economy."""
    economy, _created = Economy.objects.select_for_update().get_or_create(pk=1)
    changes = {name: (getattr(economy, name), value) for name, value in figures.items()}
    for name, value in figures.items():
        setattr(economy, name, value)
    economy.full_clean()
    economy.save()
    record_change(staff, Topic.ECONOMY, economy, changes)
    return economy
