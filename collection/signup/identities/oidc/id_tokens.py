"""Nonces, and the checks of an ID token."""

import logging
import secrets
import time
from contextlib import suppress

from django.core.signing import BadSignature, SignatureExpired, TimestampSigner
from django.utils.translation import gettext_lazy as _
from joserfc import jws, jwt
from joserfc.errors import JoseError
from joserfc.jwk import Key

from collection.core.json import Json

from ..models import MAX_SUBJECT_LENGTH
from ..proofs import CLOCK_SKEW, FRESH_FOR, BadProof, Proof
from ..providers import Provider
from .issuers import issuer_at

logger = logging.getLogger(__name__)

# Only those with a public key: with HMAC, anyone who knows the key can sign.
ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512"]
_REGISTRY = jws.JWSRegistry(algorithms=ALGORITHMS, strict_check_header=False)  # issuers add headers of their own
_REGISTRY.max_header_length = 12 * 1024  # some put their certificates there
_MALFORMED = (JoseError, KeyError, RecursionError, TypeError, ValueError)
# Google documents both spellings of its name.
_OTHER_SPELLINGS = {"https://accounts.google.com": ["accounts.google.com"]}
_NAME_CLAIMS = ("nickname", "given_name", "preferred_username")


class StaleNonce(BadProof):
    default_detail = _("The sign-in took too long. Start it again.")


def issue_nonce(provider: Provider) -> str:
    return _signer(provider).sign(secrets.token_urlsafe(16))


def _signer(provider: Provider) -> TimestampSigner:
    return TimestampSigner(salt=f"nonce {provider.issuer}", sep=".")


def check_nonce(provider: Provider, nonce: str) -> None:
    """Whether it has been used is found out by the transaction that uses it."""
    try:
        _signer(provider).unsign(nonce, max_age=FRESH_FOR)
    except SignatureExpired:
        raise StaleNonce from None
    except BadSignature:
        raise BadProof from None


def check_id_token(provider: Provider, id_token: str, nonce: str) -> Proof:
    """May call the issuer, so never call this in a transaction."""
    check_nonce(provider, nonce)
    claims, named_issuer = _signed_claims(provider, id_token)
    if wrong := _wrong_claim(claims, provider, named_issuer, nonce):
        # The issuer did sign this, so the likely cause is a wrong setting or a wrong clock.
        logger.warning("An ID token from %s is refused: %s", provider.issuer, wrong)
        raise BadProof
    names = (claims.get(claim) for claim in _NAME_CLAIMS)
    name = next((name for name in names if name and isinstance(name, str)), "")
    return Proof(provider.issuer, claims["sub"], name, nonce)


def _signed_claims(provider: Provider, id_token: str) -> tuple[Json, str]:
    """Also gives the issuer's name, spelled as it publishes it."""
    try:
        header = jws.extract_compact(id_token.encode(), registry=_REGISTRY).headers()
        algorithm, key_id = header["alg"], header.get("kid")
    except _MALFORMED:
        raise BadProof from None
    if algorithm not in ALGORITHMS:
        raise BadProof
    issuer = issuer_at(provider.issuer)
    published = issuer.published()
    claims = _verify(id_token, key_id, published.keys)
    if claims is None and not (key_id and any(key.kid == key_id for key in published.keys)):
        claims = _verify(id_token, key_id, issuer.refetched(published).keys)  # the issuer may have a new key
    if claims is None:
        raise BadProof
    return claims, published.configuration["issuer"]


def _verify(id_token: str, key_id: object, keys: list[Key]) -> Json | None:
    for key in keys:
        if key_id in (None, key.kid):
            with suppress(*_MALFORMED):
                return jwt.decode(id_token, key, registry=_REGISTRY).claims
    return None


def _wrong_claim(claims: Json, provider: Provider, named_issuer: str, nonce: str) -> str:
    """What is wrong, or "" if nothing is."""
    expected = jwt.JWTClaimsRegistry(
        leeway=int(CLOCK_SKEW.total_seconds()),
        iss={"essential": True, "values": [named_issuer, *_OTHER_SPELLINGS.get(named_issuer, [])]},
        aud={"essential": True, "values": list(provider.client_ids)},
        sub={"essential": True},
        iat={"essential": True},
        exp={"essential": True},
    )
    try:
        expected.validate(claims)
    except JoseError as error:
        return str(error)
    audiences = [claims["aud"]] if isinstance(claims["aud"], str) else claims["aud"]
    # `azp` is the client that asked for the token. Without it, every audience must be ours.
    if any(client not in provider.client_ids for client in ([claims["azp"]] if "azp" in claims else audiences)):
        return "it was asked for by a client whose id is not in the settings"
    if claims.get("nonce") != nonce:
        return "it does not hold the nonce that came with it"
    if claims["iat"] < time.time() - FRESH_FOR.total_seconds():
        return "it is too old"
    if len(claims["sub"]) > MAX_SUBJECT_LENGTH or not claims["sub"].isprintable():
        return "its subject cannot be stored"
    return ""
