"""What a banned player is told, and the proof that still opens the export and the erasure."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.utils import dateformat
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from rest_framework.request import Request

from collection.core.contact import write_to_support
from collection.core.refusals import Handler, Refusal

from .models import Ban, Player

DATA_TOKEN_LIFE = timedelta(minutes=10)


class Banned(Refusal):
    status_code = 403
    default_code = "banned"
    default_detail = _("This account is banned.")


def banned(player: Player, *, with_reason: bool = True, **facts: object) -> Banned:
    """The refusal for a banned player. Its sentence has all the facts, for a client that shows nothing else."""
    ban = Ban.objects.select_related("player").filter(player=player).first()
    reason = ban.told_reason if ban and with_reason else None
    return banned_until(ban.ends_at if ban else None, reason, is_guest=player.is_guest, **facts)


def banned_until(ends_at: datetime | None, reason: str | None = None, **facts: object) -> Banned:
    sentences = [
        _term(ends_at),
        reason and gettext("The reason: “%(reason)s”.") % {"reason": reason.removesuffix(".")},
        gettext("Is that a mistake?"),
        write_to_support(),
    ]
    facts |= {"reason": reason, "ends_at": ends_at, "contact": settings.SUPPORT_CONTACT or None}
    return Banned(" ".join(filter(None, sentences)), **facts)


def _term(ends_at: datetime | None) -> str:
    if ends_at is None:
        return gettext("This account is banned for good.")
    time = dateformat.format(ends_at.astimezone(UTC), "j E Y, H:i")
    return gettext("This account is banned until %(time)s UTC.") % {"time": time}


def banned_at_sign_in(player: Player) -> Banned:
    """The refusal for someone who has just proved that the account is theirs. It stores nothing."""
    return banned(player, data_token=_signer(player).sign(player.pk.hex))


def open_to_banned(handler: Handler) -> Handler:
    """Let a banned player use this handler, with a token that was live when the ban began or with a `data_token`."""
    handler.open_to_banned = True  # type: ignore[attr-defined]
    return handler


def is_open_to_banned(request: Request) -> bool:
    view = (request.parser_context or {}).get("view")
    return hasattr(getattr(view, str(request.method).lower(), None), "open_to_banned")


def holder_of_data_token(secret: str) -> Player | None:
    player_id, _colon, signature = secret.partition(":")
    if signature and re.fullmatch("[0-9a-f]{32}", player_id):
        with suppress(Player.DoesNotExist, BadSignature):
            player = Player.objects.get(pk=player_id, banned_at__isnull=False, erased_at=None)
            _signer(player).unsign(secret, max_age=DATA_TOKEN_LIFE)
            return player
    return None


def _signer(player: Player) -> TimestampSigner:
    """A new password ends the token, and so does the end of this ban."""
    assert player.banned_at is not None
    return TimestampSigner(salt=f"{__name__}:{player.password}:{player.banned_at.timestamp()}")
