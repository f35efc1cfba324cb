"""Statements for the hot routes: written with the ORM, but turned into SQL only once.

Building a query costs Django several times what running it costs PostgreSQL. Here each connection builds
it once, and PostgreSQL plans it once. Use the plain ORM everywhere that is not measured by `make bench`.
"""

from collections.abc import Callable, Hashable, Sequence
from datetime import datetime
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, models
from django.db.models.query import ModelIterable, get_related_populators

Row = TypeVar("Row")
Made = TypeVar("Made")


class Given(models.Expression):
    """In a `Query`, a value that is given each time that it runs."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=models.Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", (self,)


class Query(Generic[Row]):
    """A queryset of instances or of `values_list` tuples."""

    def __init__(self, build: Callable[[], models.QuerySet[Any, Row]]) -> None:
        self._build = build

    def all(self, **given: object) -> list[Row]:
        database = connections[DEFAULT_DB_ALIAS]
        rows: list[Row] = _kept(database, self, lambda: _Select(database, self._build())).run(given)
        return rows

    def first(self, **given: object) -> Row | None:
        rows = self.all(**given)
        return rows[0] if rows else None

    def get(self, **given: object) -> Row:
        (row,) = self.all(**given)
        return row


def insert(*rows: models.Model) -> None:
    """Like `bulk_create`, for instances of one model."""
    database, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    wants_id = meta.auto_field is not None and len(rows) == 1
    returning = wants_id and database.vendor == "postgresql"

    def build() -> _Statement:
        columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
        values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
        return _Statement(
            database, f"INSERT INTO {meta.db_table} ({columns}) VALUES {values}{' RETURNING id' * returning}"
        )

    statement = _kept(database, (meta.model, len(rows)), build)
    cursor = statement.execute([value for row in rows for value in _values(database, row, fields)])
    if wants_id:
        rows[0].pk = cursor.fetchone()[0] if returning else cursor.lastrowid
    for row in rows:
        row._state.adding, row._state.db = False, database.alias


def update(row: models.Model, *names: str) -> None:
    """Like `save(update_fields=names)`."""
    database, meta = connections[DEFAULT_DB_ALIAS], row._meta
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]

    def build() -> _Statement:
        *changes, which = (f"{database.ops.quote_name(field.column)} = %s" for field in fields)
        return _Statement(database, f"UPDATE {meta.db_table} SET {', '.join(changes)} WHERE {which}")

    if _kept(database, (meta.model, names), build).execute(_values(database, row, fields)).rowcount != 1:
        raise DatabaseError(f"{meta.label} {row.pk} is not there to update")


def _values(database: Any, row: models.Model, fields: Sequence[Any]) -> list[Any]:
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]


def _kept(database: Any, key: Hashable, make: Callable[[], Made]) -> Made:
    kept: dict[Hashable, Made] = vars(database).setdefault("prepared", {})
    if key not in kept:
        kept[key] = make()
    return kept[key]


class _Statement:
    def __init__(self, database: Any, sql: str) -> None:
        self._database, self._sql = database, sql
        self._cursor: Any = None

    def execute(self, params: Sequence[Any]) -> Any:
        """Through Django's cursor wrapper, so that errors, logging and `execute_wrapper` work as ever."""
        database = self._database
        if database.vendor != "postgresql":
            cursor = database.cursor()
        else:
            database.close_if_health_check_failed()
            database.ensure_connection()
            if self._cursor is None or self._cursor.connection is not database.connection:
                # Unlike Django's, this cursor binds on the server, and so can prepare. Kept, it keeps its adapters.
                self._cursor = database.Database.Cursor(database.connection)
            cursor = database._prepare_cursor(self._cursor)
        cursor.execute(self._sql, params)
        return cursor


class _Select:
    def __init__(self, database: Any, rows: models.QuerySet[Any, Any]) -> None:
        self._database = database
        self._compiler: Any = rows.query.get_compiler(connection=database)
        sql, self._params = self._compiler.as_sql()
        self._statement = _Statement(database, sql)
        selected = [column for column, _sql, _alias in self._compiler.select]
        self._converters = self._compiler.get_converters(selected)
        self._model = rows.model if rows._iterable_class is ModelIterable else None
        if self._model:
            self._names = [selected[at].target.attname for at in self._compiler.klass_info["select_fields"]]
            about = self._compiler.klass_info, self._compiler.select, database.alias
            self._relations = get_related_populators(*about)  # type: ignore[call-arg]  # the stubs are for Django 6

    def run(self, given: dict[str, object]) -> list[Any]:
        params = [self._adapt(given[param.name]) if isinstance(param, Given) else param for param in self._params]
        rows: list[Any] = self._statement.execute(params).fetchall()
        if self._converters:
            rows = list(map(tuple, self._compiler.apply_converters(rows, self._converters)))
        return list(map(self._instance, rows)) if self._model else rows

    def _adapt(self, value: object) -> object:
        if isinstance(value, UUID) and not self._database.features.has_native_uuid_field:
            return value.hex
        return self._database.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value

    def _instance(self, row: Sequence[Any]) -> Any:
        assert self._model
        instance = self._model.from_db(self._database.alias, self._names, row[: len(self._names)])
        for relation in self._relations:
            relation.populate(row, instance)
        return instance
