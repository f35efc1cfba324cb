"""A set's draft, read beside the live release."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import Max

from .card import BASE_SET, FIELDS, Card, by_set
from .changes import Change, Tally, compare, fingerprint
from .invariants import Fault, frozen_fields, set_faults
from .models import CardSet, CatalogState, DraftCard, DraftChange
from .refusals import NoSuchSet


@dataclass(frozen=True)
class Draft:
    cards: list[Card]
    live: list[Card]  # empty while the set is in preparation
    live_version: int
    frozen: bool
    set_code: str = BASE_SET
    others: Sequence[Card] = ()  # the drafts of the other released sets, which are published together with this one
    taken: Mapping[str, str] = field(default_factory=dict)  # the set of each code that another set has, live or drafted

    @property
    def released(self) -> bool:
        return bool(self.live)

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
        return set_faults(self.set_code, cards, self.live if self.frozen else (), self.others)

    def clashes(self, cards: list[Card]) -> list[Card]:
        """Those of the cards that are new to the draft, and whose codes another set has."""
        own = {card.code for card in self.cards}
        return [card for card in cards if card.code in self.taken and card.code not in own]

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


def draft_cards(set_code: str = BASE_SET) -> list[Card]:
    return [row.card for row in DraftCard.objects.filter(set=set_code)]


def release_cards(version: int) -> list[Card]:
    # Imported here because it loads DRF, which would double the start-up time of the child that reads a spreadsheet.
    from .releases import catalog_at  # noqa: PLC0415

    return list(catalog_at(version).cards.values())


class Drafts:
    """The drafts of all the sets, read at once."""

    def __init__(self, state: CatalogState) -> None:
        self.live_version = state.live_id
        self.live = by_set(release_cards(state.live_id))
        self.sets = {card_set.code: card_set for card_set in CardSet.objects.all()}
        self.cards = by_set(Card(*row) for row in DraftCard.objects.values_list(*FIELDS))

    def of(self, set_code: str) -> Draft:
        if set_code not in self.sets:
            raise NoSuchSet(set_code, list(self.sets))
        elsewhere = [
            card
            for sets in (self.live, self.cards)
            for code, cards in sets.items()
            if code != set_code
            for card in cards
        ]
        return Draft(
            self.cards.get(set_code, []),
            self.live.get(set_code, []),
            self.live_version,
            self.sets[set_code].frozen,
            set_code,
            others=[card for code in self.live if code != set_code for card in self.cards.get(code, [])],
            taken={card.code: card.set for card in elsewhere},
        )


def lock_catalog() -> CatalogState:
    """Lock the catalog's row, as every edit, every publish and each set's first sale do."""
    return CatalogState.objects.select_for_update().get()


def read_drafts() -> Drafts:
    return Drafts(CatalogState.objects.get())


def lock_drafts() -> Drafts:
    return Drafts(lock_catalog())


def read_draft(set_code: str = BASE_SET) -> Draft:
    return read_drafts().of(set_code)


def lock_draft(set_code: str = BASE_SET) -> Draft:
    return lock_drafts().of(set_code)


def last_changes(cards: Iterable[Card]) -> dict[str, DraftChange]:
    """The latest change to each of the cards, by code."""
    latest = (
        DraftChange.objects.filter(code__in=[card.code for card in cards])
        .values("code")
        .annotate(latest=Max("pk"))
        .values("latest")
    )
    return {change.code: change for change in DraftChange.objects.filter(pk__in=latest).defer("before", "after")}
