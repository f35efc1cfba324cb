"""Those who take the money, behind one interface."""

from django.conf import settings
from django.utils.module_loading import import_string

from .interface import Provider

# By path, so that a site without Stripe never loads its library: that takes 6 MB and a tenth of a second.
_CLASSES = {"stripe": f"{__name__}.stripe.Stripe", "yookassa": f"{__name__}.yookassa.YooKassa"}


def configured() -> list[str]:
    keys = {
        "stripe": (settings.STRIPE_SECRET_KEY, settings.STRIPE_WEBHOOK_SECRET),
        "yookassa": (settings.YOOKASSA_SHOP_ID, settings.YOOKASSA_SECRET_KEY),
    }
    return [name for name in _CLASSES if all(keys[name])]


def provider_named(name: str) -> Provider:
    provider: Provider = import_string(_CLASSES[name])()
    return provider
