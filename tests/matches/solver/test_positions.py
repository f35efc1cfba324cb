import json
from io import BytesIO

import pytest

from matches.engine import Card, Placed
from matches.solver.positions import MAX_FILE_BYTES, MAX_LINE_BYTES, MAX_LINES, PositionError, read_positions

CARD = {"race": "elves", "top": 1, "right": 2, "bottom": 3, "left": 4}


def line(**changes) -> bytes:
    position = {"board": board(), "hands": [[CARD] * 4, [CARD] * 5], "turn": 1}
    return json.dumps(position | changes).encode()


def board(owner=0, **changes):
    return [{"card": CARD | changes, "owner": owner}, *[None] * 8]


def refusal(content: bytes) -> str:
    with pytest.raises(PositionError) as error:
        read_positions(BytesIO(content))
    return str(error.value)


def test_a_position_becomes_a_game():
    (game,) = read_positions(BytesIO(line(comment="ignored")))

    card = Card("", "elves", (1, 2, 3, 4))
    assert game.board == (Placed(card, 0), *[None] * 8)
    assert game.hands == ((card,) * 4, (card,) * 5)
    assert game.turn == 1


def test_a_file_saved_on_windows_reads_the_same():
    windows = b"\xef\xbb\xbf" + line() + b"\r\n\r\n  \r\n" + line() + b"\r\n"

    assert read_positions(BytesIO(windows)) == read_positions(BytesIO(line())) * 2


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"{", "not JSON at column 2"),
        (b"\xff\xfe{}", "the text is not UTF-8"),
        (b"[" * 50_000, "the JSON is nested too deeply"),
        (b"9" * 10_000, "the JSON is nested too deeply or holds too long a number"),
        (b"[]", "the position must be an object"),
        (b'{"turn": 0}', "the position has no board, hands"),
        (line(board=[None] * 8), "board must be a list of 9"),
        (line(board=[{"card": CARD}, *[None] * 8]), "board[0] has no owner"),
        (line(board=board(owner=2)), "board[0].owner must be a whole number from 0 to 1"),
        (line(board=board(race=["orcs"])), "board[0].card.race must be one of humans"),
        (line(board=board(top=0)), "board[0].card.top must be a whole number from 1 to 10"),
        (line(board=board(left=11)), "board[0].card.left must be"),
        (line(board=board(right=2.5)), "board[0].card.right must be"),
        (line(turn=True), "turn must be"),
        (line(hands=[[CARD]]), "hands must be a list of two"),
        (line(hands=[[CARD] * 4, None]), "hands[1] must be a list"),
        (line(hands=[[CARD, "fairy"], []]), "hands[0][1] must be an object"),
        (line(turn=0), "with 1 on the board and seat 0 to move, seat 0 must hold 5 cards, not 4"),
        (line(hands=[[CARD] * 5] * 2), "with 1 on the board and seat 1 to move, seat 0 must hold 4"),
        (line(board=board(owner=1)), "seat 0 has just played a card, yet owns no sector"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_position_is_named_by_line_and_cause(bad, cause):
    assert refusal(line() + b"\n\n" + bad).startswith(f"line 3: {cause}")


def test_a_huge_line_is_refused_without_being_read():
    file = BytesIO(b"x" * 100 * MAX_LINE_BYTES)

    with pytest.raises(PositionError, match="line 1: the line is longer than 64 KiB"):
        read_positions(file)

    assert file.tell() < 2 * MAX_LINE_BYTES


def test_a_huge_file_is_refused():
    assert "larger than 16 MiB" in refusal((b" " * 1024 + b"\n") * (MAX_FILE_BYTES // 1024))
    assert "more than 100,000 lines" in refusal(b"\n" * (MAX_LINES + 1))
