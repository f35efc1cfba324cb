"""Which messages a player has, and reading them."""

from uuid import UUID

from django.db import transaction
from django.db.models import F, IntegerField, JSONField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotFound

from collection.accounts.models import Player
from collection.events.sending import Event, Topic, publish_on_commit

from .models import Audience, Claim, Delivery, Message, Stage


class NoSuchMessage(NotFound):
    default_detail = _("There is no such message, or it has expired or been withdrawn.")


def sent_to(player: Player) -> QuerySet[Message]:
    """Newest first, with those that are gone. Each has the player's `stage`, `cards` and `claimed_*`."""
    to_everyone = Message.objects.filter(audience=Audience.EVERYONE, sent_at__gte=player.joined_at)
    to_everyone = to_everyone.exclude(author=player, leaves_out_author=True)
    # With OR in place of the union, the database would read everyone's personal messages.
    ids = to_everyone.values("pk").union(player.deliveries.values("message"))
    delivery = Delivery.objects.filter(player=player, message=OuterRef("pk"))
    claim = Claim.objects.filter(player=player, message=OuterRef("pk"))
    messages = Message.objects.filter(pk__in=ids, sent_at__isnull=False).annotate(
        time=F("sent_at"),  # the paginator takes a time only as an annotation
        stage=Coalesce(Subquery(delivery.values("stage")), Stage.UNREAD.value, output_field=IntegerField()),
        cards=Subquery(delivery.values("cards"), output_field=JSONField()),
        claimed_coins=Subquery(claim.values("coins")),
        claimed_boosters=Subquery(claim.values("boosters"), output_field=JSONField()),
    )
    return messages.order_by("-time", "-id")


def inbox_of(player: Player) -> QuerySet[Message]:
    return sent_to(player).filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()), withdrawn_at=None)


def find_message(messages: QuerySet[Message], message_id: UUID) -> Message:
    if message := messages.filter(uuid=message_id).first():
        return message
    raise NoSuchMessage


@transaction.atomic
def read_message(player: Player, message_id: UUID) -> Message:
    """Locks the player."""
    Player.objects.lock(player.pk)
    message = find_message(inbox_of(player), message_id)
    advance(player, message, Stage.GIFT_WAITING if message.has_gift else Stage.DONE)
    return find_message(sent_to(player), message_id)


def advance(player: Player, message: Message, stage: Stage) -> None:
    """Record how far the player has got, unless they are further. The caller holds the player's lock."""
    delivery = player.deliveries.filter(message=message).first() or Delivery(player=player, message=message)
    if delivery.stage < stage:
        delivery.stage, delivery.changed_at = stage, timezone.now()
        delivery.save()
        publish_stage(player.pk, message, stage)


def publish_stage(player_id: UUID, message: Message, stage: Stage) -> None:
    publish_on_commit(Event([str(player_id)], Topic.INBOX, str(message.uuid), stage.value))
