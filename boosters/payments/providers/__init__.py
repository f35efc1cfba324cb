"""The payment providers, behind one interface."""

from django.conf import settings
from django.utils.module_loading import import_string

from .interface import Provider, ProviderError

# By path, so that a site without Stripe never loads its library: that takes 6 MB and a tenth of a second.
_CLASSES = {"stripe": f"{__name__}.stripe.Stripe", "yookassa": f"{__name__}.yookassa.YooKassa"}
_KEYS = {
    "stripe": ("STRIPE_SECRET_KEY", "STRIPE_WEBHOOK_SECRET"),
    "yookassa": ("YOOKASSA_SHOP_ID", "YOOKASSA_SECRET_KEY"),
}


def configured() -> list[str]:
    return [name for name, keys in _KEYS.items() if all(getattr(settings, key) for key in keys)]


def forgotten_keys() -> list[str]:
    """The unset settings of providers whose other key is set."""
    started = [keys for keys in _KEYS.values() if any(getattr(settings, key) for key in keys)]
    return [key for keys in started for key in keys if not getattr(settings, key)]


def provider_named(name: str) -> Provider:
    if name not in configured():
        raise ProviderError("its keys are not set")
    provider: Provider = import_string(_CLASSES[name])()
    return provider
