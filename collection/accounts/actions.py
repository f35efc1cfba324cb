import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from knox.models import AuthToken

from collection.core.refusals import Refusal
from collection.draws.actions import commit_to_secret
from collection.wallet.actions import open_wallet
from collection.wallet.models import Wallet

from .models import Player
from .names import name_key
from .tokens import Banned, end_tokens, issue_token


class Session(NamedTuple):
    player: Player
    token: str


class NameTaken(Refusal):
    default_code = "name_taken"
    default_detail = _("This name is taken. Choose another.")


class BadCredentials(Refusal):
    status_code = 401
    default_code = "bad_credentials"
    default_detail = _("The name or the password is wrong.")


def register(username: str, password: str, email: str = "") -> Session:
    """Locks nothing: the unique name key settles a race for a name."""
    # Hashing is slow on purpose, so it is done before the transaction.
    player = Player(username=username, email=email, password=make_password(password))
    with transaction.atomic():
        with _claiming_name():
            player.save()
        _equip(player)
        return Session(player, issue_token(player))


@transaction.atomic
def admit_guest() -> Session:
    """Locks nothing."""
    guest = Player(username=f"guest-{secrets.token_hex(6)}", is_guest=True, password=make_password(None))
    guest.save()
    _equip(guest)
    return Session(guest, issue_token(guest))


def upgrade_guest(guest: Player, username: str, password: str, email: str = "") -> Session:
    """Give a guest a name and a password; the id, the tokens and all holdings stay. Locks the player."""
    hashed = make_password(password)
    with transaction.atomic():
        Player.objects.lock(guest.pk)
        player = Player.objects.get(pk=guest.pk)
        if not player.is_guest:
            raise NameTaken(str(_("This guest has just been registered. Log in with that name.")))
        player.username, player.email, player.password, player.is_guest = username, email, hashed, False
        with _claiming_name():
            player.save()
        return Session(player, issue_token(player))


def log_in(username: str, password: str) -> Session:
    """Locks the player."""
    player = Player.objects.filter(name_key=name_key(username)).first()
    if player is None:
        make_password(password)  # take as long as a wrong password does
        raise BadCredentials
    if not player.check_password(password):
        raise BadCredentials
    with transaction.atomic():
        Player.objects.lock(player.pk, even_erased=True)
        # A ban, an erasure or a new password may have come while the password was being checked.
        current = Player.objects.get(pk=player.pk)
        if current.password != player.password:
            raise BadCredentials
        if not current.is_active:
            raise Banned
        return begin_session(current)


def begin_session(player: Player) -> Session:
    """The caller holds the player's lock, and has seen proof of who is asking."""
    if not Wallet.objects.filter(player=player).exists():
        _equip(player)  # staff made in the admin or on the command line
    Player.objects.filter(pk=player.pk).update(last_login=timezone.now(), seen_at=timezone.now())
    return Session(player, issue_token(player))


def log_out(token: AuthToken) -> None:
    end_tokens(token.user, AuthToken.objects.filter(pk=token.pk))


def _equip(player: Player) -> None:
    open_wallet(player)
    commit_to_secret(player)


@contextmanager
def _claiming_name() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise NameTaken from error
