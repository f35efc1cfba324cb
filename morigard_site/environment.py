"""Reads the operator's settings. A wrong one stops the program with a line that names it."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
EVERY_INTERFACE = ("0.0.0.0", "::")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int, most: int) -> int:
    given = text(name, str(default))
    if not (given.isascii() and given.isdigit() and len(given) < 10 and int(given) <= most):
        raise ImproperlyConfigured(f"{name} must be a whole number from 0 to {most}")
    return int(given)


def switch(name: str, *, default: bool) -> bool:
    given = text(name, "on" if default else "off").lower()
    if given not in ("on", "off"):
        raise ImproperlyConfigured(f"{name} must be on or off")
    return given == "on"


def _url(name: str, schemes: tuple[str, ...], example: str, *, needs_host: bool = True) -> str:
    """Empty if unset. The complaint does not repeat the value, which may hold a password."""
    url = text(name)
    with suppress(ValueError):
        parts = urlsplit(url)
        if not url or (parts.scheme in schemes and parts.port != 0 and (parts.hostname or not needs_host)):
            return url
    raise ImproperlyConfigured(f"{name} must look like {example}")


def link(name: str) -> str:
    return _url(name, ("http", "https"), "https://example.com")


def database(data_dir: Path) -> dict[str, Any]:
    persistent = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    url = _url("DATABASE_URL", ("postgres", "postgresql"), "postgres://user:password@host:5432/name", needs_host=False)
    if not url:
        options = {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            # A deferred transaction that reads and then writes fails at once if another wrote in between.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        }
        path = data_dir / "morigard.sqlite3"
        return {"ENGINE": "morigard_site.sqlite", "NAME": path, "OPTIONS": options, **persistent}
    config: dict[str, Any] = environ.Env.db_url_config(url)
    config["OPTIONS"] = {"connect_timeout": 3, **config.get("OPTIONS", {})}
    return config | persistent


def redis_url() -> str:
    return _url("REDIS_URL", ("redis", "rediss"), "redis://host:6379/0")


def mail() -> dict[str, Any]:
    url = _url("MORIGARD_SMTP_URL", ("smtp", "smtp+tls", "smtp+ssl"), "smtp+tls://user:password@host:587")
    config: dict[str, Any] = environ.Env.email_url_config(url or "consolemail://")
    return config


def public_url() -> str:
    # `serve` passes the address that it listens on to its web processes this way.
    url = (link("MORIGARD_PUBLIC_URL") or text("MORIGARD_SERVED_URL", "http://127.0.0.1:8000")).rstrip("/")
    if urlsplit(url).path:
        raise ImproperlyConfigured("MORIGARD_PUBLIC_URL must have no path: the game is served at the root of a host")
    return url


def allowed_hosts(url: str) -> list[str]:
    host = urlsplit(url).hostname or ""
    if host in EVERY_INTERFACE:
        # Friends on the local network come by names that the server cannot know.
        return ["*"]
    return [f"[{host}]" if ":" in host else host.encode("idna").decode(), *LOOPBACK_HOSTS]
