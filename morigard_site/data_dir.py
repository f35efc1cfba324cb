"""The data folder is made on first use, so that commands such as `verify` leave nothing behind."""

import contextlib
import os
import secrets
import tempfile
from functools import cache
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def make_data_dir(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"MORIGARD_DATA_DIR: cannot make {folder}: {error.strerror}") from error


@cache
def read_secret_key(folder: Path) -> str:
    """The site's key, generated if there is none."""
    path = folder / "secret-key"
    if not path.exists():
        make_data_dir(folder)
        # A link appears whole or not at all, and fails if another process has made its own first.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with contextlib.suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()
