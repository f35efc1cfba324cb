import secrets
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.accounts.credentials import BadCredentials
from collection.accounts.models import Player
from collection.accounts.resets import DeadLink, player_for_reset, player_named_in
from collection.accounts.suspension import banned_at_sign_in
from collection.accounts.tokens import end_tokens, issue_token, token_issued_for
from collection.draws.actions import commit_to_secret
from collection.usernames.actions import taking_name
from collection.usernames.availability import NameTaken, player_signing_in_as
from collection.wallet.actions import open_wallet
from collection.wallet.models import Wallet


class Session(NamedTuple):
    player: Player
    token: str


class AddressForName(BadCredentials):
    default_detail = _(
        "Log in with your name, not your e-mail address. If you have forgotten the name, ask for a password reset: "
        "the mail gives it."
    )


def sign_up(caller: Player | None, username: str, password: str, email: str = "", retry_key: str = "") -> Session:
    """Upgrade the caller if that is a guest, and otherwise register a new player. Locks as those do."""
    try:
        if caller and caller.is_guest:
            return upgrade_guest(caller, username, password, email, retry_key)
        return register(username, password, email, retry_key)
    except NameTaken:
        holder = Player.objects.named(username).first()
        if holder and (session := _earlier_session(holder, password, retry_key)):
            return session
        raise


def register(username: str, password: str, email: str = "", retry_key: str = "") -> Session:
    """Locks the name."""
    # Hashing is slow on purpose, so it is done before the transaction.
    player = Player(username=username, email=email, password=make_password(password))
    with transaction.atomic():
        with taking_name(username):
            player.save()
        _create_wallet_and_secret(player)
        return Session(player, issue_token(player, retry_key))


@transaction.atomic
def create_guest() -> Session:
    """Locks nothing."""
    guest = Player(username=f"guest-{secrets.token_hex(6)}", is_guest=True, password=make_password(None))
    guest.save()
    _create_wallet_and_secret(guest)
    return Session(guest, issue_token(guest))


def upgrade_guest(guest: Player, username: str, password: str, email: str = "", retry_key: str = "") -> Session:
    """Give a guest a name and a password; the id, the tokens and all holdings stay. Locks the player, then the name."""
    hashed = make_password(password)
    with transaction.atomic():
        player = Player.objects.get_locked(guest.pk)
        if not player.is_guest:
            raise NameTaken(str(_("This guest has just been registered. Log in with that name.")))
        with taking_name(username, player):
            player.username, player.email, player.password, player.is_guest = username, email, hashed, False
            player.save()
        return Session(player, issue_token(player, retry_key))


def log_in(username: str, password: str, retry_key: str = "") -> Session:
    """Locks the player."""
    player = player_signing_in_as(username)
    if player is None:
        make_password(password)  # take as long as a wrong password does
        raise AddressForName if "@" in username else BadCredentials
    if not player.check_password(password):
        raise BadCredentials
    with transaction.atomic():
        # A ban, an erasure or a new password may have come while the password was being checked.
        current = Player.objects.get_locked(player.pk, even_erased=True)
        if current.password != player.password:
            raise BadCredentials
        if not current.is_active:
            raise banned_at_sign_in(current)
        return begin_session(current, retry_key)


def reset_password(token: str, password: str, retry_key: str = "") -> Session:
    """End all of the account's tokens and give a new one. Locks the player."""
    try:
        player = player_for_reset(token)
        hashed = make_password(password)
        with transaction.atomic():
            Player.objects.lock(player.pk, even_erased=True)
            player = player_for_reset(token)  # the link may have been used meanwhile
            player.password = hashed
            player.save()
            end_tokens(player)
            return begin_session(player, retry_key)
    except DeadLink:
        if session := _earlier_session(player_named_in(token), password, retry_key):
            return session
        raise


def _earlier_session(player: Player, password: str, retry_key: str) -> Session | None:
    """What an earlier request with this key and this password got. The key alone opens nothing."""
    token = token_issued_for(player, retry_key) if retry_key and player.is_active else None
    return Session(player, token) if token and player.check_password(password) else None


def begin_session(player: Player, retry_key: str = "") -> Session:
    """Issue a token. The caller holds the player's lock, and has checked a password or a reset link."""
    if not Wallet.objects.filter(player=player).exists():
        _create_wallet_and_secret(player)  # staff made in the admin or on the command line
    Player.objects.filter(pk=player.pk).update(last_login=timezone.now(), seen_at=timezone.now())
    return Session(player, issue_token(player, retry_key))


def _create_wallet_and_secret(player: Player) -> None:
    open_wallet(player)
    commit_to_secret(player)
