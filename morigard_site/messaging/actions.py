"""Sending and withdrawing. The actions that send take a `Message` that has not been saved."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.catalog.actions import freeze_set
from collection.core.due_work import enqueue_on_commit
from collection.core.refusals import Refusal
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import record_change
from collection.inbox.models import Audience, Message, Stage
from collection.inbox.reading import publish_stage

from .delivery import NOT_GROUPS, mark_sent

GRANT = "accounts.grant_coins"

_TEXTS = ["title_en", "body_en", "title_ru", "body_ru"]
_TERMS = ["audience", "active_from", "active_until", "completed_set", "send_at", "expires_at"]
_GIFT = ["coins", "boosters", "card_set", "booster_value"]


class GiftRefused(Refusal):
    status_code = 403
    default_code = "gift_refused"


def set_author(message: Message, staff: Player | None) -> None:
    """Refuses a gift that this member of staff may not make. None is the command line, which may make any."""
    message.author = staff
    message.leaves_out_author = message.has_gift and staff is not None and not staff.is_superuser
    if message.has_gift and staff and not staff.has_perm(GRANT):
        raise GiftRefused(str(_("A gift needs the right to grant coins.")))
    if message.leaves_out_author and message.player == staff:
        raise GiftRefused(str(_("You cannot send yourself a gift. Ask a colleague.")))


@transaction.atomic
def send_message(message: Message, staff: Player | None) -> None:
    """Send it at its `send_at`, or else now, and write that in the staff's log.

    Locks the catalog if boosters freeze their set, then the player if there is just one.
    """
    set_author(message, staff)
    if message.card_set_id and not message.send_at:
        freeze_set(message.card_set_id)
    if message.player_id:
        Player.objects.lock(message.player_id)
    dispatch(message)
    texts = _new_values(message, _TEXTS)
    record_change(
        staff,
        Topic.MESSAGE,
        message,
        _new_values(message, [*_TERMS, *_GIFT, "recipient_count"]) | ({} if message.player_id else texts),
        action=_("Scheduled") if message.send_at else _("Sent"),
        player=message.player,
        personal=texts if message.player_id else {},
    )


@transaction.atomic
def send_to_player(player: Player, message: Message, *, cause: str) -> bool:
    """Send one player a message from the game itself, such as a prize, once for each `cause`.

    False if this cause has sent the player one already, or the player has been erased.
    Locks the catalog if boosters freeze their set, then the player.
    """
    if message.card_set_id:
        freeze_set(message.card_set_id)
    erased = Player.objects.get_locked(player.pk, even_erased=True).erased_at is not None
    if erased or Message.objects.filter(player=player, cause=cause).exists():
        return False
    message.audience, message.player, message.cause = Audience.PLAYER, player, cause
    dispatch(message)
    return True


def dispatch(message: Message) -> None:
    """Store it, and send it unless that is for later. A job sends it if it is for a group, which may be large.

    The caller holds the locks that `send_message` names.
    """
    message.due_at = message.send_at or timezone.now()
    message.save()
    if message.send_at:
        return
    if message.audience in NOT_GROUPS:
        mark_sent(message)
    else:
        enqueue_on_commit("morigard_site.messaging.tasks.deliver_message", message.pk)


@transaction.atomic
def withdraw_message(message: Message, staff: Player | None) -> bool:
    """Take it out of every inbox, or keep it from being sent. Claimed gifts stay. False if it was withdrawn already.

    Locks the player if there is just one, then the message. So no claim can follow it.
    """
    if message.player_id:
        Player.objects.lock(message.player_id, even_erased=True)
    message = Message.objects.select_for_update(no_key=True).get(pk=message.pk)
    if message.withdrawn_at:
        return False
    message.withdrawn_at = timezone.now()
    message.save(update_fields=["withdrawn_at", *message.reschedule(None)])
    if not message.sent_at:
        message.deliveries.all().delete()
    elif message.player_id:
        publish_stage(message.player_id, message, Stage.GONE)
    claims: dict[Any, Any] = {_("gifts claimed"): (None, message.claims.count())} if message.has_gift else {}
    record_change(staff, Topic.MESSAGE, message, claims, action=_("Withdrawn"), player=message.player)
    return True


def _new_values(message: Message, names: list[str]) -> dict[Any, Any]:
    values = {name: getattr(message, name) for name in names}
    return {name: (None, value) for name, value in values.items() if value}
