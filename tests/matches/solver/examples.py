"""A made-up catalog, so that these tests do not move when the shipped cards are tuned."""

from itertools import cycle, product
from pathlib import Path
from random import Random

from collection.core.rules import HAND_SIZE
from matches.engine import HOSTILE, Card, Hands, Series
from matches.solver.messages import CatalogCard, card_json, read_catalog

POSITIONS = Path(__file__).parents[2] / "vectors" / "positions.jsonl"


def card(code: str, values: tuple[int, int, int, int], race="humans", tier="starter") -> CatalogCard:
    return CatalogCard(**card_json(Card(code, race, values)), tier=tier)


def _tier(tier: str, size: int, values: range) -> list[CatalogCard]:
    sides = Random(0).sample(list(product(values, repeat=4)), size)
    return [card(f"{tier}_{n:02}", sides[n], race, tier) for n, race in zip(range(size), cycle(HOSTILE))]


CATALOG = [
    *_tier("starter", 32, range(1, 8)),
    *_tier("booster", 60, range(3, 10)),
    *(card(f"divine_{race}", (10, 10, 10, 10), race, "divine") for race in HOSTILE),
]
STARTERS, BOOSTERS, DIVINE = (read_catalog(CATALOG, tier) for tier in ("starter", "booster", "divine"))


def codes(cards) -> list[str]:
    return [card.code for card in cards]


def dealt(random: Random) -> Hands:
    cards = random.sample(STARTERS, 2 * HAND_SIZE)
    return tuple(cards[:HAND_SIZE]), tuple(cards[HAND_SIZE:])


def played_at_random(series: Series, moves: int, random: Random) -> Series:
    for _ in range(moves):
        played, sector = random.choice(series.game.legal_moves())
        series = series.play(played.code, sector)
    return series


def random_series(seed: int, moves: int, games: int = 1) -> Series:
    random = Random(seed)
    return played_at_random(Series.replay([dealt(random) for _ in range(games)], seed % 2), moves, random)
