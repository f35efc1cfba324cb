"""What a player was told had happened, held against what the site has stored."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

ENDED = ("finished", "cancelled")


def codes(cards: list[Json]) -> tuple[str, ...]:
    return tuple(card["code"] for card in cards)


@dataclass
class Receipts:
    name: str
    token: str
    welcome: int
    purchases: dict[str, int] = field(default_factory=dict)  # the price, by booster
    openings: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the cards, by booster
    hands: dict[str, tuple[str, ...]] = field(default_factory=dict)
    payments: dict[str, int] = field(default_factory=dict)  # the coins due, after any refund
    grants: dict[str, int] = field(default_factory=dict)  # the coins, by reference
    matches: set[str] = field(default_factory=set)
    moves: list[tuple[str, int, str, int]] = field(default_factory=list)  # match, ply, card, sector


KINDS = ("purchases", "openings", "hands", "payments", "grants", "matches", "moves")


def still_owed(told: Receipts, export: Json) -> Iterator[str]:
    """What the site has yet to do with nobody asking."""
    for match in export["matches"]:
        if match["status"] not in ENDED:
            yield f"{told.name}: the match {match['id']} is still {match['status']}"
    for payment in export["payments"]:
        if payment["status"] == "pending" or payment["credited"] != told.payments.get(payment["id"]):
            yield f"{told.name}: the payment {payment['id']} is {payment['status']} with {payment['credited']} coins"


def discrepancies(told: Receipts, export: Json) -> Iterator[str]:
    """Every request was repeated until it was answered, so the two must be equal: nothing lost and nothing extra."""
    boosters, matches = export["boosters"], export["matches"]
    drawn = [code for cards in told.openings.values() for code in cards]
    spent = [-price for price in told.purchases.values()]
    rewards = [match["reward"]["coins"] for match in matches if match["reward"] and match["reward"]["coins"]]
    paid = sum(told.payments.values()) + sum(told.grants.values())

    def entries(*reasons: str) -> list[int]:
        return [entry["amount"] for entry in export["entries"] if entry["reason"] in reasons]

    own_moves = [
        (match["id"], ply, move["card"], move["sector"])
        for match in matches
        for ply, move in enumerate(match["moves"])
        if move["seat"] == match["you"]
    ]
    pairs = {
        "purchase": (told.purchases.items(), [(each["id"], each["price"]) for each in boosters]),
        "opening": (told.openings.items(), [(each["id"], codes(each["cards"])) for each in boosters]),
        "card": (drawn, [code for code in export["collection"]["cards"] if code in drawn]),
        "hand": (told.hands.items(), [(hand["id"], tuple(hand["cards"])) for hand in export["hands"]]),
        "payment": (told.payments.items(), [(each["id"], each["credited"]) for each in export["payments"]]),
        "match": (told.matches, [match["id"] for match in matches]),
        "move": (told.moves, own_moves),
        "welcome": ([told.welcome], entries("welcome")),
        "charge": (spent, entries("booster")),
        "reward": (rewards, entries("match")),
        "sum of top-ups": ([paid], [sum(entries("payment", "payment_reversal"))]),
        "balance": ([told.welcome + paid + sum(spent) + sum(rewards)], [export["balance"]]),
    }
    for kind, (acknowledged, stored) in pairs.items():
        expected, found = Counter(list(acknowledged)), Counter(stored)
        for lost in (expected - found).elements():
            yield f"{told.name}: this {kind} was acknowledged and is not stored: {lost}"
        for extra in (found - expected).elements():
            yield f"{told.name}: this {kind} is stored and was not acknowledged: {extra}"
