from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet, Window
from django.db.models.functions import RowNumber
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from knox.crypto import hash_token
from knox.models import AuthToken
from knox.settings import CONSTANTS
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotFound
from rest_framework.request import Request

from collection.core.clock import trusted_now
from collection.core.optional_writes import optional_write
from collection.core.prepared import Param, PreparedQuery
from collection.core.refusals import Refusal

from .models import Player
from .retries import derive
from .suspension import banned, holder_of_data_token, is_open_to_banned

TOKEN_LIFE = timedelta(days=90)
# Using a token renews it at most this often, so that most requests need no write.
RENEWAL_STEP = timedelta(hours=1)

# Sent with `player_id` and `digests`, inside the transaction. EventsConfig connects `close_streams` to it.
tokens_ended = Signal()

_TOKEN = PreparedQuery(lambda: AuthToken.objects.select_related("user").filter(pk=Param("digest")))


class TokenEnded(Refusal):
    status_code = 401
    default_code = "unauthenticated"
    default_detail = _("This token is unknown or has expired. Log in again.")


def issue_token(player: Player, retry_key: str = "") -> str:
    """A new token, or the one already issued for this `retry_key`. With a key, the caller holds the player's lock."""
    life = TOKEN_LIFE + RENEWAL_STEP
    if retry_key:
        if earlier := token_issued_for(player, retry_key):
            return earlier
        derived = _derived_token(player, retry_key, days_ago=0)
        digest, prefix = hash_token(derived), derived[: CONSTANTS.TOKEN_KEY_LENGTH]
        if not AuthToken.objects.filter(pk=digest).exists():  # a token that has been ended must stay so
            AuthToken(digest=digest, token_key=prefix, user=player, expiry=timezone.now() + life).save(
                force_insert=True
            )
            return derived
    token: str = AuthToken.objects.create(player, expiry=life)[1]
    return token


def token_issued_for(player: Player, retry_key: str) -> str | None:
    """The token that a request with this key got today or yesterday, if it is still live."""
    for token in (_derived_token(player, retry_key, days_ago) for days_ago in (0, 1)):
        if AuthToken.objects.filter(pk=hash_token(token), expiry__gt=timezone.now()).exists():
            return token
    return None


def _derived_token(player: Player, retry_key: str, days_ago: int) -> str:
    """It depends on the day, so that a key used again cannot bring back a token whose row has been swept."""
    day = (timezone.now() - timedelta(days=days_ago)).date()
    return derive("token", retry_key, player.pk, player.password, day)


def end_tokens(player: Player, tokens: QuerySet[AuthToken] | None = None) -> None:
    """End some or all of a player's tokens. The rows stay until they are swept, so a banned player is told why."""
    tokens = AuthToken.objects.all() if tokens is None else tokens
    now = trusted_now()  # a clock that is ahead would miss some tokens, and revive the rest when it is put right
    if player.banned_at:
        now = min(now, player.banned_at - timedelta(seconds=1))  # suspended tokens end too
    _expire(player, tokens.filter(user=player, expiry__gt=now), now)


def suspend_tokens(player: Player) -> None:
    """Make the live tokens expire at the very moment of the ban, which is how `is_suspended` knows them."""
    assert player.banned_at is not None
    _expire(player, AuthToken.objects.filter(user=player, expiry__gt=trusted_now()), player.banned_at)


def is_suspended(token: AuthToken) -> bool:
    """Whether its player is banned, and it was live when the ban began."""
    # Not `==`, because release 1.0.0 made these tokens expire a moment after the ban.
    return token.user.banned_at is not None and token.expiry >= token.user.banned_at


def resume_tokens(player: Player) -> None:
    """Give a banned player's suspended tokens a whole new life, as if they had just been used."""
    now = timezone.now()
    Player.objects.filter(pk=player.pk).update(seen_at=now)
    AuthToken.objects.filter(user=player, expiry__gte=player.banned_at).update(expiry=now + TOKEN_LIFE + RENEWAL_STEP)


def _expire(player: Player, tokens: QuerySet[AuthToken], at: datetime) -> None:
    tokens_ended.send(Player, player_id=player.pk, digests=list(tokens.values_list("pk", flat=True)))
    tokens.update(expiry=at)


def log_out(token: AuthToken) -> None:
    end_tokens(token.user, AuthToken.objects.filter(pk=token.pk))


def live_tokens(player: Player) -> QuerySet[AuthToken]:
    """Newest first, and numbered for paging."""
    number = Window(RowNumber(), order_by=["created", "digest"])
    numbered: QuerySet[AuthToken] = AuthToken.objects.annotate(number=number)
    return numbered.filter(user=player, expiry__gt=timezone.now()).order_by("-number")


def token_id(token: AuthToken) -> UUID:
    """A part of the digest, so it tells nothing of the token."""
    return UUID(token.digest[:32])


def last_use(token: AuthToken) -> datetime:
    """When a live token was last used. The answer may be up to `RENEWAL_STEP` too early."""
    used: datetime = max(token.created, token.expiry - TOKEN_LIFE - RENEWAL_STEP)
    return used


def revoke_token(player: Player, wanted: UUID) -> None:
    """Locks nothing."""
    named = AuthToken.objects.filter(user=player, digest__startswith=wanted.hex, expiry__gt=timezone.now())
    if not named.exists():
        raise NotFound(_("You have no such token."))
    end_tokens(player, named)


def _renew(token: AuthToken, now: datetime) -> None:
    """The token is written last, so that after a failure the next request tries both writes again."""
    Player.objects.filter(pk=token.user_id).update(seen_at=now)
    # The filter keeps a token that was ended a moment ago from coming back.
    AuthToken.objects.filter(pk=token.pk, expiry=token.expiry).update(expiry=now + TOKEN_LIFE + RENEWAL_STEP)


def bearer_secret(request: HttpRequest) -> str | None:
    """What follows `Bearer` in the Authorization header. None if there is no header, or it has another scheme."""
    scheme, _space, secret = str(request.META.get("HTTP_AUTHORIZATION", "")).partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


class BearerAuthentication(BaseAuthentication):
    """Finds the token and its player in one query. Knox's own class reads all of a player's tokens on every request."""

    def authenticate(self, request: Request) -> tuple[Player, AuthToken | None] | None:
        if (secret := bearer_secret(request)) is None:
            return None
        token = _TOKEN.first(digest=hash_token(secret))
        if token is None:
            if is_open_to_banned(request) and (holder := holder_of_data_token(secret)):
                return holder, None
            raise AuthenticationFailed(TokenEnded.default_detail)
        if not token.user.is_active:
            if is_open_to_banned(request) and is_suspended(token):
                return token.user, token
            raise banned(token.user, with_reason=is_suspended(token))
        now = timezone.now()
        if token.expiry <= now:
            raise TokenEnded(token_ended=True)
        if token.expiry < now + TOKEN_LIFE:
            with optional_write():
                _renew(token, now)
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
