"""How an action tells the operator's webhooks what happened. morigard_site/integrations stores and sends it."""

from uuid import UUID

from django.db import models
from django.dispatch import Signal
from django.utils.translation import gettext_lazy as _


class EventType(models.TextChoices):
    YOUR_TURN = "match.your_turn", _("It is a player's turn")
    MATCH_ENDED = "match.ended", _("A player's match has ended")
    BOOSTER_OPENED = "booster.opened", _("A player has opened a booster")
    PAYMENT_PAID = "payment.paid", _("A payment has brought a player coins")
    INBOX_MESSAGE = "inbox.message", _("A player has a new message")


# Sent with `event_type`, `player_id` and `ids`, inside the transaction.
webhook_event = Signal()


def notify_webhooks(event_type: EventType, player_id: UUID | None, **ids: UUID) -> None:
    """Call it in the transaction that makes the change. It writes nothing unless a webhook has asked for this type.

    `player_id` is None only for a message to many players.
    """
    webhook_event.send(EventType, event_type=event_type, player_id=player_id, ids=ids)
