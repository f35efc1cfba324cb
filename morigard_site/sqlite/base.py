from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from ..data_dir import make_data_dir


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        make_data_dir(Path(self.settings_dict["NAME"]).parent)
        return super().get_new_connection(conn_params)
