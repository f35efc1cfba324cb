import json
import time
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone
from knox.models import AuthToken

from collection.accounts import tasks as account_tasks
from collection.accounts.bans import ban
from collection.accounts.models import Ban, Player
from matches.actions.lobby import create_invite
from matches.actions.seating import Entrant
from matches.models import Match, Ticket
from matches.models.terms import terms_of
from morigard_site.backoffice import bans
from morigard_site.backoffice.bans import ban_player, unban_player
from morigard_site.backoffice.tasks import erase_stale_guests, sweep_bans
from tests.support.audit import faults
from tests.support.client import Client
from tests.support.database import at_once
from tests.support.factories import PASSWORD, InviteFactory, MatchFactory, PlayerFactory, QueueDuelFactory
from tests.support.playing import enter_queue, view


def ban_now(client, reason="Cheating", **terms):
    """In a test that never commits, the sweep does what would follow the commit."""
    done = ban_player(client.player, reason, staff=None, **terms)
    sweep_bans()
    return done


def log_in():
    return Client().post("/auth/login", {"username": "Иван", "password": PASSWORD})


def finished(one, other):
    return MatchFactory(host=one.player, guest=other.player, resigned_by=other.player)


def test_a_ban_ends_tickets_invites_offers_and_matches(committing, ivan, maria, rich):
    running, others = MatchFactory(host=ivan.player, guest=maria.player), MatchFactory(host=maria.player)
    invite = InviteFactory(host=ivan.player)
    ivan.post(f"/matches/{finished(ivan, maria).pk}/rematch").ok  # noqa: B018
    offer = rich.post(f"/matches/{finished(ivan, rich).pk}/rematch").ok
    enter_queue(ivan)

    ban_player(ivan.player, "Cheating", staff=None)

    assert list(Match.objects.filter(ended_at=None)) == [others]
    assert view(maria, running)["result"] == {"winner": 1, "reason": "resignation"}
    assert (view(rich, offer)["status"], Ticket.objects.count()) == ("cancelled", 0)
    assert maria.post("/matches/join", {"invite_code": invite.invite_code}).code == "not_found"
    assert maria.post(f"/matches/{running.pk}/rematch").code == "opponent_banned"
    assert faults() == []


def test_after_a_kill_nothing_can_be_accepted_and_the_sweep_ends_the_rest(ivan, maria, clock, monkeypatch):
    running, earlier = MatchFactory(host=ivan.player, guest=maria.player), finished(ivan, maria)
    code = InviteFactory(host=ivan.player).invite_code
    ivan.post(f"/matches/{earlier.pk}/rematch").ok  # noqa: B018

    def die(player):
        raise SystemExit

    with monkeypatch.context() as patched:
        patched.setattr(bans, "leave_matches", die)
        with pytest.raises(SystemExit):
            ban_now(ivan)

    assert maria.get(f"/invites/{code}").code == maria.post("/matches/join", {"invite_code": code}).code == "not_found"
    assert maria.post(f"/matches/{earlier.pk}/rematch").code == "opponent_banned"
    assert view(maria, running)["status"] == "playing"
    clock.jump(seconds=16)
    sweep_bans()
    assert not Match.objects.filter(ended_at=None).exists()


def test_a_request_that_was_running_when_the_ban_began_leaves_nothing_open(ivan, clock):
    terms = terms_of(InviteFactory(host=ivan.player))
    ban_now(ivan)
    create_invite(Entrant(ivan.player), terms)

    clock.jump(seconds=bans.SECOND_PASS_AFTER.seconds)
    sweep_bans()

    assert not Match.objects.filter(ended_at=None).exists()
    assert Ban.objects.get().due_at is None


def test_bans_and_joins_at_once_leave_no_match_running(committing, ivan, maria, rich):
    def join(client):
        code = InviteFactory(host=ivan.player).invite_code
        return lambda: client.post("/matches/join", {"invite_code": code}).code

    banning = [lambda: ban_player(ivan.player, "Cheating", staff=None)] * 2
    answers = at_once(*banning, join(maria), join(rich))

    assert sorted(answers[:2]) == [False, True]
    assert set(answers[2:]) <= {200, "not_found"}
    assert not Match.objects.filter(ended_at=None).exists()


def test_the_name_shows_nowhere_until_the_unban(ivan, maria, stranger):
    duel = QueueDuelFactory(host=ivan.player, guest=maria.player, finished=True)
    replay = ivan.post(f"/matches/{duel.pk}/share").ok["code"]
    joining = {"invite_code": InviteFactory(host=ivan.player).invite_code}
    paths = ["/matches", f"/matches/{duel.pk}", f"/replays/{replay}", "/leaderboard?mode=basic", "/me/export"]

    def showing_name():
        return [path for path in paths if "Иван" in json.dumps(maria.get(path).ok, ensure_ascii=False)]

    def host_in_stored_answer():
        return maria.post("/matches/join", joining, idempotency_key="k").ok["seats"][0]["player"]["username"]

    assert (showing_name(), host_in_stored_answer()) == (paths, "Иван")
    ban_now(ivan)
    assert (showing_name(), host_in_stored_answer()) == ([], f"hidden-{ivan.player.pk.hex[:12]}")
    assert (maria.get("/me/record").ok["modes"]["basic"]["rank"], faults()) == (1, [])
    unban_player(ivan.player, staff=None)
    assert (showing_name(), faults()) == (paths, [])


def test_a_banned_player_is_told_the_reason_the_end_and_a_contact(ivan, settings):
    settings.SUPPORT_CONTACT = "help@example.com"
    ban_now(ivan, "100% rude", days=3)
    ends_at = Player.objects.get(pk=ivan.player.pk).banned_at + timedelta(days=3)

    for problem in (ivan.get("/me").body, log_in().body):
        assert (problem["code"], problem["reason"], problem["contact"]) == ("banned", "100% rude", "help@example.com")
        assert problem["ends_at"].startswith(f"{ends_at:%Y-%m-%dT%H:%M:%S}")
        assert all(fact in problem["detail"] for fact in ("100% rude", f"{ends_at:%H:%M} UTC", "help@example.com"))
    assert "Напишите в поддержку: help@example.com" in ivan.get("/me", accept_language="ru").body["detail"]
    assert Client().post("/auth/login", {"username": "Иван", "password": "wrong"}).code == "bad_credentials"


@pytest.mark.parametrize("proof", ["token", "password"])
def test_a_banned_player_can_export_and_erase(ivan, maria, proof):
    QueueDuelFactory(host=ivan.player, guest=maria.player, finished=True)
    ban_now(ivan)
    client = ivan if proof == "token" else Client(token=log_in().body["data_token"])

    exported = client.get("/me/export").ok

    assert (exported["account"]["username"], exported["ban"]["reason"]) == ("Иван", "Cheating")
    assert client.delete("/me", {"password": "wrong"}).code == "bad_credentials"
    # Whoever has a `data_token` has only just given the password.
    assert client.delete("/me").code == ("invalid" if proof == "token" else 204)
    assert client.delete("/me", {"password": PASSWORD}).code == (204 if proof == "token" else "unauthenticated")
    assert client.get("/me/export").code == "unauthenticated"
    assert (Ban.objects.count(), faults()) == (0, [])


def test_a_token_that_had_ended_before_the_ban_opens_nothing_and_learns_no_reason(ivan):
    ivan.post("/auth/logout")
    ban_now(ivan)

    answers = [ivan.get("/me/export"), ivan.delete("/me", {"password": PASSWORD})]

    assert [(answer.code, answer.body["reason"]) for answer in answers] == [("banned", None)] * 2


def test_a_new_password_ends_both_kinds_of_token(ivan):
    ban_now(ivan)
    by_password, player = Client(token=log_in().body["data_token"]), Player.objects.get(pk=ivan.player.pk)

    player.set_password("another long password")
    player.save()

    assert (ivan.get("/me/export").code, by_password.get("/me/export").code) == ("banned", "unauthenticated")


def test_a_data_token_is_for_one_player_one_ban_and_ten_minutes(ivan, maria, monkeypatch):
    ban_now(ivan)
    ban_now(maria)
    token = log_in().body["data_token"]

    def export(token):
        return Client(token=token).get("/me/export").code

    assert export(token) == 200
    assert export(token.replace(ivan.player.pk.hex, maria.player.pk.hex)) == "unauthenticated"
    with monkeypatch.context() as patched:
        later = time.time() + 601
        patched.setattr(time, "time", lambda: later)
        assert export(token) == "unauthenticated"
    unban_player(ivan.player, staff=None)
    ban_now(ivan)
    assert export(token) == "unauthenticated"


def test_a_timed_ban_ends_by_itself_and_the_player_logs_in_again(ivan, clock):
    ban_now(ivan, days=2)

    clock.jump(days=2, seconds=-1)
    sweep_bans()
    assert log_in().code == "banned"
    clock.jump(seconds=1)
    sweep_bans()

    assert (ivan.get("/me").code, log_in().status, Ban.objects.count()) == ("unauthenticated", 200, 0)


def test_a_guest_comes_back_from_a_ban_that_outlasts_a_tokens_life(game, clock):
    guest = Client(PlayerFactory(guest=True))
    logged_out = Client(guest.player)
    logged_out.post("/auth/logout")
    clock.jump(seconds=1)
    ban_now(guest, days=200)

    def wait(days):
        clock.jump(days=days)
        for task in (account_tasks.forget_dead_tokens, erase_stale_guests, sweep_bans, erase_stale_guests):
            task()

    wait(199)
    assert (guest.get("/me").code, guest.get("/me/export").status) == ("banned", 200)
    wait(1)
    assert (guest.get("/me").status, logged_out.get("/me").code) == (200, "unauthenticated")


@pytest.mark.parametrize(("days", "afterwards"), [(5, 200), (None, "unauthenticated")])
def test_an_unban_brings_a_guest_back_unless_the_ban_was_for_good(game, days, afterwards):
    guest = Client(PlayerFactory(guest=True))
    ban_now(guest, days=days)

    unban_player(guest.player, staff=None)

    assert guest.get("/me").code == afterwards


def test_a_second_ban_only_lengthens_the_first_unless_it_is_to_replace_it(ivan, clock):
    def after(reason, **terms):
        return ban_now(ivan, reason, **terms), ivan.get("/me").body["reason"], Ban.objects.get().ends_at

    day = timedelta(days=1)
    assert after("First", days=5) == (True, "First", clock.now + 5 * day)
    assert after("Shorter", days=2) == (False, "First", clock.now + 5 * day)
    assert after("For good") == (True, "For good", None)
    assert after("Timed", days=9) == (False, "For good", None)
    assert after("", days=1, replace=True) == (True, "For good", clock.now + day)
    clock.jump(days=1)
    sweep_bans()
    assert log_in().status == 200


def test_a_ban_from_release_1_0_0_is_enforced_but_its_reason_is_not_told(ivan):
    invite = InviteFactory(host=ivan.player)
    Player.objects.update(banned_at=timezone.now(), ban_reason="A pest, watch him")
    AuthToken.objects.update(expiry=timezone.now())

    import_module("collection.accounts.migrations.0003_names_and_bans").enforce_earlier_bans(apps, None)
    sweep_bans()

    assert Match.objects.get(pk=invite.pk).status == "cancelled"
    assert "pest" not in str([ivan.get("/me").body, log_in().body, ivan.get("/me/export").ok])
    ban(ivan.player, "", staff=None, days=3, replace=True)
    assert ivan.get("/me").body["reason"] is None
    ban(ivan.player, "Rude names", staff=None, replace=True)
    assert ivan.get("/me").body["reason"] == "Rude names"
