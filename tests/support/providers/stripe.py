"""A stand-in for Stripe. What a buyer or the dashboard would do is a method that returns the event for it."""

import copy
import hmac
import json
import secrets
import time
from urllib.parse import parse_qsl

from .server import StandIn

KEY, WEBHOOK_SECRET = "sk_test_loopback", "whsec_loopback"
FEATURES = ("automatic_tax", "managed_payments", "adaptive_pricing")
PRICE = "line_items[0][price_data]"
TAX_RATE = 0.083
# Some of the currencies that Stripe takes, each with its least charge and the step between charges, in minor units.
CHARGES = {"usd": (50, 1), "eur": (50, 1), "rub": (50, 1), "jpy": (50, 1), "isk": (100, 100), "kwd": (50, 10)}


def new_id(prefix):
    return f"{prefix}_{secrets.token_hex(8)}"


def event(kind, about):
    return {"id": new_id("evt"), "object": "event", "type": kind, "data": {"object": copy.deepcopy(about)}}


def signature(body, secret=WEBHOOK_SECRET, age=0):
    at = int(time.time()) - age
    return f"t={at},v1={hmac.new(secret.encode(), b'%d.%b' % (at, body), 'sha256').hexdigest()}"


class Stripe(StandIn):
    name, currency = "stripe", "USD"
    live = False  # whether its payments are real ones
    expands = True
    page_size = 100
    missing = ()  # the ends of paths that a gateway does not pass on
    # The account's settings, which hold for a session that leaves the parameter out.
    defaults = ()  # the FEATURES that are on
    tax_behavior = "exclusive"

    def __init__(self):
        super().__init__()
        self.intents, self.refunds, self.disputes = {}, [], []
        self.settings = {"STRIPE_SECRET_KEY": KEY, "STRIPE_WEBHOOK_SECRET": WEBHOOK_SECRET, "STRIPE_API_URL": self.url}

    def error(self, status, code, message=None):
        kind = "api_error" if status >= 500 else "invalid_request_error"
        return status, {"error": {"type": kind, "code": code, "message": message or code}}

    def answer(self, call):
        if call.headers["Authorization"] != f"Bearer {KEY}":
            return self.error(401, "bad_key", f"Invalid API Key provided: {call.headers['Authorization'].split()[-1]}")
        if call.method == "GET" and call.path.endswith(self.missing):
            return 404, {"error": "no such route"}
        match call.method, call.path.split("/")[1:]:
            case "POST", ["v1", "checkout", "sessions"]:
                form = dict(parse_qsl(call.body.decode()))
                if reason := self.refusal or self._objection(form):
                    return self.error(400, None, reason)
                return self.once(call.headers["Idempotency-Key"], form, lambda: self._create(form))
            case "GET", ["v1", "checkout", "sessions"]:
                return self._list(call, self.checkouts.values())
            case "GET", ["v1", "checkout", "sessions", id] if id in self.checkouts:
                session = self.checkouts[id]
                if self.expands and session["payment_intent"] and "payment_intent.latest_charge" in call.query.values():
                    intent = self.intents[session["payment_intent"]]
                    session = session | {"payment_intent": intent | {"latest_charge": self._charge(intent["id"])}}
                return 200, session
            case "GET", ["v1", "payment_intents", id] if id in self.intents:
                return 200, self.intents[id] | {"latest_charge": self._charge(id)["id"]}
            case "GET", ["v1", "charges", id] if (intent_id := id.replace("ch_", "pi_")) in self.intents:
                return 200, self._charge(intent_id)
            case "GET", ["v1", "disputes", id]:
                return 200, next(each for each in self.disputes if each["id"] == id)
            case "GET", ["v1", "refunds"]:
                return self._list(call, self.refunds)
            case "GET", ["v1", "disputes"]:
                return self._list(call, self.disputes)
        return self.error(404, "resource_missing")

    def _is_on(self, feature, form):
        asked = form.get(f"{feature}[enabled]")
        return feature in self.defaults if asked is None else asked.lower() == "true"

    def _objection(self, form):
        currency, amount = form[f"{PRICE}[currency]"], int(form[f"{PRICE}[unit_amount]"])
        if self._is_on("managed_payments", form) and f"{PRICE}[product_data][tax_code]" not in form:
            return "The product's tax code is missing, and Managed Payments requires one."
        if currency not in CHARGES:
            return f"Invalid currency: {currency}."
        least, step = CHARGES[currency]
        return "This amount cannot be charged." if amount < least or amount % step else None

    def _create(self, form):
        id, subtotal = new_id("cs_test"), int(form[f"{PRICE}[unit_amount]"]) * int(form["line_items[0][quantity]"])
        self.checkouts[id] = {
            "id": id,
            "object": "checkout.session",
            "livemode": self.live,
            "mode": form["mode"],
            "status": "open",
            "payment_status": "unpaid",
            "payment_intent": None,
            "amount_subtotal": subtotal,
            "amount_total": subtotal,
            "currency": form[f"{PRICE}[currency]"],
            **{feature: {"enabled": self._is_on(feature, form)} for feature in FEATURES},
            "tax_behavior": form.get(f"{PRICE}[tax_behavior]", self.tax_behavior),  # Stripe has it on the line item
            "metadata": {name[9:-1]: value for name, value in form.items() if name.startswith("metadata[")},
            "success_url": form["success_url"],
            "cancel_url": form["cancel_url"],
            "url": f"{self.url}/pay/{id}",
        }
        return self.checkouts[id]

    def _list(self, call, objects):
        filters = {name: value for name, value in call.query.items() if name in ("payment_intent", "status")}
        found = [each for each in objects if filters.items() <= each.items()]
        if after := call.query.get("starting_after"):
            found = found[[each["id"] for each in found].index(after) + 1 :]
        page, more = found[: self.page_size], len(found) > self.page_size
        return 200, {"object": "list", "url": call.path, "data": page, "has_more": more}

    def _charge(self, intent_id):
        refunds = [each for each in self.refunds if each["payment_intent"] == intent_id and each["status"] != "failed"]
        return {
            "id": intent_id.replace("pi_", "ch_"),
            "object": "charge",
            "payment_intent": intent_id,
            "amount_refunded": sum(refund["amount"] for refund in refunds),
            "disputed": any(dispute["payment_intent"] == intent_id for dispute in self.disputes),
        }

    def delivery(self, event):
        body = json.dumps(event).encode()
        return body, {"stripe_signature": signature(body)}

    def return_url(self, payment):
        return self.checkout_of(payment)["success_url"]

    def give_up_url(self, payment):
        return self.checkout_of(payment)["cancel_url"]

    def _complete(self, payment, intent_status):
        session = self.checkout_of(payment)
        id = session["payment_intent"] or new_id("pi")
        self.intents[id] = {"id": id, "object": "payment_intent", "status": intent_status}
        paid = "paid" if intent_status == "succeeded" else "unpaid"
        session.update(status="complete", payment_status=paid, payment_intent=id, url=None)
        return session

    def pay(self, payment, amount=None, currency=None):
        session = self.checkout_of(payment)
        kind = "async_payment_succeeded" if session["status"] == "complete" else "completed"
        subtotal, inclusive = amount or session["amount_subtotal"], session["tax_behavior"] == "inclusive"
        share = TAX_RATE / (1 + TAX_RATE) if inclusive else TAX_RATE
        tax = round(subtotal * share) if session["automatic_tax"]["enabled"] else 0
        session.update(
            amount_subtotal=subtotal,
            amount_total=subtotal if inclusive else subtotal + tax,
            total_details={"amount_tax": tax},
            currency=(currency or session["currency"]).lower(),
        )
        if session["adaptive_pricing"]["enabled"]:
            session["presentment_details"] = {"presentment_amount": subtotal * 4, "presentment_currency": "pln"}
        return event(f"checkout.session.{kind}", self._complete(payment, "succeeded"))

    def claim_paid(self, payment):
        return event("checkout.session.completed", self.checkout_of(payment) | {"payment_status": "paid"})

    def start_debit(self, payment):
        return event("checkout.session.completed", self._complete(payment, "processing"))

    def fail_debit(self, payment):
        return event("checkout.session.async_payment_failed", self._complete(payment, "requires_payment_method"))

    def cancel(self, payment):
        self.checkout_of(payment).update(status="expired", url=None)
        return event("checkout.session.expired", self.checkout_of(payment))

    def _against(self, payment, kind, amount, status):
        intent_id = self.checkout_of(payment)["payment_intent"]
        return {"id": new_id(kind), "object": kind, "payment_intent": intent_id, "amount": amount, "status": status}

    def refund(self, payment, amount):
        self.refunds.append(self._against(payment, "refund", amount, "succeeded"))
        return event("charge.refunded", self._charge(self.refunds[-1]["payment_intent"]))

    def fail_refund(self):
        self.refunds[-1]["status"] = "failed"
        return event("refund.failed", self.refunds[-1])

    def dispute(self, payment, amount, status="needs_response"):
        self.disputes.append(self._against(payment, "dispute", amount, status))
        return event("charge.dispute.created", self.disputes[-1])

    def change_evidence(self, text):
        before = self.disputes[-1].get("evidence")
        self.disputes[-1]["evidence"] = {"uncategorized_text": text}
        changed = event("charge.dispute.updated", self.disputes[-1])
        changed["data"]["previous_attributes"] = {"evidence": before}
        return changed

    def close_dispute(self, status):
        self.disputes[-1]["status"] = status
        return event("charge.dispute.closed", self.disputes[-1])
