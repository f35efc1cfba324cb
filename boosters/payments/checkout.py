"""Starting a payment. No provider is called inside a transaction, so the pending row comes first, then its checkout."""

import json
import logging
import time
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import ValidationError

from collection.accounts.credentials import RegistrationRequired
from collection.accounts.models import Player
from collection.core.clock import trusted_now
from collection.core.contact import write_to_support
from collection.core.idempotency import IdempotencyKeyReused
from collection.core.refusals import Refusal, Unavailable

from ..offers import all_offers
from .metadata import write_metadata
from .models import CoinPack, Payment, ProviderName, Source, Status, Step
from .packs import packs_for
from .providers import provider_named, retries
from .providers.interface import Checkout, KeyRejected, NoSuchObject, Order, ProviderError, RefusedError
from .return_urls import return_url

logger = logging.getLogger(__name__)

# Providers keep their own keys this long. Past it, asking again could open a second checkout.
PROVIDER_KEY_LIFE = timedelta(days=1)
FIRST_CHECK = timedelta(seconds=5)


class ProviderUnavailable(Unavailable):
    default_detail = _("The payment service is not answering. Nothing has been charged. Try again in a moment.")
    wait = 5


class PaymentRefused(Refusal):
    default_code = "payment_refused"
    default_detail = _("The payment service has refused this purchase. Nothing has been charged. Try another pack.")

    def __init__(self) -> None:
        super().__init__(f"{self.default_detail} {_('Still refused?')} {write_to_support()}")


class KeyReused(IdempotencyKeyReused):
    default_detail = _("This Idempotency-Key was used for another purchase. Make a new key for each request.")


class EmailRequired(Refusal):
    default_code = "email_required"
    default_detail = _("The receipt is sent by e-mail. Add an address to your account, then pay.")


def start_payment(player: Player, pack_code: str, key: str = "", return_to: str = "") -> tuple[Payment, bool]:
    """Return the payment with its checkout, and whether this repeats an earlier request with the same key."""
    deadline = retries.new_deadline()
    payment, new = _place_order(player, pack_code, key, return_to)
    try:
        open_checkout(payment, Source.PLAYER, deadline, new=new)
    except ProviderError:
        raise ProviderUnavailable from None
    if not payment.checkout_url:
        raise PaymentRefused
    return payment, not Payment.objects.filter(pk=payment.pk, handed_over=False).update(handed_over=True)


@transaction.atomic
def _place_order(player: Player, pack_code: str, key: str, return_to: str) -> tuple[Payment, bool]:
    """Return the payment, and whether it is new. Locks the player."""
    if player.is_guest:
        raise RegistrationRequired
    earlier = player.payments.filter(key=key) if key else player.payments.none()
    # This comes first, because a payment's row must be locked before its player's.
    earlier.filter(created_at__lte=trusted_now() - PROVIDER_KEY_LIFE).update(key="")
    Player.objects.lock(player.pk)
    if payment := earlier.first():
        if (payment.pack, payment.return_url) != (pack_code, return_to):
            raise KeyReused
        return payment, False
    if return_to and return_to not in settings.PAYMENT_RETURN_URLS:
        raise ValidationError({"return_url": [_("This address is not listed in MORIGARD_PAYMENT_RETURN_URLS.")]})
    pack = next((pack for pack in packs_for(player, all_offers(player)) if pack.code == pack_code), None)
    if pack is None:
        raise ValidationError({"pack": [_("This pack is not on offer. See the shop for those that are.")]})
    if provider_named(pack.provider).needs_email and not player.email:
        raise EmailRequired
    payment = Payment(
        player=player,
        number=player.payments.count() + 1,
        key=key,
        pack=pack.code,
        title=_title(pack),
        site_url=settings.PUBLIC_URL,
        return_url=return_to,
        provider=pack.provider,
        coins=pack.coins,
        amount=pack.amount,
        currency=pack.currency,
        due_at=timezone.now() + 3 * FIRST_CHECK,
    )
    payment.request = _write_request(payment)
    payment.save()
    Step.objects.create(payment=payment, source=Source.PLAYER, status=Status.PENDING)
    return payment, True


def _title(pack: CoinPack) -> str:
    # A fiscal receipt is a Russian document, whatever the player reads.
    with translation.override("ru" if pack.provider == ProviderName.YOOKASSA else translation.get_language()):
        return gettext("Morigard game coins: %d") % pack.coins


def _write_request(payment: Payment) -> str:
    order = Order(
        id=str(payment.pk),
        title=payment.title,
        amount=payment.amount,
        currency=payment.currency,
        return_url=return_url(payment),
        cancel_url=return_url(payment, unpaid=True),
        email=payment.player.email if payment.player else "",
        metadata=write_metadata(payment),
    )
    return json.dumps(provider_named(payment.provider).request_for(order), ensure_ascii=False)


def open_checkout(payment: Payment, source: Source, deadline: float, *, new: bool = False) -> None:
    """Give the payment its checkout, or cancel it if the provider refuses. Other failures raise ProviderError."""
    if not _awaits_checkout(payment):
        return
    try:
        # Waiting for a parallel request holds a thread just as calling the provider does, so both take a slot.
        with retries.call_slot(payment.provider, deadline):
            while _awaits_checkout(payment):
                if not _claim_and_open(payment, source, deadline, new):
                    time.sleep(0.05)
                payment.refresh_from_db()
    except ProviderError as error:
        record_failure(payment, error)
        raise


def _awaits_checkout(payment: Payment) -> bool:
    return payment.status != Status.CANCELLED and not payment.checkout_url


def _claim_and_open(payment: Payment, source: Source, deadline: float, new: bool) -> bool:
    """Return False if another request is opening the checkout, or has just had the provider's answer."""
    if (left := deadline - time.monotonic()) <= 0:
        raise ProviderError("no answer in time")
    # A checkout that comes late, for a payment that was cancelled meanwhile, is not stored. So nobody can pay it.
    row, now = Payment.objects.filter(pk=payment.pk, checkout_url="").exclude(status=Status.CANCELLED), timezone.now()
    free = row.filter(Q(opening_until=None) | Q(opening_until__lte=now))
    if not free.update(opening_until=now + timedelta(seconds=left)):
        return False
    try:
        checkout = _ask_for_checkout(payment, deadline)
    except ProviderError as error:
        if not _is_final(error, new):
            row.update(opening_until=None)
            raise
        logger.error("Payment %s was refused by %s: %s", payment.pk, payment.provider, error)
        abandon(payment, source, refusal=str(error))
        return True
    row.update(
        checkout_id=checkout.id,
        checkout_url=checkout.url,
        request="",
        opening_until=None,
        trouble="",
        due_at=timezone.now() + FIRST_CHECK,
        attempts=0,
    )
    return True


def _is_final(error: ProviderError, new: bool) -> bool:
    """Whether the error shows that the player has no checkout to pay.

    A provider that had opened one would send it again, but not to a wrong key or at a wrong address. And an older row
    may be from a backup that was made just before the player got the checkout.
    """
    return isinstance(error, RefusedError) and (new or not isinstance(error, KeyRejected | NoSuchObject))


def _ask_for_checkout(payment: Payment, deadline: float) -> Checkout:
    provider = provider_named(payment.provider)
    request = json.loads(payment.request or _write_request(payment))  # release 1.0.0 stored none
    checkout = retries.call_with_retries(lambda: provider.open_checkout(request, str(payment.pk)), deadline)
    if not (checkout.id and str(checkout.url).startswith(("https://", "http://"))):
        raise ProviderError("a checkout without an address")
    return checkout


def record_failure(payment: Payment, error: ProviderError) -> None:
    logger.warning("Payment %s at %s: %s", payment.pk, payment.provider, error)
    Payment.objects.filter(pk=payment.pk).update(trouble=str(error)[:200])


@transaction.atomic
def abandon(payment: Payment, source: Source, *, refusal: str = "") -> None:
    """Cancel a payment that never got its checkout. Locks the payment."""
    unopened = Payment.objects.filter(pk=payment.pk, checkout_id="", status=Status.PENDING)
    if unopened.update(
        status=Status.CANCELLED, refusal=refusal, request="", changed_at=timezone.now(), due_at=None, attempts=0
    ):
        Step.objects.create(payment=payment, source=source, status=Status.CANCELLED)
