import logging
import os
import socket
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from ...celery import app
from ...runtime.jobs import QUEUES, periodic_tasks_of
from ...runtime.preparation import prepare_site
from ...runtime.processes import supervise
from ...runtime.threads import Sweeper
from ..base import SiteCommand


class Command(SiteCommand):
    help = "Run background jobs and the schedule on Celery. Needed only with REDIS_URL; any number may run."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queues", nargs="+", choices=QUEUES, default=list(QUEUES), help="all by default")

    def handle(self, *args: Any, queues: list[str], **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A worker needs REDIS_URL. Without it, `serve` does the background work itself.")
        logging.captureWarnings(True)
        prepare_site()
        self.stdout.write(f"The worker is serving the queues: {', '.join(queues)}")
        self.stdout.flush()
        supervise({name: partial(_serve_queue, name) for name in queues})


def _serve_queue(name: str) -> None:
    Sweeper(name, periodic_tasks_of(name)).start()
    worker = app.Worker(
        hostname=f"{name}.{os.getpid()}@{socket.gethostname()}",
        queues=[name],
        pool="threads",
        concurrency=QUEUES[name],
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()
