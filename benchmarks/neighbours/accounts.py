"""The accounts that the neighbours cannot make through the API. This runs inside the site."""

from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.test import Client

from collection.accounts.models import Player
from collection.signup.actions import create_guest
from morigard_site.runtime.preparation import prepare_site

from ..population import add_veteran


class FirstReleaseHasher(Argon2PasswordHasher):
    """Django's defaults, as release 1.0.0 used them."""

    time_cost, memory_cost, parallelism = 2, 102_400, 8


def create_accounts(members: int, password: str, duels: int) -> dict[str, Any]:
    prepare_site()
    veteran = add_veteran(duels) if duels else ""

    hasher = FirstReleaseHasher()
    hashed, names = hasher.encode(password, hasher.salt()), [f"member-{number}" for number in range(members)]
    for name in names:
        member = create_guest().player
        member.username, member.password, member.is_guest = name, hashed, False
        member.save()

    browser = Client()
    browser.force_login(Player.objects.create_superuser("curator", password=password))
    return {"members": names, "veteran": veteran, "curator": browser.cookies[settings.SESSION_COOKIE_NAME].value}
