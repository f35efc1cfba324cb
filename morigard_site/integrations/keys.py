"""Making, checking and revoking server keys."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from collection.accounts.models import Player
from collection.accounts.tokens import bearer_secret
from collection.core.optional_writes import optional_write
from collection.core.refusals import Refusal
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import ADDED, record_change

from .models import Right, ServerKey

KEY_START = "mgk_"
SHOWN_LENGTH = len(KEY_START) + 6
# A key's last use is written at most this often, so that parallel requests do not queue on its row.
USE_STEP = timedelta(minutes=1)


class RightRequired(Refusal):
    status_code = 403
    default_code = "right_required"
    default_detail = _("This server key lacks the right that this route needs.")


@transaction.atomic
def create_key(name: str, rights: Collection[str], *, staff: Player | None) -> tuple[ServerKey, str]:
    """Return the row and the key itself, which is stored nowhere. Locks nothing."""
    secret = KEY_START + secrets.token_hex(32)
    granted = [right for right in Right.values if right in rights]
    key = ServerKey(name=name, rights=granted, digest=_digest(secret), prefix=secret[:SHOWN_LENGTH])
    key.full_clean(exclude=["used_at", "revoked_at"])
    key.save()
    record_change(staff, Topic.SERVER_KEY, key, {"rights": (None, granted)}, action=ADDED)
    return key, secret


@transaction.atomic
def revoke_key(key: ServerKey, *, staff: Player | None) -> bool:
    """False if it was revoked already. Locks the key."""
    if not ServerKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now()):
        return False
    record_change(staff, Topic.SERVER_KEY, key, action=_("Key revoked"))
    return True


def _digest(secret: str) -> str:
    """A key is 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()


class ServerKeyAuthentication(BaseAuthentication):
    """Reads the key's row on every request, so a revocation holds at once. `request.auth` is that row."""

    def authenticate(self, request: Request) -> tuple[AnonymousUser, ServerKey]:
        secret = bearer_secret(request) or ""
        live = ServerKey.objects.filter(digest=_digest(secret), revoked_at=None)
        if not secret or (key := live.first()) is None:
            raise AuthenticationFailed(_("This route needs a server key that has not been revoked."))
        now = timezone.now()
        if key.used_at is None or abs(now - key.used_at) > USE_STEP:
            with optional_write():
                live.update(used_at=now)
        return AnonymousUser(), key

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
