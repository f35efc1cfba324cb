"""Actions on releases. Those on the draft are in editing.py."""

from dataclasses import asdict
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from .card import BASE_SET
from .draft import lock_catalog, lock_drafts
from .editing import DraftMoved, DraftWrite, Way
from .events import release_published
from .lookups import released_set
from .models import CardSet, CatalogState, DraftCard, Release
from .player_notes import NO_NOTE, PlayerNote, check_player_note
from .publication import Publication, plan_publishing, plan_rollback
from .refusals import CatalogRefusal
from .releases import Catalog, catalog_at, frozen_catalog
from .shipped import shipped_cards


class NothingToPublish(CatalogRefusal):
    def __init__(self, version: int) -> None:
        super().__init__(_("Nothing to publish: the draft is the same as release %(version)d.") % {"version": version})


class NothingToRollBack(CatalogRefusal):
    def __init__(self, version: int) -> None:
        message = _("Nothing to roll back: release %(version)d changed no earlier card, and a set is never withdrawn.")
        super().__init__(message % {"version": version})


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
        CardSet.objects.create(code=BASE_SET, name_ru="Базовый набор", name_en="Base set", released=True)
        DraftCard.objects.bulk_create(DraftCard.of(card, position) for position, card in enumerate(cards))


def freeze_set(code: str) -> Catalog:
    """Called first in the transaction of every sale or gift. It locks the catalog only until the set is frozen.

    Use the catalog that it returns for the rest of the transaction. `live_catalog()` would remember the set as
    frozen, though the sale may still be refused and rolled back.
    """
    if catalog := frozen_catalog(code):
        return catalog
    catalog = catalog_at(lock_catalog().live_id)
    CardSet.objects.filter(pk=released_set(catalog, code).code).update(frozen=True)
    return catalog


@transaction.atomic
def publish_draft(
    note: str = "",
    author: str = "",
    stamp: str | None = None,
    releasing: str | None = None,
    player_note: PlayerNote = NO_NOTE,
) -> Release:
    """Publish the draft of every released set, and release the set that `releasing` names.

    With a `stamp`, refuse if those drafts have changed since that review. `player_note` is a text for every player's
    inbox, by language. Locks the catalog.
    """
    check_player_note(player_note)
    publication = plan_publishing(lock_drafts(), releasing)
    if stamp not in (None, publication.stamp):
        raise DraftMoved
    if not (publication.changes or publication.faults):
        raise NothingToPublish(publication.live_version)
    return _publish(publication, note, author, player_note)


@transaction.atomic
def roll_back(author: str = "", live_version: int | None = None) -> Rollback:
    """Publish the previous release's cards again. With a `live_version`, refuse if another one is live.

    No set is withdrawn. Each set's draft goes back too, unless it holds unpublished work. Locks the catalog.
    """
    drafts = lock_drafts()
    if live_version not in (None, drafts.live_version):
        raise DraftMoved
    previous = drafts.live_version - 1
    if not previous:
        raise CatalogRefusal(_("There is no earlier release to roll back to."))
    publication = plan_rollback(drafts)
    if not publication.changes:
        raise NothingToRollBack(drafts.live_version)
    release = _publish(publication, _("Rollback to release %(version)d") % {"version": previous}, author)
    kept = publication.drafts_kept
    for code in publication.changed_sets:
        if code not in kept:
            DraftWrite(drafts.of(code), publication.sets[code], Way.ROLLBACK, author).save()
    return Rollback(release, previous, draft_kept=bool(kept))


def _publish(publication: Publication, note: str, author: str, player_note: PlayerNote = NO_NOTE) -> Release:
    if publication.faults:
        raise CatalogRefusal(*map(str, publication.faults))
    cards = [asdict(card) for card in publication.cards]
    release = Release.objects.create(version=publication.live_version + 1, cards=cards, note=note, author=author)
    CatalogState.objects.update(live=release)
    CardSet.objects.filter(pk__in=publication.sets, released=False).update(released=True)
    release_published.send(Release, release=release, player_note=player_note)
    return release
