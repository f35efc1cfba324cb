"""Actions on the draft. `author` is a curator's name, or empty for the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from django.db import transaction
from django.utils.translation import gettext as _

from .card import FIELDS, Card
from .changes import Change, compare
from .draft import Draft, lock_draft
from .invariants import frozen_reason
from .models import Art, DraftCard, DraftChange
from .refusals import CatalogRefusal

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
    draft = lock_draft()
    cards = check_edits(draft, edits)
    Art.objects.bulk_create(pictures, ignore_conflicts=True)
    write_draft(draft, cards, Way.EDIT, author)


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
    message = _("“%(code)s” was changed while you were editing it (%(author)s): %(change)s.")
    author = (last and last.author) or _("command line")
    return message % {"code": change.card.code, "author": author, "change": change.summary}


def _refuse_forbidden(draft: Draft, cards: list[Card]) -> None:
    if forbidden := draft.forbidden(cards):
        raise CatalogRefusal(*(f"{change.card.code}: {frozen_reason(change)}" for change in forbidden))


@transaction.atomic
def import_cards(cards: list[Card], stamp: str, author: str) -> list[Change]:
    """Make these cards the draft, if it still is the one that the spreadsheet was read against. Locks the catalog."""
    draft = lock_draft()
    if stamp != draft.stamp:
        raise DraftMoved
    _refuse_forbidden(draft, cards)
    return write_draft(draft, cards, Way.IMPORT, author)


@transaction.atomic
def upload_art(pictures: Mapping[str, Art], author: str) -> None:
    """Give cards their pictures, by code. Locks the catalog."""
    draft = lock_draft()
    if pictures.keys() - {card.code for card in draft.cards}:
        raise DraftMoved
    Art.objects.bulk_create(pictures.values(), ignore_conflicts=True)
    cards = [replace(card, art=pictures[card.code].digest) if card.code in pictures else card for card in draft.cards]
    write_draft(draft, cards, Way.UPLOAD, author)


@transaction.atomic
def discard_draft(stamp: str, author: str) -> None:
    """Make the draft the live release again, unless it holds work that the author has not seen. Locks the catalog."""
    draft = lock_draft()
    if stamp != draft.stamp:
        raise DraftMoved
    write_draft(draft, draft.live, Way.DISCARD, author)


def write_draft(draft: Draft, cards: list[Card], way: str, author: str) -> list[Change]:
    """The one place where the draft changes, together with its history. The caller holds the catalog's lock."""
    changes = compare(draft.cards, cards)
    if changes:
        DraftCard.objects.filter(code__in=[change.card.code for change in changes if not change.after]).delete()
        DraftCard.objects.bulk_create(
            (DraftCard.of(card, position) for position, card in enumerate(cards)),
            update_conflicts=True,
            unique_fields=["code"],
            update_fields=[field for field in (*FIELDS, "position", "search_key") if field != "code"],
        )
        DraftChange.objects.bulk_create(
            DraftChange(
                code=change.card.code,
                before=change.before and asdict(change.before),
                after=change.after and asdict(change.after),
                way=way,
                author=author,
            )
            for change in changes
        )
    return changes
