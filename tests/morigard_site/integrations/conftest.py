import pytest

from morigard_site.integrations.webhooks import dispatcher
from tests.support.integrations import Receiver, subscribe


@pytest.fixture(autouse=True)
def _no_rest(monkeypatch):
    monkeypatch.setattr(dispatcher, "REST_SECONDS", 0)
    monkeypatch.setattr(dispatcher, "POLL_SECONDS", 0.02)


@pytest.fixture
def receiver():
    with Receiver() as listening:
        yield listening


@pytest.fixture
def webhook(game, receiver):
    return subscribe(receiver.url)
