"""The `morigard` program."""

import atexit
import gc
import os
import sys
from importlib.metadata import version
from io import TextIOWrapper

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from . import environment


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("morigard"))
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "morigard_site.settings")
    # Most objects made at start-up live for good, so collecting garbage less often, and not on exit, saves time.
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, TextIOWrapper):
        # Output comes after the change is made, so a letter that the terminal cannot show must not raise.
        sys.stdout.reconfigure(errors="replace")
    try:
        execute_from_command_line(["morigard", *sys.argv[1:]])
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
    except (DatabaseError, ImproperlyConfigured, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        setting = "DATABASE_URL" if environment.text("DATABASE_URL") else "MORIGARD_DATA_DIR"
        topic = f"The database at {setting} cannot be used: " if isinstance(error, DatabaseError) else ""
        sys.exit(topic + " ".join(str(error).split()))
