"""The draft, read beside the live release."""

from dataclasses import dataclass

from django.db.models import Max

from .card import Card
from .changes import Change, Tally, compare, fingerprint
from .invariants import Fault, catalog_faults, frozen_fields
from .models import CatalogState, DraftCard, DraftChange


@dataclass(frozen=True)
class Draft:
    cards: list[Card]
    live: list[Card]
    live_version: int
    frozen: bool

    @property
    def changes(self) -> list[Change]:
        return compare(self.live, self.cards)

    @property
    def tally(self) -> Tally:
        return Tally.of(self.changes)

    @property
    def faults(self) -> list[Fault]:
        return self.faults_of(self.cards)

    @property
    def stamp(self) -> str:
        """A digest that changes whenever the draft or the live cards change."""
        return fingerprint(self.live, self.cards)

    def faults_of(self, cards: list[Card]) -> list[Fault]:
        """What would keep these cards from being published now."""
        return catalog_faults(cards, self.live if self.frozen else None)

    def overwritten(self, changes: list[Change]) -> list[Change]:
        """Those of the changes to the draft that replace work which is not published yet."""
        unpublished = {change.card.code: change for change in self.changes}
        return [
            change
            for change in changes
            if (work := unpublished.get(change.card.code))
            and (not work.fields or not change.fields or set(work.fields) & set(change.fields))
        ]

    def forbidden(self, cards: list[Card]) -> list[Change]:
        """The changes that these cards would make to the draft and that are forbidden since the first sale.

        Changes made before that sale are left for the review to report, so that they can be undone card by card.
        """
        if not self.frozen:
            return []
        moved = {change.card.code for change in compare(self.cards, cards) if frozen_fields(change)}
        return [change for change in compare(self.live, cards) if change.card.code in moved and frozen_fields(change)]


def draft_cards() -> list[Card]:
    return [row.card for row in DraftCard.objects.all()]


def release_cards(version: int) -> list[Card]:
    # The child that reads a spreadsheet needs `Draft`, and would take twice as long to start with this and its DRF.
    from .releases import catalog_at  # noqa: PLC0415

    return list(catalog_at(version).cards.values())


def read_draft() -> Draft:
    return _draft_beside(CatalogState.objects.get())


def lock_draft() -> Draft:
    """Lock the catalog's row, as every edit, every publish and the first sale do, and read the draft."""
    return _draft_beside(CatalogState.objects.select_for_update().get())


def _draft_beside(state: CatalogState) -> Draft:
    return Draft(draft_cards(), release_cards(state.live_id), state.live_id, state.frozen)


def last_changes() -> dict[str, DraftChange]:
    """The latest change to each card, by code."""
    latest = DraftChange.objects.values("code").annotate(latest=Max("pk")).values("latest")
    return {change.code: change for change in DraftChange.objects.filter(pk__in=latest).defer("before", "after")}
