"""The apps declare Celery tasks. How those run depends on the form of the site: see `runtime.forms`."""

import ssl

from celery import Celery
from django.conf import settings

# Without these a frozen Redis would freeze whoever talks to it.
_TIME_OUTS = {"socket_timeout": 1, "socket_connect_timeout": 1}

# Celery's fix-up for Django would put the working folder first on the import path. `Job` looks after connections.
app = Celery("morigard", broker=settings.REDIS_URL or "memory://", task_cls="morigard_site.runtime.jobs:Job", fixups=[])
app.conf.update(
    broker_transport_options={**_TIME_OUTS, "global_keyprefix": "morigard:"},
    # Without this Celery would take any certificate. Options in the URL replace it.
    broker_use_ssl=settings.REDIS_URL.startswith("rediss:") and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_publish_retry=False,
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_prefetch_multiplier=1,
)
app.set_default()
