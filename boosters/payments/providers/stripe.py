"""Stripe's hosted Checkout. A checkout is a Checkout Session, and its charge is a PaymentIntent."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import requests
import stripe
from django.conf import settings

from .interface import SOCKET_TIMEOUT, BadNotification, Checkout, Hint, Order, Page, Report, Unsure, error_for

stripe.enable_telemetry = False

# An inquiry, whose statuses begin with "warning", takes no money.
_HARMLESS_DISPUTES = ("won", "prevented", "warning_")
_FAILED_REFUNDS = ("failed", "canceled")


def _id(related: Any) -> str:
    return str(related["id"] if isinstance(related, dict) else related or "")


def _expanded(related: Any) -> dict[str, Any]:
    return related if isinstance(related, dict) else {}


@contextmanager
def _api() -> Iterator[Any]:
    with requests.Session() as connection:
        client = stripe.StripeClient(
            settings.STRIPE_SECRET_KEY,
            base_addresses={"api": settings.STRIPE_API_URL.rstrip("/").removesuffix("/v1") or stripe.DEFAULT_API_BASE},
            http_client=stripe.RequestsClient(timeout=SOCKET_TIMEOUT, session=connection),
            max_network_retries=0,  # `ask` retries, within its deadline
        )
        try:
            yield client.v1
        except stripe.StripeError as error:
            if not error.http_status:
                raise Unsure("no connection") from None
            raise error_for(error.http_status, error.code, getattr(error, "param", None)) from None


class Stripe:
    needs_email = False

    def open_checkout(self, order: Order) -> Checkout:
        price = {"currency": order.currency.lower(), "unit_amount": order.amount, "product_data": {"name": order.title}}
        parameters = {
            "mode": "payment",
            "line_items": [{"price_data": price, "quantity": 1}],
            "client_reference_id": order.id,
            "metadata": order.metadata,
            "payment_intent_data": {"metadata": order.metadata},
            "success_url": order.return_url,
            "cancel_url": order.return_url,
        }
        with _api() as api:
            session = api.checkout.sessions.create(parameters, {"idempotency_key": order.id})
        return Checkout(session["id"], session["url"])

    def report(self, checkout_id: str) -> Report:
        with _api() as api:
            session = api.checkout.sessions.retrieve(
                checkout_id, {"expand": ["payment_intent.latest_charge"]}
            ).to_dict()
            intent_id, intent = _id(session.get("payment_intent")), _expanded(session.get("payment_intent"))
            paid, closed = session.get("payment_status") == "paid", session.get("status") == "expired"
            refunded = disputed = 0
            if paid and intent_id:
                refunded, disputed = self._given_back(api, intent_id, _expanded(intent.get("latest_charge")))
            elif intent_id and session.get("status") == "complete":
                # A bank debit fails days after its session is complete, and only the intent says so.
                intent = intent or api.payment_intents.retrieve(intent_id).to_dict()
                closed = intent.get("status") in ("requires_payment_method", "canceled")
        return Report(
            checkout_id=checkout_id,
            paid=paid,
            closed=closed,
            amount=int(session["amount_total"]),
            currency=session["currency"].upper(),
            metadata=session.get("metadata") or {},
            test=session.get("livemode") is False,
            charge_id=intent_id,
            refunded=refunded,
            disputed=disputed,
        )

    def _given_back(self, api: Any, intent_id: str, charge: dict[str, Any]) -> tuple[int, int]:
        """Refunded, and disputed. The charge spares a list only by saying that there is nothing on it."""
        query = {"payment_intent": intent_id, "limit": 100}
        refunds = [] if charge.get("amount_refunded") == 0 else api.refunds.list(query).auto_paging_iter()
        disputes = [] if charge.get("disputed") is False else api.disputes.list(query).auto_paging_iter()
        return (
            sum(refund["amount"] for refund in refunds if refund["status"] not in _FAILED_REFUNDS),
            sum(dispute["amount"] for dispute in disputes if not dispute["status"].startswith(_HARMLESS_DISPUTES)),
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
                return Hint(charge_id=_id(about.get("payment_intent")), other_id=_id(about.get("charge")))
        except (stripe.SignatureVerificationError, AttributeError, LookupError, TypeError, ValueError):
            raise BadNotification from None
        return None

    def trace(self, hint: Hint) -> str | None:
        with _api() as api:
            intent_id = hint.charge_id or (hint.other_id and _id(api.charges.retrieve(hint.other_id)["payment_intent"]))
            sessions = api.checkout.sessions.list({"payment_intent": intent_id})["data"] if intent_id else []
        return sessions[0]["id"] if sessions else None

    def list_paid(self, since: datetime, cursor: str | None) -> Page:
        query = {"status": "complete", "created": {"gte": int(since.timestamp())}, "limit": 100}
        with _api() as api:
            page = api.checkout.sessions.list(query | ({"starting_after": cursor} if cursor else {})).to_dict()
        checkouts = {session["id"]: session.get("metadata") or {} for session in page["data"]}
        return Page(checkouts, page["data"][-1]["id"] if page.get("has_more") else None)
