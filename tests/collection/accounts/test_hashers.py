import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher

from collection.accounts.models import Player
from tests.support.factories import PASSWORD


@pytest.fixture(autouse=True)
def _real_hasher(settings):
    settings.PASSWORD_HASHERS = ["collection.accounts.hashers.BoundedArgon2Hasher"]


def test_a_new_hash_has_the_costs_that_owasp_advises(stranger):
    stranger.post("/auth/register", {"username": "new", "password": PASSWORD})

    assert Player.objects.get().password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")


def test_a_hash_of_release_1_0_0_works_and_is_kept(stranger, ivan):
    stronger = Argon2PasswordHasher().encode(PASSWORD, "a salt of 22 characters")
    Player.objects.update(password=stronger)

    assert stranger.post("/auth/login", {"username": "Иван", "password": PASSWORD}).status == 200
    assert Player.objects.get().password == stronger
