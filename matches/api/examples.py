from collection.accounts.serializers import EXAMPLE_PLAYER
from collection.cards.serializers import EXAMPLE_HAND_ID
from collection.catalog.serializers import EXAMPLE_CARDS
from collection.core.json import Json

from ..engine import EMPTY_BOARD


def _board(**placed: tuple[int, int]) -> list[Json | None]:
    board: list[Json | None] = [None] * len(EMPTY_BOARD)
    for code, (sector, owner) in placed.items():
        board[sector] = {"card": EXAMPLE_CARDS[code], "owner": owner}
    return board


INVITE_CODE = "7GQ2M9XKD4TB"
TERMS = {"mode": "basic", "format": "single", "open_hands": False, "turn_seconds": 86400}
INVITE = {"host": EXAMPLE_PLAYER, **TERMS}
NEW_EXTENDED = {"opponent": "invite", "mode": "extended", "hand": EXAMPLE_HAND_ID, "open_hands": True}

_NOBODY = {"player": None, "erased": False, "bot": None, "hand": None}
_FRIEND = {"id": "e2f4b8a6-1d3c-4e7f-9b05-6a8c0d2e4f61", "username": "maria"}
_STARTERS = [card for card in EXAMPLE_CARDS.values() if card["tier"] == "starter"]

WAITING = {
    "id": "91b7d3f5-0a2c-4e68-8d14-f3a5c7e9b0d2",
    "version": 1,
    "status": "waiting",
    "opponent": "invite",
    **TERMS,
    "rated": False,
    "unrated_reason": "friendly",
    "unpaid_reason": "friendly",
    "weak_hand": False,
    "release": 1,
    "moved_to": None,
    "dropped": None,
    "invite_code": INVITE_CODE,
    "invite_url": f"https://example.com/#/join/{INVITE_CODE}",
    "created_at": "2026-01-15T18:04:05Z",
    "you": 0,
    "first": None,
    "turn": None,
    "ply": 0,
    "deadline": None,
    "seats": [{**_NOBODY, "player": EXAMPLE_PLAYER}, _NOBODY],
    "board": _board(),
    "score": [0, 0],
    "moves": [],
    "result": None,
    "games": [],
    "deals": None,
    "proof": None,
    "reward": None,
    "rematch": None,
    "challenge": None,
}
PLAYING = {
    **WAITING,
    "version": 3,
    "status": "playing",
    "invite_code": None,
    "invite_url": None,
    "first": 1,
    "turn": 0,
    "ply": 1,
    "deadline": "2026-01-16T18:06:40Z",
    "seats": [{**_NOBODY, "player": EXAMPLE_PLAYER, "hand": _STARTERS[:15:3]}, {**_NOBODY, "player": _FRIEND}],
    "board": _board(fairy=(6, 1)),
    "score": [0, 1],
    "moves": [{"seat": 1, "card": "fairy", "sector": 6, "clashes": []}],
    "games": [{"first": 1, "board": _board(fairy=(6, 1)), "score": [0, 1]}],
}

TRIAL = {
    "board": _board(druid=(4, 1), fairy=(6, 1), nun=(8, 1)),
    "card": EXAMPLE_CARDS["zombie"],
    "sector": 7,
    "seat": 0,
}
TRIAL_OUTCOME = {
    "board": _board(druid=(4, 1), fairy=(6, 0), zombie=(7, 0), nun=(8, 0)),
    "clashes": [
        {"sector": 4, "attack": 4, "bonus": 0, "defence": 6, "captured": False},
        {"sector": 6, "attack": 3, "bonus": 0, "defence": 1, "captured": True},
        {"sector": 8, "attack": 2, "bonus": 1, "defence": 2, "captured": True},
    ],
}
