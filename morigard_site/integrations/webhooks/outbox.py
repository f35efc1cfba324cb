"""Turns events into deliveries."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from collection.accounts.models import Player
from collection.core.prepared import insert
from collection.events.webhooks import EventType
from collection.inbox.models import Audience, Delivery, Message

from ..models import Broadcast, WebhookDelivery
from .subscriptions import subscribers


def store_event(event_type: EventType, player_id: UUID | None, ids: dict[str, UUID], **kwargs: Any) -> None:
    """Write a row for each webhook that wants the event, in the caller's transaction. Locks nothing."""
    if not (webhook_ids := subscribers(event_type)):
        return
    if player_id is None:
        message = Message.objects.get(uuid=ids["message"])
        Broadcast.objects.bulk_create(Broadcast(webhook_id=pk, message=message) for pk in webhook_ids)
        return
    now, texts = timezone.now(), {name: str(value) for name, value in ids.items()}
    event = {"type": event_type.value, "player_id": player_id, "ids": texts, "happened_at": now, "due_at": now}
    insert(*(WebhookDelivery(webhook_id=pk, **event) for pk in webhook_ids))


def continue_broadcast(broadcast: Broadcast, count: int) -> None:
    """Write the deliveries for the next `count` recipients, or delete the row if there are none. Locks that row."""
    message, recipients = broadcast.message, _recipients(broadcast.message)
    if broadcast.last_player:
        recipients = recipients.filter(pk__gt=broadcast.last_player)
    player_ids = [] if message.is_gone else list(recipients.order_by("pk").values_list("pk", flat=True)[:count])
    # Several workers may have read this row: the filter lets one of them go on from here.
    unchanged = Broadcast.objects.filter(pk=broadcast.pk, last_player=broadcast.last_player)
    if not player_ids:
        unchanged.delete()
        return
    event = {"type": EventType.INBOX_MESSAGE, "ids": {"message": str(message.uuid)}, "happened_at": message.sent_at}
    with transaction.atomic():
        if unchanged.update(last_player=player_ids[-1]):
            WebhookDelivery.objects.bulk_create(
                WebhookDelivery(webhook_id=broadcast.webhook_id, player_id=pk, due_at=timezone.now(), **event)
                for pk in player_ids
            )


def _recipients(message: Message) -> QuerySet[Player]:
    """Those who have this sent message in their inbox."""
    players = Player.objects.filter(erased_at=None)
    if message.audience != Audience.EVERYONE:
        return players.filter(Exists(Delivery.objects.filter(message=message, player=OuterRef("pk"))))
    if message.leaves_out_author and message.author_id:
        players = players.exclude(pk=message.author_id)
    # With `filter` in place of `exclude`, SQLite would use the index of `joined_at` and sort all players each time.
    return players.exclude(joined_at__gt=message.sent_at)
