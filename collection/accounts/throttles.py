"""The rate limits on passwords and new accounts. Only wrong guesses count, so a player who types right never waits."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from rest_framework.request import Request

from collection.core.throttling import HOUR, MINUTE, AddressThrottle, PlayerThrottle, Throttle, hashed

from .names import name_key

MAX_TYPED_LENGTH = 300  # more than any name or e-mail address


def typed_key(request: HttpRequest, field: str) -> str:
    """A key for the name or address in the request's body, whether or not any account has it."""
    body: Any = request.data if isinstance(request, Request) else request.POST
    return hashed(name_key(str(body.get(field, "")).strip()[:MAX_TYPED_LENGTH]))


class SignInThrottle(AddressThrottle):
    scope, limit, period = "sign_ins", 300, 10 * MINUTE
    title = _("Sign-ins from one address")


class NameAndAddressGuessThrottle(AddressThrottle):
    scope, limit, period = "sign_in_guesses", 10, 10 * MINUTE
    title = _("Wrong passwords for one name from one address")
    counted_statuses = (401,)

    def get_key(self, request: HttpRequest) -> str:
        return super().get_key(request) + typed_key(request, "username")


class AddressGuessThrottle(AddressThrottle):
    scope, limit, period = "sign_in_guesses_by_address", 100, 10 * MINUTE
    title = _("Wrong passwords from one address")
    counted_statuses = (401,)


class NameGuessThrottle(Throttle):
    scope, limit, period = "sign_in_guesses_by_name", 50, 10 * MINUTE
    title = _("Wrong passwords for one name")
    counted_statuses = (401,)

    def get_key(self, request: HttpRequest) -> str:
        return typed_key(request, "username")


class PasswordGuessThrottle(PlayerThrottle):
    scope, limit, period = "password_guesses", 10, 10 * MINUTE
    title = _("Wrong passwords from one player")
    counted_statuses = (401,)
    writes_only = True


class AccountChangeThrottle(PlayerThrottle):
    scope, limit, period = "account_changes", 30, 10 * MINUTE
    title = _("Changes to one account")
    writes_only = True


class SignUpThrottle(AddressThrottle):
    scope, limit, period = "sign_ups", 100, HOUR
    title = _("Sign-ups from one address")
    counted_statuses = (201, 409)


class GuestThrottle(AddressThrottle):
    scope, limit, period = "guests", 60, HOUR
    title = _("New guests from one address")


class AddressResetThrottle(AddressThrottle):
    scope, limit, period = "resets_by_address", 30, HOUR
    title = _("Password resets from one address")
    counted_statuses = (202,)


class EmailResetThrottle(Throttle):
    scope, limit, period = "resets", 5, HOUR
    title = _("Password resets for one e-mail address")
    counted_statuses = (202,)

    def get_key(self, request: HttpRequest) -> str:
        return typed_key(request, "email")


class ResetGuessThrottle(AddressThrottle):
    scope, limit, period = "reset_guesses", 20, 10 * MINUTE
    title = _("Wrong reset links from one address")
    counted_statuses = (404,)


# One address runs out of guesses long before the name does, so a lone stranger cannot lock the owner out.
SIGN_IN_THROTTLES = [SignInThrottle, NameAndAddressGuessThrottle, AddressGuessThrottle, NameGuessThrottle]
