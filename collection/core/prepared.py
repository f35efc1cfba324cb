"""Statements for the hot routes: written with the ORM, but turned into SQL only once.

Building a query costs Django several times what running it costs PostgreSQL. Here each connection builds
it once, and PostgreSQL plans it once. Use the plain ORM everywhere that is not measured by `make bench`.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import datetime
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, models
from django.db.models.base import ModelState
from django.db.models.query import ModelIterable

Row = TypeVar("Row")
Made = TypeVar("Made")


class Param(models.Expression):
    """In a `PreparedQuery`, a value that is given each time that it runs."""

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
        rows: list[Row] = _kept(database, self, lambda: _Select(database, self._build())).run(given)
        return rows

    def first(self, **given: object) -> Row | None:
        rows = self.all(**given)
        return rows[0] if rows else None

    def get(self, **given: object) -> Row:
        (row,) = self.all(**given)
        return row


def insert(*rows: models.Model) -> None:
    """Like `bulk_create`, for instances of one model. Fields such as `auto_now` are not filled in."""
    database, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    wants_id = meta.auto_field is not None and len(rows) == 1
    returning = wants_id and database.vendor == "postgresql"

    def build() -> _Write:
        fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
        columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
        values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
        sql = f"INSERT INTO {meta.db_table} ({columns}) VALUES {values}{' RETURNING id' * returning}"
        return _Write(database, sql, fields)

    cursor = _kept(database, (meta.model, len(rows)), build).run(rows)
    if wants_id:
        rows[0].pk = cursor.fetchone()[0] if returning else cursor.lastrowid
    for row in rows:
        row._state.adding, row._state.db = False, database.alias


def update(row: models.Model, *names: str) -> None:
    """Like `save(update_fields=names)`."""
    database, meta = connections[DEFAULT_DB_ALIAS], row._meta

    def build() -> _Write:
        fields: list[Any] = [*map(meta.get_field, names), meta.pk]
        *changes, which = (f"{database.ops.quote_name(field.column)} = %s" for field in fields)
        return _Write(database, f"UPDATE {meta.db_table} SET {', '.join(changes)} WHERE {which}", fields)

    if _kept(database, (meta.model, names), build).run([row]).rowcount != 1:
        raise DatabaseError(f"{meta.label} {row.pk} is not there to update")


def _kept(database: Any, key: Hashable, make: Callable[[], Made]) -> Made:
    kept: dict[Hashable, Made] = vars(database).setdefault("prepared", {})
    if key not in kept:
        kept[key] = make()
    return kept[key]


class _Statement:
    def __init__(self, database: Any, sql: str) -> None:
        self._database, self._sql = database, sql
        self._cursor: Any = None

    def _execute(self, params: Sequence[Any]) -> Any:
        """Through Django's cursor wrapper, so that errors, logging and `execute_wrapper` work as ever."""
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
    """Unlike Django's, it binds on the server, and so can prepare. Kept, it keeps its adapters."""
    database.ensure_connection()
    psycopg = database.Database
    cursor, time = psycopg.Cursor(database.connection), psycopg.adapters.types["timestamptz"].oid
    # Django parses times in Python to give them the connection's zone, which the compiled loader does too.
    cursor.adapters.register_loader(time, psycopg.adapters.get_loader(time, psycopg.pq.Format.TEXT))
    return cursor


class _Write(_Statement):
    def __init__(self, database: Any, sql: str, fields: Iterable[Any]) -> None:
        super().__init__(database, sql)
        native = (str, int, UUID, datetime) if database.vendor == "postgresql" else (str, int)
        # With each field, the types that the driver takes as they are.
        self._fields = [(field, () if isinstance(field, models.JSONField) else native) for field in fields]

    def run(self, rows: Iterable[models.Model]) -> Any:
        return self._execute(
            [
                value if type(value) in native else field.get_db_prep_save(value, self._database)
                for row in rows
                for field, native in self._fields
                for value in [getattr(row, field.attname)]
            ]
        )


class _Select(_Statement):
    def __init__(self, database: Any, rows: models.QuerySet[Any, Any]) -> None:
        self._compiler: Any = rows.query.get_compiler(connection=database)
        sql, self._params = self._compiler.as_sql()
        super().__init__(database, sql)
        selected = [column for column, _sql, _alias in self._compiler.select]
        self._converters = self._compiler.get_converters(selected)
        self._mould = _RowMapper(self._compiler.klass_info, selected) if rows._iterable_class is ModelIterable else None
        assert not (self._mould and rows.query.annotation_select), "an instance would lack its annotations"

    def run(self, given: dict[str, object]) -> list[Any]:
        params = [self._adapt(given[param.name]) if isinstance(param, Param) else param for param in self._params]
        rows: list[Any] = self._execute(params).fetchall()
        if self._converters:
            rows = list(map(tuple, self._compiler.apply_converters(rows, self._converters)))
        return list(map(self._mould.cast, rows)) if self._mould else rows

    def _adapt(self, value: object) -> object:
        if isinstance(value, UUID) and not self._database.features.has_native_uuid_field:
            return value.hex
        return self._database.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value


class _RowMapper:
    """Makes instances of rows as unpickling does, since a model's `__init__` costs more than reading its row.

    So `from_db` is not called. A model that has to know what was read gets it in `note_stored(columns)`.
    """

    def __init__(self, selection: dict[str, Any], selected: Sequence[Any]) -> None:
        assert not selection.get("reverse"), "only a relation that the model itself holds can be followed"
        self._model = selection["model"]
        self._places = [(selected[at].target.attname, at) for at in selection["select_fields"]]
        self._key_at = dict(self._places)[self._model._meta.pk.attname]
        self._note = getattr(self._model, "note_stored", None)
        related = selection.get("related_klass_infos", ())
        self._related = [(each["field"].name, _RowMapper(each, selected)) for each in related]

    def cast(self, row: Sequence[Any]) -> Any:
        if row[self._key_at] is None:
            return None
        instance, state = self._model.__new__(self._model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        vars(state)["fields_cache"] = {name: mould.cast(row) for name, mould in self._related}
        columns = {name: row[at] for name, at in self._places}
        vars(instance).update(columns, _state=state)
        if self._note:
            self._note(instance, columns)
        return instance
