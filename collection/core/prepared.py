"""Statements for the hot routes: written with the ORM, but turned into SQL only once.

Building a query costs Django several times what running it costs PostgreSQL. Here each connection builds
it once, and PostgreSQL plans it once. Use the plain ORM everywhere that is not measured by `make bench`.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import datetime
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, models
from django.db.models.query import ModelIterable, ValuesListIterable
from django.db.models.signals import post_save, pre_save
from django.db.transaction import TransactionManagementError

Row = TypeVar("Row")
Made = TypeVar("Made")


class Param(models.Expression):
    """A parameter of a `PreparedQuery`, whose value is passed each time the query runs."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=models.Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", (self,)


class PreparedQuery(Generic[Row]):
    """A queryset of instances or of `values_list` tuples."""

    def __init__(self, build: Callable[[], models.QuerySet[Any, Row]]) -> None:
        self._build = build

    def all(self, **given: object) -> list[Row]:
        database = connections[DEFAULT_DB_ALIAS]
        rows: list[Row] = _cached(database, self, lambda: _Select(database, self._build())).run(given)
        return rows

    def first(self, **given: object) -> Row | None:
        rows = self.all(**given)
        return rows[0] if rows else None

    def get(self, **given: object) -> Row:
        (row,) = self.all(**given)
        return row


def insert(*rows: models.Model) -> None:
    """Like `save(force_insert=True)` for rows of one model. Only a single row gets its automatic id set."""
    database, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    if not _is_plain(meta.model) or (meta.auto_field and any(row.pk is not None for row in rows)):
        for row in rows:
            row.save(force_insert=True)
        return
    wants_id = meta.auto_field is not None and len(rows) == 1
    returning = wants_id and database.vendor == "postgresql"

    def build() -> _Write:
        fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
        columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
        values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
        sql = f"INSERT INTO {meta.db_table} ({columns}) VALUES {values}" + f" RETURNING {meta.pk.column}" * returning
        return _Write(database, sql, fields)

    cursor = _cached(database, (meta.model, len(rows)), build).run(rows, add=True)
    if wants_id:
        rows[0].pk = cursor.fetchone()[0] if returning else cursor.lastrowid
    for row in rows:
        row._state.adding, row._state.db = False, database.alias


def update(row: models.Model, *names: str) -> None:
    """Like `save(update_fields=names)`."""
    database, meta = connections[DEFAULT_DB_ALIAS], row._meta
    if not _is_plain(meta.model):
        return row.save(update_fields=names)

    def build() -> _Write:
        fields: list[Any] = [*map(meta.get_field, names), meta.pk]
        *changes, which = (f"{database.ops.quote_name(field.column)} = %s" for field in fields)
        return _Write(database, f"UPDATE {meta.db_table} SET {', '.join(changes)} WHERE {which}", fields)

    if _cached(database, (meta.model, names), build).run([row], add=False).rowcount != 1:
        raise DatabaseError(f"{meta.label} {row.pk} is not there to update")
    return None


def _is_plain(model: type[models.Model]) -> bool:
    """Whether `save` would do nothing but run one statement. Any other model is written by `save` itself."""
    if model.save is not models.Model.save or pre_save.has_listeners(model) or post_save.has_listeners(model):
        return False
    return not model._meta.parents and all(field is model._meta.auto_field for field in model._meta.db_returning_fields)


def _cached(database: Any, key: Hashable, make: Callable[[], Made]) -> Made:
    cache: dict[Hashable, Made] = vars(database).setdefault("prepared", {})
    if key not in cache:
        cache[key] = make()
    return cache[key]


class _Statement:
    def __init__(self, database: Any, sql: str) -> None:
        self._database, self._sql = database, sql
        self._cursor: Any = None

    def _execute(self, params: Sequence[Any]) -> Any:
        """Through Django's cursor wrapper, so that errors, logging and `execute_wrapper` work as usual."""
        database = self._database
        if database.vendor != "postgresql":
            cursor = database.cursor()
        else:
            database.close_if_health_check_failed()
            if self._cursor is None or self._cursor.connection is not database.connection:
                self._cursor = _preparing_cursor(database)
            cursor = database._prepare_cursor(self._cursor)
        cursor.execute(self._sql, params)
        return cursor


def _preparing_cursor(database: Any) -> Any:
    """Django's cursor binds parameters in the client. This one binds them on the server, so it can prepare."""
    database.ensure_connection()
    psycopg = database.Database
    cursor, time = psycopg.Cursor(database.connection), psycopg.adapters.types["timestamptz"].oid
    # Django's loader for times is in Python. The compiled one is faster, and gives the same time zone.
    cursor.adapters.register_loader(time, psycopg.adapters.get_loader(time, psycopg.pq.Format.TEXT))
    return cursor


class _Write(_Statement):
    def __init__(self, database: Any, sql: str, fields: Sequence[Any]) -> None:
        super().__init__(database, sql)
        self._fields = fields

    def run(self, rows: Iterable[models.Model], *, add: bool) -> Any:
        values = [(field, field.pre_save(row, add)) for row in rows for field in self._fields]
        return self._execute([field.get_db_prep_save(value, self._database) for field, value in values])


class _Select(_Statement):
    def __init__(self, database: Any, rows: models.QuerySet[Any, Any]) -> None:
        self._compiler: Any = rows.query.get_compiler(connection=database)
        sql, self._params = self._compiler.as_sql()
        super().__init__(database, sql)
        selected = [column for column, _sql, _alias in self._compiler.select]
        self._converters = self._compiler.get_converters(selected)
        kind = rows._iterable_class
        if kind is not ValuesListIterable and (kind is not ModelIterable or rows.query.annotation_select):
            raise TypeError("A PreparedQuery gives instances without annotations, or the tuples of `values_list`.")
        rows.iterator()  # runs nothing, but raises if the queryset has `prefetch_related`, which would be left out
        self._mapper = _RowMapper(self._compiler.klass_info, selected) if kind is ModelIterable else None

    def run(self, given: dict[str, object]) -> list[Any]:
        if self._compiler.query.select_for_update and not self._database.in_atomic_block:
            raise TransactionManagementError("select_for_update cannot be used outside of a transaction.")
        params = [self._adapt(given[param.name]) if isinstance(param, Param) else param for param in self._params]
        rows: list[Any] = self._execute(params).fetchall()
        if self._converters:
            rows = list(map(tuple, self._compiler.apply_converters(rows, self._converters)))
        return list(map(self._mapper.instance_of, rows)) if self._mapper else rows

    def _adapt(self, value: object) -> object:
        if isinstance(value, UUID) and not self._database.features.has_native_uuid_field:
            return value.hex
        return self._database.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value


class _RowMapper:
    """Makes a model's instance from a row, with the instances that `select_related` asked for."""

    def __init__(self, selection: dict[str, Any], selected: Sequence[Any]) -> None:
        if selection.get("reverse"):
            raise TypeError("A PreparedQuery cannot follow a relation backwards with `select_related`.")
        self._model, self._columns = selection["model"], selection["select_fields"]
        self._names = [selected[column].target.attname for column in self._columns]
        self._pk_column = self._columns[self._names.index(self._model._meta.pk.attname)]
        related = selection.get("related_klass_infos", ())
        self._related = [(each["field"].name, _RowMapper(each, selected)) for each in related]

    def instance_of(self, row: Sequence[Any]) -> Any:
        if row[self._pk_column] is None:
            return None
        instance = self._model.from_db(DEFAULT_DB_ALIAS, self._names, [row[column] for column in self._columns])
        for name, mapper in self._related:
            setattr(instance, name, mapper.instance_of(row))
        return instance
