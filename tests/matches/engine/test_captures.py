import pytest

from matches.engine import EMPTY_BOARD, Card, Clash, IllegalMoveError, SectorTakenError, place
from tests.support.boards import CARDS, GREEN, RED, board, drawn, even, owners

RULE_BOOK = """
    .      .      .
    .      druid  .
    fairy  .      nun
"""


def test_the_worked_example():
    after, clashes = place(board(RULE_BOOK, owner=RED), CARDS["zombie"], sector=7, seat=GREEN)

    assert owners(after) == drawn("""
        . . .
        . R .
        G G G
    """)
    assert clashes == (
        Clash(sector=4, attack=4, bonus=0, defence=6),
        Clash(sector=6, attack=3, bonus=0, defence=1),
        Clash(sector=8, attack=2, bonus=1, defence=2),
    )


def test_the_fairy_and_the_nun_can_be_won_back_but_the_zombie_is_closed_in():
    position, _ = place(board(RULE_BOOK, owner=RED), CARDS["zombie"], sector=7, seat=GREEN)

    for sector in (3, 5):
        position, _ = place(position, even("elves", 10), sector, RED)

    assert owners(position) == drawn("""
        . . .
        R R R
        R G R
    """)


@pytest.mark.parametrize(
    ("attacker", "attack", "defender", "defence", "captured"),
    [
        ("humans", 5, "elves", 4, True),
        ("humans", 5, "elves", 5, False),
        ("humans", 5, "humans", 5, False),
        ("undead", 5, "mechanics", 5, False),
        ("humans", 5, "undead", 5, True),
        ("undead", 5, "humans", 5, True),
        ("elves", 5, "mechanics", 5, True),
        ("mechanics", 5, "elves", 5, True),
        ("humans", 4, "undead", 5, False),
        ("humans", 9, "undead", 9, True),
        ("humans", 9, "undead", 10, False),
        ("humans", 10, "undead", 10, False),
        ("humans", 10, "elves", 9, True),
    ],
)
def test_a_capture_needs_a_strictly_greater_value_and_hostility_adds_one_up_to_ten(
    attacker, attack, defender, defence, captured
):
    before = board("foe . . . . . . . .", owner=RED, foe=even(defender, defence))

    after, _ = place(before, even(attacker, attack), sector=1, seat=GREEN)

    assert owners(after)[:2] == ["G" if captured else "R", "G"]


@pytest.mark.parametrize(
    ("values", "captured"), [((9, 1, 1, 1), 1), ((1, 9, 1, 1), 5), ((1, 1, 9, 1), 7), ((1, 1, 1, 9), 3)]
)
def test_each_side_faces_its_own_neighbour(values, captured):
    before = board("foe foe foe foe . foe foe foe foe", owner=RED, foe=even("elves", 5))

    after, _ = place(before, Card("spike", "humans", values), sector=4, seat=GREEN)

    assert {sector for sector, owner in enumerate(owners(after)) if owner == "G"} == {4, captured}


def test_captures_do_not_chain_or_wrap_around_the_edge():
    before = board(
        """
        giant  giant  .
        weak   weak   .
        .      .      .
        """,
        owner=RED,
        giant=even("elves", 9),
        weak=even("elves", 1),
    )

    after, _ = place(before, even("humans", 10), sector=2, seat=GREEN)

    assert owners(after) == drawn("""
        R G G
        R R .
        . . .
    """)


def test_ones_own_cards_are_not_met():
    _, clashes = place(board(RULE_BOOK, owner=GREEN), CARDS["zombie"], sector=7, seat=GREEN)

    assert clashes == ()


def test_a_card_needs_a_free_sector_on_the_board():
    with pytest.raises(SectorTakenError):
        place(board(RULE_BOOK, owner=RED), CARDS["zombie"], 4, GREEN)
    for sector in (-1, 9):
        with pytest.raises(IllegalMoveError):
            place(EMPTY_BOARD, CARDS["zombie"], sector, GREEN)
