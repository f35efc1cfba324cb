import pytest

from collection.accounts.models import Player
from collection.signup.identities.oidc import issuers
from tests.support.client import Client
from tests.support.sign_in import BOT_TOKEN, Issuer, init_data, provider


@pytest.fixture(autouse=True)
def _no_cached_keys(monkeypatch):
    monkeypatch.setattr(issuers, "_issuers", {})


@pytest.fixture
def telegram(game, settings):
    settings.TELEGRAM_BOT_TOKEN = BOT_TOKEN


@pytest.fixture
def issuer(game, settings):
    with Issuer() as issuer:
        settings.OIDC_PROVIDERS = [provider(issuer.name, issuer.url)]
        yield issuer


@pytest.fixture
def petr(telegram):
    """Came from Telegram, and has no password."""
    session = Client().post("/auth/telegram", {"init_data": init_data()}).ok
    return Client(Player.objects.get(pk=session["player"]["id"]), session["token"])
