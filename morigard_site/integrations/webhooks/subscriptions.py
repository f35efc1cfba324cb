"""Which webhooks want which events, kept in the process so that an action needs no query to find out."""

import time
from typing import NamedTuple

from django.db import transaction

from ..models import Webhook

# A change reaches every process within this time. A web process reads twice as often, on a background thread, so
# that no request has to.
MAX_AGE_SECONDS = 1.0


class Subscriptions(NamedTuple):
    types_by_webhook: dict[int, list[str]]
    read_at: float


_last: Subscriptions | None = None


def refresh() -> Subscriptions:
    global _last
    read_at = time.monotonic()  # before the query, so that a slow one cannot pass for newer than it is
    _last = Subscriptions(dict(Webhook.objects.filter(disabled_at=None).values_list("pk", "types")), read_at)
    return _last


def refresh_on_commit() -> None:
    transaction.on_commit(refresh, robust=True)


def subscribers(event_type: str) -> list[int]:
    """The ids of the enabled webhooks that want this type."""
    known = _last
    if known is None or time.monotonic() - known.read_at > MAX_AGE_SECONDS:
        known = refresh()
    return [pk for pk, types in known.types_by_webhook.items() if not types or event_type in types]
