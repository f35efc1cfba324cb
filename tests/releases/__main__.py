"""Writes this release's folder. The package's docstring says what is in it."""

import gzip
import json
import os
import tempfile
import tomllib
from importlib import import_module
from pathlib import Path

import django
from django.db import connection

from . import FOLDER


def write_release(scratch):
    for name in [name for name in os.environ if name.startswith(("MORIGARD_", "DATABASE_URL", "REDIS_URL"))]:
        del os.environ[name]
    os.environ.update(
        DJANGO_SETTINGS_MODULE="morigard_site.settings",
        MORIGARD_DATA_DIR=str(scratch),
        MORIGARD_ALLOWED_HOSTS="testserver",
        MORIGARD_RATE_LIMITS="off",
    )
    django.setup()
    # These need the apps loaded.
    history = import_module("tests.support.history")
    backups = import_module("morigard_site.backoffice.backups.actions")
    import_module("morigard_site.runtime.preparation").prepare_site()

    ivan = history.make_history()
    history.consult_the_solver(ivan)
    assert not history.empty_tables(), f"tests/support/history.py puts nothing in {history.empty_tables()}"

    folder = FOLDER / tomllib.loads((FOLDER.parents[1] / "pyproject.toml").read_text())["project"]["version"]
    folder.mkdir(exist_ok=True)
    _write_json(folder / "answers.json", {"token": ivan.token, "answers": history.lasting_answers(ivan)})
    _write_json(folder / "openapi.json", import_module("tests.support.contract").document(), indent=1)
    backups.back_up(folder / "site.backup")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(scratch / "copy")])
    (folder / "site.sqlite3.gz").write_bytes(gzip.compress((scratch / "copy").read_bytes(), mtime=0))
    print(f"Wrote {folder}")


def _write_json(path, content, indent=None):
    path.write_text(json.dumps(content, indent=indent, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_release(Path(scratch))
