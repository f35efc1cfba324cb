"""What goes into a search process and comes out of it. All of it is plain JSON."""

from collections.abc import Iterable
from typing import Literal, NotRequired, TypedDict

from matches.engine import Card, Hand

Level = Literal["easy", "greedy", "normal", "hard"]

# Of a balance report, for each tier.
DEFAULT_DUELS = 60_000
MIN_DUELS = 300
MAX_DUELS = 1_000_000


class CardJson(TypedDict):
    code: str
    race: str
    top: int
    right: int
    bottom: int
    left: int


class CatalogCard(CardJson):
    tier: str


class PlacedJson(TypedDict):
    card: CardJson
    owner: int


class MoveJson(TypedDict):
    card: str
    sector: int


class Estimate(TypedDict):
    """A mean with its 95% confidence interval."""

    mean: float
    low: float
    high: float


class View(TypedDict):
    """All that the seat to move can see."""

    seat: int
    board: list[PlacedJson | None]
    hand: list[CardJson]
    opponent_hand: list[CardJson] | None  # None while hidden
    shown: list[CardJson]  # played by the opponent in this game
    shown_before: list[CardJson]  # and in the first game of a duel
    dealt_from: list[CardJson]  # what the opponent's hand came from, if it was dealt
    chosen_from: list[CardJson]  # and if it was chosen; empty in basic mode
    lead: int | None  # in sectors, from an earlier game; None while another game is to follow


class Record(TypedDict):
    """A finished match."""

    deals: list[list[list[CardJson]]]  # by game and seat
    first: int
    moves: list[MoveJson]
    forfeited_by: int | None  # the seat that resigned or ran out of time


class AnalysedMove(TypedDict):
    """Values are the mover's final sectors in that game."""

    ply: int
    value: int
    best_value: int
    best: list[MoveJson]


class Analysis(TypedDict):
    moves: list[AnalysedMove]
    losing_plies: list[int | None]  # for each game begun


class WeakSide(TypedDict):
    card: str
    side: str
    beaten_by: float  # the share of the starter deck that captures the card there


class Advice(TypedDict):
    """How a hand does in duels against dealt hands."""

    cards: list[str]
    weak_sides: list[WeakSide]  # the weakest first
    points: Estimate  # a win is 1, a draw a half
    sectors: Estimate  # of a duel's 18


class StrongestHands(TypedDict):
    hands: list[Advice]  # the strongest first


class Dominated(TypedDict):
    card: str
    by: list[str]


class Figures(TypedDict):
    """What a verdict rests on. An effect is the change in a duel's points from one such card in a dealt hand."""

    card_effects: dict[str, Estimate]  # with the normal bot in both seats
    greedy_effects: NotRequired[dict[str, Estimate]]  # with the greedy one; release 1.0.0 did not measure them
    round_robin: dict[str, Estimate]  # the points of each race that can fill a hand
    against_base: NotRequired[Estimate]  # the points that an expansion's hands take from the base set's boosters


class TierBalance(Figures):
    first_mover_wins: Estimate
    first_mover_sectors: Estimate
    perfect_first_mover_wins: Estimate  # with open hands
    race_effects: dict[str, Estimate]
    pairings: dict[str, dict[str, Estimate]]  # the round robin's points, against each other race


class Balance(TypedDict):
    tiers: dict[str, TierBalance]
    dominated: list[Dominated]


class Expansion(TypedDict):
    draft: list[CatalogCard]
    live: list[CatalogCard]  # empty until it is released


class Suggestion(TypedDict):
    values: dict[str, list[int]]  # by code: top, right, bottom and left
    tiers: dict[str, Figures]  # of each tier that would change, measured on a fresh seed


class BalanceReport(TypedDict):
    seed: int
    duels: int
    draft: Balance
    live: Balance
    suggestion: NotRequired[Suggestion]  # if the verdict found something that values can mend


def card_json(card: Card) -> CardJson:
    top, right, bottom, left = card.values
    return CardJson(code=card.code, race=card.race, top=top, right=right, bottom=bottom, left=left)


def cards_json(cards: Iterable[Card]) -> list[CardJson]:
    return [card_json(card) for card in cards]


def read_cards(cards: Iterable[CardJson]) -> Hand:
    return tuple(Card.from_json(card) for card in cards)


def read_catalog(catalog: Iterable[CatalogCard], tier: str | None = None) -> tuple[Card, ...]:
    """The cards, or those of one tier, by code: a seeded result must not depend on the order of rows."""
    return tuple(sorted(read_cards(card for card in catalog if tier in (None, card["tier"]))))
