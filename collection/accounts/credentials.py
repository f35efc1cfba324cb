"""Passwords, and the changes that a registered player must confirm with one."""

from django.contrib.auth.hashers import check_password, make_password
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from knox.models import AuthToken

from collection.core.refusals import Refusal

from .models import Player
from .retries import derive
from .tokens import end_tokens


class BadCredentials(Refusal):
    status_code = 401
    default_code = "bad_credentials"
    default_detail = _("The name or the password is wrong.")


class RegistrationRequired(Refusal):
    status_code = 403
    default_code = "registration_required"
    default_detail = _("Register first, so that your coins cannot be lost with this device. You keep all you have.")


class NotForGuests(RegistrationRequired):
    default_detail = _("A guest cannot do this. Sign up first: you will keep all that you have.")


class WrongPassword(BadCredentials):
    default_detail = _("The password is wrong.")


def confirm_password(player: Player, password: str) -> None:
    """Checking is slow, so call this before the transaction, and `lock_confirmed` inside it."""
    if player.is_guest:
        raise NotForGuests
    if not check_password(password, player.password):
        raise WrongPassword


def lock_confirmed(player: Player) -> Player:
    """Lock the player and return a fresh copy, unless the password has changed since `player` was read."""
    Player.objects.lock(player.pk)
    current = Player.objects.get(pk=player.pk)
    if current.password != player.password:
        raise WrongPassword
    return current


def change_password(token: AuthToken, password: str, new_password: str, retry_key: str = "") -> None:
    """End every token but this one. Locks the player."""
    salt = derive("salt", retry_key, token.pk) if retry_key else None
    try:
        confirm_password(token.user, password)
        hashed = make_password(new_password, salt)
        with transaction.atomic():
            player = lock_confirmed(token.user)
            player.password = hashed
            player.save()
            end_tokens(player, AuthToken.objects.exclude(pk=token.pk))
    except WrongPassword:
        # The old password is wrong for a retry too. Only this very request can have stored this hash.
        if not (salt and Player.objects.filter(pk=token.user_id, password=make_password(new_password, salt)).exists()):
            raise


def change_email(player: Player, password: str, email: str) -> str:
    """Return the address as stored. Locks the player."""
    confirm_password(player, password)
    with transaction.atomic():
        player = lock_confirmed(player)
        player.email = email
        player.save()
    return player.email


class EndTokensOnChange:
    """Listed as a password validator, because that is how Django reports a password set in the admin or a command."""

    def validate(self, password: str, user: Player | None = None) -> None:
        pass

    def password_changed(self, password: str, user: Player) -> None:
        end_tokens(user)

    def get_help_text(self) -> str:
        return gettext("A new password logs the account out of the game on every device.")
