"""Stripe's hosted Checkout. A checkout is a Checkout Session, and its charge is a PaymentIntent."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any

import requests
import stripe
from django.conf import settings

from .interface import (
    SOCKET_TIMEOUT,
    BadNotification,
    Checkout,
    Hint,
    NoSuchObject,
    Order,
    Page,
    ProviderError,
    RefusedError,
    Report,
    RetryableError,
    error_for,
)

stripe.enable_telemetry = False

# An inquiry, whose statuses begin with "warning", takes no money.
_HARMLESS_DISPUTES = ("won", "prevented", "warning_")
_FAILED_REFUNDS = ("failed", "canceled")
# In these events the object is a dispute or a refund, which refers to its charge.
_ABOUT_A_CHARGE = ("charge.dispute.", "charge.refund.", "refund.")


def _id(related: Any) -> str:
    return str(related["id"] if isinstance(related, dict) else related or "")


def _expanded(related: Any, service: Any) -> dict[str, Any]:
    """Fetch an object that came as an id, or return it if it came expanded. Empty if it cannot be found."""
    if isinstance(related, str) and related:
        with suppress(NoSuchObject):
            related = service.retrieve(related).to_dict()
    return related if isinstance(related, dict) else {}


def _is_about(item: dict[str, Any], intent_id: str) -> bool:
    return _id(item.get("payment_intent", intent_id)) == intent_id


def _list_all(fetch: Callable[..., Any], intent_id: str) -> list[dict[str, Any]] | None:
    """Every item of a list for one PaymentIntent, or None if the list answers 404."""
    items: list[dict[str, Any]] = []
    query = {"payment_intent": intent_id, "limit": 100}
    with suppress(NoSuchObject):
        while True:
            page = fetch(query).to_dict()
            items += [item for item in page["data"] if _is_about(item, intent_id)]
            if not page.get("has_more"):
                return items
            query["starting_after"] = page["data"][-1]["id"]
    return None


def _refunded(api: Any, intent_id: str, charge: dict[str, Any]) -> int | None:
    """The list is better than the charge's total, since it says which refunds have failed."""
    total: int | None = charge.get("amount_refunded")
    if total == 0 or (refunds := _list_all(api.refunds.list, intent_id)) is None:
        return total
    standing = sum(int(refund["amount"]) for refund in refunds if refund["status"] not in _FAILED_REFUNDS)
    return standing if refunds else total or 0


def _disputed(api: Any, intent_id: str, charge: dict[str, Any], named: str) -> int | None:
    if charge.get("disputed") is False and not named:
        return 0
    if (disputes := _list_all(api.disputes.list, intent_id)) is None:
        dispute = _expanded(named or charge.get("dispute"), api.disputes)
        if not (dispute and _is_about(dispute, intent_id)):
            return None
        disputes = [dispute]
    return sum(int(dispute["amount"]) for dispute in disputes if not dispute["status"].startswith(_HARMLESS_DISPUTES))


class _Http(stripe.RequestsClient):
    def request(self, *args: Any, **kwargs: Any) -> Any:
        answer = super().request(*args, **kwargs)
        if answer[1] == 404:  # the library fails on a 404 from a gateway, which is not JSON
            raise error_for(404)
        return answer


def _translated(error: stripe.StripeError) -> ProviderError:
    if not error.http_status:
        return RetryableError("no connection")
    advice = (error.headers or {}).get("Stripe-Should-Retry")
    kind: type[ProviderError] | None = None
    if advice == "true" or isinstance(error, stripe.RateLimitError):
        kind = RetryableError
    elif advice == "false" and error.http_status >= 500:  # Stripe has stored this failure under the request's key
        kind = RefusedError
    # Without `error.error` the answer was not Stripe's, and the library's message quotes the whole of it.
    message = error.user_message if error.error else ""
    return error_for(error.http_status, error.code, getattr(error, "param", None), message=message, kind=kind)


@contextmanager
def _api() -> Iterator[Any]:
    with requests.Session() as connection:
        client = stripe.StripeClient(
            settings.STRIPE_SECRET_KEY,
            base_addresses={"api": settings.STRIPE_API_URL.rstrip("/").removesuffix("/v1") or stripe.DEFAULT_API_BASE},
            http_client=_Http(timeout=SOCKET_TIMEOUT, session=connection),
            max_network_retries=0,  # `call` retries, within its deadline
        )
        try:
            yield client.v1
        except stripe.StripeError as error:
            raise _translated(error) from None


class Stripe:
    needs_email = False

    def request_for(self, order: Order) -> dict[str, Any]:
        price = {
            "currency": order.currency.lower(),
            "unit_amount": order.amount,
            "tax_behavior": "inclusive",
            "product_data": {"name": order.title},
        }
        request: dict[str, Any] = {
            "mode": "payment",
            "line_items": [{"price_data": price, "quantity": 1}],
            "client_reference_id": order.id,
            "metadata": order.metadata,
            "payment_intent_data": {"metadata": order.metadata},
            "success_url": order.return_url,
            "cancel_url": order.cancel_url,
            # Left out, these and `tax_behavior` follow the account's settings. Those could change the price or its
            # currency, or demand a tax code.
            "adaptive_pricing": {"enabled": False},
            "managed_payments": {"enabled": False},
        }
        # An account that collects tax by default may be bound by law to go on doing so.
        if settings.STRIPE_AUTOMATIC_TAX != "account":
            request["automatic_tax"] = {"enabled": settings.STRIPE_AUTOMATIC_TAX == "on"}
        return request

    def open_checkout(self, request: dict[str, Any], key: str) -> Checkout:
        with _api() as api:
            session = api.checkout.sessions.create(request, {"idempotency_key": key})
        return Checkout(session["id"], session["url"])

    def report(self, checkout_id: str, hint: Hint | None = None) -> Report:
        with _api() as api:
            session = api.checkout.sessions.retrieve(
                checkout_id, {"expand": ["payment_intent.latest_charge"]}
            ).to_dict()
            intent_id = _id(session.get("payment_intent"))
            intent = _expanded(session.get("payment_intent"), api.payment_intents)
            paid, closed = session.get("payment_status") == "paid", session.get("status") == "expired"
            refunded = disputed = None
            if paid and intent_id:
                charge = _expanded(intent.get("latest_charge") or (hint and hint.other_id), api.charges)
                charge = charge if _is_about(charge, intent_id) else {}
                refunded = _refunded(api, intent_id, charge)
                disputed = _disputed(api, intent_id, charge, hint.dispute_id if hint else "")
            elif session.get("status") == "complete":
                # A bank debit fails days after its session is complete, and only the intent says so.
                closed = intent.get("status") in ("requires_payment_method", "canceled")
        # Another shop on the account may have sessions that only save a card, and those have no price.
        total = int(session["amount_total"] or 0)
        return Report(
            checkout_id=checkout_id,
            paid=paid,
            closed=closed,
            clearing=session.get("status") == "complete" and not (paid or closed),
            amount=total,
            tax=max(total - int(session.get("amount_subtotal") or total), 0),
            currency=(session["currency"] or "").upper(),
            metadata=session.get("metadata") or {},
            test=session.get("livemode") is False,
            charge_id=intent_id,
            refunded=refunded,
            disputed=disputed,
        )

    def read_notification(self, body: bytes, headers: Mapping[str, str]) -> Hint | None:
        signature, secret = headers.get("Stripe-Signature", ""), settings.STRIPE_WEBHOOK_SECRET
        try:
            stripe.WebhookSignature.verify_header(body.decode(), signature, secret, stripe.Webhook.DEFAULT_TOLERANCE)
            event = json.loads(body)
            kind = event["type"]
            if kind.startswith("checkout.session."):
                return Hint(checkout_id=_id(event["data"]["object"]))
            if kind.startswith(("charge.", "refund.")):
                about = event["data"]["object"]
                return Hint(
                    charge_id=_id(about.get("payment_intent")),
                    other_id=_id(about.get("charge") if kind.startswith(_ABOUT_A_CHARGE) else about),
                    dispute_id=_id(about) if kind.startswith("charge.dispute.") else "",
                )
        except (stripe.SignatureVerificationError, AttributeError, LookupError, TypeError, ValueError):
            raise BadNotification from None
        return None

    def trace(self, hint: Hint) -> Hint | None:
        with _api() as api:
            if hint.charge_id:
                sessions = _list_all(api.checkout.sessions.list, hint.charge_id)
                return Hint(checkout_id=sessions[0]["id"]) if sessions else None
            intent_id = _id(_expanded(hint.other_id, api.charges).get("payment_intent"))
        return Hint(charge_id=intent_id) if intent_id else None

    def list_paid(self, since: datetime, cursor: str | None) -> Page:
        query = {"status": "complete", "created": {"gte": int(since.timestamp())}, "limit": 100}
        with _api() as api:
            page = api.checkout.sessions.list(query | ({"starting_after": cursor} if cursor else {})).to_dict()
        checkouts = {session["id"]: session.get("metadata") or {} for session in page["data"]}
        return Page(checkouts, page["data"][-1]["id"] if page.get("has_more") else None)
