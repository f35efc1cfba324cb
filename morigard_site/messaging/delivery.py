"""Puts a stored message into its recipients' inboxes, once it is due."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from boosters.offers import lowest_price
from collection.accounts.models import Player
from collection.catalog.actions import freeze_set
from collection.core.batches import batched
from collection.events.webhooks import EventType, notify_webhooks
from collection.inbox.models import Audience, Delivery, Message, Stage
from collection.inbox.reading import publish_stage

from .recipients import members_of, recipients_of

# A group's rows are written this many to a transaction, so that moves do not wait for SQLite's one write lock.
BATCH = 500
NOT_GROUPS = (Audience.EVERYONE, Audience.PLAYER)


def deliver(message: Message) -> None:
    """Locks the catalog if boosters freeze their set, then the player if there is just one, then the message."""
    if message.send_at and message.send_at > timezone.now():  # the clock has gone back, and due work with it
        _still_ours(message).update(due_at=message.send_at, attempts=0)
    elif message.has_expired:  # the site was stopped for longer than the message was to last
        _still_ours(message).update(due_at=None, attempts=0)
    elif message.audience in NOT_GROUPS or _store_members(message):
        with transaction.atomic():
            if message.card_set_id:
                freeze_set(message.card_set_id)
            if message.player_id:
                Player.objects.lock(message.player_id, even_erased=True)  # erasure has withdrawn the message
            if _extend_lease(message):
                mark_sent(message)
            else:
                transaction.set_rollback(True)  # so that no set is frozen


def booster_value_of(message: Message) -> int:
    """What a booster that a player has no room for would come as, if the message were sent on time or else now."""
    if not message.card_set_id:
        return 0
    if message.booster_value is not None:
        return message.booster_value
    now = timezone.now()
    return lowest_price(message.card_set_id, since=max(message.send_at or now, now))


def _still_ours(message: Message) -> QuerySet[Message]:
    """The message's row, unless it has been withdrawn or another attempt has taken it over. Updating it locks it."""
    return Message.objects.filter(pk=message.pk, attempts=message.attempts, due_at__isnull=False)


def _extend_lease(message: Message) -> bool:
    return bool(_still_ours(message).update(due_at=timezone.now() + Message.LEASE))


def _store_members(message: Message) -> bool:
    """Write a row for each member of the group. Players see none of them until the message is marked as sent.

    False if the message has been withdrawn meanwhile, or another attempt has taken it over.
    """
    members = members_of(message)
    with transaction.atomic():
        if not _extend_lease(message):
            return False
        message.deliveries.all().delete()  # of an attempt that was cut short
    for batch in batched(members.items(), BATCH):
        rows = [Delivery(message_id=message.pk, player_id=player_id, cards=cards) for player_id, cards in batch]
        with transaction.atomic():
            if not _extend_lease(message):
                return False
            Delivery.objects.bulk_create(rows)
    erased_meanwhile = Player.objects.filter(erased_at__isnull=False)
    message.deliveries.filter(player__in=erased_meanwhile).delete()
    return True


def mark_sent(message: Message) -> None:
    """The caller has frozen the boosters' set, and holds the locks that `deliver` names."""
    if message.player_id:
        Delivery.objects.create(message=message, player_id=message.player_id)
        publish_stage(message.player_id, message, Stage.UNREAD)
    if message.card_set_id:
        message.booster_value = booster_value_of(message)
    message.sent_at = timezone.now()
    if message.audience == Audience.EVERYONE:
        message.recipient_count = recipients_of(message).filter(joined_at__lte=message.sent_at).count()
    else:
        message.recipient_count = message.deliveries.count()
    message.save(update_fields=["sent_at", "booster_value", "recipient_count", *message.reschedule(None)])
    notify_webhooks(EventType.INBOX_MESSAGE, message.player_id, message=message.uuid)
