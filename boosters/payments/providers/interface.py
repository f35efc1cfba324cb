from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Protocol

SOCKET_TIMEOUT = 8


class ProviderError(Exception):
    """The provider gave no answer to act on. The message is for staff, and holds no key and no personal data."""


class RetryableError(ProviderError):
    """The same request may succeed if it is sent again."""


class NoSuchObject(ProviderError):
    pass


class BadNotification(Exception):
    pass


def error_for(status: int, *particulars: object) -> ProviderError:
    kind = (
        RetryableError
        if status in (202, 409, 429) or status >= 500
        else NoSuchObject
        if status == 404
        else ProviderError
    )
    return kind(" ".join(str(part) for part in ("HTTP", status, *particulars) if part))


@dataclass(frozen=True)
class Order:
    id: str  # also the key that makes a repeated request harmless
    title: str
    amount: int
    currency: str
    return_url: str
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
    """All but `read_notification` call the provider, and are to be called through `retries`."""

    needs_email: bool

    def open_checkout(self, order: Order) -> Checkout: ...

    def report(self, checkout_id: str, hint: Hint | None = None) -> Report: ...

    def read_notification(self, body: bytes, headers: Mapping[str, str]) -> Hint | None:
        """Return None for a kind of event that this site ignores."""

    def trace(self, hint: Hint) -> Hint | None:
        """Follow a charge's or a refund's id one step towards its checkout's."""

    def list_paid(self, since: datetime, cursor: str | None) -> Page: ...
