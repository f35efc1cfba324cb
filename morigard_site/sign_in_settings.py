"""Reads the settings of the providers that players can sign in with."""

import os
import re
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from . import environment

_PREFIX = "MORIGARD_OIDC_"
_USUAL_ISSUERS = {"google": "https://accounts.google.com", "apple": "https://appleid.apple.com"}
_RESERVED_NAMES = ("telegram", "operator")
_MAX_ISSUER_LENGTH = 255


def telegram_bot_token() -> str:
    token = environment.text("MORIGARD_TELEGRAM_BOT_TOKEN")
    if token and not re.fullmatch("[0-9]+:[!-~]+", token):
        raise ImproperlyConfigured("MORIGARD_TELEGRAM_BOT_TOKEN must look like 123456:ABC-def, as @BotFather gives it")
    return token


def oidc_providers() -> list[dict[str, Any]]:
    names = [name.lower() for name in environment.listed(f"{_PREFIX}PROVIDERS")]
    if not all(re.fullmatch("[a-z][a-z0-9]{0,29}", name) and name not in _RESERVED_NAMES for name in names):
        raise ImproperlyConfigured(
            f"{_PREFIX}PROVIDERS must look like google,apple: names of letters and digits, but not telegram or operator"
        )
    providers = [_provider(name) for name in names]
    if len({provider["issuer"] for provider in providers}) < len(providers):
        raise ImproperlyConfigured(f"{_PREFIX}PROVIDERS has an issuer twice: give one provider all its client ids")
    for variable in sorted(os.environ):
        found = re.fullmatch(f"{_PREFIX}(.+)_(ISSUER|CLIENT_IDS)", variable)
        if found and found[1].lower() not in names and os.environ[variable].strip():
            raise ImproperlyConfigured(f"{variable} is set, but {_PREFIX}PROVIDERS does not list {found[1].lower()}")
    return providers


def _provider(name: str) -> dict[str, Any]:
    prefix = f"{_PREFIX}{name.upper()}_"
    issuer = _issuer(f"{prefix}ISSUER", _USUAL_ISSUERS.get(name, ""))
    client_ids, secret = environment.listed(f"{prefix}CLIENT_IDS"), environment.text(f"{prefix}CLIENT_SECRET")
    has_button = environment.switch(f"{prefix}BUTTON", default=True)
    if not client_ids:
        raise ImproperlyConfigured(f"{prefix}CLIENT_IDS must list the game's client ids, with the browser's first")
    if issuer == _USUAL_ISSUERS["google"] and has_button and not secret:
        raise ImproperlyConfigured(f"{prefix}CLIENT_SECRET must be set for Google's button, or {prefix}BUTTON be off")
    return {
        "name": name,
        "title": environment.text(f"{prefix}TITLE", name.capitalize()),
        "issuer": issuer,
        "client_ids": tuple(client_ids),
        "client_secret": secret,
        "has_button": has_button,
    }


def _issuer(variable: str, default: str) -> str:
    """Without a final slash, which some issuers have and some have not."""
    issuer = (environment.link(variable) or default).rstrip("/")
    parts = urlsplit(issuer)
    is_local = parts.hostname in ("localhost", "127.0.0.1", "::1")
    surplus = parts.query or parts.fragment or "@" in parts.netloc or "/.well-known/" in parts.path
    if not (parts.scheme == "https" or is_local) or surplus or len(issuer) > _MAX_ISSUER_LENGTH:
        raise ImproperlyConfigured(
            f"{variable} must be the issuer's own URL, such as https://id.example.com; only localhost may use http"
        )
    return issuer
