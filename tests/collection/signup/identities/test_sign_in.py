"""Who a good proof signs in as."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from collection.accounts.bans import ban
from collection.accounts.models import Player
from collection.core.staff_log.models import StaffAction
from collection.signup.identities.bans import count_bans_under_other_keys
from collection.signup.identities.models import BannedIdentity, Identity, SpentNonce
from collection.signup.identities.tasks import forget_nonces_and_ended_bans
from tests.support.audit import faults
from tests.support.backoffice import Staff, page_of
from tests.support.client import Client
from tests.support.clock import Clock
from tests.support.database import at_once, everything_stored
from tests.support.factories import PASSWORD, PlayerFactory
from tests.support.sign_in import init_data, telegram_proof

KEY = {"retry_key": "a key of sixteen or more"}


def sign_in(client=None, *args, **kwargs):
    return (client or Client()).post("/auth/telegram", {"init_data": init_data(*args, **kwargs)})


def test_the_first_sign_in_makes_a_whole_player_and_the_next_finds_it(petr):
    assert petr.get("/me").ok["is_guest"] is False
    assert petr.balance == 300
    assert sign_in(name="Renamed since").ok["player"] == {"id": str(petr.player.pk), "username": "Пётр"}
    assert faults() == []


def test_a_guest_keeps_everything(telegram):
    guest = Client(PlayerFactory(guest=True))
    guest.open_booster()
    had = guest.get("/collection").ok, guest.balance

    session = sign_in(guest).ok

    assert session["player"] == {"id": str(guest.player.pk), "username": "Пётр"}
    player = Client(token=session["token"])
    assert (player.get("/collection").ok, player.balance) == had
    assert player.get("/me").ok["is_guest"] is False


def test_a_guest_whose_identity_has_a_player_gets_that_one_and_stays_as_it_was(petr):
    guest = Client(PlayerFactory(guest=True))

    assert sign_in(guest).ok["player"]["id"] == str(petr.player.pk)
    assert guest.get("/me").ok["is_guest"] is True


def test_a_registered_players_token_links_nothing_and_an_ended_one_is_no_obstacle(telegram, ivan):
    assert sign_in(ivan).ok["player"]["id"] != str(ivan.player.pk)
    assert not ivan.player.identities.exists()
    ivan.post("/auth/logout")
    assert [sign_in(ivan).code, sign_in(Client(token="made up")).code] == [200, 200]


def test_accounts_are_not_joined_by_address_nor_by_a_subject_at_another_issuer(issuer, petr):
    owner = PlayerFactory(email="ivan@example.com")

    session = Client().post("/auth/oidc", issuer.proof("42", email=owner.email, email_verified=True)).ok

    assert session["player"]["id"] not in (str(owner.pk), str(petr.player.pk))
    assert Client(token=session["token"]).get("/me/email").ok == {"email": ""}


def test_a_new_player_gets_a_name_that_anyone_could_have_chosen(telegram, ivan):
    fallback = r"player-\d{8}"
    expected = {
        "Анна Мария": "Анна_Мария",
        "🔥Оля❤️": "Оля",
        "иван": r"иван-\d{4}",
        "Ивaн": r"Ивaн-\d{4}",  # with a Latin a
        "Я" * 200: "Я{35}",
        **dict.fromkeys(["Admin", "me@example.com", "🔥", "Я", "", None], fallback),
    }

    for number, (name, pattern) in enumerate(expected.items()):
        assert re.fullmatch(pattern, sign_in(None, number, name).ok["player"]["username"]), name


def test_the_given_name_can_be_changed_at_once(petr):
    assert petr.post("/me/username", {"username": "Петруша"}).status == 200


def test_a_retry_gets_the_same_token_but_a_replay_gets_none(issuer):
    guest, proof = Client(PlayerFactory(guest=True)), issuer.proof()
    first = guest.post("/auth/oidc", proof | KEY).ok

    assert guest.post("/auth/oidc", proof | KEY).ok == first
    assert Client().post("/auth/oidc", proof).code == "bad_credentials"
    assert Client().post("/auth/oidc", proof | {"retry_key": "another key of sixteen"}).code == "bad_credentials"
    Client(token=first["token"]).post("/auth/logout")
    assert guest.post("/auth/oidc", proof | KEY).code == "bad_credentials"


def test_parallel_first_sign_ins_make_one_player(committing, telegram):
    callers = [Client(), Client(), *(Client(PlayerFactory(guest=True)) for _ in range(2))]

    answers = at_once(*(lambda caller=caller: sign_in(caller) for caller in callers))

    assert len({answer.ok["player"]["id"] for answer in answers}) == 1
    assert (Player.objects.filter(is_guest=False).count(), Identity.objects.count()) == (1, 1)


def test_of_parallel_uses_of_a_nonce_one_succeeds(committing, issuer):
    assert Client().post("/auth/oidc", issuer.proof()).status == 200
    proof = issuer.proof()

    codes = [answer.code for answer in at_once(*[lambda: Client().post("/auth/oidc", proof)] * 4)]

    assert (codes.count(200), codes.count("bad_credentials")) == (1, 3)


def test_a_banned_guest_is_not_upgraded(telegram):
    guest = Client(PlayerFactory(guest=True))
    ban(guest.player, "cheating", staff=None, days=1)

    assert sign_in(guest).code == "banned"
    assert not Identity.objects.exists()


def erase_while_banned(petr, **terms):
    ban(petr.player, "cheating", staff=None, **terms)
    refusal = sign_in(petr).body
    banned = Client(token=refusal["data_token"])
    assert banned.get("/me/export").ok["identities"][0]["subject"] == "42"
    assert banned.delete("/me").status == 204


def test_a_banned_identity_stays_banned_after_erasure_and_only_its_hash_is_kept(telegram, ivan):
    session = sign_in(None, 987654321987).ok
    ban(Player.objects.get(pk=session["player"]["id"]), "cheating", staff=None)
    assert Client(token=session["token"]).delete("/me").code == "invalid"
    assert Client(token=sign_in(None, 987654321987).body["data_token"]).delete("/me").status == 204
    before = everything_stored()

    assert [sign_in(caller, 987654321987).code for caller in (None, ivan)] == ["banned"] * 2
    assert ivan.post("/me/identities", telegram_proof(987654321987) | {"password": PASSWORD}).code == "identity_taken"
    assert everything_stored() == before
    assert "987654321987" not in str(before)
    assert sign_in(None, 43).status == 200


def test_old_telegram_data_do_not_let_a_banned_player_erase(petr):
    ban(petr.player, "cheating", staff=None)

    refusal = sign_in(age=660).body

    assert (refusal["code"], refusal["reason"], "data_token" in refusal) == ("banned", "cheating", False)


def test_an_erased_identitys_timed_ban_ends_and_is_then_forgotten(petr, monkeypatch):
    erase_while_banned(petr, days=3)
    assert sign_in().body["ends_at"]
    forget_nonces_and_ended_bans()
    assert BannedIdentity.objects.exists()

    Clock(monkeypatch).jump(days=3, seconds=1)

    assert sign_in().ok["player"]["id"] != str(petr.player.pk)
    forget_nonces_and_ended_bans()
    assert not BannedIdentity.objects.exists()


def test_support_sees_and_finds_identities_and_lifts_an_erased_ones_ban(petr):
    staff = Staff()
    assert "Telegram: <code>42</code>" in staff.get(page_of(petr.player)).content.decode()
    assert "Пётр" in staff.get("/admin/accounts/player/?q=42").content.decode()
    erase_while_banned(petr)
    assert "cannot make a new one" in staff.get(page_of(petr.player)).content.decode()

    staff.post(page_of(petr.player), {"action": "unban"})

    assert sign_in().status == 200
    assert StaffAction.objects.filter(player=petr.player, staff=staff.player).count() == 1


def test_a_player_with_no_password_cannot_be_made_staff(petr):
    page = Staff().post(f"/admin/accounts/player/{petr.player.pk}/change/", {"is_staff": "on"})

    assert "must set one first" in page.content.decode()
    assert not Player.objects.get(pk=petr.player.pk).is_staff


def test_a_new_secret_key_loses_such_bans_noticeably_unless_the_old_one_is_kept(petr, settings):
    erase_while_banned(petr)
    former, settings.SECRET_KEY = str(settings.SECRET_KEY), "a new key"
    assert count_bans_under_other_keys() == 1

    settings.IDENTITY_KEY = former

    assert (count_bans_under_other_keys(), sign_in().code) == (0, "banned")


@pytest.mark.parametrize(("hours", "kept"), [(23, True), (25, False)])
def test_spent_nonces_are_forgotten_after_a_day(game, hours, kept):
    SpentNonce.objects.create(nonce="n", spent_at=timezone.now() - timedelta(hours=hours))

    forget_nonces_and_ended_bans()

    assert SpentNonce.objects.exists() == kept
