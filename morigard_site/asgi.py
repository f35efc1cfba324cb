"""The web process."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "morigard_site.settings")
django_application = get_wsgi_application()

# These need the apps loaded.
from .integrations.webhooks import subscriptions  # noqa: E402
from .runtime.bridge import Bridge  # noqa: E402
from .runtime.lifespan import Lifespan  # noqa: E402
from .runtime.request_log import RequestLog  # noqa: E402
from .runtime.streams import EventStreams  # noqa: E402
from .runtime.threads import PeriodicTask  # noqa: E402

_tasks = [PeriodicTask(subscriptions.refresh, subscriptions.MAX_AGE_SECONDS / 2, thread="alive")]

application = Lifespan(RequestLog(EventStreams(Bridge(django_application))), _tasks)
