"""The product's settings with a scratch folder. DATABASE_URL picks the database, as it does in production."""

import atexit
import os
import shutil
import tempfile

# Nothing of a developer's own site, least of all its payment keys, may reach the tests.
for name in [name for name in os.environ if name.startswith(("MORIGARD_", "REDIS_URL"))]:
    if not name.startswith("MORIGARD_TEST_"):
        del os.environ[name]
os.environ["MORIGARD_DATA_DIR"] = tempfile.mkdtemp(prefix="morigard-tests-")
os.environ["MORIGARD_RATE_LIMITS"] = "off"
atexit.register(shutil.rmtree, os.environ["MORIGARD_DATA_DIR"], ignore_errors=True)

from morigard_site.settings import *  # noqa: E402, F403
from morigard_site.settings import DATA_DIR, DATABASES  # noqa: E402

# Races need a real file: threads cannot share SQLite's in-memory database as they share the product's.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
else:
    DATABASES["default"]["TEST"] = {"NAME": f"morigard_test_{os.getpid()}"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
