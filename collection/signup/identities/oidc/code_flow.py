"""Gets a browser its ID token. The server remembers nothing: the tab keeps the state, the nonce and the verifier."""

import hashlib
import secrets
from typing import NamedTuple
from urllib.parse import quote, urlencode

from django.conf import settings
from django.utils.http import urlsafe_base64_encode

from ..proofs import BadProof
from ..providers import Provider
from .id_tokens import check_id_token, check_nonce, issue_nonce
from .issuers import issuer_at

# Apple's client secret expires, so Apple is asked to put the ID token in the redirect, which needs no secret.
APPLE = "https://appleid.apple.com"
# Unless it is told to ask, Google answers at once for the account that the browser is signed in to.
GOOGLE = "https://accounts.google.com"


class Authorization(NamedTuple):
    url: str
    state: str
    nonce: str
    code_verifier: str


def redirect_uri(provider: Provider) -> str:
    """Each provider has its own, so that one cannot pass off another's answer as its own."""
    return f"{settings.PUBLIC_URL}/sign-in/{provider.name}"


def begin_authorization(provider: Provider) -> Authorization:
    issuer = issuer_at(provider.issuer)
    published = issuer.published()
    state, nonce, verifier = secrets.token_urlsafe(16), issue_nonce(provider), secrets.token_urlsafe(32)
    query = {"client_id": provider.client_ids[0], "redirect_uri": redirect_uri(provider), "state": state}
    if provider.issuer == APPLE:
        query |= {"response_type": "code id_token", "response_mode": "fragment", "nonce": nonce}
    else:
        query |= {
            "response_type": "code",
            "scope": "openid profile" if published.supports("scopes", "profile") else "openid",
            "nonce": nonce,
            "code_challenge": urlsafe_base64_encode(hashlib.sha256(verifier.encode()).digest()),
            "code_challenge_method": "S256",
        }
    if provider.issuer == GOOGLE:
        query["prompt"] = "select_account"
    endpoint = issuer.endpoint(published.configuration, "authorization_endpoint")
    url = endpoint + ("&" if "?" in endpoint else "?") + urlencode(query, quote_via=quote)
    return Authorization(url, state, nonce, verifier)


def exchange_code(provider: Provider, code: str, code_verifier: str, nonce: str) -> str:
    """The ID token. It is checked against the nonce, so a stolen code is no use even where the issuer ignores PKCE."""
    check_nonce(provider, nonce)
    issuer = issuer_at(provider.issuer)
    published = issuer.published()
    form = {
        "grant_type": "authorization_code",
        "code": code,
        "code_verifier": code_verifier,
        "redirect_uri": redirect_uri(provider),
    }
    client_id, secret, basic = provider.client_ids[0], provider.client_secret, None
    if not secret:
        form["client_id"] = client_id
    elif published.supports("token_endpoint_auth_methods", "client_secret_post") and not published.supports(
        "token_endpoint_auth_methods", "client_secret_basic"
    ):
        form |= {"client_id": client_id, "client_secret": secret}
    else:
        basic = (quote(client_id, safe=""), quote(secret, safe=""))
    endpoint = issuer.endpoint(published.configuration, "token_endpoint")
    answer = issuer.caller.call("POST", endpoint, data=form, auth=basic).body
    if answer.get("error") == "invalid_grant":
        raise BadProof
    if not isinstance(id_token := answer.get("id_token"), str):
        raise issuer.caller.failure(f"it gave no ID token for a code, but the error {answer.get('error')!r:.100}")
    check_id_token(provider, id_token, nonce)
    return id_token
