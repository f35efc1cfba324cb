"""A season's format: the hands that the extended queue takes. It is not the `format` of a match, single or duel."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from collection.catalog.card import Card, Tier
from collection.catalog.releases import Catalog
from collection.core.json import Json
from collection.core.rules import HAND_SIZE, MAX_DIVINE_IN_QUEUE

ILLEGAL_HAND = "illegal_hand"
DEFAULT_BUDGET = 100  # chosen for the shipped cards with benchmarks/season_budget.py


class Breach(TypedDict):
    """What keeps a hand out of a format. A dropped ticket stores it."""

    cards: list[str]  # those of sets that are not allowed
    sum: int
    budget: int | None
    excess: int


class HandFormat(NamedTuple):
    sets: Sequence[str] = ()  # empty allows every set
    budget: int | None = None

    @property
    def is_open(self) -> bool:
        return not self.sets and self.budget is None

    def allows(self, card: Card) -> bool:
        return not self.sets or card.set in self.sets

    def breach_by(self, hand: Sequence[Card]) -> Breach | None:
        barred, total = [card.code for card in hand if not self.allows(card)], sum_of(hand)
        excess = 0 if self.budget is None else max(total - self.budget, 0)
        return Breach(cards=barred, sum=total, budget=self.budget, excess=excess) if barred or excess else None

    def cheapest_hand(self, cards: Iterable[Card]) -> list[Card] | None:
        """The lowest sum that the sets and the rule on divine cards allow, within the budget or not."""
        allowed = sorted(filter(self.allows, cards), key=lambda card: (sum(card.values), card.code))
        hand = allowed[:HAND_SIZE]
        is_whole = len(hand) == HAND_SIZE and sum(card.tier == Tier.DIVINE for card in hand) <= MAX_DIVINE_IN_QUEUE
        return hand if is_whole else None


NO_FORMAT = HandFormat()


def sum_of(cards: Iterable[Card]) -> int:
    return sum(sum(card.values) for card in cards)


def describe_breach(breach: Breach, catalog: Catalog) -> str:
    sentences = []
    if breach["cards"]:
        names = ", ".join(catalog.cards[code].name(get_language()) for code in breach["cards"])
        sentences.append(_("The season’s format does not allow these cards: %(names)s.") % {"names": names})
    if breach["excess"]:
        sentences.append(
            _("The hand’s values add up to %(sum)d, which is %(excess)d over the season’s budget of %(budget)d.")
            % breach
        )
    return " ".join(sentences)


def show_breach(breach: Breach | None, catalog: Catalog) -> Json | None:
    return None if breach is None else {"code": ILLEGAL_HAND, "detail": describe_breach(breach, catalog), **breach}
