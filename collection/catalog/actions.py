"""Actions on releases. Those on the draft are in editing.py."""

from dataclasses import asdict
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from .card import Card
from .draft import Draft, lock_draft, release_cards
from .editing import DraftMoved, DraftWrite, Way
from .models import CatalogState, DraftCard, Release
from .refusals import CatalogRefusal
from .releases import is_frozen
from .shipped import shipped_cards


class NothingToPublish(CatalogRefusal):
    def __init__(self, version: int) -> None:
        super().__init__(_("Nothing to publish: the draft is the same as release %(version)d.") % {"version": version})


class Rollback(NamedTuple):
    release: Release
    restored: int
    draft_kept: bool

    def __str__(self) -> str:
        told = _("Release %(version)d is live, with the cards of release %(restored)d.")
        told %= {"version": self.release.version, "restored": self.restored}
        if not self.draft_kept:
            return told
        kept = _(
            "The draft had unpublished work and was left as it was, so it still holds what was rolled back. "
            "Review it before you publish."
        )
        return f"{told} {kept}"


@transaction.atomic
def install_shipped_catalog() -> None:
    """Make the shipped cards release 1 and the draft, unless there is a catalog. Locks nothing."""
    if not CatalogState.objects.exists():
        cards = shipped_cards()
        release = Release.objects.create(version=1, cards=[asdict(card) for card in cards])
        CatalogState.objects.create(live=release)
        DraftCard.objects.bulk_create(DraftCard.of(card, position) for position, card in enumerate(cards))


def freeze_catalog() -> None:
    """Called by every sale. It locks the catalog only until a sale has frozen it."""
    if not is_frozen():
        CatalogState.objects.filter(frozen=False).update(frozen=True)


@transaction.atomic
def publish_draft(note: str = "", author: str = "", stamp: str | None = None) -> Release:
    """Publish the draft. With a `stamp`, refuse if the draft has changed since that review. Locks the catalog."""
    draft = lock_draft()
    if stamp not in (None, draft.stamp):
        raise DraftMoved
    if not draft.changes:
        raise NothingToPublish(draft.live_version)
    return _publish(draft, draft.cards, note, author)


@transaction.atomic
def roll_back(author: str = "", live_version: int | None = None) -> Rollback:
    """Publish the previous release's cards again. With a `live_version`, refuse if another one is live.

    The draft goes back too, unless it holds unpublished work. Locks the catalog.
    """
    draft = lock_draft()
    if live_version not in (None, draft.live_version):
        raise DraftMoved
    previous = draft.live_version - 1
    if not previous:
        raise CatalogRefusal(_("There is no earlier release to roll back to."))
    cards = release_cards(previous)
    release = _publish(draft, cards, _("Rollback to release %(version)d") % {"version": previous}, author)
    if not draft.changes:
        DraftWrite(draft, cards, Way.ROLLBACK, author).save()
    return Rollback(release, previous, draft_kept=bool(draft.changes))


def _publish(draft: Draft, cards: list[Card], note: str, author: str) -> Release:
    if faults := draft.faults_of(cards):
        raise CatalogRefusal(*map(str, faults))
    release = Release.objects.create(
        version=draft.live_version + 1, cards=[asdict(card) for card in cards], note=note, author=author
    )
    CatalogState.objects.update(live=release)
    return release
