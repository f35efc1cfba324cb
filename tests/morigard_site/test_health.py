from django import test
from django.db import OperationalError, connection


def refuse(*arguments):
    raise OperationalError("the connection is lost")


def test_without_its_database_a_server_is_alive_but_not_ready(ivan):
    with connection.execute_wrapper(refuse):
        alive, ready, wallet = test.Client().get("/healthz"), test.Client().get("/readyz"), ivan.get("/wallet")

    assert (alive.status_code, ready.status_code) == (200, 503)
    assert (wallet.code, wallet.headers["Retry-After"]) == ("unavailable", "2")


def test_a_site_with_no_catalog_is_not_ready(db):
    assert test.Client().get("/readyz").status_code == 503
