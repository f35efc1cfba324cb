"""Every rate limit, and the routes that it is on. docs/limits.md lists the same."""

import re
from enum import Flag, auto
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

MINUTE = 60
HOUR = 60 * MINUTE


class Per(Flag):
    PLAYER = auto()
    ADDRESS = auto()
    USERNAME = auto()  # as typed, whether or not anyone has it
    EMAIL = auto()  # likewise


class Limit(NamedTuple):
    name: str
    most: int
    period: int  # seconds, from the first request counted
    per: Per
    title: StrOrPromise
    only: tuple[int, ...] = ()  # the statuses of the answers that count; all if empty


def _guesses(name: str, most: int, per: Per, title: StrOrPromise, status: int) -> Limit:
    """Only wrong guesses count, so people who know what to type are not held up."""
    return Limit(name, most, 10 * MINUTE, per, title, only=(status,))


EVERY_PLAYER = Limit("requests", 12_000, MINUTE, Per.PLAYER, _("Requests by one player"))

# One address runs out of guesses long before the account does, so a lone stranger cannot lock its owner out.
SIGN_IN = (
    Limit("sign_ins", 300, 10 * MINUTE, Per.ADDRESS, _("Sign-ins from one address")),
    _guesses(
        "sign_in_guesses", 10, Per.USERNAME | Per.ADDRESS, _("Wrong passwords for one name from one address"), 401
    ),
    _guesses("sign_in_guesses_by_address", 100, Per.ADDRESS, _("Wrong passwords from one address"), 401),
    _guesses("sign_in_guesses_by_name", 50, Per.USERNAME, _("Wrong passwords for one name"), 401),
)
_PASSWORD = (
    _guesses("password_guesses", 10, Per.PLAYER, _("Wrong passwords from one player"), 401),
    Limit("account_changes", 30, 10 * MINUTE, Per.PLAYER, _("Changes to one account")),
)
_INVITE = (
    _guesses("invite_guesses", 20, Per.PLAYER, _("Wrong invite codes from one player"), 404),
    _guesses("invite_guesses_by_address", 200, Per.ADDRESS, _("Wrong invite codes from one address"), 404),
)
_ADVICE = (Limit("advice", 300, MINUTE, Per.PLAYER, _("Requests for advice by one player")),)
_PUBLIC = (Limit("public_requests", 12_000, MINUTE, Per.ADDRESS, _("Requests from one address")),)

ROUTES: dict[str, tuple[Limit, ...]] = {
    "POST /auth/login": SIGN_IN,
    "POST /auth/register": (Limit("sign_ups", 100, HOUR, Per.ADDRESS, _("Sign-ups from one address"), (201, 409)),),
    "POST /auth/guest": (Limit("guests", 60, HOUR, Per.ADDRESS, _("New guests from one address")),),
    "POST /auth/password-reset": (
        Limit("resets_by_address", 30, HOUR, Per.ADDRESS, _("Password resets from one address"), (202,)),
        Limit("resets", 5, HOUR, Per.EMAIL, _("Password resets for one e-mail address"), (202,)),
    ),
    "POST /auth/password-reset/confirm": (
        _guesses("reset_guesses", 20, Per.ADDRESS, _("Wrong reset links from one address"), 404),
    ),
    "POST /me/password": _PASSWORD,
    "POST /me/email": _PASSWORD,
    "DELETE /me": _PASSWORD,
    "GET /me/export": (Limit("exports", 10, HOUR, Per.PLAYER, _("Exports by one player")),),
    "POST /promo-codes/redeem": (
        _guesses("promo_guesses", 10, Per.PLAYER, _("Wrong promo codes from one player"), 404),
        _guesses("promo_guesses_by_address", 100, Per.ADDRESS, _("Wrong promo codes from one address"), 404),
    ),
    "POST /payments": (Limit("payments", 30, 10 * MINUTE, Per.PLAYER, _("Payments started by one player")),),
    # Anyone can send one, and each costs a call with the shop's key. The sweep makes up for those refused.
    "POST /webhooks/yookassa": (Limit("notifications", 300, MINUTE, Per.ADDRESS, _("Requests from one address")),),
    "POST /matches": (Limit("matches", 1000, 10 * MINUTE, Per.PLAYER, _("Matches started by one player")),),
    "GET /invites/{code}": _INVITE,
    "POST /matches/join": _INVITE,
    "GET /hands/{id}/advice": _ADVICE,
    "GET /hands/suggestion": _ADVICE,
    "POST /rules/play": _PUBLIC,
    "GET /replays/{code}": _PUBLIC,
    "GET /replays/{code}/analysis": _PUBLIC,
}


@lru_cache(maxsize=1024)
def limits_on(method: str, route: str, *, with_token: bool) -> tuple[Limit, ...]:
    """In the order in which they are applied. `route` is as Django or the API reference writes it."""
    path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route.partition("api/v1")[2])
    own = ROUTES.get(f"{'GET' if method == 'HEAD' else method} {path}", ())
    return (EVERY_PLAYER, *own) if with_token else tuple(limit for limit in own if Per.PLAYER not in limit.per)
