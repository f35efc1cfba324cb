"""A registered player's own identities. The caller has checked that each proof is genuine and fresh."""

from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _
from knox.models import AuthToken
from rest_framework.exceptions import NotFound

from collection.accounts.credentials import NotForGuests, confirm_owner, issue_confirmation, lock_confirmed
from collection.accounts.models import Player
from collection.accounts.tokens import end_tokens
from collection.core.refusals import Refusal

from .actions import NotForStaff
from .bans import ban_on
from .models import OPERATOR, Identity
from .proofs import BadProof, Proof, SpentProof, spend_nonce
from .providers import provider_of


class NotLinked(BadProof):
    default_detail = _("That account is not linked to this player. Use one that is.")


class IdentityTaken(Refusal):
    default_code = "identity_taken"
    default_detail = _("That account belongs to another player. Log in with it, and unlink it or erase that player.")


class ProviderLinked(Refusal):
    default_code = "provider_linked"
    default_detail = _("Another account of this provider is linked already. Unlink that one first.")


class LastWayIn(Refusal):
    default_code = "last_way_in"
    default_detail = _("This is your only way to log in. Set a password or link another account first.")


class OperatorIdentity(Refusal):
    default_code = "operator_identity"
    default_detail = _("The operator's own account cannot be unlinked.")


@transaction.atomic
def confirm_by_identity(player: Player, proof: Proof, retry_key: str = "") -> str:
    """Locks nothing."""
    if player.is_guest:
        raise NotForGuests
    if player.is_staff_or_superuser:
        raise NotForStaff
    spend_nonce(proof, f"confirm {player.pk}", retry_key)
    if not player.identities.filter(issuer=proof.issuer, subject=proof.subject).exists():
        raise NotLinked
    return issue_confirmation(player)


def link_identity(
    player: Player, proof: Proof, password: str = "", confirmation: str = "", retry_key: str = ""
) -> Identity:
    """Linking what is linked already changes nothing. Locks the player."""
    confirm_owner(player, password, confirmation)
    with transaction.atomic():
        is_retry = not spend_nonce(proof, f"link {player.pk}", retry_key)
        player = lock_confirmed(player)
        if player.is_staff_or_superuser:
            raise NotForStaff
        if linked := player.identities.filter(issuer=proof.issuer).first():
            if linked.subject != proof.subject:
                raise ProviderLinked
            return linked
        if is_retry:  # of a link that has been undone since
            raise SpentProof
        try:
            identity = player.identities.create(issuer=proof.issuer, subject=proof.subject)
        except IntegrityError:
            raise IdentityTaken from None
        if ban_on(proof):
            raise IdentityTaken(str(_("That account belonged to a banned player, and cannot be linked.")))
        return identity


def unlink_identity(token: AuthToken, identity: UUID, password: str = "", confirmation: str = "") -> None:
    """End every token but this one, since any of them may have come from that identity. Locks the player."""
    confirm_owner(token.user, password, confirmation)
    with transaction.atomic():
        player = lock_confirmed(token.user)
        others = {each.pk: each for each in player.identities.all()}
        if (unlinked := others.pop(identity, None)) is None:
            raise NotFound(_("You have no such linked account."))
        if unlinked.issuer == OPERATOR:
            raise OperatorIdentity
        if not (player.has_usable_password() or any(provider_of(other.issuer) for other in others.values())):
            raise LastWayIn
        unlinked.delete()
        end_tokens(player, AuthToken.objects.exclude(pk=token.pk))
