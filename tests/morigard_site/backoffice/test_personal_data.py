"""Export and erasure."""

import json
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from collection.accounts.models import Erasure, Player
from collection.core.models import IdempotencyKey
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import record_change
from collection.draws.models import Secret
from collection.usernames.actions import rename_player
from matches.audit import audit_ratings
from matches.models import Block, Rating, Subtotal
from morigard_site.backoffice import tasks
from tests.support import integrations
from tests.support.audit import faults
from tests.support.backoffice import Staff, page_of
from tests.support.client import Client
from tests.support.database import everything_stored
from tests.support.factories import (
    PASSWORD,
    BoosterFactory,
    HandFactory,
    InviteFactory,
    MatchFactory,
    MessageFactory,
    PaymentFactory,
    PlayerFactory,
    QueuedMatchFactory,
    QueueDuelFactory,
    RedemptionFactory,
    SeasonFactory,
)
from tests.support.moderation import decide, open_case, report
from tests.support.playing import view
from tests.support.providers.paying import connected, posted
from tests.support.providers.stripe import Stripe
from tests.support.seasons import give_award

GOES, STAYS = "goes", "stays"
# For each reference to a player: where the export has it, and what erasure does with its rows.
ACCOUNTED_FOR = {
    "accounts.Ban.player": (None, GOES),  # test_bans.py exports and erases one
    "accounts.Erasure.player": (None, STAYS),  # exists only after erasure
    "accounts.Player_groups.player": ("account", GOES),
    "accounts.Player_user_permissions.player": ("account", GOES),
    "admin.LogEntry.user": (None, STAYS),  # what a member of staff did is the operator's record
    "boosters.Booster.player": ("boosters", STAYS),
    "cards.Hand.player": ("hands", GOES),
    "cards.OwnedCard.player": ("collection", STAYS),
    "draws.Secret.player": ("commitments", STAYS),
    "identities.BannedIdentity.player": (None, STAYS),  # exists only after erasure
    "identities.Identity.player": ("identities", GOES),
    "inbox.Claim.player": ("messages", STAYS),
    "inbox.Delivery.player": ("messages", GOES),
    "inbox.Message.author": (None, STAYS),
    "inbox.Message.player": ("messages", STAYS),  # without its text
    "integrations.Grant.player": ("operator_grants", STAYS),
    "integrations.WebhookDelivery.player": ("webhook_events", GOES),
    "knox.AuthToken.user": ("tokens", GOES),
    "matches.Award.player": ("seasons", STAYS),
    "matches.Block.blocked": (None, GOES),  # a player is never told who has blocked them
    "matches.Block.player": ("blocks", GOES),
    "matches.Match.challenged": ("challenges", STAYS),
    "matches.Subtotal.player": ("record", GOES),
    "matches.Rating.player": ("record", GOES),
    "matches.SeasonRating.player": ("seasons", GOES),
    "matches.Seat.player": ("matches", STAYS),
    "matches.Ticket.player": ("matches", GOES),
    "moderation.Case.closed_by": (None, STAYS),
    "moderation.Case.player": ("moderation_cases", GOES),
    "moderation.Report.reporter": ("reports", GOES),  # the reason stays, with no reporter
    "core.IdempotencyKey.player": ("idempotency_keys", GOES),
    "otp_totp.TOTPDevice.user": (None, GOES),  # test_second_factor.py exports and erases one
    "payments.Payment.player": ("payments", STAYS),
    "promo.Redemption.player": ("promo_codes", STAYS),
    "staff_log.StaffAction.player": ("staff_actions", STAYS),
    "staff_log.StaffAction.staff": (None, STAYS),
    "usernames.FormerName.player": ("former_names", GOES),
    "wallet.Entry.player": ("entries", STAYS),
    "wallet.Entry.staff": (None, STAYS),
    "wallet.Wallet.player": ("balance", STAYS),
}
REFERENCES = {
    f"{model._meta.label}.{field.name}": field
    for model in apps.get_models(include_auto_created=True)
    for field in model._meta.concrete_fields
    if field.related_model is Player
}


def rows_of(player, reference):
    field = REFERENCES[reference]
    return set(field.model._base_manager.filter(**{field.name: player}).values_list("pk", flat=True))


def erase(client):
    return client.delete("/me", {"password": PASSWORD})


def stored_text():
    answers = [bytes(answer).decode() for answer in IdempotencyKey.objects.values_list("answer", flat=True)]
    return f"{everything_stored()} {answers}"


@pytest.fixture
def stripe(game):
    with connected(Stripe()) as stand_in:
        yield stand_in


@pytest.fixture
def veteran(ivan, maria, stripe):
    """Иван, with something of every kind, and his name wherever it can get."""
    ivan.post("/me/username", {"username": "иван"}).ok  # noqa: B018
    rename_player(ivan.player, "Иван", staff=None)
    ivan.post("/me/email", {"password": PASSWORD, "email": "ivan@example.com"})
    Client().post("/auth/password-reset", {"email": "IVAN@example.com"})
    ivan.post(
        "/hands",
        {"name": "Рука: Иван", "cards": HandFactory(player=ivan.player).cards},
        idempotency_key="Иван".encode().hex(),
    )
    ivan.player.identities.create(issuer="https://id.example.com", subject="Иван")
    BoosterFactory(player=ivan.player)
    integrations.grant(ivan, 40)
    integrations.subscribe("http://127.0.0.1:9/never-called")
    ivan.payment = PaymentFactory(player=ivan.player, provider=stripe, paid=True)
    RedemptionFactory(player=ivan.player, promo_code__code="SPRING", promo_code__amount=50)
    letter = MessageFactory(player=ivan.player, title_ru="Иван!", body_en="Dear Иван", coins=5, author=Staff().player)
    ivan.post(f"/inbox/{letter.uuid}/claim", idempotency_key="claim")
    MessageFactory(player=ivan.player, title_en="Later, Иван", send_at=timezone.now() + timedelta(days=1))
    season = SeasonFactory(prizes=[{"first_place": 1}])
    ivan.finished = QueueDuelFactory(host=ivan.player, guest=maria.player, finished=True)
    give_award(season, ivan.player)
    ivan.joining = {"invite_code": InviteFactory(host=ivan.player).invite_code}
    ivan.running = maria.post("/matches/join", ivan.joining, idempotency_key="join").ok
    ivan.waiting = InviteFactory(host=ivan.player)
    QueuedMatchFactory(host=ivan.player)
    maria.post("/challenges", {"username": "Иван"}).ok  # noqa: B018
    pest = PlayerFactory()
    Block.objects.bulk_create([Block(player=ivan.player, blocked=pest), Block(player=pest, blocked=ivan.player)])
    Subtotal.objects.create(player=ivan.player)
    grant = {"grant-key": ivan.player.pk, "grant-amount": 5, "grant-reason": "An apology"}
    Staff().post(page_of(ivan.player), {"action": "grant", **grant})
    owner = Staff().player
    record_change(owner, Topic.ACCOUNT, ivan.player, personal={"email": ("", "ivan@example.com")})
    report(ivan, maria.player, text="Иван was here")
    report(maria, ivan.player, text="Иван cheats")
    decide(Staff(), open_case(ivan.player), "dismiss", note="Иван does not")
    ivan.player.groups.add(Group.objects.first())
    ivan.player.user_permissions.add(Permission.objects.first())
    return ivan


def test_every_reference_to_a_player_is_accounted_for():
    """A new model needs its part in `backoffice/export.py` and `backoffice/erasure.py`, and then a line above."""
    assert set(REFERENCES) == set(ACCOUNTED_FOR)


def test_export_and_erasure_do_with_each_reference_what_is_said_of_it(veteran):
    exported = veteran.get("/me/export").ok
    before = {reference: rows_of(veteran.player, reference) for reference in ACCOUNTED_FOR}

    assert erase(veteran).status == 204

    for reference, (part, fate) in ACCOUNTED_FOR.items():
        after = rows_of(veteran.player, reference)
        assert part is None or (before[reference] and exported[part]), reference
        assert after == set() if fate == GOES else after >= before[reference], reference


def test_the_export_is_what_the_player_can_see_and_whole(veteran):
    exported = veteran.get("/me/export").ok

    assert (exported["account"]["email"], exported["balance"]) == ("ivan@example.com", veteran.balance)
    for part, path in {
        "entries": "/wallet/entries",
        "hands": "/hands",
        "matches": "/matches",
        "messages": "/inbox",
    }.items():
        assert exported[part] == veteran.everything(f"{path}?limit=2")[::-1]
    assert [booster["status"] for booster in exported["boosters"]] == ["opened", "sealed"]


def test_the_export_holds_no_live_secret_and_no_hidden_card(ivan, maria):
    match = view(maria, MatchFactory(host=ivan.player, guest=maria.player))
    hidden = {card["code"] for card in match["seats"][1]["hand"]}
    hidden -= {card["code"] for card in view(ivan, match)["seats"][0]["hand"]}

    exported = ivan.get("/me/export").ok
    del exported["collection"]  # everyone has every starter card

    unseen = [*hidden, *Secret.objects.values_list("value", flat=True), ivan.token, ivan.player.password]
    assert hidden
    assert [text for text in unseen if f'"{text}"' in json.dumps(exported)] == []


def test_erasure_leaves_nothing_personal_and_frees_the_name(veteran):
    assert erase(veteran).status == 204

    assert [text for text in ("иван", "ivan@", veteran.player.password.lower()) if text in stored_text().lower()] == []
    assert veteran.get("/me").code == "unauthenticated"
    assert Client().post("/auth/login", {"username": "Иван", "password": PASSWORD}).code == "bad_credentials"
    assert Client().post("/auth/register", {"username": "Иван", "password": PASSWORD}).status == 201
    assert faults() == []


def test_the_opponent_wins_and_keeps_a_whole_history(veteran, maria):
    finished = view(maria, veteran.finished)

    erase(veteran)

    finished["seats"][0]["player"]["username"] = name = Player.objects.get(pk=veteran.player.pk).username
    finished["seats"][0]["erased"] = True
    assert view(maria, finished) == finished
    assert view(maria, veteran.running)["result"] == {"winner": 1, "reason": "resignation"}
    assert maria.get(f"/invites/{veteran.waiting.invite_code}").code == "not_found"
    assert [(row["rank"], row["player"]["username"]) for row in maria.everything("/leaderboard")] == [(1, "maria")]
    retried = maria.post("/matches/join", veteran.joining, idempotency_key="join")
    assert (retried.headers["Idempotent-Replayed"], retried.ok["seats"][0]["player"]["username"]) == ("true", name)


def test_the_name_leaves_every_opponent_s_stored_answers_however_many_there_are(ivan, monkeypatch):
    monkeypatch.setattr("morigard_site.api.personal_data.READ_AT_ONCE", 2)
    joins = [
        (rival, {"invite_code": InviteFactory(host=ivan.player).invite_code}, f"join-{number}")
        for rival in (Client(PlayerFactory()) for _ in range(3))
        for number in range(2)
    ]

    def hosts():
        answers = [rival.post("/matches/join", body, idempotency_key=key).ok for rival, body, key in joins]
        return {answer["seats"][0]["player"]["username"] for answer in answers}

    assert hosts() == {ivan.player.username}
    erase(ivan)
    assert hosts() == {Player.objects.get(pk=ivan.player.pk).username} != {ivan.player.username}


def test_resigning_a_rated_duel_on_the_way_out_leaves_no_rating(ivan, maria):
    QueueDuelFactory(host=ivan.player, guest=maria.player, plies=2)

    erase(ivan)

    assert list(Rating.objects.values_list("player", "wins")) == [(maria.player.pk, 1)]
    assert list(audit_ratings()) == []


def test_a_refund_after_the_erasure_still_reaches_the_ledger(veteran, stripe):
    erase(veteran)

    assert stripe.notify(Client(), stripe.refund(veteran.payment, 1000)).status == 200
    assert (posted(), faults()) == ([500, -500], [])


def test_a_payment_s_key_is_exported_and_erased(veteran):
    veteran.player.payments.update(key="ivan@example.com/1")
    assert veteran.get("/me/export").ok["payments"][0]["idempotency_key"] == "ivan@example.com/1"

    erase(veteran)

    assert veteran.player.payments.get().key == ""


def test_an_answer_stored_during_the_erasure_is_found_on_a_second_look(veteran):
    late = list(IdempotencyKey.objects.all())
    erase(veteran)
    for key in late:
        key.save()
    assert "Иван" in stored_text()

    Erasure.objects.update(due_at=timezone.now())
    tasks.finish_erasures()

    assert "Иван" not in stored_text()
    assert not Erasure.objects.exists()


@pytest.mark.parametrize(("body", "code"), [(None, "invalid"), ({"password": "a wrong guess"}, "bad_credentials")])
def test_without_the_password_not_even_a_match_is_resigned(ivan, maria, body, code):
    MatchFactory(host=ivan.player, guest=maria.player)
    before = everything_stored()

    assert ivan.delete("/me", body).code == code
    assert everything_stored() == before


@pytest.mark.parametrize("right", ["is_staff", "is_superuser"])
def test_staff_cannot_be_erased(maria, right):
    boss = Client(PlayerFactory(**{right: True}))
    MatchFactory(host=boss.player, guest=maria.player)
    before = everything_stored()

    assert erase(boss).code == "staff_account"
    assert everything_stored() == before


def test_a_guest_needs_no_password(stranger):
    guest = Client(PlayerFactory(guest=True))

    assert guest.get("/me/export").ok["account"]["is_guest"]
    assert (guest.delete("/me").code, guest.get("/me").code) == (204, "unauthenticated")
