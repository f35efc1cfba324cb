"""For sites made from a template. Argon2 is slow on purpose, and the sites that start from nothing keep it."""

from morigard_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
