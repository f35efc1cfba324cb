import pytest

from tests.support.backoffice import Staff
from tests.support.clock import Clock


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def owner(game):
    """A superuser, signed in to the admin."""
    return Staff()
