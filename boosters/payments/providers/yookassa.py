"""YooKassa, through its HTTP API: its own library sets no time-out. A checkout is a payment object."""

import re
from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any

import orjson
import requests
from django.conf import settings

from ..money import to_major, to_minor
from .interface import SOCKET_TIMEOUT, BadNotification, Checkout, Hint, Order, Page, Report, RetryableError, error_for

DEFAULT_API_URL = "https://api.yookassa.ru"

# Anyone may send a notification, and its id goes into the path of a request that carries the shop's key.
_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


def _call(method: str, path: str, **options: Any) -> Any:
    root = (settings.YOOKASSA_API_URL or DEFAULT_API_URL).rstrip("/").removesuffix("/v3")
    credentials = (settings.YOOKASSA_SHOP_ID, settings.YOOKASSA_SECRET_KEY)
    try:
        response = requests.request(
            method, f"{root}/v3/{path}", auth=credentials, timeout=SOCKET_TIMEOUT, allow_redirects=False, **options
        )
    except requests.RequestException:
        raise RetryableError("no connection") from None
    if response.status_code in (200, 201):
        return response.json()
    try:
        problem = dict(response.json())
    except (TypeError, ValueError):
        problem = {}
    codes = problem.get("code"), problem.get("parameter")
    raise error_for(response.status_code, *codes, message=problem.get("description"))


def _minor(amount: Mapping[str, Any] | None) -> int:
    return to_minor(Decimal(str(amount["value"])), amount["currency"]) if amount else 0


class YooKassa:
    def __init__(self) -> None:
        self.needs_email = bool(settings.YOOKASSA_VAT_CODE)

    def request_for(self, order: Order) -> dict[str, Any]:
        amount = {"value": str(to_major(order.amount, order.currency)), "currency": order.currency}
        body = {
            "amount": amount,
            "capture": True,
            "confirmation": {"type": "redirect", "return_url": order.return_url},
            "description": order.title,
            "metadata": order.metadata,
        }
        if self.needs_email:
            item = {
                "description": order.title,
                "quantity": "1",
                "measure": "piece",  # required by YooKassa's own receipts, and by tills of format 1.2
                "amount": amount,
                "vat_code": settings.YOOKASSA_VAT_CODE,
                "payment_mode": "full_payment",
                "payment_subject": "service",
            }
            body["receipt"] = {"customer": {"email": order.email}, "items": [item]}
        return body

    def open_checkout(self, request: dict[str, Any], key: str) -> Checkout:
        payment = _call("POST", "payments", json=request, headers={"Idempotence-Key": key})
        # A retry may find that the payment has expired. There is no page to pay on then, so the player goes back.
        if payment["status"] != "pending":
            return Checkout(payment["id"], request["confirmation"]["return_url"])
        return Checkout(payment["id"], payment["confirmation"]["confirmation_url"])

    def report(self, checkout_id: str, hint: Hint | None = None) -> Report:
        payment = _call("GET", f"payments/{checkout_id}")
        return Report(
            checkout_id=payment["id"],
            paid=payment["status"] == "succeeded",
            closed=payment["status"] == "canceled",
            amount=_minor(payment["amount"]),
            currency=payment["amount"]["currency"].upper(),
            metadata=payment.get("metadata") or {},
            test=payment.get("test") is True,
            refunded=_minor(payment.get("refunded_amount")),
        )

    def read_notification(self, body: bytes, headers: Mapping[str, str]) -> Hint | None:
        try:
            notification = orjson.loads(body)
            kind, about = notification.get("event", "payment").partition(".")[0], notification["object"]
            if kind not in ("payment", "refund"):
                return None
            field = "payment_id" if "payment_id" in about else "id"
            if not _ID.fullmatch(about[field]):
                raise BadNotification
        except (AttributeError, LookupError, TypeError, ValueError):
            raise BadNotification from None
        return Hint(other_id=about["id"]) if (kind, field) == ("refund", "id") else Hint(checkout_id=about[field])

    def trace(self, hint: Hint) -> Hint | None:
        return Hint(checkout_id=str(_call("GET", f"refunds/{hint.other_id}")["payment_id"]))

    def list_paid(self, since: datetime, cursor: str | None) -> Page:
        query = {"status": "succeeded", "created_at.gte": f"{since:%Y-%m-%dT%H:%M:%S}.000Z", "limit": 100}
        page = _call("GET", "payments", params={**query, "cursor": cursor})
        return Page({item["id"]: item.get("metadata") or {} for item in page["items"]}, page.get("next_cursor"))
