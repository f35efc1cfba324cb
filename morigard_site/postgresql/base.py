import select
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            connection.close()
            raise ImproperlyConfigured(f"DATABASE_URL names a database in {encoding}. Create it with ENCODING 'UTF8'.")
        return connection

    def chunked_cursor(self) -> Any:
        """Outside a transaction, a pooler may send each fetch to a session that does not have the cursor."""
        if self.settings_dict.get("POOLER") == "transaction" and not self.in_atomic_block:
            return self.cursor()
        return super().chunked_cursor()

    def is_usable(self) -> bool:
        """A server writes to an idle connection only to close it, so a silent socket needs no test query."""
        if self.connection and not self.connection.closed and not self.errors_occurred and hasattr(select, "poll"):
            listener = select.poll()
            listener.register(self.connection.fileno(), select.POLLIN)
            if not listener.poll(0):
                return True
        return bool(super().is_usable())
