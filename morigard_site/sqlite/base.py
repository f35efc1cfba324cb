import threading
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from ..data_dir import make_data_dir

# SQLite makes a waiting writer sleep and try again, ever more seldom, so under load some wait for whole seconds.
# The threads of this process queue here instead, and each is woken when its turn comes.
_writers = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _is_writer = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        make_data_dir(Path(self.settings_dict["NAME"]).parent)
        return super().get_new_connection(conn_params)

    def _start_transaction_under_autocommit(self) -> None:
        if not _writers.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._is_writer = True
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._give_way()
            raise

    def set_autocommit(self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False) -> None:
        # A transaction ends either here, committed or rolled back, or with its connection.
        if autocommit:
            self._give_way()
        super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._give_way()

    def _give_way(self) -> None:
        if self._is_writer:
            self._is_writer = False
            _writers.release()
