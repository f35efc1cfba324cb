"""Starting a payment. No provider is called inside a transaction, so the pending row comes first, then its checkout."""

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
from collection.core.idempotency import IdempotencyKeyReused
from collection.core.refusals import Refusal, Unavailable

from .metadata import write_metadata
from .models import CoinPack, Payment, ProviderName, Source, Status, Step
from .packs import packs_for
from .providers import provider_named, retries
from .providers.interface import Checkout, Order, ProviderError

logger = logging.getLogger(__name__)

# Providers keep their own keys this long. Past it, asking again could open a second checkout.
PROVIDER_KEY_LIFE = timedelta(days=1)
FIRST_CHECK = timedelta(seconds=5)


class ProviderUnavailable(Unavailable):
    default_detail = _("The payment service is not answering. Nothing has been charged. Try again in a moment.")
    wait = 5


class KeyReused(IdempotencyKeyReused):
    default_detail = _("This Idempotency-Key was used for another pack. Make a new key for each request.")


class EmailRequired(Refusal):
    default_code = "email_required"
    default_detail = _("The receipt is sent by e-mail. Add an address to your account, then pay.")


def start_payment(player: Player, pack_code: str, key: str = "") -> tuple[Payment, bool]:
    """Return the payment with its checkout, and whether this repeats an earlier request with the same key."""
    deadline = retries.new_deadline()
    payment = _place_order(player, pack_code, key)
    try:
        open_checkout(payment, deadline)
    except ProviderError:
        raise ProviderUnavailable from None
    return payment, not Payment.objects.filter(pk=payment.pk, handed_over=False).update(handed_over=True)


@transaction.atomic
def _place_order(player: Player, pack_code: str, key: str) -> Payment:
    """Locks the player."""
    if player.is_guest:
        raise RegistrationRequired
    earlier = player.payments.filter(key=key) if key else player.payments.none()
    # This comes first, because a payment's row must be locked before its player's.
    earlier.filter(created_at__lte=trusted_now() - PROVIDER_KEY_LIFE).update(key="")
    Player.objects.lock(player.pk)
    if payment := earlier.first():
        if payment.pack != pack_code:
            raise KeyReused
        return payment
    pack = next((pack for pack in packs_for(player) if pack.code == pack_code), None)
    if pack is None:
        raise ValidationError({"pack": [_("This pack is not on offer. See the shop for those that are.")]})
    if provider_named(pack.provider).needs_email and not player.email:
        raise EmailRequired
    payment = Payment.objects.create(
        player=player,
        number=player.payments.count() + 1,
        key=key,
        pack=pack.code,
        title=_title(pack),
        site_url=settings.PUBLIC_URL,
        provider=pack.provider,
        coins=pack.coins,
        amount=pack.amount,
        currency=pack.currency,
        due_at=timezone.now() + 3 * FIRST_CHECK,
    )
    Step.objects.create(payment=payment, source=Source.PLAYER, status=Status.PENDING)
    return payment


def _title(pack: CoinPack) -> str:
    # A fiscal receipt is a Russian document, whatever the player reads.
    with translation.override("ru" if pack.provider == ProviderName.YOOKASSA else translation.get_language()):
        return gettext("Morigard game coins: %d") % pack.coins


def open_checkout(payment: Payment, deadline: float) -> None:
    """Open a checkout for the payment if it has none, or raise ProviderError."""
    if payment.checkout_url:
        return
    try:
        # Waiting for a parallel request holds a thread just as calling the provider does, so both take a slot.
        with retries.call_slot(payment.provider, deadline):
            while not (payment.checkout_url or _claim_and_open(payment, deadline)):
                time.sleep(0.05)
                payment.refresh_from_db()
    except ProviderError as error:
        record_failure(payment, error)
        raise


def _claim_and_open(payment: Payment, deadline: float) -> bool:
    """Return False if another request is opening the checkout, or has just opened it."""
    if (left := deadline - time.monotonic()) <= 0:
        raise ProviderError("no answer in time")
    row, now = Payment.objects.filter(pk=payment.pk, checkout_url=""), timezone.now()
    free = row.filter(Q(opening_until=None) | Q(opening_until__lte=now))
    if not free.update(opening_until=now + timedelta(seconds=left)):
        return False
    try:
        checkout = _ask_for_checkout(payment, deadline)
    except ProviderError:
        row.update(opening_until=None)
        raise
    row.update(
        checkout_id=checkout.id,
        checkout_url=checkout.url,
        opening_until=None,
        trouble="",
        due_at=timezone.now() + FIRST_CHECK,
        attempts=0,
    )
    payment.refresh_from_db()
    return True


def _ask_for_checkout(payment: Payment, deadline: float) -> Checkout:
    provider = provider_named(payment.provider)
    order = Order(
        id=str(payment.pk),
        title=payment.title,
        amount=payment.amount,
        currency=payment.currency,
        return_url=f"{payment.site_url}/#/shop?payment={payment.pk}",
        email=payment.player.email if payment.player else "",
        metadata=write_metadata(payment),
    )
    checkout = retries.call_with_retries(lambda: provider.open_checkout(order), deadline)
    if not (checkout.id and str(checkout.url).startswith(("https://", "http://"))):
        raise ProviderError("a checkout without an address")
    return checkout


def record_failure(payment: Payment, error: ProviderError) -> None:
    logger.warning("Payment %s at %s: %s", payment.pk, payment.provider, error)
    Payment.objects.filter(pk=payment.pk).update(trouble=str(error)[:200])


@transaction.atomic
def abandon(payment: Payment) -> None:
    """Cancel a payment that never got its checkout, and so cannot have been paid. Locks the payment."""
    unopened = Payment.objects.filter(pk=payment.pk, checkout_id="", status=Status.PENDING)
    if unopened.update(status=Status.CANCELLED, changed_at=timezone.now(), due_at=None, attempts=0):
        Step.objects.create(payment=payment, source=Source.SWEEP, status=Status.CANCELLED)
