"""Reads and writes any model's rows, in a form that is the same for SQLite and PostgreSQL."""

from collections.abc import Callable, Iterator
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.migrations.loader import MigrationLoader
from django.db.models.functions import Cast

from .archive import Heading, Row

Model = type[models.Model]
Migrations = frozenset[tuple[str, str]]

# JSON is carried as text, so that its null stays distinct from SQL's.
_AS_IS = (models.BooleanField, models.CharField, models.IntegerField, models.JSONField, models.TextField)


def models_at(migrations: Migrations) -> dict[str, Model]:
    """The models as they were once these migrations had run, by table."""
    graph = MigrationLoader(None, replace_migrations=False).graph
    state = graph.make_state([key for key in migrations if key in graph.nodes], real_apps=set())
    found = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in found if model._meta.managed and not model._meta.proxy}


def _fields(model: Model) -> dict[str, "models.Field[Any, Any]"]:
    return {str(field.column): field for field in model._meta.local_fields if field.column and not field.generated}


def heading_of(model: Model) -> Heading:
    last_id = None
    if key := model._meta.auto_field:
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
                cursor.execute(sql, [model._meta.db_table, key.column])
            else:
                cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
            (last_id,) = cursor.fetchone()
    return Heading(model._meta.db_table, list(_fields(model)), last_id)


def rows_of(model: Model) -> Iterator[tuple[Any, ...]]:
    fields = _fields(model).values()
    columns = [
        Cast(field.name, models.TextField()) if isinstance(field, models.JSONField) else field.attname
        for field in fields
    ]
    bulky = any(isinstance(field, models.BinaryField) for field in fields)
    return model._base_manager.order_by().values_list(*columns).iterator(chunk_size=50 if bulky else 1000)


def fits(model: Model, heading: Heading) -> bool:
    return sorted(heading.columns) == sorted(_fields(model))


def insert(model: Model, heading: Heading, rows: list[Row]) -> None:
    """Insert rows with plain SQL, because the model's defaults and hooks would change the values."""
    fields = _fields(model)
    for place, column in enumerate(heading.columns):
        if convert := _converter(fields[column]):
            for row in rows:
                if row[place] is not None:
                    row[place] = convert(row[place])
    quote = connection.ops.quote_name
    target = f"{quote(heading.table)} ({', '.join(map(quote, heading.columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})", rows)


def _converter(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    if isinstance(field, models.ForeignKey):
        return _converter(field.target_field)
    if isinstance(field, _AS_IS):
        return None
    database = connections[DEFAULT_DB_ALIAS]  # `connection` is a proxy, and slow to ask once for every value
    return lambda value: field.get_db_prep_save(field.to_python(value), database)


def resume_sequence(model: Model, heading: Heading) -> None:
    """Continue the table's sequence from the backup's, so that not even a deleted row's id is given twice."""
    key = model._meta.auto_field
    if key is None or heading.last_id is None:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sql = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(sql, [heading.table, key.column, max(heading.last_id, 1)])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [heading.table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [heading.table, heading.last_id])
