import pytest

from tests.support.curating import staff


@pytest.fixture
def curator(game):
    return staff("Анна")


@pytest.fixture
def colleague(game):
    return staff("Борис")
