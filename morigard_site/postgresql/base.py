import select

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def is_usable(self) -> bool:
        """An idle connection hears from its server only when that has gone, so silence spares each request a query."""
        if self.connection and not self.connection.closed and not self.errors_occurred and hasattr(select, "poll"):
            listener = select.poll()
            listener.register(self.connection.fileno(), select.POLLIN)
            if not listener.poll(0):
                return True
        return bool(super().is_usable())
