"""The providers that the operator has set up."""

from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from .models import OPERATOR, TELEGRAM


class Provider(NamedTuple):
    name: str
    title: str
    issuer: str
    client_ids: tuple[str, ...] = ()  # the first is the browser game's
    client_secret: str = ""
    has_button: bool = False

    def __repr__(self) -> str:
        return f"Provider({self.name})"  # without the secret


def oidc_providers() -> list[Provider]:
    return [Provider(**options) for options in settings.OIDC_PROVIDERS]


def offered_providers() -> list[Provider]:
    telegram = [Provider(TELEGRAM, "Telegram", TELEGRAM)] if settings.TELEGRAM_BOT_TOKEN else []
    return telegram + oidc_providers()


def provider_of(issuer: str) -> Provider | None:
    """None for an issuer that is no longer set up, and whose identities therefore open nothing."""
    if issuer == OPERATOR:
        return Provider(OPERATOR, _("The operator's app"), OPERATOR)
    return next((provider for provider in offered_providers() if provider.issuer == issuer), None)


def title_of(issuer: str) -> str:
    provider = provider_of(issuer)
    return provider.title if provider else issuer
