import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, Protocol

SOCKET_TIMEOUT = 8
MAX_REASON_LENGTH = 600

# A provider's explanation may quote an e-mail address or part of a key.
_PRIVATE = re.compile(r"\S+@\S+|\b(?:[sr]k_)?(?:live|test)_[\w*-]+")


class ProviderError(Exception):
    """The provider gave no answer to act on. The message is for staff, and holds no key and no personal data."""


class RetryableError(ProviderError):
    """The same request may succeed if it is sent again."""


class RefusedError(ProviderError):
    """The provider has turned the request down, and would do so again."""


class KeyRejected(RefusedError):
    """The site's key is wrong, or may not do this."""


class NoSuchObject(RefusedError):
    pass


class BadNotification(Exception):
    pass


def _kind_of(status: int) -> type[ProviderError]:
    if status in (202, 408, 409, 424, 429) or status >= 500:
        return RetryableError
    if status in (401, 403):
        return KeyRejected
    if status == 404:
        return NoSuchObject
    return RefusedError if status >= 400 else ProviderError


def error_for(
    status: int, *codes: object, message: object = "", kind: type[ProviderError] | None = None
) -> ProviderError:
    """The error for an HTTP status, with the provider's own codes and explanation."""
    kind = kind or _kind_of(status)
    heading = " ".join(str(part) for part in ("HTTP", status, *codes) if part)
    explanation = _PRIVATE.sub("…", str(message or "")[:MAX_REASON_LENGTH])
    reason = f"{heading}: {explanation}" if explanation else heading
    return kind("".join(mark if mark.isprintable() else " " for mark in reason))


@dataclass(frozen=True)
class Order:
    id: str
    title: str
    amount: int
    currency: str
    return_url: str
    cancel_url: str  # for a provider that tells a player who gives up from one who has paid
    email: str
    metadata: dict[str, str]


class Checkout(NamedTuple):
    id: str
    url: str


@dataclass(frozen=True)
class Report:
    """A checkout's status, as the provider reports it."""

    checkout_id: str
    paid: bool
    closed: bool  # it can no longer be paid
    amount: int
    currency: str
    metadata: Mapping[str, str]
    tax: int = 0  # the part of `amount` that was added to the price
    clearing: bool = False
    test: bool = False
    charge_id: str = ""
    # None if the provider could not be asked for the amount, which is not the same as zero.
    refunded: int | None = 0
    disputed: int | None = 0


class Hint(NamedTuple):
    """The ids in a notification. Nothing else in it is trusted."""

    checkout_id: str = ""
    charge_id: str = ""
    other_id: str = ""
    dispute_id: str = ""


class Page(NamedTuple):
    checkouts: dict[str, Mapping[str, str]]  # the metadata of each, by its id
    cursor: str | None


class Provider(Protocol):
    """All but `request_for` and `read_notification` call the provider, and are to be called through `retries`."""

    needs_email: bool

    def request_for(self, order: Order) -> dict[str, Any]: ...

    def open_checkout(self, request: dict[str, Any], key: str) -> Checkout:
        """Sending the same request with the same key again opens no second checkout."""

    def report(self, checkout_id: str, hint: Hint | None = None) -> Report: ...

    def read_notification(self, body: bytes, headers: Mapping[str, str]) -> Hint | None:
        """Return None for a kind of event that this site ignores."""

    def trace(self, hint: Hint) -> Hint | None:
        """Follow a charge's or a refund's id one step towards its checkout's."""

    def list_paid(self, since: datetime, cursor: str | None) -> Page: ...
