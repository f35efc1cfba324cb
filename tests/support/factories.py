"""Rows for tests that need something to exist and are not about the route that makes it.

Whatever has a ledger entry, a secret or a draw behind it is made by the game's own actions, so it passes `audit`.
"""

from datetime import timedelta

import factory
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from factory.django import DjangoModelFactory

from boosters.actions import buy_booster, open_booster
from boosters.models import Booster, Sale
from boosters.payments.checkout import start_payment
from boosters.payments.models import Payment, Source
from boosters.payments.providers import retries
from boosters.payments.settlement import settle
from collection.accounts.models import Player
from collection.cards.actions import save_hand
from collection.cards.models import Hand
from collection.draws.actions import DrawInput, commit_to_secret
from collection.inbox.models import Audience, Message
from collection.wallet.actions import post_entry
from collection.wallet.models import Reason, Wallet
from collection.wallet.promo.actions import redeem_code
from collection.wallet.promo.models import PromoCode, Redemption
from matches.actions.bots import challenge_bot
from matches.actions.lobby import create_invite, join_match
from matches.actions.play import play_card, resign
from matches.actions.queue import enter_queue, pair_tickets
from matches.actions.seating import Entrant
from matches.ladder.ranks import save_ratings
from matches.models import Level, Match, Mode, Rating, Season, SeasonRating, Status
from matches.models.terms import Terms
from matches.state import find_match
from morigard_site.messaging.actions import send_message
from morigard_site.messaging.tasks import deliver_message

PASSWORD = "nine sectors, one lot"


class PlayerFactory(DjangoModelFactory):
    """A registered player, with 300 coins unless `coins` says otherwise."""

    class Meta:
        model = Player
        skip_postgeneration_save = True

    class Params:
        guest = factory.Trait(is_guest=True, password=make_password(None))
        staff = factory.Trait(is_staff=True)
        superuser = factory.Trait(is_staff=True, is_superuser=True)

    username = factory.Sequence("player{}".format)
    password = factory.django.Password(PASSWORD)

    @factory.post_generation
    def coins(player, create, coins):  # noqa: N805
        with transaction.atomic():
            Wallet.objects.create(player=player)
            commit_to_secret(player)
            post_entry(player, 300 if coins is None else coins, Reason.WELCOME, player.pk)


class BoosterFactory(DjangoModelFactory):
    """Bought with the player's coins, and sealed unless `opened`."""

    class Meta:
        model = Booster

    player = factory.SubFactory(PlayerFactory)

    @classmethod
    def _create(cls, model, player, opened=False, nonce="", set="base"):
        booster = buy_booster(player, set_code=set)
        return open_booster(player, booster.pk, DrawInput(nonce)) if opened else booster


class SaleFactory(DjangoModelFactory):
    """A quarter off the base set, for a day from now."""

    class Meta:
        model = Sale

    card_set_id = "base"
    percent = 25
    starts_at = factory.LazyFunction(timezone.now)
    ends_at = factory.LazyAttribute(lambda sale: sale.starts_at + timedelta(days=1))


class HandFactory(DjangoModelFactory):
    """Without `cards`, the player buys and opens a booster for them."""

    class Meta:
        model = Hand

    player = factory.SubFactory(PlayerFactory)
    name = "From a booster"
    cards = factory.LazyAttribute(lambda hand: BoosterFactory(player=hand.player, opened=True).cards)

    @classmethod
    def _create(cls, model, player, name, cards):
        return save_hand(player, name, cards)


class PromoCodeFactory(DjangoModelFactory):
    class Meta:
        model = PromoCode

    code = factory.Sequence("code{}".format)
    amount = 50


class RedemptionFactory(DjangoModelFactory):
    class Meta:
        model = Redemption

    player = factory.SubFactory(PlayerFactory)
    promo_code = factory.SubFactory(PromoCodeFactory)

    @classmethod
    def _create(cls, model, player, promo_code):
        redeem_code(player, promo_code.code)
        return promo_code.redemptions.get(player=player)


class MessageFactory(DjangoModelFactory):
    """Sent, unless it has a `send_at`. It is for everyone, unless it has a `player` or an `audience`."""

    class Meta:
        model = Message

    title_en = "News"
    audience = factory.LazyAttribute(lambda message: Audience.PLAYER if message.player else Audience.EVERYONE)
    player = None
    boosters = 0
    card_set_id = factory.LazyAttribute(lambda message: "base" if message.boosters else None)

    @classmethod
    def _create(cls, model, author=None, **fields):
        send_message(message := Message(**fields), author)
        deliver_message(message.pk)
        message.refresh_from_db()
        return message


class PaymentFactory(DjangoModelFactory):
    """For the pack of `provider`, a connected stand-in. Pending at its checkout unless `paid`."""

    class Meta:
        model = Payment

    player = factory.SubFactory(PlayerFactory)

    @classmethod
    def _create(cls, model, player, provider, paid=False):
        payment, _replayed = start_payment(player, provider.name)
        if paid:
            provider.pay(payment)
            settle(payment, Source.NOTIFICATION, retries.new_deadline())
        payment.refresh_from_db()
        return payment


class RatingFactory(DjangoModelFactory):
    """With no duels counted, and the skill that gives its `points`."""

    class Meta:
        model = Rating

    player = factory.SubFactory(PlayerFactory)
    mode = Mode.BASIC
    points = 1000
    mu = factory.LazyAttribute(lambda rating: 25 + (rating.points - 1000) / 40)

    @classmethod
    def _create(cls, model, **fields):
        save_ratings([rating := model(**fields)])
        return rating


class SeasonFactory(DjangoModelFactory):
    """Running, for a day from now. `prizes` is a list of the fields of each; `last_place` may be left out."""

    class Meta:
        model = Season
        skip_postgeneration_save = True

    name_en = "Winter Cup"
    name_ru = "Зимний кубок"
    starts_at = factory.LazyFunction(timezone.now)
    ends_at = factory.LazyAttribute(lambda season: season.starts_at + timedelta(days=1))
    due_at = factory.SelfAttribute("starts_at")
    booster_value = 100

    @factory.post_generation
    def prizes(season, create, prizes):  # noqa: N805
        for prize in prizes or []:
            season.prizes.create(**{"last_place": prize["first_place"], **prize})


class SeasonRatingFactory(RatingFactory):
    """Has met enough opponents for a prize. No duels are behind it, so it does not pass `audit`."""

    class Meta:
        model = SeasonRating

    season = factory.SubFactory(SeasonFactory)
    opponents = 5


class InviteFactory(DjangoModelFactory):
    """Waits for a second player unless `cancelled`. Takes the host's `hand` and `nonce`, and any field of `Terms`."""

    class Meta:
        model = Match

    host = factory.SubFactory(PlayerFactory)

    @classmethod
    def _create(cls, model, host, hand=None, nonce="", cancelled=False, **terms):
        state = create_invite(_entrant(host, hand, nonce), Terms(**terms))
        return (resign(host, state.match.pk) if cancelled else state).match


class QueuedMatchFactory(DjangoModelFactory):
    """A ticket in the queue, where no rival of a near rating may be waiting."""

    class Meta:
        model = Match

    host = factory.SubFactory(PlayerFactory)

    @classmethod
    def _create(cls, model, host, mode=Mode.BASIC):
        match = enter_queue(Entrant(host), mode).match
        assert match.status == Status.WAITING
        return match


class MatchFactory(DjangoModelFactory):
    """An accepted invite, with the host in seat 0. Takes what an invite does, `guest_hand` and `guest_nonce`.

    It is played for `plies` moves, or to the end if `finished`, and then `resigned_by` resigns, if given.
    """

    class Meta:
        model = Match

    class Params:
        finished = factory.Trait(plies=float("inf"))

    host = factory.SubFactory(PlayerFactory)
    guest = factory.SubFactory(PlayerFactory)
    plies = 0

    @classmethod
    def _create(cls, model, host, guest, plies, resigned_by=None, **terms):
        state = cls._start(host, guest, **terms)
        while state.match.status == Status.PLAYING and state.match.ply < plies:
            game = state.series.game
            mover, card = (host, guest)[game.turn], game.hands[game.turn][0]
            state = play_card(mover, state.match.pk, card.code, game.board.index(None), state.match.ply)
        return (resign(resigned_by, state.match.pk) if resigned_by else state).match

    @staticmethod
    def _start(host, guest, guest_hand=None, guest_nonce="", **terms):
        return join_match(_entrant(guest, guest_hand, guest_nonce), InviteFactory(host=host, **terms).invite_code)


class QueueDuelFactory(MatchFactory):
    """The same from the queue, where nobody else may be waiting."""

    @staticmethod
    def _start(host, guest, mode=Mode.BASIC):
        ticket = QueuedMatchFactory(host=host, mode=mode)
        state = enter_queue(Entrant(guest), mode)
        if state.match != ticket:  # as the sweep would after a wait
            pair_tickets(ticket.pk, state.match.pk)
            state, _seat = find_match(guest, ticket.pk)
        return state


class BotMatchFactory(DjangoModelFactory):
    """Just dealt, with the bot in seat 1. Takes the host's `hand` and any field of `Terms`."""

    class Meta:
        model = Match

    host = factory.SubFactory(PlayerFactory)
    level = Level.NORMAL

    @classmethod
    def _create(cls, model, host, level, hand=None, **terms):
        return challenge_bot(_entrant(host, hand), Terms(**terms), level).match


def _entrant(player, hand, nonce=""):
    return Entrant(player, hand and str(hand.pk), DrawInput(nonce))
