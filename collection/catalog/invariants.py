"""What must hold of a catalog for the game to work."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from collection.core import rules

from .card import BASE_SET, SIDES, Card, Race, Tier, by_set
from .changes import Change, compare
from .models import label_of
from .text import CODE
from .wording import MAX_LISTED, card_label, some_of

TIER_SIZES = {
    Tier.STARTER: rules.STARTER_DECK_SIZE,
    Tier.BOOSTER: rules.BOOSTER_SIZE * rules.BOOSTER_LIMIT,
    Tier.DIVINE: len(Race),
}
MAX_BOOSTER_CARDS_OF_A_RACE = rules.MAX_CARDS_OF_A_RACE * rules.BOOSTER_LIMIT


class Fault(NamedTuple):
    """A broken invariant. It is about `cards` if any are given, and otherwise about a set's tier or race."""

    message: str
    cards: Sequence[Card] = ()
    tier: str = ""
    race: str = ""
    set: str = BASE_SET

    def describe(self, name: Callable[[Card], str]) -> str:
        return f"{some_of(list(map(name, self.cards)))}: {self.message}" if self.cards else self.message

    def __str__(self) -> str:
        return self.describe(card_label)


def catalog_faults(cards: Sequence[Card], sold: Sequence[Card] = (), sets: Iterable[str] = ()) -> list[Fault]:
    """Every broken invariant of a whole catalog.

    `sold` has the live cards of the frozen sets. `sets` names those that must be there, and so may not be empty.
    """
    members = by_set(cards)
    miscounts = [fault for code in members | dict.fromkeys(sets) for fault in _miscounts(code, members.get(code, []))]
    return [*_card_faults(cards), *_twins(cards), *miscounts, *_changes_since_sale(cards, sold)]


def set_faults(set_code: str, cards: Sequence[Card], sold: Sequence[Card], others: Sequence[Card]) -> list[Fault]:
    """Every broken invariant of one set, which is to be published beside the `others`."""
    twins = [fault for fault in _twins([*cards, *others]) if fault.cards[0].set == set_code]
    return [*_card_faults(cards), *twins, *_miscounts(set_code, cards), *_changes_since_sale(cards, sold)]


def _card_faults(cards: Sequence[Card]) -> Iterator[Fault]:
    for card in cards:
        for field, problem in card_problems(card):
            yield Fault(f"{label_of(field).capitalize()}: {problem}", [card])


def _changes_since_sale(cards: Sequence[Card], sold: Sequence[Card]) -> list[Fault]:
    frozen = {card.set for card in sold}
    changes = compare(sold, [card for card in cards if card.set in frozen])
    return frozen_faults([change for change in changes if frozen_fields(change)])


def card_problems(card: Card) -> Iterator[tuple[str, str]]:
    """What is wrong with a card on its own, by field."""
    if problem := code_problem(card.code):
        yield "code", problem
    for field, known in (("race", Race.values), ("tier", Tier.values)):
        if getattr(card, field) not in known:
            yield field, _("This cannot be “%(value)s”.") % {"value": getattr(card, field)}
    for side in SIDES:
        if problem := value_problem(getattr(card, side), card.tier):
            yield side, problem


def code_problem(code: str) -> str | None:
    if CODE.fullmatch(code):
        return None
    return _("A code has up to 40 Latin letters, digits, _ or -, and begins with a letter or a digit.")


def code_taken(set_code: str) -> str:
    return _("A card of the set “%(set)s” has this code.") % {"set": set_code}


def value_problem(value: int, tier: str) -> str | None:
    if tier == Tier.DIVINE:
        if value != rules.MAX_VALUE:
            return _("A divine card has 10 on every side, not %(value)d.") % {"value": value}
    elif not rules.MIN_VALUE <= value <= rules.MAX_ORDINARY_VALUE:
        return _("An ordinary card has values from 1 to 9, not %(value)d.") % {"value": value}
    return None


def frozen_fields(change: Change) -> list[str]:
    """The changed fields that cannot change after the first sale."""
    if not (change.before and change.after):
        return ["code"]
    return [field for field in change.fields if field in ("race", "tier")]


def frozen_faults(forbidden: Sequence[Change]) -> list[Fault]:
    """A fault for each of a few changes that the first sale forbids, or a single one for many."""
    if len(forbidden) > MAX_LISTED:
        return [Fault(too_late_to_replace(forbidden[0].card.set), [change.card for change in forbidden])]
    return [Fault(frozen_reason(change), [change.card]) for change in forbidden]


def too_late_to_replace(set_code: str) -> str:
    if set_code != BASE_SET:
        return _(
            "A booster of this set has been sold, which fixed its cards’ codes and races. "
            "Keep the live codes, and put new cards into a new set."
        )
    return _(
        "A booster has been sold, which fixed every card’s code, race and tier, so the catalog can no longer be "
        "replaced. If this site was only a trial, start again with an empty data folder or database, and import and "
        "publish your cards before anyone buys a booster. To keep the players, export the live release, write your "
        "cards over those of the same race and tier, leave the “code” column as it is, and import that file as a "
        "replacement. To add cards to the game, make a new set."
    )


def frozen_reason(change: Change) -> str:
    """Why this change is forbidden after the first sale, and what to do instead."""
    if change.before is None:
        return _(
            "A booster has been sold and players’ collections hold the codes, so no code can be added or changed. "
            "Keep the live codes, and give an existing card a new name, picture and values instead."
        )
    if change.after is None:
        return _(
            "A booster has been sold and players may own this card, so its code must stay. "
            "Keep the card, and give it a new name, picture and values instead."
        )
    return _(
        "A booster has been sold, and players’ odds and gifts depend on races and tiers, so this card must stay "
        "“%(race)s, %(tier)s”. Give a card of the race and tier that you need a new name, picture and values instead."
    ) % {"race": Race(change.before.race).label, "tier": Tier(change.before.tier).label}


def _twins(cards: Sequence[Card]) -> Iterator[Fault]:
    by_code, by_values = defaultdict(list), defaultdict(list)
    for card in cards:
        by_code[card.code].append(card)
        if card.tier != Tier.DIVINE:
            by_values[card.values].append(card)
    for twins in by_code.values():
        if len(twins) > 1:
            yield Fault(_("These cards have the same code."), twins)
    for values, twins in by_values.items():
        if len(twins) > 1:
            message = _("These cards have the same four values: %(values)s.")
            yield Fault(message % {"values": ", ".join(map(str, values))}, twins)


def _miscounts(set_code: str, cards: Sequence[Card]) -> Iterator[Fault]:
    return _base_miscounts(cards) if set_code == BASE_SET else _expansion_miscounts(set_code, cards)


def _expansion_miscounts(set_code: str, cards: Sequence[Card]) -> Iterator[Fault]:
    if others := [card for card in cards if card.tier in (Tier.STARTER, Tier.DIVINE)]:
        yield Fault(_("An expansion has only booster cards. Starter and divine cards belong to the base set."), others)
    size = len(cards)
    if size % rules.BOOSTER_SIZE or not rules.MIN_EXPANSION_SIZE <= size <= rules.MAX_EXPANSION_SIZE:
        message = _("The set “%(set)s” needs from 10 to 120 cards, a multiple of five, and has %(count)d.")
        yield Fault(message % {"set": set_code, "count": size}, set=set_code)
    most, races = size * rules.MAX_CARDS_OF_A_RACE // rules.BOOSTER_SIZE, Counter(card.race for card in cards)
    for race in Race:
        if races[race] > most:
            message = _(
                "The race “%(race)s” may have two fifths of the set “%(set)s”, which is %(most)d of %(size)d cards, "
                "and has %(count)d."
            )
            message %= {"race": race.label, "set": set_code, "most": most, "size": size, "count": races[race]}
            yield Fault(message, race=race, set=set_code)


def _base_miscounts(cards: Sequence[Card]) -> Iterator[Fault]:
    tiers, groups = Counter(card.tier for card in cards), Counter((card.tier, card.race) for card in cards)
    for tier, size in TIER_SIZES.items():
        if tiers[tier] != size:
            message = _("The tier “%(tier)s” needs %(size)d cards, and has %(count)d.")
            yield Fault(message % {"tier": tier.label, "size": size, "count": tiers[tier]}, tier=tier)
    for race in Race:
        if (count := groups[Tier.DIVINE, race]) != 1:
            message = _("The race “%(race)s” needs one divine card, and has %(count)d.")
            yield Fault(message % {"race": race.label, "count": count}, tier=Tier.DIVINE, race=race)
        if not 1 <= (count := groups[Tier.BOOSTER, race]) <= MAX_BOOSTER_CARDS_OF_A_RACE:
            message = _("The race “%(race)s” needs from 1 to 24 booster cards, and has %(count)d.")
            yield Fault(message % {"race": race.label, "count": count}, tier=Tier.BOOSTER, race=race)
