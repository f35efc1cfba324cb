"""The values that a balance report suggests, and putting them into the draft."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from collection.catalog.card import Card, Tier
from collection.catalog.changes import Change
from collection.catalog.draft import Drafts, lock_drafts
from collection.catalog.editing import DraftWrite, Way
from collection.catalog.refusals import CatalogRefusal
from collection.catalog.wording import card_label, some_of

from ..models import BalanceReport
from .reports import as_played


class AppliedAlready(CatalogRefusal):
    def __init__(self) -> None:
        super().__init__(_("These values had been applied already, and were not applied again."))


def with_suggested_values(report: BalanceReport, cards: list[Card]) -> list[Card]:
    suggested = report.result["suggestion"]["values"] if report.result and "suggestion" in report.result else {}

    def changed(card: Card) -> Card:
        top, right, bottom, left = suggested.get(card.code, card.values)
        return replace(card, top=top, right=right, bottom=bottom, left=left)

    return [changed(card) for card in cards]


def suggested_changes(report: BalanceReport) -> list[Change]:
    cards = report.cards
    pairs = zip(cards, with_suggested_values(report, cards), strict=True)
    return [Change(before, after) for before, after in pairs if before != after]


def obstacles(report: BalanceReport, drafts: Drafts) -> list[str]:
    """Why the suggested values do not fit today's draft."""
    changes, played = suggested_changes(report), as_played(drafts.cards.get(report.set_code, []))
    reasons = []
    if moved := [card_label(before) for before, _after in changes if before and not as_played([before]) <= played]:
        message = _("These cards have changed since the report: %(cards)s. Run it again.")
        reasons.append(message % {"cards": some_of(moved)})
    wanted = {change.card.values: change.card.code for change in changes}
    if twins := [
        card_label(card)
        for cards in drafts.cards.values()
        for card in cards
        if card.tier != Tier.DIVINE and wanted.get(card.values, card.code) != card.code
    ]:
        message = _("These cards now have values that the report suggests for others: %(cards)s. Run it again.")
        reasons.append(message % {"cards": some_of(twins)})
    return reasons


@transaction.atomic
def apply_suggestion(report: BalanceReport, author: str) -> list[Change]:
    """Give the draft's cards the suggested values, all or none, and once. Locks the catalog."""
    drafts = lock_drafts()
    report.refresh_from_db(fields=["applied_at"])
    if report.applied_at:
        raise AppliedAlready
    if not suggested_changes(report):
        raise CatalogRefusal(_("This report suggests no values."))
    if reasons := obstacles(report, drafts):
        raise CatalogRefusal(*reasons)
    report.applied_at = timezone.now()
    report.save(update_fields=["applied_at"])
    draft = drafts.of(report.set_code)
    return DraftWrite(draft, with_suggested_values(report, draft.cards), Way.BALANCE, author).save()
