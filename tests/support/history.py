"""A small site with something of every kind in it, made as players and staff would make it."""

from datetime import UTC, datetime
from uuid import uuid4

from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Permission
from knox.models import AuthToken

from collection.accounts.bans import ban
from collection.accounts.models import Player
from collection.catalog.actions import publish_draft
from collection.catalog.editing import upload_art
from collection.catalog.models import DraftCard
from collection.catalog.pictures import read_picture
from collection.signup.identities.actions import sign_in
from collection.signup.identities.proofs import Proof
from collection.usernames.actions import rename_player
from collection.usernames.models import WordList
from collection.wallet.actions import set_economy
from collection.wallet.grants import grant_coins
from collection.wallet.promo.models import PromoCode
from matches.actions.reports import order_report
from matches.models import Block, Subtotal
from matches.solver.messages import MIN_DUELS
from matches.tasks import sweep_clocks, sweep_reports, sweep_solver_jobs
from morigard_site.backoffice.erasure import erase_player
from morigard_site.backoffice.moderation.tasks import look_for_farming
from morigard_site.integrations.webhooks import subscriptions
from morigard_site.integrations.webhooks.actions import set_enabled
from tests.support.backoffice import Staff
from tests.support.bots import challenge, play_against_bot
from tests.support.client import Client
from tests.support.curating import edit, picture
from tests.support.dashboard import count
from tests.support.factories import PASSWORD, MessageFactory, SaleFactory, SeasonFactory
from tests.support.integrations import grant, server, subscribe
from tests.support.moderation import report
from tests.support.playing import enter_queue, move, pair, play_out, resign, start_match
from tests.support.providers.paying import buy, connected, start
from tests.support.providers.stripe import Stripe
from tests.support.providers.yookassa import YooKassa
from tests.support.seasons import give_award
from tests.support.second_factor import turn_on
from tests.support.sets import release_set


def make_history():
    """Return the client of Иван, who has done the most."""
    set_economy(welcome_coins=400)
    ivan, maria, rogue, leaver = (_register(name) for name in ("Иван", "maria", "rogue", "leaver"))
    guest = Client(token=Client().post("/auth/guest").ok["token"])
    _sign_in_from_platforms()
    _rename(maria)
    _curate()
    _pay(ivan)
    _support(ivan, rogue)
    for number in range(11):
        ivan.open_booster(nonce=f"nonce-{number}")
    hand = ivan.save_hand()
    ivan.save_hand("winter")
    maria.post("/boosters", idempotency_key="still sealed").ok  # noqa: B018
    season = SeasonFactory(prizes=[{"first_place": 1, "coins": 50}])
    _play(ivan, maria, hand)
    give_award(season, maria.player)
    gift = MessageFactory(title_ru="Простите", body_ru="Первая строка\nи вторая", coins=20, boosters=1)
    maria.post(f"/inbox/{gift.uuid}/claim").ok  # noqa: B018
    resign(leaver, start_match(leaver, guest))
    leaver.delete("/me", {"password": PASSWORD}).ok  # noqa: B018
    enter_queue(guest)
    Client().post("/auth/password-reset", {"email": "player@example.com"}).ok  # noqa: B018
    sweep_clocks()
    _integrate(maria)
    count()
    look_for_farming()
    # Later releases open this site in their tests, so the token must not expire.
    AuthToken.objects.filter(user=ivan.player).update(expiry=datetime(2200, 1, 1, tzinfo=UTC))
    return ivan


def _register(name):
    profile = {"username": name, "password": PASSWORD, "email": "player@example.com"}
    token = Client().post("/auth/register", profile).ok["token"]
    return Client(Player.objects.get(username=name), token)


def _sign_in_from_platforms():
    sign_in(Proof("https://id.example.com", "1001", "Пётр", nonce="spent"))
    cheat = sign_in(Proof("telegram", "1002")).player
    ban(cheat, "Накрутка", staff=None)
    erase_player(cheat)


def _rename(maria):
    WordList.objects.create(pk=1, anywhere="жаба", whole="rat", innocent="дирижабль")
    maria.post("/me/username", {"username": "Маша"}).ok  # noqa: B018
    rename_player(maria.player, "maria", staff=None)


def _curate():
    upload_art({"zombie": read_picture(picture())}, "Анна")
    edit("fairy", lore_ru='Кавычки "такие", косая \\ черта и 🧚')
    publish_draft("Новая картинка", "Анна")
    release_set("winter", price=10)
    SaleFactory(card_set_id="winter", ends_at=datetime(2200, 1, 1, tzinfo=UTC))
    edit("fairy", lore_en="Not published yet.")


def _support(ivan, rogue):
    admin, clerk = Staff(username="admin").player, Staff("Support", username="clerk").player
    clerk.user_permissions.add(Permission.objects.get(codename="view_economy"))
    grant_coins(ivan.player, 1000, "За отчёт\tоб ошибке\n\\N", staff=clerk, key=uuid4())
    ban(rogue.player, "Грубость", staff=admin)
    turn_on(Staff("Curator", username="careful"))
    LogEntry.objects.log_actions(admin.pk, DraftCard.objects.filter(code="fairy"), CHANGE, "Changed the lore.")
    PromoCode.objects.create(code="ВЕСНА", amount=50, cap=10)
    ivan.post("/promo-codes/redeem", {"code": "весна"}).ok  # noqa: B018


def _pay(ivan):
    with connected(Stripe()) as stripe, connected(YooKassa()) as yookassa:
        stripe.notify(ivan, stripe.refund(buy(ivan, stripe), 400))
        start(ivan, stripe)
        buy(ivan, yookassa)


def _integrate(maria):
    """The webhook is left disabled, so that no site made from this history calls anything."""
    shop = server()
    shop.post("/operator/sessions", {"external_id": "user-1742"}).ok  # noqa: B018
    grant(maria, 70, "receipt-1", shop=shop).ok  # noqa: B018
    webhook = subscribe("http://127.0.0.1:9/never-called")
    MessageFactory(title_en="To everyone")
    MessageFactory(player=maria.player)
    set_enabled(webhook, False, staff=None)
    subscriptions.refresh()


def _play(ivan, maria, hand):
    duel = play_out([ivan, maria], pair(ivan, maria))
    ivan.post(f"/matches/{duel['id']}/share").ok  # noqa: B018
    report(maria, ivan.player, "stalling", text="Долго думает", match=duel["id"]).ok  # noqa: B018
    friendly = resign(maria, start_match(ivan, maria, mode="extended", hand=hand["id"]))
    maria.post(f"/matches/{friendly['id']}/rematch").ok  # noqa: B018
    move([ivan, maria], start_match(ivan, maria, turn_seconds=259_200))
    ivan.post("/matches", {"opponent": "invite"}).ok  # noqa: B018
    maria.post("/challenges", {"username": "Иван"}).ok  # noqa: B018
    Block.objects.create(player=ivan.player, blocked=Player.objects.get(username="rogue"))
    Subtotal.objects.create(player=ivan.player)


def consult_the_solver(ivan):
    """Fills the solver's tables. It is slow, so `make_history` leaves it out."""
    match = play_against_bot(ivan, challenge(ivan, "normal"))
    ivan.get(f"/matches/{match['id']}/analysis").ok  # noqa: B018
    order_report(duels=MIN_DUELS)
    sweep_solver_jobs()
    sweep_reports()


def empty_tables():
    return [model._meta.db_table for model in apps.get_models(include_auto_created=True) if not model.objects.exists()]


def lasting_answers(ivan):
    """The API's answers to Иван that stay the same as time passes, by path."""
    paths = ["/me", "/me/record", "/wallet", "/wallet/entries", "/collection", "/hands", "/boosters", "/payments"]
    paths += ["/cards", "/leaderboard?mode=basic", "/sets", "/collection?set=all", "/boosters?set=all"]
    paths += [f"/matches/{match['id']}" for match in ivan.everything("/matches") if match["status"] == "finished"]
    answers = {path: ivan.get(path).ok for path in paths}
    for answer in answers.values():
        (answer.get("rematch") or {}).pop("expires_at", None)  # a restart renews an offer's time
    return answers
