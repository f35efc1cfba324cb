"""Actions on the draft. `author` is a curator's name, or empty for the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from .card import BASE_SET, FIELDS, Card
from .changes import Change, compare
from .draft import Draft, lock_draft, lock_drafts, read_draft, read_drafts
from .invariants import code_taken, frozen_faults
from .models import Art, DraftCard, DraftChange
from .publication import plan_publishing
from .refusals import CatalogRefusal
from .wording import card_label

Way = DraftChange.Way


class DraftMoved(CatalogRefusal):
    def __init__(self) -> None:
        super().__init__(_("The catalog has changed since you opened the page, so nothing was done. Look again."))


class CardsMoved(CatalogRefusal):
    """Someone else has changed the cards meanwhile. `cards` has their current versions, by code."""

    def __init__(self, reasons: list[str], cards: dict[str, Card]) -> None:
        super().__init__(*reasons)
        self.cards = cards


@transaction.atomic
def edit_cards(edits: Sequence[Change], author: str, pictures: Sequence[Art] = ()) -> None:
    """Change, add or remove cards, all or none. Each `before` is the card as its editor saw it. Locks the catalog."""
    for set_code in sorted({edit.card.set for edit in edits}):
        draft = lock_draft(set_code)
        cards = check_edits(draft, [edit for edit in edits if edit.card.set == set_code])
        DraftWrite(draft, cards, Way.EDIT, author).save()
    Art.objects.bulk_create(pictures, ignore_conflicts=True)


def check_edits(draft: Draft, edits: Sequence[Change]) -> list[Card]:
    """The draft's cards as the edits would leave them, or a refusal."""
    cards = {card.code: card for card in draft.cards}
    if stale := [edit.before for edit in edits if edit.before and edit.before != cards.get(edit.before.code)]:
        reasons = [_conflict_message(Change(seen, cards.get(seen.code))) for seen in stale]
        raise CardsMoved(reasons, {seen.code: cards[seen.code] for seen in stale if seen.code in cards})
    for before, after in edits:
        if after and after.code in cards and not (before and before.code == after.code):
            raise CatalogRefusal(_("Another card has the code “%(code)s”.") % {"code": after.code})
    replaced = {before.code: after for before, after in edits if before}
    edited = [kept for card in draft.cards if (kept := replaced.get(card.code, card))]
    edited += [after for before, after in edits if after and not before]
    _refuse_forbidden(draft, edited)
    return edited


def _conflict_message(change: Change) -> str:
    last = DraftChange.objects.filter(code=change.card.code).order_by("pk").last()
    message = _("“%(card)s” was changed while you were editing it (%(author)s): %(change)s.")
    author = (last and last.author) or _("command line")
    return message % {"card": change.card.name(get_language()), "author": author, "change": change.summary}


def _refuse_forbidden(draft: Draft, cards: list[Card]) -> None:
    if forbidden := draft.forbidden(cards):
        raise CatalogRefusal(*map(str, frozen_faults(forbidden)))
    _refuse_clashes(draft, cards)


def _refuse_clashes(draft: Draft, cards: list[Card]) -> None:
    if clashes := draft.clashes(cards):
        raise CatalogRefusal(*(f"{card_label(card)}: {code_taken(draft.taken[card.code])}" for card in clashes))


def import_cards(cards: list[Card], stamp: str, author: str, set_code: str = BASE_SET) -> list[Change]:
    """Make these cards the set's draft, unless it has changed since the spreadsheet was read. Locks the catalog."""
    cards = [replace(card, set=set_code) for card in cards]
    write = DraftWrite(_unmoved(read_draft(set_code), stamp), cards, Way.IMPORT, author)
    with transaction.atomic():
        _refuse_forbidden(_unmoved(lock_draft(set_code), stamp), cards)
        return write.save()


def upload_art(pictures: Mapping[str, Art], author: str, set_code: str = BASE_SET) -> None:
    """Give a set's cards their pictures, by code, all or none. Locks the catalog."""
    # Up to 100 MB in one transaction would hold SQLite's write lock for long. Art that no card shows does no harm.
    for picture in pictures.values():
        Art.objects.bulk_create([picture], ignore_conflicts=True)
    digests = {code: picture.digest for code, picture in pictures.items()}
    with transaction.atomic():
        draft = lock_draft(set_code)
        if digests.keys() - {card.code for card in draft.cards}:
            raise DraftMoved
        cards = [replace(card, art=digests[card.code]) if card.code in digests else card for card in draft.cards]
        DraftWrite(draft, cards, Way.UPLOAD, author).save()


def discard_draft(stamp: str, author: str) -> None:
    """Make the released sets' drafts the live release again, unless they hold work that the author has not seen.

    Locks the catalog.
    """
    drafts = read_drafts()
    seen = plan_publishing(drafts)
    changed = [drafts.of(code) for code in seen.changed_sets]
    writes = [DraftWrite(draft, draft.live, Way.DISCARD, author) for draft in changed]
    with transaction.atomic():
        drafts = lock_drafts()
        if not stamp == seen.stamp == plan_publishing(drafts).stamp:
            raise DraftMoved
        for draft in changed:
            _refuse_clashes(drafts.of(draft.set_code), draft.live)
        for write in writes:
            write.save()


def _unmoved(draft: Draft, stamp: str) -> Draft:
    if stamp != draft.stamp:
        raise DraftMoved
    return draft


class DraftWrite:
    """The one place where the draft changes, together with its history.

    Building the rows of thousands of cards is slow, so a caller with a stamp does that before it takes the lock.
    """

    def __init__(self, draft: Draft, cards: list[Card], way: str, author: str) -> None:
        self._set_code, self._changes = draft.set_code, compare(draft.cards, cards)
        stored = dict(enumerate(draft.cards))
        self._rows = [DraftCard.of(card, place) for place, card in enumerate(cards) if card != stored.get(place)]
        self._history = [
            DraftChange(
                code=change.card.code,
                before=change.before and asdict(change.before),
                after=change.after and asdict(change.after),
                way=way,
                author=author,
            )
            for change in self._changes
        ]

    def save(self) -> list[Change]:
        """The caller holds the catalog's lock."""
        if self._changes:
            removed = [change.card.code for change in self._changes if not change.after]
            DraftCard.objects.filter(set=self._set_code, code__in=removed).delete()
            DraftCard.objects.bulk_create(
                self._rows,
                update_conflicts=True,
                unique_fields=["code"],
                update_fields=[field for field in (*FIELDS, "position", "search_key") if field != "code"],
            )
            DraftChange.objects.bulk_create(self._history)
        return self._changes
