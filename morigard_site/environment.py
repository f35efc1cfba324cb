"""Reads the operator's settings. A wrong one stops the program with a line that names it."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
EVERY_INTERFACE = ("0.0.0.0", "::")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def database(data_dir: Path) -> dict[str, Any]:
    persistent = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    if not (url := text("DATABASE_URL")):
        options = {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            # A deferred transaction that reads and then writes fails at once if another wrote in between.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        }
        path = data_dir / "morigard.sqlite3"
        return {"ENGINE": "morigard_site.sqlite", "NAME": path, "OPTIONS": options, **persistent}
    try:
        if urlsplit(url).scheme not in ("postgres", "postgresql"):
            raise ValueError(url)
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host:5432/name") from None
    config["OPTIONS"] = {"connect_timeout": 3, **config.get("OPTIONS", {})}
    return config | persistent


def redis_url() -> str:
    url = text("REDIS_URL")
    try:
        parts = urlsplit(url)
        if not url or (parts.scheme in ("redis", "rediss") and parts.hostname and parts.port != 0):
            return url
    except ValueError:
        pass
    raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0")


def public_url() -> str:
    # `serve` passes the address that it listens on to its web processes this way.
    url = text("MORIGARD_PUBLIC_URL", text("MORIGARD_SERVED_URL", "http://127.0.0.1:8000")).rstrip("/")
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.path:
            return url
    except ValueError:
        pass
    raise ImproperlyConfigured("MORIGARD_PUBLIC_URL must look like https://game.example.com, with no path")


def allowed_hosts(url: str) -> list[str]:
    host = urlsplit(url).hostname or ""
    if host in EVERY_INTERFACE:
        # Friends on the local network come by names that the server cannot know.
        return ["*"]
    return [f"[{host}]" if ":" in host else host.encode("idna").decode(), *LOOPBACK_HOSTS]
