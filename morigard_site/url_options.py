"""Checks the options in DATABASE_URL and REDIS_URL, so that one which would fail later stops the start."""

import ssl

from django.core.exceptions import ImproperlyConfigured

REDIS_TLS_OPTIONS = ("ssl_ca_certs", "ssl_cert_reqs", "ssl_certfile", "ssl_check_hostname", "ssl_keyfile")

# Those of Django and psycopg that do no harm. Others, such as `isolation_level`, would break the game's locking.
_BEYOND_LIBPQ = {"assume_role", "conn_health_checks", "conn_max_age", "disable_server_side_cursors"}
_BOOLEANS = dict.fromkeys(("true", "yes", "1"), "true") | dict.fromkeys(("false", "no", "0"), "false")


def check_database_options(given: dict[str, str], *, pooled: bool) -> None:
    from psycopg.pq import Conninfo  # noqa: PLC0415 - a site on SQLite never loads psycopg

    known = {option.keyword.decode() for option in Conninfo.get_defaults()} | {"prepare_threshold"}
    if unknown := sorted(name for name in given.keys() - known if name.lower() not in _BEYOND_LIBPQ):
        raise ImproperlyConfigured(f"DATABASE_URL takes libpq's options and prepare_threshold, but not {unknown[0]}")
    if pooled and "assume_role" in given:
        raise ImproperlyConfigured("DATABASE_URL cannot have assume_role: a pooler in transaction mode loses the role")


def prepare_threshold(given: dict[str, str], *, pooled: bool) -> int | None:
    """How many times a statement runs before psycopg prepares it on the server, or None for never."""
    value = given.get("prepare_threshold", "none" if pooled else "1").lower()
    if value == "none":
        return None
    if pooled:
        raise ImproperlyConfigured("DATABASE_URL must have no prepare_threshold while a pooler is in transaction mode")
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        raise ImproperlyConfigured("DATABASE_URL must have a whole number or None as its prepare_threshold")
    return int(value)


def redis_options(given: dict[str, str], *, tls: bool) -> dict[str, str]:
    """The options, spelt in the one way that the Redis client and Celery both read alike."""
    if given.keys() - set(REDIS_TLS_OPTIONS if tls else ()):
        raise ImproperlyConfigured(f"REDIS_URL takes no options but, with rediss://, {', '.join(REDIS_TLS_OPTIONS)}")
    if not tls:
        return {}
    # Left to itself, Celery would take any certificate.
    requirement = given.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if requirement not in ("required", "optional", "none"):
        raise ImproperlyConfigured("REDIS_URL must have required, optional or none as its ssl_cert_reqs")
    check_hostname = _BOOLEANS.get(given.get("ssl_check_hostname", "true").lower())
    if check_hostname is None:
        raise ImproperlyConfigured("REDIS_URL must have true or false as its ssl_check_hostname")
    _check_certificates(given)
    return given | {"ssl_cert_reqs": requirement, "ssl_check_hostname": check_hostname}


def _check_certificates(given: dict[str, str]) -> None:
    if "ssl_keyfile" in given and "ssl_certfile" not in given:
        raise ImproperlyConfigured("REDIS_URL must have an ssl_certfile to go with its ssl_keyfile")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        if authorities := given.get("ssl_ca_certs"):
            context.load_verify_locations(authorities)
    except (OSError, ValueError) as error:
        raise ImproperlyConfigured(f"REDIS_URL has an ssl_ca_certs that cannot be used: {error}") from None
    try:
        if certificate := given.get("ssl_certfile"):
            # With no password given, OpenSSL would ask for an encrypted key's on the terminal.
            context.load_cert_chain(certificate, given.get("ssl_keyfile"), password="")
    except (OSError, ValueError) as error:
        raise ImproperlyConfigured(f"REDIS_URL has an ssl_certfile or a key that cannot be used: {error}") from None
