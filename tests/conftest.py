import gc
import os
import time

import pytest
from django.db import connection
from django.utils import translation
from hypothesis import settings

from collection.catalog.actions import install_shipped_catalog
from morigard_site.integrations.webhooks import subscriptions
from tests.support.browser import launch_chromium
from tests.support.client import Client
from tests.support.curating import forget_catalogs
from tests.support.database import without_triggers
from tests.support.factories import PlayerFactory
from tests.support.redis import RedisServer
from tests.support.sites import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Workers take whole files in this order, so that none is left alone with a long one at the end.
LONGEST_FIRST = ["tests/journeys/test_fuzzing.py", "tests/matches/solver/", "tests/journeys/", "tests/releases/"]
# Left out of `make test-quick`, as is any test with a real site or a Redis.
SLOW = (
    "tests/journeys/",
    # The longest of those that run in this process.
    "tests/collection/catalog/test_admin.py",
    "tests/morigard_site/backoffice/test_audit.py::test_each_corruption",
    "tests/morigard_site/backoffice/test_backups.py",
    # This needs Redis.
    "tests/morigard_site/test_redis.py",
    # These need the solver compiled, which takes long the first time.
    "tests/matches/solver/balance/",
    "tests/matches/solver/bots/",
    "tests/matches/solver/search/",
    "tests/matches/solver/test_analysis.py",
    "tests/matches/test_bots.py",
    "tests/matches/test_fair_shares.py",
    "tests/matches/test_reports.py",
    "tests/matches/test_solver_jobs.py",
)
# CI runs these on PostgreSQL too, along with every test that commits, such as a race.
DEPENDS_ON_THE_DATABASE = (
    "tests/boosters/test_",
    "tests/collection/cards/",
    "tests/collection/catalog/test_first_sale.py",
    "tests/collection/core/test_idempotency.py",
    "tests/collection/core/test_prepared.py",
    "tests/collection/core/test_round_trips.py",
    "tests/collection/wallet/",
    "tests/journeys/test_backups.py",
    "tests/journeys/test_fuzzing.py",
    "tests/journeys/test_online.py",
    "tests/journeys/test_pooler.py",
    "tests/matches/test_history.py",
    "tests/matches/test_play.py",
    "tests/matches/test_ranks.py",
    "tests/morigard_site/api/test_pagination.py",
    "tests/morigard_site/backoffice/dashboard/",
    "tests/morigard_site/backoffice/test_erasure_races.py",
    "tests/morigard_site/backoffice/test_pages.py",
    "tests/morigard_site/backoffice/test_personal_data.py",
    "tests/morigard_site/backoffice/test_players.py",
    "tests/morigard_site/test_database_guards.py",
    "tests/morigard_site/test_queries.py",
    "tests/releases/test_sites.py",
)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    def rank(item):
        return [not item.nodeid.startswith(path) for path in LONGEST_FIRST], item.path.parent, item.path

    if connection.vendor != "postgresql":
        items[:] = [item for item in items if not item.get_closest_marker("postgresql")]
    for item in items:
        if item.nodeid.startswith(SLOW) or {"site", "empty_site", "redis"} & set(item.fixturenames):
            item.add_marker("slow")
        if item.nodeid.startswith(DEPENDS_ON_THE_DATABASE) or "transactional_db" in item.fixturenames:
            item.add_marker("database")
    yield
    items.sort(key=rank)  # after pytest-django's own order, which then holds within each file


def pytest_configure():
    """Collecting garbage less often, and never among the imported modules, shortens the tests that render pages."""
    gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test may need, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Let Django empty the tables after a test, which SQLite's triggers would refuse."""
    flush = connection.ops.execute_sql_flush

    def flush_everything(statements):
        with without_triggers():
            flush(statements)

    connection.ops.execute_sql_flush = flush_everything


@pytest.fixture(autouse=True)
def _english():
    """A page in Russian leaves its language active on the thread that served it."""
    translation.activate("en")


@pytest.fixture(autouse=True)
def _shipped_catalog(request, django_db_blocker):
    """Committed before a test's transaction begins, so it is installed again only after the tables were emptied."""
    if {"db", "transactional_db"} & set(request.fixturenames):
        request.getfixturevalue("django_db_setup")
        with django_db_blocker.unblock():
            install_shipped_catalog()


@pytest.fixture(autouse=True)
def _no_webhooks(monkeypatch):
    """A server reads them on a background thread. Here a test that counts queries would count that read by chance."""
    monkeypatch.setattr(subscriptions, "_last", subscriptions.Subscriptions({}, time.monotonic()))
    monkeypatch.setattr(subscriptions, "MAX_AGE_SECONDS", 3600)


@pytest.fixture
def game(db):
    """A site with the shipped catalog, inside a transaction that is rolled back."""
    forget_catalogs()


@pytest.fixture
def committing(transactional_db, game):
    """The same with real commits, for tests with threads."""


@pytest.fixture
def stranger(game):
    return Client()


@pytest.fixture
def ivan(game):
    return Client(PlayerFactory(username="Иван"))


@pytest.fixture
def maria(game):
    return Client(PlayerFactory(username="maria"))


@pytest.fixture
def rich(game):
    """Can afford all twelve boosters."""
    return Client(PlayerFactory(coins=5000))


@pytest.fixture
def empty_site(tmp_path):
    """An empty folder and database, driven from outside through the `morigard` program."""
    with Site(tmp_path) as site:
        yield site


@pytest.fixture(scope="session")
def site_template(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("template")) as site:
        site.succeed("economy")  # migrates and installs the catalog, as `serve` would
        yield site


@pytest.fixture
def site(tmp_path, site_template):
    """A site of its own too, but with the tables and the catalog in place."""
    with Site(tmp_path, site_template) as site:
        yield site


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


@pytest.fixture
def scaled(redis, site):
    """A site with Redis and a worker."""
    site.env["REDIS_URL"] = redis.url
    site.work()
    return site


@pytest.fixture(params=["site", "scaled"], ids=["embedded", "scaled"])
def either_backend(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def chromium():
    with launch_chromium() as browser:
        yield browser
