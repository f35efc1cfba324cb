"""For sites made from a template. The sites that start from nothing keep Argon2 and the bots' warm-up."""

from morigard_site.settings import *  # noqa: F403
from morigard_site.settings import INSTALLED_APPS

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
INSTALLED_APPS = [*INSTALLED_APPS, "cold_bots.ColdBotsConfig"]
