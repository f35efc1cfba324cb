import pytest
from django import test
from django.db import connection

from collection.catalog.models import CatalogState
from tests.support.backoffice import Staff
from tests.support.database import without_database, without_triggers


def test_without_its_database_a_server_is_alive_but_not_ready(ivan):
    with without_database():
        alive, ready, wallet = test.Client().get("/healthz"), test.Client().get("/readyz"), ivan.get("/wallet")

    assert (alive.status_code, ready.status_code) == (200, 503)
    assert (wallet.code, wallet.headers["Retry-After"]) == ("unavailable", "2")


def test_without_its_database_art_and_the_admin_are_unavailable_too(game):
    staff = Staff()
    staff.raise_request_exception = False

    with without_database():
        art, page = staff.get(f"/art/{'0' * 64}.webp"), staff.get("/admin/", headers={"Accept": "text/html"})

    assert (art.status_code, art.json()["code"]) == (503, "unavailable")
    assert (page.status_code, page.text, page["Retry-After"]) == (503, art.json()["detail"], "2")


def test_any_other_failure_of_a_page_is_still_a_server_error(game):
    with connection.execute_wrapper(lambda *arguments: 1 / 0):
        assert test.Client(raise_request_exception=False).get(f"/art/{'0' * 64}.webp").status_code == 500


@pytest.fixture
def no_catalog(db):
    with without_triggers():
        CatalogState.objects.all().delete()


def test_a_site_with_no_catalog_is_not_ready(no_catalog):
    assert test.Client().get("/readyz").status_code == 503


def test_a_probe_is_not_answered_in_the_last_players_language(no_catalog):
    test.Client().get("/api/v1/wallet", headers={"Accept-Language": "ru"})

    assert test.Client().get("/readyz").json()["detail"].isascii()
