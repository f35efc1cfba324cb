"""Published work that an import would undo.

A spreadsheet does not say when it was exported, so an old one is recognised by the old values that it brings back.
"""

from collections import defaultdict
from dataclasses import asdict, replace
from typing import NamedTuple

from django.db.models import Q

from .card import Card
from .changes import Change
from .draft import Draft
from .models import DraftChange, Release


class Revert(NamedTuple):
    change: Change  # only the part that brings back something older
    undone: DraftChange  # the latest of the changes that it undoes


def find_reverts(draft: Draft, changes: list[Change]) -> list[Revert]:
    """Those of the changes to the draft that bring back a value or a card which the live release no longer has."""
    if not draft.released:
        return []
    published_at = Release.objects.values_list("published_at", flat=True).get(version=draft.live_version)
    codes = [change.card.code for change in changes if change.after]
    # A rollback publishes first, and changes the draft afterwards.
    is_published = Q(made_at__lte=published_at) | Q(way=DraftChange.Way.ROLLBACK)
    published = DraftChange.objects.filter(is_published, code__in=codes)
    history = defaultdict(list)
    for record in published.exclude(way=DraftChange.Way.DISCARD).order_by("pk"):
        history[record.code].append(record)
    live = {card.code: card for card in draft.live}
    reverts = (_revert(change, live.get(change.card.code), history[change.card.code]) for change in changes)
    return [revert for revert in reverts if revert]


def _revert(change: Change, live: Card | None, history: list[DraftChange]) -> Revert | None:
    if change.before and live:
        wanted = asdict(change.card)
        undone = {
            field: record
            for record in history
            for field in change.fields
            if record.before
            and record.before.get(field) == wanted[field]
            and wanted[field] not in (getattr(live, field), (record.after or {}).get(field))
        }
        if undone:
            older = replace(change.before, **{field: wanted[field] for field in undone})
            return Revert(Change(change.before, older), max(undone.values(), key=lambda record: record.pk))
    elif not (change.before or live) and history and history[-1].after is None:
        return Revert(change, history[-1])
    return None
