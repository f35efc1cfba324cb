"""Draws a booster's five cards and works out their odds. These functions touch no database."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from math import comb, prod

from collection.core.rules import BOOSTER_SIZE, MAX_CARDS_OF_A_RACE
from collection.draws.stream import Stream

# The race of each booster card that the player lacks, by code.
Pool = Mapping[str, str]


def _is_acceptable(stock: Mapping[str, int], taken: Mapping[str, int]) -> bool:
    """Whether the five keep the limit per race, and leave a pool from which every later booster can keep it too."""
    left = sum(stock.values()) - BOOSTER_SIZE
    return all(
        taken[race] <= MAX_CARDS_OF_A_RACE and BOOSTER_SIZE * (count - taken[race]) <= MAX_CARDS_OF_A_RACE * left
        for race, count in stock.items()
    )


def _mixes(stock: Mapping[str, int]) -> Iterator[dict[str, int]]:
    """Every acceptable way to share a booster among the races."""
    for shares in product(*(range(min(count, MAX_CARDS_OF_A_RACE) + 1) for count in stock.values())):
        if sum(shares) == BOOSTER_SIZE and _is_acceptable(stock, mix := dict(zip(stock, shares, strict=True))):
            yield mix


def can_fill(pool: Pool) -> bool:
    return any(_mixes(Counter(pool.values())))


def draw_booster(pool: Pool, stream: Stream) -> list[str]:
    if not can_fill(pool):
        raise ValueError("no mixed booster can be drawn from this pool")
    stock = Counter(pool.values())
    while True:
        # Code points sort in the same order as UTF-8 bytes.
        codes = stream.take(sorted(pool), BOOSTER_SIZE)
        if _is_acceptable(stock, Counter(pool[code] for code in codes)):
            return codes


def odds(pool: Pool) -> dict[str, Fraction]:
    """Each card's chance of being in the next booster, given that every acceptable five is equally likely."""
    stock = Counter(pool.values())
    fives = 0
    places = dict.fromkeys(stock, 0)
    for mix in _mixes(stock):
        ways = prod(comb(stock[race], share) for race, share in mix.items())
        fives += ways
        for race, share in mix.items():
            places[race] += ways * share
    chance = {race: Fraction(places[race], fives * count) for race, count in stock.items()}
    return {code: chance[race] for code, race in pool.items()}
