import re
import threading
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from ..data_dir import make_data_dir

# This process's writers queue on this lock, not in SQLite. There a waiting writer sleeps longer after each try, so
# some wait whole seconds. SQLite also keeps its connection locked, which deadlocks if the garbage collector frees one
# of its cursors on the thread that is writing.
_writers = threading.Lock()

_WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)", re.IGNORECASE)


class _Cursor(base.SQLiteCursorWrapper):
    """Takes the write lock for a write outside a transaction too."""

    database: "DatabaseWrapper"
    _returned: list[Any] | None = None

    def execute(self, query: str, params: Any = None) -> Any:
        self._returned = None
        if self.database.is_writer or not _WRITE.match(query):
            return super().execute(query, params)
        self.database.acquire_write_lock()
        try:
            super().execute(query, params)
            self._returned = super().fetchall()  # it commits only once its rows have been read
        finally:
            self.database.release_write_lock()
        return self

    def fetchone(self) -> Any:
        if self._returned is None:
            return super().fetchone()
        return self._returned.pop(0) if self._returned else None

    def fetchall(self) -> list[Any]:
        return super().fetchall() if self._returned is None else list(iter(self.fetchone, None))


class DatabaseWrapper(base.DatabaseWrapper):
    is_writer = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        make_data_dir(Path(self.settings_dict["NAME"]).parent)
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> Any:
        cursor = self.connection.cursor(factory=_Cursor)
        cursor.database = self
        return cursor

    def _start_transaction_under_autocommit(self) -> None:
        self.acquire_write_lock()
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self.release_write_lock()
            raise

    def set_autocommit(self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False) -> None:
        # A transaction ends either here, committed or rolled back, or with its connection.
        if autocommit:
            self.release_write_lock()
        super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.release_write_lock()

    def acquire_write_lock(self) -> None:
        if not _writers.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self.is_writer = True

    def release_write_lock(self) -> None:
        if self.is_writer:
            self.is_writer = False
            _writers.release()
