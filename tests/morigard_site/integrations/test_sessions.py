from functools import partial

import pytest

from collection.accounts.models import Player
from morigard_site.backoffice.bans import ban_player
from morigard_site.backoffice.erasure import erase_player
from tests.support.audit import faults
from tests.support.backoffice import PLAYERS, Staff, page_of
from tests.support.client import Client
from tests.support.database import at_once
from tests.support.factories import PASSWORD
from tests.support.integrations import server
from tests.support.providers.paying import buy, connected
from tests.support.providers.stripe import Stripe


@pytest.fixture
def shop(game):
    return server()


def session(shop, external_id="user-1", **more):
    return shop.post("/operator/sessions", {"external_id": external_id, **more})


def app_of(answer):
    return Client(Player.objects.get(pk=answer.ok["player"]["id"]), answer.ok["token"])


def test_the_same_id_gives_the_same_player_with_any_key(shop):
    first, again = session(shop, "42", name="Пётр").ok, session(server(), 42, name="Another").ok
    others = [session(shop, external_id).ok["player"]["id"] for external_id in ("042", "42 ", "a", "A")]

    assert set(first) == {"token", "player"}
    assert first["player"] == again["player"] == {"id": first["player"]["id"], "username": "Пётр"}
    assert len({first["player"]["id"], *others}) == 5
    assert [Client(token=each["token"]).balance for each in (first, again)] == [300, 300]
    assert faults() == []


def test_a_name_that_is_null_is_the_same_as_none(shop):
    assert session(shop, name=None).ok["player"] == session(shop).ok["player"]


@pytest.mark.parametrize("external_id", ["", " ", "x" * 256, 10**30, True, None])
def test_an_id_that_could_be_several_peoples_is_refused(shop, external_id):
    assert session(shop, external_id).code == "invalid"


def test_parallel_first_requests_make_one_player(committing, shop):
    answers = at_once(*[partial(session, shop, name="Пётр")] * 4)

    assert {answer.ok["player"]["id"] for answer in answers} == {str(Player.objects.get().pk)}
    assert app_of(answers[0]).balance == 300


def test_the_player_can_pay_export_and_erase_but_a_token_alone_takes_nothing(shop):
    app = app_of(session(shop))
    strangers = session(shop, "user-2", confirm=True).ok["confirmation"]
    with connected(Stripe()) as stripe:
        buy(app, stripe)
    assert app.balance > 300
    assert "user-1" in str(app.get("/me/export").ok["identities"])

    for proof in ({}, {"confirmation": app.token}, {"confirmation": strangers}, {"password": "a guess"}):
        attempts = [
            app.delete("/me", proof),
            app.post("/me/password", {"new_password": "a thief's own", **proof}),
            app.post("/me/email", {"email": "thief@example.com", **proof}),
        ]
        assert {answer.code for answer in attempts} <= {"invalid", "bad_credentials"}

    assert app.delete("/me", {"confirmation": session(shop, confirm=True).ok["confirmation"]}).code == 204
    assert session(shop).ok["player"]["id"] != str(app.player.pk)


def test_the_player_cannot_unlink_the_id_even_with_another_way_in(shop):
    app = app_of(first := session(shop, confirm=True))
    password = {"new_password": PASSWORD, "confirmation": first.ok["confirmation"]}
    assert app.post("/me/password", password).code == 204
    (identity,) = app.get("/me/export").ok["identities"]

    assert app.post("/me/identities/unlink", {"identity": identity["id"], "password": PASSWORD}).status == 409
    assert session(shop).ok["player"] == first.ok["player"]


def test_support_finds_the_player_by_the_operators_id(shop):
    player, support = app_of(session(shop, "crm-7731", name="Пётр")).player, Staff("Support")
    session(shop, "crm-77", name="Павел")

    assert list(support.get(PLAYERS, {"q": "crm-7731"}).context["cl"].result_list) == [player]
    assert "crm-7731" in support.read(page_of(player))


def test_a_banned_player_stays_out_after_erasure(shop):
    player = app_of(session(shop)).player
    ban_player(player, "Cheating", staff=None)
    assert session(shop, confirm=True).code == "banned"

    erase_player(player)

    assert session(shop).code == "banned"
    assert Player.objects.count() == 1


def test_a_banned_players_refusal_opens_the_erasure_only_if_the_server_confirms(shop):
    ban_player(app_of(session(shop)).player, "Cheating", staff=None)

    assert "data_token" not in session(shop).body
    assert Client(token=session(shop, confirm=True).body["data_token"]).request("DELETE", "/me", {}).status == 204


def test_a_key_does_not_open_an_account_that_has_become_staff(shop):
    session(shop)
    Player.objects.update(is_staff=True)

    assert session(shop).code == "staff_account"
