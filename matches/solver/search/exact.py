"""The exact search, compiled.

A set of sectors is 9 bits and a hand is 5. A set of moves is 45: bit 9 × slot + sector, so that one
operation looks at every card of a hand on every sector. "Mine" is always the mover's.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .compiling import compiled, inlined, trailing_zeros

Numbers = NDArray[np.int64]
# For top, right, bottom and left: the moves that beat the card lying on that side, whoever owns it.
Threats = tuple[int, int, int, int]
Memory = Any  # a record of MEMORY

BOARD = 0b111_111_111
EVERY_SLOT = sum(1 << 9 * slot for slot in range(5))
HAS_NEIGHBOUR = (0b111_111_000, 0b011_011_011, 0b000_111_111, 0b110_110_110)
STEP = (-3, 1, 3, -1)

COUNT = np.array([sectors.bit_count() for sectors in range(512)], np.int8)
MOVES_OF = np.array([sum(BOARD << 9 * slot for slot in range(5) if hand >> slot & 1) for hand in range(32)])
NIBBLES = np.array([sum(15 << 4 * at for at in range(9) if sectors >> at & 1) for sectors in range(512)])

TABLE_BITS = 16
GOLDEN_RATIO = 0x61C8864680B583EB

# One record, since numba passes it as a bare pointer, while it counts references to every array.
MEMORY = np.dtype(
    [
        ("opens", np.int64, (2, 45, 2, 4)),  # [seat, move, attacker]: the threats to the card played
        ("weak", np.int64, (2, 32, 4)),  # [seat, other hand, side]: the moves that it can beat there
        ("table", np.int64, (1 << TABLE_BITS,)),
        ("nodes", np.int64),
    ]
)


@inlined
def _sectors(moves: int) -> int:
    moves |= moves >> 27
    return (moves | moves >> 9 | moves >> 18) & BOARD


@inlined
def _targets(threats: Threats, moves: int) -> int:
    """The sectors whose card one of `moves` beats."""
    top, right, bottom, left = threats
    return _sectors((top & moves) >> 3 | (right & moves) << 1 | (bottom & moves) << 3 | (left & moves) >> 1)


@inlined
def _captures(threats: Threats, theirs: int) -> Threats:
    top, right, bottom, left = threats
    theirs *= EVERY_SLOT
    return top & theirs << 3, right & theirs >> 1, bottom & theirs >> 3, left & theirs << 1


@inlined
def _joined(threats: Threats, more: Numbers) -> Threats:
    return threats[0] | more[0], threats[1] | more[1], threats[2] | more[2], threats[3] | more[3]


@inlined
def _tally(sides: Threats, extra: int) -> tuple[int, int, int, int, int]:
    """The moves that are in at least one, two, three, four and all five of these sets."""
    top, right, bottom, left = sides
    one = top | right | bottom | left
    two = (top | right) & (bottom | left) | top & right | bottom & left
    three = top & right & (bottom | left) | bottom & left & (top | right)
    four = top & right & bottom & left
    return one | extra, two | one & extra, three | two & extra, four | three & extra, four & extra


@inlined
def _settles(captures: Threats, danger: Threats, replies: int, mine: int) -> Threats:
    """By side, the moves that make that neighbour the mover's for good, by taking it or by covering it."""
    # The cards that a reply can beat with its top, right, bottom and left.
    top = (_sectors(danger[0] & replies) >> 3) * EVERY_SLOT
    right = (_sectors(danger[1] & replies) << 1) * EVERY_SLOT
    bottom = (_sectors(danger[2] & replies) << 3) * EVERY_SLOT
    left = (_sectors(danger[3] & replies) >> 1) * EVERY_SLOT
    mine *= EVERY_SLOT
    return (
        (captures[0] | (mine & top) << 3) & ~((right | bottom | left) << 3),
        (captures[1] | (mine & right) >> 1) & ~((top | bottom | left) >> 1),
        (captures[2] | (mine & bottom) >> 3) & ~((top | right | left) >> 3),
        (captures[3] | (mine & left) << 1) & ~((top | right | bottom) << 1),
    )


@compiled
def _reaches(
    memory: Memory,
    goal: int,
    seat: int,
    layout: int,
    free: int,
    mine: int,
    hand: int,
    other: int,
    attack: Threats,
    danger: Threats,
) -> bool:
    """Whether the mover can end with `goal` sectors. `layout` names the card on each, in four bits."""
    memory.nodes += 1
    left = COUNT[free]
    moves = MOVES_OF[hand] & free * EVERY_SLOT
    replies = MOVES_OF[other] & free * EVERY_SLOT
    losable = _targets(danger, replies)

    # A card that no card in hand beats is kept for good, and so is the last one played.
    short = goal - COUNT[mine & ~losable] - (left & 1)
    if short <= 0:
        return True
    if left <= 1:
        return bool(COUNT[mine | _targets(attack, moves)] + left >= goal)

    captures = _captures(attack, BOARD & ~free & ~mine)
    weak = memory.weak[seat, other]
    exposed = _captures((weak[0], weak[1], weak[2], weak[3]), free)
    safe = ~(exposed[0] | exposed[1] | exposed[2] | exposed[3])
    settled = _tally(_settles(captures, danger, replies, mine), safe)
    if short <= 5 and settled[short - 1] & moves:
        return True
    if left == 2:
        return False  # the reply is forced, and takes all that is not settled

    winnable = _targets(attack, moves)
    if COUNT[mine | winnable] + left - 1 + (left & 1) < goal:
        return False

    # Settled cards are left out of the key, so positions that differ only in them share an entry.
    contested = winnable | losable
    wanted = goal - COUNT[mine & ~contested]
    key = layout & NIBBLES[contested] | NIBBLES[free] | (mine & contested) << 36 | hand << 45 | other << 50
    at = key * GOLDEN_RATIO >> 64 - TABLE_BITS & (1 << TABLE_BITS) - 1
    entry = memory.table[at]
    lowest, highest = (entry >> 4 & 15, entry & 15) if entry >> 8 == key else (0, 9)
    if wanted <= lowest or wanted > highest:
        return bool(wanted <= lowest)

    one, two, three = settled[:3]
    while moves:
        # Those that settle most go first; among them, those that do it by the neighbours alone.
        batch = moves & three or moves & two or moves & one or moves
        move = trailing_zeros(batch & ~safe or batch)
        moves ^= 1 << move
        slot, sector = move // 9, trailing_zeros(_sectors(1 << move))
        opens = memory.opens[seat, move]
        if not _reaches(
            memory,
            10 - goal,
            1 - seat,
            layout | 1 + 5 * seat + slot << 4 * sector,
            free ^ 1 << sector,
            BOARD & ~(free | mine | _targets(attack, 1 << move)),
            other,
            hand ^ 1 << slot,
            _joined(danger, opens[1 - seat]),
            _joined(attack, opens[seat]),
        ):
            memory.table[at] = key << 8 | wanted << 4 | highest
            return True
    memory.table[at] = key << 8 | lowest << 4 | wanted - 1
    return False


@compiled
def _add_threats(threats: Numbers, beats: Numbers, hand: Numbers, card: int, sector: int) -> None:
    """Note which moves of `hand` beat `card` when it lies on `sector`."""
    for side in range(4):
        if HAS_NEIGHBOUR[side ^ 2] >> sector & 1:
            for slot in range(len(hand)):
                threats[side] |= (beats[hand[slot], card] >> side & 1) << 9 * slot + sector - STEP[side]


@compiled
def _prepare(memory: Memory, beats: Numbers, hands: tuple[Numbers, Numbers]) -> None:
    for seat in range(2):
        for slot, card in enumerate(hands[seat]):
            for sector in range(9):
                for attacker in range(2):
                    threats = memory.opens[seat, 9 * slot + sector, attacker]
                    _add_threats(threats, beats, hands[attacker], card, sector)
            for bit, rival in enumerate(hands[1 - seat]):
                for side in range(4):
                    if beats[rival, card] >> (side ^ 2) & 1:
                        for other in range(32):
                            memory.weak[seat, other, side] |= (other >> bit & 1) * HAS_NEIGHBOUR[side] << 9 * slot


@compiled
def search(
    memory: Memory,
    beats: Numbers,
    board: Numbers,
    mine: int,
    hands: tuple[Numbers, Numbers],
    moves: Numbers,
    values: Numbers,
) -> None:
    """Fill `values` with the mover's final sectors after each of `moves`. `memory` starts as zeros."""
    _prepare(memory, beats, hands)
    free = layout = 0
    attack = danger = (0, 0, 0, 0)
    for sector, card in enumerate(board):
        if card < 0:
            free |= 1 << sector
            continue
        threats = np.zeros((2, 4), np.int64)
        _add_threats(threats[0], beats, hands[0], card, sector)
        _add_threats(threats[1], beats, hands[1], card, sector)
        attack, danger = _joined(attack, threats[0]), _joined(danger, threats[1])
        layout |= 11 << 4 * sector

    hand, other = (1 << len(hands[0])) - 1, (1 << len(hands[1])) - 1
    seat, guess = 0, 4
    for number, move in enumerate(moves):
        slot, sector = move // 9, move % 9
        opens = memory.opens[seat, move]
        # Moves differ by a sector or two, so yes-or-no questions around the last answer soon close in.
        lowest, highest = 0, 9
        while lowest < highest:
            goal = min(max(guess, lowest + 1), highest)
            if _reaches(
                memory,
                goal,
                1 - seat,
                layout | 1 + slot << 4 * sector,
                free ^ 1 << sector,
                BOARD & ~(free | mine | _targets(attack, 1 << move)),
                other,
                hand ^ 1 << slot,
                _joined(danger, opens[1 - seat]),
                _joined(attack, opens[seat]),
            ):
                lowest = guess = goal
            else:
                highest = guess = goal - 1
        values[number] = 9 - lowest
