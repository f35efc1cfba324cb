"""Sends several statements to PostgreSQL together, because a round trip costs far more than a simple statement.

They run in order, each with a fresh snapshot, just as if they had been sent one by one. SQLite gets them one by one.
"""

import itertools
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction

_numbers = itertools.count(1)


class Statement:
    """SQL with `%s` for each parameter. PostgreSQL plans it once for each connection."""

    def __init__(self, sql: str, parameters: int) -> None:
        self.sql, name = sql, f"{sql.partition(' ')[0].lower()}_{next(_numbers)}"
        self.prepare = f"PREPARE {name} AS " + sql % tuple(f"${number + 1}" for number in range(parameters))
        self.execute = f"EXECUTE {name}" + f"({', '.join(['%s'] * parameters)})" * bool(parameters)


class Call(NamedTuple):
    statement: Statement
    params: Sequence[Any]
    on_result: Callable[[Any], object]  # gets the cursor


class Sender:
    """One for each thread, like Django's connection."""

    def __init__(self, database: Any) -> None:
        self.database = database
        self.compiled: dict[Hashable, Any] = {}
        self.read_ahead: dict[Hashable, list[Any]] = {}
        self.in_batch = False
        self._held: list[Call] = []
        self._connection: Any = None
        self._prepared: set[Statement] = set()
        self._cursors: dict[tuple[Statement, ...], tuple[Any, str]] = {}

    def write(self, call: Call) -> None:
        """Inside `batched_atomic` the write waits for the next statement or the commit, and goes together with it."""
        self._held.append(call)
        self.read_ahead.clear()
        if not self.in_batch:
            self.send()

    def send(self, *calls: Call) -> None:
        calls, self._held = (*self._held, *calls), []
        if self.database.vendor != "postgresql":
            for statement, params, on_result in calls:
                with self.database.cursor() as cursor:
                    cursor.execute(statement.sql, params)
                    on_result(cursor)
        elif calls:
            cursor, sql = self._cursor_for(tuple(call.statement for call in calls))
            cursor.execute(sql, [param for call in calls for param in call.params])
            for call in calls:
                call.on_result(cursor.cursor)
                cursor.cursor.nextset()

    def _cursor_for(self, statements: tuple[Statement, ...]) -> tuple[Any, str]:
        """Cursors are kept, because one that runs the same SQL again keeps its adapters."""
        database = self.database
        database.close_if_health_check_failed()
        database.ensure_connection()
        if self._connection is not database.connection:
            self._connection, self._prepared, self._cursors = database.connection, set(), {}
        if statements not in self._cursors or database.queries_logged:
            cursor, stock = database.cursor(), database.Database.adapters
            # Django's loader for times is in Python. The compiled one is faster, and gives the same time zone.
            time = stock.types["timestamptz"].oid
            cursor.adapters.register_loader(time, stock.get_loader(time, database.Database.pq.Format.TEXT))
            # Behind a pooler, the next transaction may get a server that has prepared nothing.
            if prepares := database.settings_dict["OPTIONS"]["prepare_threshold"] is not None:
                for statement in set(statements) - self._prepared:
                    cursor.execute(statement.prepare)
                    self._prepared.add(statement)
            sql = "; ".join(statement.execute if prepares else statement.sql for statement in statements)
            if database.queries_logged:
                return cursor, sql
            self._cursors[statements] = cursor, sql
        return self._cursors[statements]

    @contextmanager
    def batch(self) -> Iterator[None]:
        self.in_batch = True
        try:
            with self.database.execute_wrapper(self._before_any_statement):
                yield
            if not self.database.get_rollback():
                self.send()
        finally:
            self.in_batch, self._held = False, []
            self.read_ahead.clear()

    def _before_any_statement(self, execute: Any, *args: Any) -> Any:
        self.read_ahead.clear()
        if self._held:
            self.send()
        return execute(*args)


def current_sender() -> Sender:
    database = connections[DEFAULT_DB_ALIAS]
    sender: Sender = vars(database).get("sender") or vars(database).setdefault("sender", Sender(database))
    return sender


@contextmanager
def batched_atomic() -> Iterator[None]:
    """Like `transaction.atomic`, but prepared writes are held back until the next statement or the end.

    So a write's error is raised then, and its automatic id is set then. Inside another `batched_atomic` it makes no
    savepoint: an exception that leaves it rolls the outer one back too, even if it is caught.
    """
    sender = current_sender()
    with transaction.atomic(savepoint=not sender.in_batch), nullcontext() if sender.in_batch else sender.batch():
        yield
