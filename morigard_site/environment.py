"""Reads the operator's settings. A wrong one stops the program with a line that names it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.core.exceptions import ImproperlyConfigured

from . import url_options

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
EVERY_INTERFACE = ("0.0.0.0", "::")
MIN_TOKEN_LENGTH = 16
MAX_CONTACT_LENGTH = 200

# Without keepalives, a thread would wait from 15 minutes to two hours for a database host that has vanished.
_KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 4, "tcp_user_timeout": 30_000}
_HOST = re.compile(r"\.?[a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:.]+\]")

known_names: set[str] = set()  # every variable that has been asked for


def text(name: str, default: str = "") -> str:
    known_names.add(name)
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int, most: int, hint: str = "") -> int:
    given = text(name, str(default))
    if not (given.isascii() and given.isdigit() and len(given) < 10 and int(given) <= most):
        raise ImproperlyConfigured(f"{name} must be a whole number from 0 to {most}{hint}")
    return int(given)


def choice(name: str, choices: tuple[str, ...], default: str) -> str:
    given = text(name, default).lower()
    if given not in choices:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}")
    return given


def switch(name: str, *, default: bool) -> bool:
    return choice(name, ("on", "off"), "on" if default else "off") == "on"


def token(name: str) -> str:
    given = text(name)
    if given and not (len(given) >= MIN_TOKEN_LENGTH and re.fullmatch("[!-~]+", given)):
        raise ImproperlyConfigured(f"{name} must be at least {MIN_TOKEN_LENGTH} ASCII characters, with no spaces")
    return given


def sender(name: str, default: str) -> str:
    given = text(name, default)
    if not (given.isprintable() and re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(given)[1])):
        raise ImproperlyConfigured(f"{name} must look like Morigard <game@example.com>")
    return given


def contact(name: str) -> str:
    """Any short line will do, such as a chat's handle. The browser game links an e-mail address or a URL."""
    given = text(name)
    if not given.isprintable() or len(given) > MAX_CONTACT_LENGTH:
        raise ImproperlyConfigured(
            f"{name} must be one line of at most {MAX_CONTACT_LENGTH} characters, such as help@example.com"
        )
    return given


def time_zone(name: str) -> str:
    try:
        return ZoneInfo(text(name, "UTC")).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(f"{name} must name a time zone, such as Europe/Moscow or UTC") from None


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
    pooler = choice("MORIGARD_DATABASE_POOLER", ("none", "session", "transaction"), "none")
    if not url:
        if pooler != "none":
            raise ImproperlyConfigured("MORIGARD_DATABASE_POOLER needs DATABASE_URL to name the pooler")
        options = {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            # A deferred transaction that reads and then writes fails at once if another wrote in between.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        }
        path = data_dir / "morigard.sqlite3"
        return {"ENGINE": "morigard_site.sqlite", "NAME": path, "OPTIONS": options, **persistent}
    config: dict[str, Any] = environ.Env.db_url_config(url)
    if not config.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL must end in the database's name: postgres://host:5432/name")
    given, pooled = dict(parse_qsl(urlsplit(url).query)), pooler == "transaction"
    url_options.check_database_options(given, pooled=pooled)
    config["OPTIONS"] = {"connect_timeout": 3, **_KEEPALIVES, **config.get("OPTIONS", {})}
    config["OPTIONS"]["prepare_threshold"] = url_options.prepare_threshold(given, pooled=pooled)
    return config | persistent | {"ENGINE": "morigard_site.postgresql", "POOLER": pooler}


def redis_url() -> str:
    url = _url("REDIS_URL", ("redis", "rediss"), "redis://host:6379/0")
    parts = urlsplit(url)
    if not re.fullmatch("/?[0-9]{0,9}", parts.path):
        raise ImproperlyConfigured("REDIS_URL must end in the database's number: redis://host:6379/0")
    options = url_options.redis_options(dict(parse_qsl(parts.query)), tls=parts.scheme == "rediss")
    # Celery would take a semicolon in the password for the start of a second URL.
    return parts._replace(query=urlencode(options)).geturl().replace(";", "%3B")


def mail() -> dict[str, Any]:
    url = _url("MORIGARD_SMTP_URL", ("smtp", "smtp+tls", "smtp+ssl"), "smtp+tls://user:password@host:587")
    config: dict[str, Any] = environ.Env.email_url_config(url or "consolemail://")
    return config


def public_url() -> str:
    if given := text("MORIGARD_PUBLIC_URL"):
        if origin := _origin(given):
            return origin
        raise ImproperlyConfigured(
            "MORIGARD_PUBLIC_URL must look like https://example.com, with no path: the game is served at a host's root"
        )
    # `serve` passes the address that it listens on to its web processes this way.
    return text("MORIGARD_SERVED_URL", "http://127.0.0.1:8000")


def allowed_hosts(url: str) -> list[str]:
    others = [host if host == "*" else _host(host) for host in listed("MORIGARD_ALLOWED_HOSTS")]
    if not all(others):
        raise ImproperlyConfigured(
            "MORIGARD_ALLOWED_HOSTS must look like example.com,.example.org,10.0.0.5, with no scheme or port"
        )
    host = urlsplit(url).hostname or ""
    if host in EVERY_INTERFACE:
        # Players on the local network use host names that the server cannot know.
        return [*others, *LOOPBACK_HOSTS] if others else ["*"]
    return [_host(f"[{host}]" if ":" in host else host), *others, *LOOPBACK_HOSTS]


def origins(name: str) -> list[str]:
    found = [given if given == "*" else _origin(given) for given in listed(name)]
    if not all(found):
        raise ImproperlyConfigured(f"{name} must look like https://example.com,http://localhost:5173 or be *")
    return found


def return_urls(name: str) -> list[str]:
    """An app's own scheme will do, as well as a web address."""
    urls = listed(name)
    if not all(re.fullmatch(r"[a-z][a-z0-9+.-]*://[!-~]{1,500}", url) and "*" not in url for url in urls):
        raise ImproperlyConfigured(f"{name} must list whole addresses in ASCII: https://example.com/paid,mygame://paid")
    return urls


def listed(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def _host(given: str) -> str:
    """The host as a Host header would spell it, or "" if it is not a host."""
    with suppress(UnicodeError):
        host = "." * given.startswith(".") + given.removeprefix(".").lower().encode("idna").decode()
        if _HOST.fullmatch(host):
            return host
    return ""


def _origin(url: str) -> str:
    """The origin as an Origin header would spell it, or "" if the URL is not exactly an origin."""
    with suppress(ValueError):
        parts = urlsplit(url.rstrip("/"))
        usual_port = {"http": 80, "https": 443}.get(parts.scheme)
        name = parts.hostname or ""
        host = _host(f"[{name}]" if ":" in name else name)
        surplus = parts.path or parts.query or parts.fragment or "@" in parts.netloc
        if usual_port and host and parts.port != 0 and not surplus:
            return f"{parts.scheme}://{host}" + ("" if parts.port in (None, usual_port) else f":{parts.port}")
    return ""


def misspellings() -> Iterator[tuple[str, str]]:
    """Variables that nothing reads, each with the setting that it resembles."""
    for name in sorted(os.environ.keys() - known_names):
        if name.startswith("MORIGARD_"):
            by_ending = {known.removeprefix("MORIGARD_"): known for known in known_names}
            for ending in get_close_matches(name.removeprefix("MORIGARD_"), by_ending, n=1, cutoff=0.8):
                yield name, by_ending[ending]


def credentials() -> set[str]:
    """Every key, token and password among the settings."""
    found = {text(name) for name in known_names if name.endswith(("_KEY", "_SECRET", "_TOKEN"))}
    passwords = {urlsplit(text(name)).password or "" for name in known_names if name.endswith("_URL")}
    passwords.add(os.environ.get("PGPASSWORD", ""))  # libpq reads it for itself
    return (found | passwords | set(map(unquote, passwords))) - {""}
