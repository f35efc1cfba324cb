"""What the next release would hold, if the drafts were published or the last release rolled back."""

from functools import cached_property

from .card import Card, by_set
from .changes import Change, Tally, compare, fingerprint
from .draft import Drafts, release_cards
from .invariants import Fault, catalog_faults


class Publication:
    """The cards of each set that is to be in the next release. A set in preparation is no part of it."""

    def __init__(self, drafts: Drafts, sets: dict[str, list[Card]]) -> None:
        self.drafts, self.sets = drafts, sets
        self.live_version = drafts.live_version
        self.live = [card for cards in drafts.live.values() for card in cards]
        self.cards = [card for cards in sets.values() for card in cards]

    @cached_property
    def changes(self) -> list[Change]:
        return compare(self.live, self.cards)

    @property
    def tally(self) -> Tally:
        return Tally.of(self.changes)

    @property
    def changed_sets(self) -> list[str]:
        return [code for code, cards in self.sets.items() if compare(self.drafts.live.get(code, []), cards)]

    @property
    def drafts_kept(self) -> list[str]:
        """The changed sets whose drafts cannot follow: they hold unpublished work, or another set has taken a code."""
        drafts = map(self.drafts.of, self.changed_sets)
        return [draft.set_code for draft in drafts if draft.changes or draft.clashes(self.sets[draft.set_code])]

    @cached_property
    def faults(self) -> list[Fault]:
        sold = [card for card in self.live if self.drafts.sets[card.set].frozen]
        return catalog_faults(self.cards, sold, self.sets)

    @property
    def stamp(self) -> str:
        """A digest that changes whenever these cards or the live ones change."""
        return fingerprint(self.live, self.cards)


def plan_publishing(drafts: Drafts, releasing: str | None = None) -> Publication:
    """The draft of every released set, and of the one that is being released."""
    sets = {code: drafts.cards.get(code, []) for code in drafts.live}
    if releasing is not None:
        sets[releasing] = drafts.of(releasing).cards
    return Publication(drafts, sets)


def plan_rollback(drafts: Drafts) -> Publication:
    """The previous release's cards. A set that was released since then stays as it is."""
    return Publication(drafts, drafts.live | by_set(release_cards(drafts.live_version - 1)))
