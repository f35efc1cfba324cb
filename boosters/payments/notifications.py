"""A notification may be forged, repeated, late or out of order, so it only makes the site ask the provider."""

import logging
from collections.abc import Mapping
from contextlib import suppress

from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound, ParseError

from .checkout import ProviderUnavailable
from .models import Payment, Source
from .providers import configured, provider_named, retries
from .providers.interface import BadNotification, Hint, NoSuchObject, ProviderError
from .reconciliation import adopt_checkout
from .settlement import settle

logger = logging.getLogger(__name__)


def take_notification(name: str, body: bytes, headers: Mapping[str, str]) -> None:
    """Return once the payment is settled, or due for the sweep. Otherwise raise, so that it is sent again."""
    deadline = retries.new_deadline()
    if name not in configured():
        raise NotFound(_("This site takes no payments through that provider."))
    try:
        hint = provider_named(name).read_notification(body, headers)
        payment = _find(name, hint, deadline) if hint else None
    except BadNotification:
        raise ParseError(_("This is not a notification from the provider: its form or signature is wrong.")) from None
    except NoSuchObject:
        return
    except ProviderError as error:
        logger.warning("A notification from %s could not be checked: %s", name, error)
        raise ProviderUnavailable from None
    if payment:
        with suppress(ProviderError):
            settle(payment, Source.NOTIFICATION, deadline, hint)


def _find(name: str, hint: Hint, deadline: float) -> Payment | None:
    payments, provider = Payment.objects.filter(provider=name), provider_named(name)
    if hint.charge_id and (payment := payments.filter(charge_id=hint.charge_id).first()):
        return payment
    if hint.checkout_id:
        return payments.filter(checkout_id=hint.checkout_id).first() or adopt_checkout(name, hint.checkout_id, deadline)
    nearer = retries.call(name, lambda: provider.trace(hint), deadline)
    return _find(name, nearer, deadline) if nearer else None
