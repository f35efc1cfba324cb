"""Linking, unlinking, and what a player with no password can do."""

import re
import time

import pytest

from collection.accounts.credentials import issue_confirmation
from collection.accounts.models import Player
from collection.accounts.tasks import sweep_reset_requests
from collection.signup.identities.actions import sign_in
from collection.signup.identities.models import OPERATOR
from collection.signup.identities.proofs import Proof
from tests.support.client import Client
from tests.support.database import at_once, everything_stored
from tests.support.factories import PASSWORD, PlayerFactory
from tests.support.providers.paying import buy, connected
from tests.support.providers.yookassa import YooKassa
from tests.support.sign_in import init_data, telegram_proof

WITH_PASSWORD = {"password": PASSWORD}


def confirm(client, proof=None):
    return client.post("/me/confirm", proof or telegram_proof()).ok


def linked(client):
    return {identity["provider"]: identity["id"] for identity in client.get("/me/identities").ok["results"]}


def unlink(client, provider, confirmed):
    return client.post("/me/identities/unlink", {"identity": linked(client)[provider], **confirmed})


def sensitive_requests(client, issuer, confirmed):
    return [
        client.post("/me/identities", issuer.proof("thief") | confirmed),
        unlink(client, "telegram", confirmed),
        client.post("/me/password", {"new_password": PASSWORD, **confirmed}),
        client.post("/me/email", {"email": "thief@example.com", **confirmed}),
        client.delete("/me", confirmed),
    ]


def test_a_stolen_token_does_not_become_the_account(petr, issuer, maria, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda now=time.time(): now - 601)  # noqa: B008
        expired = issue_confirmation(petr.player)
    attempts = [
        ({}, "invalid"),
        ({"password": petr.player.password}, "bad_credentials"),
        ({"confirmation": "made up"}, "bad_credentials"),
        ({"confirmation": expired}, "bad_credentials"),
        ({"confirmation": issue_confirmation(maria.player)}, "bad_credentials"),
    ]
    before = everything_stored()

    for confirmed, code in attempts:
        assert [answer.code for answer in sensitive_requests(petr, issuer, confirmed)] == [code] * 5
    for proof in (telegram_proof(43), telegram_proof(age=660), issuer.proof("42")):
        assert petr.post("/me/confirm", proof).code == "bad_credentials"
    assert everything_stored() == before


def test_a_player_with_no_password_is_told_what_to_do_in_its_place(petr):
    wrong, missing = petr.post("/me/email", {"email": "", **WITH_PASSWORD}), petr.delete("/me", {})

    assert (wrong.code, missing.code) == ("bad_credentials", "invalid")
    assert all("This account has no password." in answer.body["detail"] for answer in (wrong, missing))


def test_a_linked_identity_signs_in_until_it_is_unlinked_which_ends_other_tokens(ivan, issuer):
    proof = issuer.proof() | WITH_PASSWORD | {"retry_key": "a key of sixteen or more"}
    identity = ivan.post("/me/identities", proof).ok
    assert ivan.post("/me/identities", proof).ok == identity
    assert ivan.get("/me/identities").ok == {"results": [identity], "has_password": True}
    session = Client().post("/auth/oidc", issuer.proof()).ok
    assert session["player"]["username"] == "Иван"

    assert unlink(ivan, "club", WITH_PASSWORD).status == 204

    assert Client(token=session["token"]).get("/me").code == "unauthenticated"
    assert ivan.post("/me/identities", proof).code == "bad_credentials"
    assert Client().post("/auth/oidc", issuer.proof()).ok["player"]["username"] != "Иван"


def test_what_cannot_be_linked(petr, ivan):
    def link(client, *args, **kwargs):
        return client.post("/me/identities", telegram_proof(*args, **kwargs) | WITH_PASSWORD).code

    assert link(ivan, 42) == "identity_taken"
    assert link(ivan, 43, age=660) == "bad_credentials"
    assert link(Client(PlayerFactory(guest=True)), 43) == "registration_required"
    assert link(Client(PlayerFactory(staff=True)), 43) == "staff_account"
    assert [link(ivan, 43), link(ivan, 44)] == [200, "provider_linked"]
    assert set(ivan.post("/me/identities", {"provider": "telegram"} | WITH_PASSWORD).body["errors"]) == {"init_data"}


def test_the_last_way_in_stays_and_a_provider_that_is_gone_is_none(petr, issuer, settings):
    confirmed = confirm(petr)
    assert unlink(petr, "telegram", confirmed).code == "last_way_in"
    petr.post("/me/identities", issuer.proof() | confirmed).ok  # noqa: B018

    settings.OIDC_PROVIDERS = []

    assert unlink(petr, "telegram", confirmed).code == "last_way_in"
    assert unlink(petr, None, confirmed).status == 204


def test_of_two_unlinked_at_once_one_stays(committing, petr, issuer):
    confirmed = confirm(petr)
    petr.post("/me/identities", issuer.proof() | confirmed).ok  # noqa: B018
    bodies = [{"identity": identity, **confirmed} for identity in linked(petr).values()]

    answers = at_once(*(lambda body=body: petr.post("/me/identities/unlink", body) for body in bodies))

    assert {answer.code for answer in answers} == {204, "last_way_in"}


def test_another_players_identity_and_the_operators_cannot_be_unlinked(petr, ivan):
    body = {"identity": linked(petr)["telegram"], **WITH_PASSWORD}
    player = sign_in(Proof(OPERATOR, "user 7")).player

    assert ivan.post("/me/identities/unlink", body).code == "not_found"
    assert unlink(Client(player), OPERATOR, {"confirmation": issue_confirmation(player)}).code == "operator_identity"


def test_a_first_password_can_be_retried_and_ends_the_confirmation(petr):
    confirmed = confirm(petr)
    body = {"new_password": PASSWORD, "retry_key": "a key of sixteen or more", **confirmed}

    assert [petr.post("/me/password", body).code for _ in range(2)] == [204, 204]

    assert Client().post("/auth/login", {"username": "Пётр", **WITH_PASSWORD}).status == 200
    assert petr.delete("/me", confirmed).code == "bad_credentials"
    assert unlink(petr, "telegram", WITH_PASSWORD).status == 204


def test_a_player_with_no_password_sets_an_address_pays_and_resets_by_mail(petr, mailoutbox):
    petr.post("/me/email", {"email": "petr@example.com", **confirm(petr)}).ok  # noqa: B018
    with connected(YooKassa()) as yookassa:
        buy(petr, yookassa)
    assert petr.balance > 300

    Client().post("/auth/password-reset", {"email": "petr@example.com"})
    sweep_reset_requests()

    token = re.search(r"/#/reset/(\S+)", mailoutbox[0].body)[1]
    assert Client().post("/auth/password-reset/confirm", {"token": token, **WITH_PASSWORD}).status == 200


def test_a_reset_mail_warns_of_linked_accounts_and_the_owner_can_shut_a_strangers_out(telegram, mailoutbox):
    def reset_mail():
        Client().post("/auth/password-reset", {"email": "ivan@example.com"})
        sweep_reset_requests()
        return mailoutbox.pop().body

    player, new = PlayerFactory(email="ivan@example.com"), {"password": "five cards, four sides"}
    assert "Linked accounts" not in reset_mail()
    Client(player).post("/me/identities", telegram_proof() | WITH_PASSWORD).ok  # noqa: B018

    mail = reset_mail()

    assert "Linked accounts" in mail
    link = {"token": re.search(r"/#/reset/(\S+)", mail)[1]}
    owner = Client(token=Client().post("/auth/password-reset/confirm", link | new).ok["token"])
    stranger = Client(token=Client().post("/auth/telegram", {"init_data": init_data()}).ok["token"])
    assert stranger.get("/me").ok["id"] == str(player.pk)
    assert unlink(owner, "telegram", new).status == 204
    assert stranger.get("/me").code == "unauthenticated"
    assert Client().post("/auth/telegram", {"init_data": init_data()}).ok["player"]["id"] != str(player.pk)


def test_an_erased_players_identity_starts_afresh(petr):
    assert petr.delete("/me", confirm(petr)).status == 204

    assert Client().post("/auth/telegram", {"init_data": init_data()}).ok["player"]["id"] != str(petr.player.pk)


def test_a_nonce_confirms_once(issuer):
    player = Client(token=Client().post("/auth/oidc", proof := issuer.proof()).ok["token"])

    assert player.post("/me/confirm", proof).code == "bad_credentials"
    assert [player.post("/me/confirm", proof).code for proof in [issuer.proof()] * 2] == [200, "bad_credentials"]


@pytest.mark.parametrize("right", ["is_staff", "is_superuser"])
def test_once_a_player_is_staff_their_identities_open_nothing(petr, issuer, right):
    confirmed = confirm(petr)

    Player.objects.filter(pk=petr.player.pk).update(**{right: True})

    assert Client().post("/auth/telegram", {"init_data": init_data()}).code == "staff_account"
    assert petr.post("/me/confirm", telegram_proof()).code == "staff_account"
    assert {answer.code for answer in sensitive_requests(petr, issuer, confirmed)} == {"bad_credentials"}
