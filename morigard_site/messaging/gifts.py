from uuid import UUID

from django.db import transaction

from boosters.actions import give_booster
from boosters.offers import booster_offer
from collection.accounts.models import Player
from collection.catalog.releases import live_catalog
from collection.inbox.models import Claim, Message, Stage
from collection.inbox.reading import NoSuchMessage, advance, find_message, sent_to
from collection.wallet.actions import post_entry
from collection.wallet.models import Reason


@transaction.atomic
def claim_gift(player: Player, message_id: UUID) -> Message:
    """Hand over the gift, if there is one and it has not been claimed, and mark the message as read.

    A repeated claim succeeds even if the message has gone since, because the first answer may have been lost.
    Locks the player, then the message. Sending froze the boosters' set, so the catalog needs no lock.
    """
    Player.objects.lock(player.pk)
    message = find_message(sent_to(player), message_id)
    if player.claims.filter(message=message).exists():
        return message
    if message.is_gone:
        raise NoSuchMessage
    if message.has_gift:
        _hand_over(player, message)
    advance(player, message, Stage.DONE)
    claimed = find_message(sent_to(player), message_id)
    # A withdrawal either is seen here and undoes this claim, or waits for it and counts it. This comes last, because
    # every recipient's claim waits for the same row.
    if Message.objects.select_for_update(no_key=True).get(pk=message.pk).is_gone:
        raise NoSuchMessage
    return claimed


def _hand_over(player: Player, message: Message) -> None:
    claim = Claim(message=message, player=player, coins=message.coins)
    if set_code := message.card_set_id:
        card_set = live_catalog(set_code).sets[set_code]
        given = min(message.boosters, booster_offer(player, card_set).left)
        claim.boosters = [str(give_booster(player, card_set).pk) for _booster in range(given)]
        claim.coins += (message.boosters - given) * (message.booster_value or 0)
    claim.save()
    if claim.coins:
        post_entry(player, claim.coins, Reason.GIFT, claim.cause)
