"""The quickstart's journey, by a client that is generated from the served document and knows nothing else."""

import importlib
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.client import fetch
from tests.support.contract import operations
from tests.support.factories import PASSWORD

PACKAGE = "morigard_client"


@pytest.fixture
def generated(site, monkeypatch):
    """The client's package, its models, and a function for each operation."""
    server, folder = site.serve(), site.folder / "generated"
    folder.mkdir()
    (folder / "openapi.json").write_bytes(fetch(f"{server.url}/api/schema")[2])
    (folder / "config.json").write_text('{"post_hooks": []}')  # they only tidy the code
    command = [Path(sys.executable).with_name("openapi-python-client"), "generate", "--path", "openapi.json"]
    command += ["--config", "config.json", "--meta", "none", "--output-path", PACKAGE, "--fail-on-warning"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr

    monkeypatch.syspath_prepend(folder)
    package = importlib.import_module(PACKAGE)
    tags = {each["operationId"]: each["tags"][0].lower().replace("-", "_") for _, _, each in operations()}
    calls = {name: importlib.import_module(f"{PACKAGE}.api.{tag}.{name}") for name, tag in tags.items()}

    def connect(token=None):
        options = {"raise_on_unexpected_status": True, "httpx_args": {"trust_env": False}}
        if token:
            return package.AuthenticatedClient(server.url, token=token, **options)
        return package.Client(server.url, **options)

    api = SimpleNamespace(**{name: getattr(module, "sync", module.sync_detailed) for name, module in calls.items()})
    return api, importlib.import_module(f"{PACKAGE}.models"), connect


def test_two_players_sign_up_open_boosters_save_hands_and_play_a_match(generated):
    api, models, connect = generated

    def draw_input(client):
        return {"commitment": api.get_me(client=client).next_commitment, "nonce": "generated"}

    def equip(name):
        client = connect(api.register(client=connect(), body=models.Registration(name, PASSWORD)).token)
        order = models.Purchase(price=api.get_shop(client=client).booster.price)
        for key in ("first", "second", "third", "third"):
            sealed = api.buy_booster(client=client, body=order, idempotency_key=key)
        opened = api.open_booster(sealed.id, client=client, body=models.Opening(**draw_input(client)))
        assert (sealed.proof, opened.proof.contributions[0].nonce) == (None, "generated")
        assert api.get_wallet(client=client).balance == 0
        refusal = api.buy_booster(client=client, body=order)
        assert (type(refusal), refusal.code, refusal.needed) == (models.Problem, "insufficient_coins", 100)
        cards = [card.code for card in opened.cards]
        assert set(cards) <= set(api.get_collection(client=client).selectable)
        return client, api.save_hand(client=client, body=models.NewHand(name="From a booster", cards=cards))

    seated, hands = zip(equip("Ada"), equip("Борис"), strict=True)
    terms = {"opponent": models.OpponentEnum.INVITE, "mode": models.ModeEnum.EXTENDED, "hand": hands[0].id}
    invite = api.create_match(client=seated[0], body=models.NewMatch(**terms, **draw_input(seated[0])))
    joining = models.Join(invite_code=invite.invite_code, hand=hands[1].id, **draw_input(seated[1]))
    match = api.join_match(client=seated[1], body=joining)
    assert match.seats[0].hand is None
    for ply in range(9):
        mover = seated[match.turn]
        match = api.get_match(match.id, client=mover)
        move = models.NewMove(card=match.seats[match.you].hand[0].code, sector=match.board.index(None), ply=ply)
        match = api.play_card(match.id, client=mover, body=move)

    assert (match.status, match.result.reason) == (models.MatchStatus.FINISHED, models.Ending.BOARD)
    assert match.score[match.result.winner] >= 5
    assert all(isinstance(placed, models.Placed) for placed in match.board)
    assert [sorted(card.code for card in deal) for deal in match.deals[0]] == [sorted(hand.cards) for hand in hands]
    assert [each.id for each in api.list_matches(client=seated[0]).results] == [match.id]
    assert api.export_me(client=seated[1]).account.username == "Борис"
