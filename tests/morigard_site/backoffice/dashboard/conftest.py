from datetime import UTC, datetime

import pytest

from tests.support.clock import Clock
from tests.support.dashboard import Owner
from tests.support.providers.paying import connected
from tests.support.providers.stripe import Stripe


@pytest.fixture(autouse=True)
def clock(game, monkeypatch):
    """It starts at noon on Monday 30 March, two days before a month begins."""
    clock = Clock(monkeypatch)
    clock.now = datetime(2026, 3, 30, 12, tzinfo=UTC)
    return clock


@pytest.fixture
def owner(clock):
    return Owner(username="Хозяин")


@pytest.fixture
def stripe(game):
    """It takes real money until `live` is set to False."""
    with connected(Stripe()) as stand_in:
        stand_in.live = True
        yield stand_in
