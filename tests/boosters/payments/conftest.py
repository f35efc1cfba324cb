import pytest

from boosters.payments.audit import audit_payments
from boosters.payments.providers import retries
from collection.wallet.audit import audit_ledger
from tests.support.providers.paying import connected
from tests.support.providers.stripe import Stripe
from tests.support.providers.yookassa import YooKassa


@pytest.fixture(autouse=True)
def books_balance(game, monkeypatch):
    """Whatever a test has put a payment through, the audit must find nothing."""
    monkeypatch.setattr(retries, "PAUSES", (0, 0))
    yield
    assert [*audit_payments(), *audit_ledger()] == []


@pytest.fixture
def stripe(game):
    with connected(Stripe()) as stand_in:
        yield stand_in


@pytest.fixture
def yookassa(game):
    with connected(YooKassa()) as stand_in:
        yield stand_in


@pytest.fixture(params=["stripe", "yookassa"])
def provider(request):
    return request.getfixturevalue(request.param)
