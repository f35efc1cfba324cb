"""What a provider's signed data prove, once they are checked."""

from datetime import timedelta
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from collection.accounts.credentials import BadCredentials
from collection.accounts.retries import derive

from .models import SpentNonce

# No proof that is older changes an account.
FRESH_FOR = timedelta(minutes=10)
# How far a provider's clock may be from ours.
CLOCK_SKEW = timedelta(minutes=1)


class Proof(NamedTuple):
    issuer: str
    subject: str
    name: str = ""  # what the provider calls the person, to name a new player after
    nonce: str = ""
    is_fresh: bool = True  # at most `FRESH_FOR` old


class BadProof(BadCredentials):
    default_detail = _("The sign-in could not be verified. Start it again.")


class SpentProof(BadProof):
    default_detail = _("This sign-in has been used already. Start it again.")


def spend_nonce(proof: Proof, purpose: str, retry_key: str) -> bool:
    """Use the proof's nonce up, if it has one. False for a retry of the request that did. Call it in a transaction."""
    if not proof.nonce:
        return True
    digest = derive("nonce", retry_key, purpose, proof.issuer, proof.subject) if retry_key else ""
    try:
        with transaction.atomic():
            SpentNonce.objects.create(nonce=proof.nonce, retry_digest=digest)
    except IntegrityError:
        if digest and SpentNonce.objects.filter(nonce=proof.nonce, retry_digest=digest).exists():
            return False
        raise SpentProof from None
    return True
