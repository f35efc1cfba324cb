"""A ban outlasts erasure, or erasing the account would be a way to come back."""

from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from collection.accounts.bans import BANNED
from collection.accounts.models import Player
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import record_change

from .models import BannedIdentity
from .proofs import Proof


def _keyed_hash(text: str) -> str:
    """The key is not in the database: Telegram's ids are few enough to try them all."""
    return salted_hmac("banned identity", text, settings.IDENTITY_KEY or None, algorithm="sha256").hexdigest()


def _digest(issuer: str, subject: str) -> str:
    return _keyed_hash(f"{issuer}\n{subject}")


def _key_id() -> str:
    return _keyed_hash("key id")[:16]


def bans_in_force() -> QuerySet[BannedIdentity]:
    return BannedIdentity.objects.filter(Q(ends_at=None) | Q(ends_at__gt=timezone.now()))


def keep_banned(player: Player, ends_at: datetime | None) -> None:
    """Called before the player's identities are erased."""
    for identity in player.identities.all():
        kept = {"key_id": _key_id(), "player": player, "ends_at": ends_at}
        BannedIdentity.objects.update_or_create(digest=_digest(identity.issuer, identity.subject), defaults=kept)


@transaction.atomic
def lift_identity_bans(erased: Player, *, staff: Player | None) -> bool:
    """Let an erased player's identities start afresh. False if none is banned. Locks nothing."""
    lifted, _by_model = bans_in_force().filter(player=erased).delete()
    if lifted:
        record_change(staff, Topic.BAN, erased, {BANNED: (True, False)}, action=_("Ban lifted"))
    return bool(lifted)


def ban_on(proof: Proof) -> BannedIdentity | None:
    return bans_in_force().filter(digest=_digest(proof.issuer, proof.subject)).first()


def count_bans_under_other_keys() -> int:
    """These stop nobody, since their hashes cannot be made again."""
    return bans_in_force().exclude(key_id=_key_id()).count()
