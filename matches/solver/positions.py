"""Reads the positions that `morigard solve` is given: one JSON object a line."""

import json
from functools import partial
from typing import BinaryIO

from collection.core.rules import HAND_SIZE, MAX_VALUE, MIN_VALUE
from matches.engine import HOSTILE, SECTORS, Card, Game, Hand, Placed, Side

MAX_LINE_BYTES = 64 * 1024
MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_LINES = 100_000


class PositionError(ValueError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


class _Fault(Exception):
    """What is wrong with a position. `_read_line` adds the line's number."""


def read_positions(file: BinaryIO) -> list[Game]:
    """Every position of the file, or `PositionError` for the first bad one, before any is searched."""
    return [_read_line(number, line) for number, line in _lines(file) if line.strip()]


def _lines(file: BinaryIO) -> list[tuple[int, str]]:
    lines = []
    size = 0
    for number, line in enumerate(iter(partial(file.readline, MAX_LINE_BYTES + 1), b""), start=1):
        size += len(line)
        if len(line) > MAX_LINE_BYTES:
            raise PositionError(number, f"the line is longer than {MAX_LINE_BYTES // 1024} KiB")
        if size > MAX_FILE_BYTES:
            raise PositionError(number, f"the file is larger than {MAX_FILE_BYTES // 1024**2} MiB")
        if number > MAX_LINES:
            raise PositionError(number, f"the file has more than {MAX_LINES:,} lines")
        try:
            lines.append((number, line.decode("utf-8-sig")))
        except UnicodeDecodeError:
            raise PositionError(number, "the text is not UTF-8") from None
    return lines


def _read_line(number: int, line: str) -> Game:
    try:
        position = json.loads(line.rstrip())
    except json.JSONDecodeError as error:
        raise PositionError(number, f"not JSON at column {error.colno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise PositionError(number, "the JSON is nested too deeply or holds too long a number") from None
    try:
        game = _game(position)
        _check_possible(game)
    except _Fault as fault:
        raise PositionError(number, str(fault)) from None
    return game


def _game(position: object) -> Game:
    board, hands, turn = _fields(position, "the position", "board", "hands", "turn")
    if not isinstance(board, list) or len(board) != len(SECTORS):
        raise _Fault(f"board must be a list of {len(SECTORS)} sectors")
    if not isinstance(hands, list) or len(hands) != 2:
        raise _Fault("hands must be a list of two hands")
    return Game(
        hands=(_hand(hands[0], "hands[0]"), _hand(hands[1], "hands[1]")),
        turn=_number(turn, "turn", 0, 1),
        board=tuple(_placed(placed, f"board[{sector}]") for sector, placed in enumerate(board)),
    )


def _hand(hand: object, where: str) -> Hand:
    if not isinstance(hand, list):
        raise _Fault(f"{where} must be a list of cards")
    return tuple(_card(card, f"{where}[{slot}]") for slot, card in enumerate(hand))


def _placed(placed: object, where: str) -> Placed | None:
    if placed is None:
        return None
    card, owner = _fields(placed, where, "card", "owner")
    return Placed(_card(card, f"{where}.card"), _number(owner, f"{where}.owner", 0, 1))


def _card(card: object, where: str) -> Card:
    sides = [side.name.lower() for side in Side]
    race, *values = _fields(card, where, "race", *sides)
    if not isinstance(race, str) or race not in HOSTILE:
        raise _Fault(f"{where}.race must be one of {', '.join(HOSTILE)}")
    top, right, bottom, left = (
        _number(value, f"{where}.{side}", MIN_VALUE, MAX_VALUE) for side, value in zip(sides, values, strict=True)
    )
    return Card("", race, (top, right, bottom, left))


def _fields(value: object, where: str, *keys: str) -> list[object]:
    if not isinstance(value, dict):
        raise _Fault(f"{where} must be an object")
    if missing := [key for key in keys if key not in value]:
        raise _Fault(f"{where} has no {', '.join(missing)}")
    return [value[key] for key in keys]


def _number(value: object, where: str, lowest: int, highest: int) -> int:
    if type(value) is not int or not lowest <= value <= highest:
        raise _Fault(f"{where} must be a whole number from {lowest} to {highest}")
    return value


def _check_possible(game: Game) -> None:
    played = sum(game.score)
    waiting = 1 - game.turn
    for seat, moves in (game.turn, played // 2), (waiting, (played + 1) // 2):
        if (held := len(game.hands[seat])) != HAND_SIZE - moves:
            raise _Fault(
                f"with {played} on the board and seat {game.turn} to move, "
                f"seat {seat} must hold {HAND_SIZE - moves} cards, not {held}"
            )
    if played and not game.score[waiting]:
        raise _Fault(f"seat {waiting} has just played a card, yet owns no sector")
