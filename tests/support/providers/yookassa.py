"""A stand-in for YooKassa. What a buyer or the dashboard would do is a method that returns the event for it."""

import base64
import copy
import json
import re
import uuid

from .server import StandIn

SHOP_ID, KEY = "100500", "test_loopback"
CURRENCIES = ("RUB", "USD", "EUR", "KZT")  # some of those that YooKassa takes


def money(kopecks, currency="RUB"):
    return {"value": f"{kopecks // 100}.{kopecks % 100:02}", "currency": currency}


def kopecks(amount):
    return int(amount["value"].replace(".", ""))


def event(kind, about):
    return {"type": "notification", "event": kind, "object": copy.deepcopy(about)}


class YooKassa(StandIn):
    name, currency = "yookassa", "RUB"
    page_size = 100
    needs_receipt = False  # a setting of the account

    def __init__(self):
        super().__init__()
        self.refunds = {}
        self.settings = {"YOOKASSA_SHOP_ID": SHOP_ID, "YOOKASSA_SECRET_KEY": KEY, "YOOKASSA_API_URL": f"{self.url}/v3"}

    def error(self, status, code, description=None):
        return status, {"type": "processing" if status == 202 else "error", "code": code, "description": description}

    def answer(self, call):
        if call.headers["Authorization"] != "Basic " + base64.b64encode(f"{SHOP_ID}:{KEY}".encode()).decode():
            return self.error(401, "invalid_credentials")
        match call.method, call.path.split("/")[1:]:
            case "POST", ["v3", "payments"]:
                body, key = json.loads(call.body), call.headers.get("Idempotence-Key", "")
                if not (0 < len(key) <= 64 and re.fullmatch(r"\d+\.\d\d", body["amount"]["value"])):
                    return self.error(400, "invalid_request")
                if reason := self.refusal or self._objection(body):
                    return self.error(400, "invalid_request", reason)
                return self.once(key, body, lambda: self._create(body))
            case "GET", ["v3", "payments"]:
                found = [each for each in self.checkouts.values() if each["status"] == call.query["status"]]
                start = int(call.query.get("cursor", 0))
                end = start + self.page_size
                more = {"next_cursor": str(end)} if found[end:] else {}
                return 200, {"type": "list", "items": found[start:end], **more}
            case "GET", ["v3", "payments", id] if id in self.checkouts:
                return 200, self.checkouts[id]
            case "GET", ["v3", "refunds", id] if id in self.refunds:
                return 200, self.refunds[id]
        return self.error(404, "not_found")

    def _objection(self, body):
        amount, receipt = body["amount"], body.get("receipt")
        if amount["currency"] not in CURRENCIES or (amount["currency"] == "RUB" and kopecks(amount) < 100):
            return "This amount cannot be charged"
        if not receipt:
            return "Receipt is missing or illegal" if self.needs_receipt else None
        legal = receipt["customer"]["email"] and all(1 <= item["vat_code"] <= 12 for item in receipt["items"])
        return None if legal else "Receipt is missing or illegal"

    def _create(self, body):
        id = str(uuid.uuid4())
        confirmation = body["confirmation"] | {"confirmation_url": f"{self.url}/pay/{id}"}
        self.checkouts[id] = body | {"id": id, "status": "pending", "test": True, "confirmation": confirmation}
        return self.checkouts[id]

    def delivery(self, event):
        return json.dumps(event).encode(), {}

    def return_url(self, payment):
        return self.checkout_of(payment)["confirmation"]["return_url"]

    give_up_url = return_url

    def pay(self, payment, amount=None, currency=None):
        checkout = self.checkout_of(payment)
        checkout["status"] = "succeeded" if checkout.get("capture") else "waiting_for_capture"
        checkout["amount"] = money(amount or kopecks(checkout["amount"]), currency or self.currency)
        return event(f"payment.{checkout['status']}", checkout)

    def claim_paid(self, payment):
        return event("payment.succeeded", self.checkout_of(payment) | {"status": "succeeded"})

    def cancel(self, payment):
        self.checkout_of(payment)["status"] = "canceled"
        return event("payment.canceled", self.checkout_of(payment))

    def refund(self, payment, amount):
        checkout, id = self.checkout_of(payment), str(uuid.uuid4())
        checkout["refunded_amount"] = money(kopecks(checkout.get("refunded_amount", money(0))) + amount)
        self.refunds[id] = {"id": id, "payment_id": checkout["id"], "status": "succeeded", "amount": money(amount)}
        return event("refund.succeeded", self.refunds[id])
