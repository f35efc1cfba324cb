"""Passwords, and the changes that a registered player must confirm with one or with a fresh sign-in."""

from datetime import timedelta

from django.contrib.auth.hashers import check_password, make_password
from django.core.signing import BadSignature, TimestampSigner
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from knox.models import AuthToken

from collection.core.refusals import Refusal

from .models import Player
from .retries import derive
from .tokens import end_tokens

CONFIRMATION_LIFE = timedelta(minutes=10)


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


class NoPassword(WrongPassword):
    default_detail = _("This account has no password. Confirm that it is yours with a linked account.")


class WrongConfirmation(WrongPassword):
    default_detail = _("The confirmation has expired. Confirm again that the account is yours.")


def issue_confirmation(player: Player) -> str:
    """Stands in for the password for a while. The caller has checked a fresh proof of a linked identity."""
    return _confirmation_signer(player).sign(player.pk.hex)


def _confirmation_signer(player: Player) -> TimestampSigner:
    """The salt makes a confirmation good for one player, and only until the password changes."""
    return TimestampSigner(salt=f"confirmation {player.pk} {player.password}")


def confirm_owner(player: Player, password: str | None, confirmation: str = "") -> None:
    """Checking a password is slow, so call this before the transaction, and `lock_confirmed` inside it."""
    if player.is_guest:
        raise NotForGuests
    if password or not confirmation:
        if not player.has_usable_password():
            raise NoPassword
        if not check_password(password, player.password):
            raise WrongPassword
        return
    try:
        _confirmation_signer(player).unsign(confirmation, max_age=CONFIRMATION_LIFE)
    except BadSignature:
        raise WrongConfirmation from None
    if player.is_staff_or_superuser:  # made staff since it was issued
        raise WrongConfirmation


def lock_confirmed(player: Player) -> Player:
    """Lock the player and return a fresh copy, unless the password has changed since `player` was read."""
    current = Player.objects.get_locked(player.pk)
    if current.password != player.password:
        raise WrongPassword
    return current


def change_password(
    token: AuthToken, new_password: str, password: str = "", confirmation: str = "", retry_key: str = ""
) -> None:
    """End every token but this one. Locks the player."""
    salt = derive("salt", retry_key, token.pk) if retry_key else None
    try:
        confirm_owner(token.user, password, confirmation)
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


def change_email(player: Player, email: str, password: str = "", confirmation: str = "") -> str:
    """Return the address as stored. Locks the player."""
    confirm_owner(player, password, confirmation)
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
