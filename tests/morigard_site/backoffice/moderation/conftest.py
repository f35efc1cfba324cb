import pytest

from tests.support.backoffice import Staff


@pytest.fixture
def moderator(game):
    return Staff("Moderator", username="mod")
