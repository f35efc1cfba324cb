"""Settling a payment: ask the provider how it stands, work out the coins due, and post the difference."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.core.clock import trusted_now
from collection.core.refusals import Refusal
from collection.events.webhooks import EventType, notify_webhooks
from collection.wallet.actions import post_entry
from collection.wallet.grants import OwnWallet, may_grant, record_grant
from collection.wallet.models import Entry, Reason

from .checkout import FIRST_CHECK, record_failure
from .models import Payment, Source, Status, Step
from .providers import provider_named, retries
from .providers.interface import Hint, NoSuchObject, ProviderError, Report

WATCHED_FOR = timedelta(days=120)  # about as long as a card's holder has to dispute a charge
MAX_PAUSE = timedelta(days=3)


class CannotAccept(Refusal):
    default_code = "cannot_accept"
    default_detail = _("This payment is not waiting to be credited.")


class StatusRequest(NamedTuple):
    number: int
    answered: int  # the last request that had been answered when this one was made


def settle(payment: Payment, source: Source, deadline: float, hint: Hint | None = None) -> None:
    """The only way that a payment brings or takes coins. If the provider fails, the sweep tries again later."""
    while True:
        status_request = _number_status_request(payment)
        try:
            report = _fetch_report(payment, hint, deadline)
        except ProviderError as error:
            record_failure(payment, error)
            # Live keys do not see test payments, so asking again would fail for good.
            if isinstance(error, NoSuchObject):
                Payment.objects.filter(pk=payment.pk, test=True, asked=status_request.number).update(
                    due_at=None, attempts=0
                )
            raise
        if _apply_report(payment, status_request, report, source):
            return


def _fetch_report(payment: Payment, hint: Hint | None, deadline: float) -> Report:
    provider = provider_named(payment.provider)
    return retries.call(payment.provider, lambda: provider.report(payment.checkout_id, hint), deadline)


@transaction.atomic
def _number_status_request(payment: Payment) -> StatusRequest:
    """Locks the payment."""
    payment = _lock(payment)
    payment.asked += 1
    if not payment.attempts:  # otherwise the sweep is already retrying, with back-off
        payment.due_at = timezone.now() + FIRST_CHECK
    payment.save(update_fields=["asked", "due_at"])
    return StatusRequest(payment.asked, payment.answered)


@transaction.atomic
def _apply_report(payment: Payment, status_request: StatusRequest, report: Report, source: Source) -> bool:
    """False if the provider must be asked again. Locks the payment, then its player."""
    payment = _lock(payment)
    if status_request.number < payment.answered:
        return True
    refunded = payment.refunded if report.refunded is None else report.refunded
    disputed = payment.disputed if report.disputed is None else report.disputed
    # A retry can make an earlier request reach the provider later. If two answers disagree, ask a third time.
    overlapped = payment.answered != status_request.answered
    if overlapped and report.paid and (refunded, disputed) != (payment.refunded, payment.disputed):
        return False
    payment.answered, payment.checked_at, payment.trouble = status_request.number, timezone.now(), ""
    payment.test, payment.charge_id = report.test, report.charge_id or payment.charge_id
    payment.clearing, kept = report.clearing, payment.kept
    if report.paid:
        # The tax is read only once. Release 1.0.0 held taxed payments, and support may have made up for them by hand.
        if not payment.paid_at:
            payment.paid_at, payment.tax = timezone.now(), report.tax
        payment.received, payment.received_currency = report.amount, report.currency
        payment.refunded, payment.disputed = refunded, disputed
        if report.refunded is None or report.disputed is None:
            payment.trouble = "its refunds or disputes could not be read"
    # Once paid, a payment loses money only by a refund or a dispute. It never becomes unpaid again.
    status = _paid_status(payment) if payment.paid_at else Status.CANCELLED if report.closed else Status.PENDING
    if (status, kept) != (payment.status, payment.kept):
        _record(payment, status, source, money=payment.kept - kept)
    # If a later request has no answer yet, the payment stays due.
    if status_request.number == payment.asked:
        payment.reschedule(_next_check(payment))
    payment.save()
    return True


@transaction.atomic
def accept_payment(payment: Payment, reason: str, *, staff: Player) -> int:
    """Credit a held payment, which from then on is like any other, and return the coins. Locks it, then its player."""
    payment = _lock(payment)
    if not (payment.player and can_accept(payment)):
        raise CannotAccept
    if not may_grant(staff, payment.player):
        raise OwnWallet
    payment.stray, payment.accepted = False, True
    _record(payment, _paid_status(payment), Source.STAFF, staff=staff, note=reason)
    payment.save()
    entry = Entry.objects.filter(player=payment.player_id).latest("pk")
    record_grant(entry, _("Held payment credited"), {_("payment"): (None, payment.pk)})
    return payment.credited


def can_accept(payment: Payment) -> bool:
    player = payment.player
    return payment.status == Status.HELD and payment.coins_paid_for > 0 and player is not None and not player.erased_at


def check_soon(payment: Payment) -> None:
    """A player who is looking at an open payment has probably just paid it: have the sweep ask now."""
    now = timezone.now()
    if payment.status == Status.PENDING and (payment.checked_at or payment.created_at) < now - FIRST_CHECK:
        Payment.objects.filter(pk=payment.pk, attempts=0, due_at__gt=now).update(due_at=now)


def _lock(payment: Payment) -> Payment:
    return Payment.objects.select_for_update(no_key=True).get(pk=payment.pk)


def _paid_status(payment: Payment) -> Status:
    if payment.kept and not payment.buys_coins:
        return Status.HELD
    if payment.disputed:
        return Status.DISPUTED
    if payment.refunded:
        return Status.PARTLY_REFUNDED if payment.kept else Status.REFUNDED
    return Status.PAID if payment.kept else Status.HELD


def _record(
    payment: Payment, status: Status, source: Source, *, money: int = 0, staff: Player | None = None, note: str = ""
) -> None:
    entry = _post_difference(payment, staff, note)
    payment.status, payment.changed_at = status, timezone.now()
    Step.objects.create(payment=payment, source=source, status=status, money=money, entry=entry)


def _post_difference(payment: Payment, staff: Player | None, note: str) -> Entry | None:
    difference = payment.coins_due - payment.credited
    if not difference or payment.player is None:
        return None
    Player.objects.lock(payment.player.pk, even_erased=True)
    if not payment.steps.filter(entry__isnull=False).exists():  # a dispute that is won is not a second payment
        notify_webhooks(EventType.PAYMENT_PAID, payment.player.pk, payment=payment.pk)
    payment.credited += difference
    reason = Reason.PAYMENT if difference > 0 else Reason.PAYMENT_REVERSAL
    cause = f"{payment.pk}:{payment.steps.count()}"
    return post_entry(payment.player, difference, reason, cause, staff=staff, note=note)


def _next_check(payment: Payment) -> datetime | None:
    """The longer nothing has happened, the less often the provider is asked."""
    now = timezone.now()
    quiet = now - payment.changed_at
    if payment.status == Status.CANCELLED or (quiet > WATCHED_FOR and trusted_now() - payment.changed_at > WATCHED_FOR):
        return None
    return now + min(max(quiet / 2, FIRST_CHECK), MAX_PAUSE)
