"""The `inbox` topic. An id is a message's, and its version is the player's `Stage`."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import Max, Q
from django.utils import timezone

from collection.accounts.models import Player
from collection.core.batches import BATCH_SIZE, batched
from collection.events.sending import Versions

from .models import Audience, Delivery, Message, Stage
from .reading import sent_to

OPENING_MESSAGES = 50
RECENT = timedelta(minutes=1)


def opening_versions(player: UUID) -> Versions:
    messages: Any = sent_to(Player.objects.get(pk=player))[:OPENING_MESSAGES]
    return {str(message.uuid): _version(message, message.stage) for message in messages}


def current_versions(players: Collection[UUID]) -> dict[UUID, Versions]:
    """Only for messages that were recently sent, read, claimed or withdrawn, or have recently expired."""
    versions: defaultdict[UUID, Versions] = defaultdict(dict)
    to_everyone = list(Message.objects.filter(_changed_recently(), audience=Audience.EVERYONE, sent_at__isnull=False))
    changed = Q(changed_at__gt=timezone.now() - RECENT) | _changed_recently("message__")
    deliveries = Delivery.objects.filter(changed, message__sent_at__isnull=False).select_related("message")
    deliveries = deliveries.only("player", "stage", "message__uuid", "message__expires_at", "message__withdrawn_at")
    for batch in batched(players, BATCH_SIZE):
        for message in to_everyone:
            recipients = Player.objects.filter(pk__in=batch, joined_at__lte=message.sent_at)
            if message.leaves_out_author and message.author_id:
                recipients = recipients.exclude(pk=message.author_id)
            unread = {str(message.uuid): _version(message, Stage.UNREAD)}
            for player_id in recipients.values_list("pk", flat=True):
                versions[player_id] |= unread
        for delivery in deliveries.filter(player__in=batch):
            versions[delivery.player_id][str(delivery.message.uuid)] = _version(delivery.message, delivery.stage)
    return versions


def last_announcement() -> object:
    """When a message for more than one player was last sent, and last withdrawn."""
    audiences = set(Audience) - {Audience.PLAYER}
    return Message.objects.filter(audience__in=audiences).aggregate(Max("sent_at"), Max("withdrawn_at"))


def _changed_recently(prefix: str = "") -> Q:
    now = timezone.now()
    return (
        Q(**{f"{prefix}sent_at__gt": now - RECENT})
        | Q(**{f"{prefix}withdrawn_at__gt": now - RECENT})
        | Q(**{f"{prefix}expires_at__range": (now - RECENT, now)})
    )


def _version(message: Message, stage: int) -> int:
    return int(Stage.GONE if message.is_gone else stage)
