from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.core.progress import report_progress
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import record_change

from ...runtime.preparation import unknown_among
from ..snapshot import snapshot
from . import archive, tables
from .rewinding import Rewound, rewind

# `migrate` fills these tables, so a database that has rows only here still counts as empty.
_FILLED_BY_MIGRATING = {
    "auth_group",
    "auth_group_permissions",
    "auth_permission",
    "django_content_type",
    "django_migrations",
    "payments_coinpack",
}

_ROWS_BETWEEN_REPORTS = 10_000


class Restored(NamedTuple):
    rows: int
    rewound: Rewound | None


def back_up(path: Path) -> int:
    """Write the site as it stands at one moment, and return the number of rows. Locks nothing.

    The database may be of an earlier release, so that a backup can be made just before migrating.
    """
    count = 0
    with snapshot():
        migrations = _applied()
        if not migrations:
            raise CommandError("The database is empty: there is nothing to back up.")
        if unknown := unknown_among(migrations, MigrationLoader(None)):
            raise CommandError(f"The database is of a later release ({unknown[0]}). Back it up with that one.")
        with archive.writing(path, archive.Header(version("morigard"), timezone.now(), migrations)) as add:
            models = tables.models_at(migrations)
            for number, (table, model) in enumerate(sorted(models.items()), 1):
                add(tables.heading_of(model))
                for done, row in enumerate(tables.rows_of(model)):
                    if done % _ROWS_BETWEEN_REPORTS == 0:
                        report_progress(f"Backing up table {number} of {len(models)}, {table}: {done:,} rows")
                    add(row)
                    count += 1
    return count


def check_backup(path: Path) -> archive.Header:
    """Refuse what this release cannot restore, without touching the database."""
    report_progress("Checking the file")
    header = archive.inspect(path)
    if unknown := unknown_among(header.migrations, MigrationLoader(None)):
        raise CommandError(f"{path} was made by a later release ({header.release}, with {unknown[0]}). Upgrade first.")
    return header


def restore(path: Path, header: archive.Header, *, move: bool) -> Restored:
    """Fill an empty database from a checked backup. The caller keeps servers from starting meanwhile.

    It is all one transaction, so an interrupted restore cannot leave a site that would serve old secrets.
    """
    # SQLite changes tables only with its foreign keys off, and switches them only outside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _require_empty(header.migrations)
        report_progress("Making the tables")
        _migrate_to(header.migrations)
        count = _load(path, header.migrations)
        report_progress("Checking the references between rows")
        connection.check_constraints()
        report_progress("Migrating")
        ContentType.objects.clear_cache()
        call_command("migrate", verbosity=0, interactive=False)
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("ANALYZE")  # until then the planner takes every table for empty
        if move:
            return Restored(count, None)
        # Whatever staff did after the backup is missing from their log, so the log says where the gap is.
        record_change(None, Topic.OTHER, None, {_("Backup made"): (None, header.made_at)}, action=_("Site restored"))
        return Restored(count, rewind())


def _applied() -> tables.Migrations:
    return frozenset(MigrationRecorder(connection).applied_migrations())


def _require_empty(migrations: tables.Migrations) -> None:
    advice = "Restore into a new MORIGARD_DATA_DIR or DATABASE_URL, before running `serve` on it."
    with connection.cursor() as cursor:
        for table in sorted(set(connection.introspection.table_names()) - _FILLED_BY_MIGRATING):
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                raise CommandError(f"The database is not empty, and was left alone. {advice}")
    if _applied() - migrations:
        raise CommandError(f"The database has the tables of a later release than the backup's. {advice}")


def _migrate_to(migrations: tables.Migrations) -> None:
    executor = MigrationExecutor(connection)
    pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if plan := [step for step in pending if (step[0].app_label, step[0].name) in migrations]:
        executor.migrate(None, plan)


def _load(path: Path, migrations: tables.Migrations) -> int:
    models, headings, count = tables.models_at(migrations), {}, 0
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # A migration that adds a foreign key leaves it checked row by row for the rest of the transaction.
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        # Permissions and content types come from the backup too, because its rows refer to their ids.
        for table in models:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
    for heading, rows in archive.batches(path):
        if heading.table not in models or not tables.fits(models[heading.table], heading):
            raise CommandError(f"The table {heading.table} in {path} is not one of this game's. Nothing was changed.")
        tables.insert(models[heading.table], heading, rows)
        headings[heading.table] = heading
        count += len(rows)
        report_progress(f"Restoring table {len(headings)} of {len(models)}, {heading.table}: {count:,} rows in all")
    if headings.keys() != models.keys():
        raise archive.Damaged(path)
    for table, heading in headings.items():
        tables.resume_sequence(models[table], heading)
    return count
