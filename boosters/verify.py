"""Recomputes a saved booster from its proof. Needs no database."""

from typing import Any

from collection.catalog.card import BASE_SET, Race
from collection.core.rules import BOOSTER_LIMIT, BOOSTER_SIZE, MAX_EXPANSION_SIZE
from collection.draws.proofs import ProofError, codes_of, expect, expect_sorted, part, read_contributions
from collection.draws.stream import Contribution, Stream

from .draw import can_fill, draw_booster


def verify_booster(saved: dict[str, Any]) -> list[Contribution]:
    """Raise ProofError unless all of it agrees. Return what went into the draw."""
    proof = part(saved, "proof", dict)
    contributions = read_contributions(proof, most=1)
    set_code = part(saved, "set", str) if "set" in saved else BASE_SET
    # A file may hold only the draw, which does not tell of which set it is.
    is_base = set_code == BASE_SET and not saved.keys().isdisjoint(("set", "rewards"))
    pool = _read_pool(proof, BOOSTER_SIZE * BOOSTER_LIMIT if is_base else MAX_EXPANSION_SIZE)
    drawn = draw_booster(pool, Stream("booster", contributions))
    expect("the cards", codes_of(saved.get("cards")), drawn)
    for code, card in zip(drawn, saved["cards"], strict=True):
        if isinstance(card, dict) and "race" in card:
            expect(f"the race of {code!r}", card["race"], pool[code])
        if isinstance(card, dict) and "set" in card and "set" in saved:
            expect(f"the set of {code!r}", card["set"], set_code)
    if "rewards" in saved:
        completed = set(pool.values()) - {race for code, race in pool.items() if code not in drawn}
        gifts = [(part(card, "race", str), card.get("tier")) for card in part(saved, "rewards", list)]
        expect("the divine gifts", sorted(gifts, key=str), [(race, "divine") for race in sorted(completed) if is_base])
    return contributions


def _read_pool(proof: dict[str, Any], most: int) -> dict[str, str]:
    cards = [(part(card, "code", str), part(card, "race", str)) for card in part(proof, "pool", list)]
    expect_sorted("pool", [code for code, _ in cards])
    pool = dict(cards)
    if unknown := set(pool.values()).difference(Race.values):
        raise ProofError(f"the pool has an unknown race, {min(unknown)!r}")
    if len(pool) > most or not can_fill(pool):
        raise ProofError("no player's missing cards can look like this pool")
    return pool
