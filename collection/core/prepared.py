"""Statements for the hot routes: written with the ORM, but turned into SQL only once.

Building a query costs Django several times what running it costs PostgreSQL. Here each thread builds it once, and
PostgreSQL plans it once. Use the plain ORM everywhere that is not measured by `make bench`.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, DatabaseError, models
from django.db.models.query import ModelIterable, ValuesListIterable
from django.db.models.signals import post_save, pre_save
from django.db.transaction import TransactionManagementError

from .round_trips import Call, Sender, Statement, current_sender

Row = TypeVar("Row")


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
        self.build = build

    def all(self, **given: object) -> list[Row]:
        sender = current_sender()
        if sender.read_ahead and (rows := sender.read_ahead.pop(_select(sender, self).key(given), None)) is not None:
            return rows
        return fetch_together(self, **given)[0]

    def first(self, **given: object) -> Row | None:
        rows = self.all(**given)
        return rows[0] if rows else None

    def get(self, **given: object) -> Row:
        (row,) = self.all(**given)
        return row


def fetch_together(*queries: PreparedQuery[Any], **given: object) -> list[list[Any]]:
    """The rows of each query, in one round trip. Each runs after the one before, so it sees what that one locked."""
    sender, results = current_sender(), list[list[Any]]()
    sender.send(*(_select(sender, query).call(given, results.append) for query in queries))
    return results


def read_ahead(*queries: PreparedQuery[Any], **given: object) -> None:
    """Inside `batched_atomic`, run now the queries that the next steps will ask for, in one round trip.

    Each result is used at most once, and any write or other statement discards those that are left.
    """
    sender = current_sender()
    if not sender.in_batch:
        raise TransactionManagementError("read_ahead cannot be used outside of batched_atomic.")
    keys = [_select(sender, query).key(given) for query in queries]
    sender.read_ahead.update(zip(keys, fetch_together(*queries, **given), strict=True))


def insert(*rows: models.Model) -> None:
    """Like `save(force_insert=True)` for rows of one model. Only a single row gets its automatic id set."""
    sender, meta = current_sender(), rows[0]._meta
    if not _is_plain(meta.model) or (meta.auto_field and any(row.pk is not None for row in rows)):
        for row in rows:
            row.save(force_insert=True)
        return
    wants_id = meta.auto_field is not None and len(rows) == 1
    returning = wants_id and sender.database.vendor == "postgresql"
    if (key := (meta.model, len(rows))) not in sender.compiled:
        fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
        columns = ", ".join(sender.database.ops.quote_name(str(field.column)) for field in fields)
        values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
        sql = f"INSERT INTO {meta.db_table} ({columns}) VALUES {values}" + f" RETURNING {meta.pk.column}" * returning
        sender.compiled[key] = Statement(sql, len(fields) * len(rows)), fields

    def set_id(cursor: Any) -> None:
        if wants_id:
            rows[0].pk = cursor.fetchone()[0] if returning else cursor.lastrowid

    _write(sender, key, rows, set_id, add=True)
    for row in rows:
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: models.Model, *names: str) -> None:
    """Like `save(update_fields=names)`."""
    sender, meta = current_sender(), row._meta
    if not _is_plain(meta.model):
        row.save(update_fields=names)
        return
    if (key := (meta.model, names)) not in sender.compiled:
        fields: list[Any] = [*map(meta.get_field, names), meta.pk]
        *changes, which = (f"{sender.database.ops.quote_name(field.column)} = %s" for field in fields)
        sql = f"UPDATE {meta.db_table} SET {', '.join(changes)} WHERE {which}"
        sender.compiled[key] = Statement(sql, len(fields)), fields

    def check_found(cursor: Any) -> None:
        if cursor.rowcount != 1:
            raise DatabaseError(f"{meta.label} {row.pk} is not there to update")

    _write(sender, key, [row], check_found, add=False)


def _write(sender: Sender, key: Any, rows: Sequence[models.Model], on_result: Any, *, add: bool) -> None:
    statement, fields = sender.compiled[key]
    params = [field.get_db_prep_save(field.pre_save(row, add), sender.database) for row in rows for field in fields]
    sender.write(Call(statement, params, on_result))


def _is_plain(model: type[models.Model]) -> bool:
    """Whether `save` would do nothing but run one statement. Any other model is written by `save` itself."""
    if model.save is not models.Model.save or pre_save.has_listeners(model) or post_save.has_listeners(model):
        return False
    return not model._meta.parents and all(field is model._meta.auto_field for field in model._meta.db_returning_fields)


def _select(sender: Sender, query: PreparedQuery[Any]) -> "_Select":
    if query not in sender.compiled:
        sender.compiled[query] = _Select(sender.database, query.build())
    select: _Select = sender.compiled[query]
    return select


class _Select:
    def __init__(self, database: Any, rows: models.QuerySet[Any, Any]) -> None:
        self._database = database
        self._compiler: Any = rows.query.get_compiler(connection=database)
        sql, self._params = self._compiler.as_sql()
        self._statement = Statement(sql, len(self._params))
        selected = [column for column, _sql, _alias in self._compiler.select]
        self._converters = self._compiler.get_converters(selected)
        kind = rows._iterable_class
        if kind is not ValuesListIterable and (kind is not ModelIterable or rows.query.annotation_select):
            raise TypeError("A PreparedQuery gives instances without annotations, or the tuples of `values_list`.")
        rows.iterator()  # runs nothing, but raises if the queryset has `prefetch_related`, which would be left out
        self._mapper = _RowMapper(self._compiler.klass_info, selected) if kind is ModelIterable else None

    def key(self, given: dict[str, object]) -> tuple[object, ...]:
        return self, *(given[param.name] for param in self._params if isinstance(param, Param))

    def call(self, given: dict[str, object], on_rows: Callable[[list[Any]], object]) -> Call:
        if self._compiler.query.select_for_update and not self._database.in_atomic_block:
            raise TransactionManagementError("select_for_update cannot be used outside of a transaction.")
        params = [self._adapt(given[param.name]) if isinstance(param, Param) else param for param in self._params]
        return Call(self._statement, params, partial(self._read, on_rows))

    def _read(self, on_rows: Callable[[list[Any]], object], cursor: Any) -> None:
        rows: list[Any] = cursor.fetchall()
        if self._converters:
            rows = list(map(tuple, self._compiler.apply_converters(rows, self._converters)))
        on_rows(list(map(self._mapper.instance_of, rows)) if self._mapper else rows)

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
