"""The normal bot, compiled: most captures now, less those to expect from the best reply.

A card's threats are four planes of 16 bits, one for each of its sides. A plane holds the sectors
from which that side beats its neighbour.
"""

import numpy as np
from numpy.typing import NDArray

from ..search.compiling import compiled, inlined

Numbers = NDArray[np.int64]
Floats = NDArray[np.float64]

BOARD = 0b111_111_111
EVERY_SIDE = sum(1 << 16 * side for side in range(4))
HAS_NEIGHBOUR = 0b111_111_000 | 0b011_011_011 << 16 | 0b000_111_111 << 32 | 0b110_110_110 << 48
ROUNDING = 1e-9


@inlined
def _facing(sectors: int) -> int:
    """For each side, the sectors whose neighbour on that side is one of `sectors`."""
    return (sectors << 3 | sectors >> 1 << 16 | sectors >> 3 << 32 | sectors << 49) & HAS_NEIGHBOUR


@inlined
def _planes(sides: int) -> int:
    return (sides & 1 | (sides & 2) << 15 | (sides & 4) << 30 | (sides & 8) << 45) * BOARD


@inlined
def _captured(threats: int, sector: int, theirs: int) -> int:
    hits = threats & EVERY_SIDE << sector
    return ((hits & BOARD) >> 3 | (hits >> 16 & BOARD) << 1 | (hits >> 32 & BOARD) << 3 | hits >> 49) & theirs


@inlined
def _count(sectors: int) -> int:
    count = 0
    while sectors:
        sectors &= sectors - 1
        count += 1
    return count


@compiled
def _threats(beats: Numbers, board: Numbers, cards: Numbers) -> Numbers:
    threats = np.zeros(len(cards), np.int64)
    for sector in range(9):
        if board[sector] >= 0:
            for at in range(len(cards)):
                threats[at] |= _planes(beats[cards[at], board[sector]]) & _facing(1 << sector)
    return threats


@inlined
def _able_to_capture(danger: Numbers, weak: Numbers, around: int, targets: int) -> tuple[int, int, int, int]:
    """How many of the candidates could capture at least one, two, three and four cards."""
    one = two = three = four = 0
    for at in range(len(danger)):
        hits = (danger[at] | weak[at] & around) & targets
        top, right, bottom, left = hits & BOARD, hits >> 16 & BOARD, hits >> 32 & BOARD, hits >> 48
        one += hits != 0
        two += (top | right) & (bottom | left) | top & right | bottom & left != 0
        three += top & right & (bottom | left) | bottom & left & (top | right) != 0
        four += top & right & bottom & left != 0
    return one, two, three, four


@compiled
def move_scores(beats: Numbers, board: Numbers, mine: int, hand: Numbers, candidates: Numbers, held: int) -> Floats:
    """By slot and sector, against an opponent who holds `held` of `candidates`. With none it is greedy."""
    free = 0
    for sector in range(9):
        free |= (board[sector] < 0) << sector
    attack, danger = _threats(beats, board, hand), _threats(beats, board, candidates)

    # The chance that the opponent holds at least one out of so many candidates.
    holds = np.zeros(len(candidates) + 1)
    for able in range(len(candidates)):
        holds[able + 1] = holds[able] + (1 - holds[able]) * min(1, held / (len(candidates) - able))

    scores = np.full((len(hand), 9), -np.inf)
    weak = np.empty_like(danger)
    for slot in range(len(hand)):
        for at in range(len(candidates)):
            weak[at] = _planes(beats[candidates[at], hand[slot]])
        for sector in range(9):
            if board[sector] < 0:
                captured = _captured(attack[slot], sector, ~free & ~mine)
                targets = _facing(mine | captured | 1 << sector) & (free ^ 1 << sector) * EVERY_SIDE
                one, two, three, four = _able_to_capture(danger, weak, _facing(1 << sector), targets)
                scores[slot, sector] = _count(captured) - holds[one] - holds[two] - holds[three] - holds[four]
    return scores


@compiled
def pick(scores: Floats, luck: float) -> tuple[int, int]:
    """The slot and sector of a best move; `luck`, from 0 to 1, chooses among equals."""
    flat = scores.ravel()
    good_enough = flat.max() - ROUNDING
    equals = 0
    for score in flat:
        equals += score >= good_enough
    skip, move = int(luck * equals), -1
    while skip >= 0:
        move += 1
        skip -= flat[move] >= good_enough
    return move // 9, move % 9


@compiled
def _remove(cards: Numbers, card: int) -> Numbers:
    """`cards` without `card`, in the same memory."""
    for at in range(len(cards)):
        if cards[at] == card:
            for later in range(at + 1, len(cards)):
                cards[later - 1] = cards[later]
            return cards[:-1]
    return cards


@compiled
def play_games(beats: Numbers, deals: Numbers, decks: tuple[Numbers, Numbers], one_deck: bool, luck: Floats) -> Numbers:
    """The first mover's sectors in each of `deals`. Each seat knows the other's deck."""
    sectors = np.empty(len(deals), np.int64)
    for game in range(len(deals)):
        hand, other = deals[game, 0].copy(), deals[game, 1].copy()
        my_deck, their_deck = decks[0].copy(), decks[1].copy()
        if one_deck:
            for slot in range(len(hand)):
                my_deck, their_deck = _remove(my_deck, other[slot]), _remove(their_deck, hand[slot])
        board = np.full(9, -1, np.int64)
        mine = theirs = 0
        for ply in range(9):
            slot, sector = pick(move_scores(beats, board, mine, hand, their_deck, len(other)), luck[game, ply])
            card = hand[slot]
            captured = _captured(_threats(beats, board, hand[slot : slot + 1])[0], sector, theirs)
            board[sector] = card
            mine, theirs = theirs ^ captured, mine | captured | 1 << sector
            hand, other = other, _remove(hand, card)
            my_deck, their_deck = their_deck, _remove(my_deck, card)
        sectors[game] = _count(theirs)
    return sectors
