"""A site behind a real pgbouncer in transaction mode."""

import os
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import psycopg
import pytest

from tests.support.pgbouncer import pgbouncer
from tests.support.playing import move, start_match

__test__ = bool(os.environ.get("DATABASE_URL"))  # on SQLite there is nothing to test, which is not a skip

LEFT_IN_THE_SESSION = """
SELECT (SELECT count(*) FROM pg_prepared_statements), (SELECT count(*) FROM pg_cursors WHERE is_holdable),
    (SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database
     WHERE locktype = 'advisory' AND datname = current_database())
"""
READ_OUTSIDE_A_TRANSACTION = """
from django.db import connection
cards = sum(1 for card in DraftCard.objects.iterator(chunk_size=5))
print(cards, {connection.cursor().execute("SHOW TimeZone").fetchone()[0] for _ in range(4)})
"""


@pytest.fixture
def pooled(site):
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as direct:
        direct.execute(f"ALTER DATABASE {direct.info.dbname} SET TimeZone = 'Asia/Tokyo'")
    with pgbouncer(site.env["DATABASE_URL"]) as url:
        site.env |= {"DATABASE_URL": url, "MORIGARD_DATABASE_POOLER": "transaction"}
        yield site


def test_a_site_is_played_backed_up_and_restored_through_a_pooler(pooled):
    server, began = pooled.serve(), datetime.now(UTC)
    with ThreadPoolExecutor(4) as threads:
        players = list(threads.map(server.register, ["Иван", "maria", "olga", "pavel"]))
        list(threads.map(lambda player: player.open_booster(), players))
        assert set(threads.map(lambda player: player.get("/collection").status, players * 5)) == {200}
    move(players, start_match(*players[:2]))
    bought = players[0].get("/wallet/entries").ok["results"][0]
    assert began.replace(microsecond=0) <= datetime.fromisoformat(bought["created_at"]) <= datetime.now(UTC)

    pooled.succeed("backup", "site.backup")
    assert pooled.succeed("shell", "-v0", "-c", READ_OUTSIDE_A_TRANSACTION) == "96 {'UTC'}\n"
    assert server.stop() == 0
    with psycopg.connect(pooled.env["DATABASE_URL"]) as one, psycopg.connect(pooled.env["DATABASE_URL"]) as other:
        assert [session.execute(LEFT_IN_THE_SESSION).fetchone() for session in (one, other)] == [(0, 0, 0)] * 2
        other.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")

    pooled.succeed("restore", "site.backup")
    pooled.succeed("audit")


def test_a_pooler_that_the_settings_do_not_mention_is_warned_of(pooled):
    assert "Set MORIGARD_DATABASE_POOLER" in pooled.run("economy", MORIGARD_DATABASE_POOLER="").stderr
