"""Signing in with an identity. The caller has checked the proof."""

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.accounts.suspension import Banned, banned, banned_at_sign_in, banned_until
from collection.accounts.tokens import token_issued_for
from collection.core.refusals import Refusal, Unavailable

from ..actions import Session, begin_session
from .bans import ban_on
from .models import Identity
from .naming import save_with_free_name
from .proofs import Proof, SpentProof, spend_nonce

MAX_ATTEMPTS = 3


class NotForStaff(Refusal):
    status_code = 403
    default_code = "staff_account"
    default_detail = _("A staff account is opened only by its password.")


class _Overtaken(Exception):
    """Another request has linked, unlinked or erased the identity meanwhile."""


def sign_in(proof: Proof, caller: Player | None = None, retry_key: str = "") -> Session:
    """A session of the identity's player. A new identity goes to the caller if that is a guest, or to a new player.

    Locks that player, then a new name. The identity's unique constraint settles a race between two first sign-ins.
    """
    for _attempt in range(MAX_ATTEMPTS):
        try:
            outcome = _sign_in(proof, caller, retry_key)
        except _Overtaken:
            continue
        if isinstance(outcome, Banned):
            raise outcome
        return outcome
    raise Unavailable


@transaction.atomic
def _sign_in(proof: Proof, caller: Player | None, retry_key: str) -> Session | Banned:
    """A banned player's refusal opens the export and the erasure, so it is returned, and the nonce stays spent."""
    is_retry = not spend_nonce(proof, "sign in", retry_key)
    player = _lock_owner(proof)
    if player and player.is_staff_or_superuser:
        raise NotForStaff
    if player and not player.is_active:
        return banned_at_sign_in(player) if proof.is_fresh else banned(player)
    if not is_retry:
        return begin_session(player or _register(proof, caller), retry_key)
    if player and (token := token_issued_for(player, retry_key)):
        return Session(player, token)
    raise SpentProof


def _lock_owner(proof: Proof) -> Player | None:
    owners = Player.objects.filter(identities__issuer=proof.issuer, identities__subject=proof.subject)
    if (owner_id := owners.values_list("pk", flat=True).first()) is None:
        return None
    Player.objects.lock(owner_id, even_erased=True)
    if (owner := owners.filter(pk=owner_id).first()) is None:
        raise _Overtaken
    return owner


def _register(proof: Proof, caller: Player | None) -> Player:
    """`begin_session` then gives a new player a wallet and a secret."""
    player = Player()
    if caller and caller.is_guest:
        current = Player.objects.get_locked(caller.pk)
        if not current.is_active:
            raise banned(current)
        if current.is_guest:
            player = current
    # The unusable password is a new one, which stops an erasure that was begun for the guest.
    player.is_guest, player.password = False, make_password(None)
    save_with_free_name(player, proof.name)
    try:
        Identity.objects.create(player=player, issuer=proof.issuer, subject=proof.subject)
    except IntegrityError:
        raise _Overtaken from None
    # Checked last, because the insert waits for an erasure of this identity that is under way.
    if ban := ban_on(proof):
        raise banned_until(ban.ends_at, is_guest=False)
    return player
