"""The statements of the hot routes. The first of each finds the token and its player."""

import pytest
from django.db import connection

from collection.catalog import releases
from tests.support.client import Client
from tests.support.database import statements
from tests.support.factories import BoosterFactory, HandFactory, MatchFactory, PlayerFactory
from tests.support.playing import first_legal_move, view
from tests.support.sets import release_set

PINNED = {
    "cards": 0,
    "me": 2,
    "collection": 2,
    "wallet": 2,
    "entries": 2,
    "shop": 3,
    "buy": 7,
    "buy with a key": 8,
    "open": 9,
    "boosters": 2,
    "hands": 2,
    "match": 5,
    "move": 6,
    "matches": 5,
}
# PostgreSQL gets several statements in one round trip. BEGIN and COMMIT are one more each.
ROUND_TRIPS = {"buy": 3, "buy with a key": 3, "open": 3, "match": 3, "move": 3}


@pytest.mark.parametrize(
    ("boosters", "matches", "plies", "expansions"),
    [(1, 0, 0, 0), (10, 4, 7, 0), (1, 0, 0, 20)],
    ids=["newcomer", "veteran", "twenty expansions"],
)
def test_the_counts_do_not_grow_with_cards_or_history(game, monkeypatch, boosters, matches, plies, expansions):
    monkeypatch.setattr(releases, "RECHECK_SECONDS", 3600)
    player, rival = seated = [Client(PlayerFactory(coins=5000)) for _ in range(2)]
    for number in range(expansions):
        release_set(f"set{number}", size=60)
        if number % 2:  # the others stay unfrozen
            BoosterFactory(player=player.player, set=f"set{number}", opened=True)
    HandFactory.create_batch(boosters, player=player.player)
    MatchFactory.create_batch(matches, host=player.player, guest=rival.player, finished=True)
    match = view(player, MatchFactory(host=player.player, guest=rival.player, plies=plies))
    mover = seated[match["turn"]]
    next_move = first_legal_move(view(mover, match))
    counts = {}

    def count(name, request, *arguments, **headers):
        with statements() as run:
            body = request(*arguments, **headers).ok
        counts[name] = len(run)
        return body

    for name in ("cards", "me", "collection", "wallet", "shop", "boosters", "hands", "matches"):
        count(name, player.get, f"/{name}")
    count("entries", player.get, "/wallet/entries")
    count("buy", player.post, "/boosters")
    sealed = count("buy with a key", player.post, "/boosters", idempotency_key="k")
    count("open", player.post, f"/boosters/{sealed['id']}/open")
    count("match", rival.get, f"/matches/{match['id']}")
    count("move", mover.post, f"/matches/{match['id']}/moves", next_move)

    assert counts == PINNED | (ROUND_TRIPS if connection.vendor == "postgresql" else {})
