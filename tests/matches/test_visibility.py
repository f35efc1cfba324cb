import json
import re
from random import Random
from types import SimpleNamespace

import pytest

from collection.draws import actions as draws
from collection.draws.models import Secret
from matches.models import Match
from matches.state import load_matches
from matches.visibility import show_match
from tests.support.contract import operations
from tests.support.factories import HandFactory, MatchFactory
from tests.support.playing import first_legal_move, move, start_match, view

# These, and that part of an export, list the catalog's cards or one's own collection, whoever holds them in a match.
ABOUT_NO_MATCH = ("/cards", "/collection", "/shop")


@pytest.fixture
def seeded(monkeypatch):
    """Fixes the secrets of the players made after it, and so the deal.

    A duel's games are dealt from one deck, and some deals leave the second with no card that the first did not show.
    """
    random = Random(2)
    monkeypatch.setattr(draws, "secrets", SimpleNamespace(token_hex=lambda size: random.randbytes(size).hex()))


def all_that_can_be_fetched(client, match, invite_code):
    """Every readable route, and the refusals that a player can provoke."""
    paths = [path.removeprefix("/api/v1") for method, path, _ in operations() if method == "GET"]
    paths = [path for path in paths if path not in (*ABOUT_NO_MATCH, "/events")]
    answers = [client.get(re.sub(r"{\w+}", match["id"], path.replace("{code}", invite_code))) for path in paths]
    answers[paths.index("/me/export")].ok.pop("collection")
    answers += [
        client.post("/matches/join", {"invite_code": invite_code}),
        client.post(f"/matches/{match['id']}/moves", {"card": "?", "sector": 0, "ply": match["ply"]}),
        client.post(f"/matches/{match['id']}/moves", {"card": "?", "sector": 0, "ply": 99}),
    ]
    return json.dumps([(answer.body, dict(answer.headers)) for answer in answers], ensure_ascii=False)


@pytest.mark.parametrize("terms", [{}, {"format": "duel"}, {"mode": "extended"}])
def test_unplayed_cards_and_live_secrets_are_in_no_answer(seeded, ivan, maria, rich, terms):
    hand = {"hand": str(HandFactory(player=ivan.player).pk)} if "mode" in terms else {}
    invite = ivan.post("/matches", {"opponent": "invite", **terms, **hand}).ok
    match = maria.post("/matches/join", {"invite_code": invite["invite_code"]}).ok
    deals = Match.objects.get().deals
    live = list(Secret.objects.exclude(used_for="booster").values_list("value", flat=True))

    while match["status"] == "playing":
        played = {made["card"] for made in match["moves"]}
        for seat, client in enumerate([ivan, maria, rich]):
            own = deals[match["ply"] // 9][seat] if seat < 2 else []
            hidden = {code for hands in deals for hand in hands for code in hand} - played - set(own)
            seen = all_that_can_be_fetched(client, match, invite["invite_code"])

            assert hidden
            assert all(f'"{code}"' in seen for code in own)
            assert [code for code in hidden if f'"{code}"' in seen] == []
            assert [secret for secret in live if secret in seen] == []
        match = move([ivan, maria], match)


def test_open_hands_show_the_cards_but_not_the_secrets(ivan, maria):
    match = start_match(ivan, maria, open_hands=True)

    assert match["seats"] == view(ivan, match)["seats"]
    assert [len(seat["hand"]) for seat in match["seats"]] == [5, 5]
    assert match["proof"] is match["deals"] is None


def test_a_duel_resigned_in_its_first_game_reveals_one_deal(ivan, maria):
    match = MatchFactory(host=ivan.player, guest=maria.player, format="duel")

    ended = ivan.post(f"/matches/{match.pk}/resign").ok

    assert len(ended["deals"]) == len(ended["games"]) == 1
    assert [seat["hand"] for seat in ended["seats"]] == ended["deals"][0]


def test_a_reader_overtaken_by_a_move_still_shows_one_version(ivan, maria):
    match = view(maria, MatchFactory(host=ivan.player, guest=maria.player))
    mover = [ivan, maria][match["turn"]]
    row_read_before = Match.objects.get()

    mover.post(f"/matches/{match['id']}/moves", first_legal_move(view(mover, match)))

    shown = show_match(load_matches([row_read_before])[0], viewer=1)
    assert (shown["version"], shown["moves"], shown["turn"]) == (match["version"], [], match["turn"])
