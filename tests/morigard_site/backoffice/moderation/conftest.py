import pytest

from tests.support.backoffice import Staff
from tests.support.clock import Clock


@pytest.fixture
def clock(game, monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def moderator(game):
    return Staff("Moderator", username="mod")
