"""A message's terms in words, for the list, the preview and the message's own page."""

from datetime import datetime

from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from collection.inbox.models import Audience, Message


def describe_audience(message: Message) -> str:
    match message.audience:
        case Audience.PLAYER:
            return str(message.player)
        case Audience.ACTIVE:
            period = {"start": describe_time(message.active_from), "end": describe_time(message.active_until)}
            wording = _("Active from %(start)s to %(end)s") if message.active_until else _("Active since %(start)s")
            return wording % period
        case Audience.COMPLETED:
            return _("Those who have completed “%(set)s”") % {"set": message.completed_set}
    return message.get_audience_display()


def describe_gift(message: Message) -> str:
    parts = [describe_coins(message.coins)] if message.coins else []
    if count := message.boosters:
        boosters = ngettext("%(count)d booster of “%(set)s”", "%(count)d boosters of “%(set)s”", count)
        parts.append(boosters % {"count": count, "set": message.card_set})
    return " + ".join(parts)


def describe_coins(count: int) -> str:
    return ngettext("%(count)s coin", "%(count)s coins", count) % {"count": describe_number(count)}


def describe_status(message: Message) -> str:
    if message.withdrawn_at:
        return pgettext("message", "withdrawn")
    if message.has_expired:
        return pgettext("message", "expired") if message.sent_at else _("expired before it could be sent")
    if message.sent_at:
        return pgettext("message", "sent")
    is_waiting = message.send_at and message.send_at > timezone.now()
    return pgettext("message", "scheduled") if is_waiting else _("being sent")


def describe_number(number: int) -> str:
    return formats.number_format(number, force_grouping=True)


def describe_time(time: datetime | None) -> str:
    return formats.date_format(timezone.localtime(time), "j E Y, H:i") if time else ""
