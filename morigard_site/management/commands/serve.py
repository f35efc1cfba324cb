import logging
import os
import socket
from contextlib import ExitStack
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection

from boosters.payments.providers import forgotten_keys
from collection.signup.identities.bans import count_bans_under_other_keys

from ... import environment
from ...runtime.preparation import create_first_admin, prepare_site
from ...runtime.server import reserve_port, run_server
from ..base import SiteCommand, whole_number

logger = logging.getLogger(__name__)


class Command(SiteCommand):
    help = "Run the game. On an empty database, first create the tables, the catalog and an admin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the local network too")
        parser.add_argument("--port", type=whole_number(0, 65535), default=8000, help="0 picks a free one")
        parser.add_argument("--workers", type=whole_number(1, 256), default=1, help="web processes")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError(
                "--workers above 1 needs REDIS_URL: without it, jobs and events live in the one process."
            )
        logging.captureWarnings(True)
        reservation = _reserve(host, port)
        url = _set_public_url(host, reservation.getsockname()[1])
        prepare_site()
        str(settings.SECRET_KEY)  # generated now, so that a folder that cannot be written stops the start
        if admin := create_first_admin():
            self.stdout.write("Admin login: {}\nAdmin password: {}\nThis is shown only once.".format(*admin))
        _warn_of_lost_bans()
        connection.close()
        self.stdout.flush()
        _warn_of_doubtful_settings()

        def announce() -> None:
            self.stdout.write(f"Morigard is at {url}  (API reference: {url}/api/docs, admin: {url}/admin/)")
            self.stdout.flush()

        with reservation, ExitStack() as cleanup:
            if workers > 1:
                # The processes pool their metrics here. prometheus_client looks for it when they import it.
                folder = cleanup.enter_context(TemporaryDirectory(prefix="morigard-metrics-"))
                os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            run_server(reservation, workers, announce)


def _warn_of_doubtful_settings() -> None:
    for name, meant in environment.misspellings():
        logger.warning("%s is not a setting, and is ignored. Did you mean %s?", name, meant)
    for name in forgotten_keys():
        logger.warning("MORIGARD_%s is not set, so that provider's coin packs are not offered.", name)
    if settings.PUBLIC_URL.startswith("https:") and not settings.PROXY_COUNT:
        logger.warning("MORIGARD_PROXY_COUNT is 0, so all players share the proxy's address and its rate limits.")


def _warn_of_lost_bans() -> None:
    if count := count_bans_under_other_keys():
        logger.warning(
            "The key has changed, so the bans of %d erased identities stop nobody. "
            "Set MORIGARD_IDENTITY_KEY to the former secret key.",
            count,
        )


def _reserve(host: str, port: int) -> socket.socket:
    try:
        return reserve_port(host, port)
    except (OSError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number) if number > 0 else "no such address"
        raise CommandError(f"Cannot listen on {host}:{port}: {reason}. See --host and --port.") from None


def _set_public_url(host: str, port: int) -> str:
    """The public URL defaults to the address served, which the settings were read too early to know."""
    url = os.environ["MORIGARD_SERVED_URL"] = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    settings.PUBLIC_URL = environment.public_url()
    settings.ALLOWED_HOSTS = environment.allowed_hosts(settings.PUBLIC_URL)
    settings.CSRF_TRUSTED_ORIGINS = [settings.PUBLIC_URL]
    return url
