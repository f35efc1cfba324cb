"""Brings a database, empty or of an earlier release, to where the game can run on it."""

import logging
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from collection.accounts.models import Player
from collection.catalog.actions import install_shipped_catalog

from ..data_dir import make_data_dir

logger = logging.getLogger(__name__)

_ADVISORY_LOCK = int.from_bytes(b"morigard", "big")


def prepare_site() -> None:
    with setup_lock():
        if _has_pending_migrations():
            call_command("migrate", verbosity=0, interactive=False)
        install_shipped_catalog()
    _warn_of_undeclared_pooler()


def require_site() -> None:
    """For commands that only read, and would mislead if they made an empty site to look at."""
    require_database()
    if _has_pending_migrations():
        raise CommandError("The database is empty or of an earlier release. Run `serve` or `migrate` first.")


def require_database() -> None:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        raise CommandError(f"There is no site in {settings.DATA_DIR}. Set MORIGARD_DATA_DIR, or run `serve` first.")


def create_first_admin() -> tuple[str, str] | None:
    """Make a superuser if the site has none. Return the name and the password, which is stored only as a hash."""
    with setup_lock():
        if Player.objects.filter(is_superuser=True).exists():
            return None
        name, password = "admin", secrets.token_urlsafe(15)
        if Player.objects.named(name).exists():
            name += f"-{secrets.token_hex(2)}"
        Player.objects.create_superuser(name, password=password)
        return name, password


def unknown_among(migrations: Iterable[tuple[str, str]], loader: MigrationLoader) -> list[str]:
    """The names of the migrations that this release does not have."""
    squashed = {tuple(key) for migration in loader.disk_migrations.values() for key in migration.replaces}
    return sorted(".".join(key) for key in set(migrations) - loader.disk_migrations.keys() - squashed)


def _has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    if unknown := unknown_among(executor.loader.applied_migrations, executor.loader):
        raise CommandError(f"The database is of a later release ({unknown[0]}). Run that one, or restore a backup.")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def setup_lock() -> Iterator[None]:
    """Several processes may be started at once on one empty database."""
    if connection.vendor == "postgresql":
        with _advisory_lock():
            yield
    else:
        make_data_dir(settings.DATA_DIR)
        with (settings.DATA_DIR / "prepare.lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)
            yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """Held by a transaction on a connection of its own, since behind a pooler a session's lock would be left behind."""
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder, holder.cursor() as cursor:
        holder.set_autocommit(False)
        # Those who waited inside a transaction could use up a pooler's connections, and leave none to migrate on.
        while not cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_ADVISORY_LOCK]).fetchone()[0]:
            holder.rollback()
            time.sleep(0.1)
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        try:
            yield
        finally:
            holder.rollback()


def _warn_of_undeclared_pooler() -> None:
    """A pooler gives its clients a process id of its own making. Which mode it is in cannot be seen from here."""
    if connection.settings_dict.get("POOLER") == "none":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_backend_pid()")
            if cursor.fetchone()[0] != connection.connection.info.backend_pid:
                logger.warning("DATABASE_URL seems to name a pooler. Set MORIGARD_DATABASE_POOLER to its mode.")
