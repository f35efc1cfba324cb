"""The web process."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "morigard_site.settings")
django_application = get_wsgi_application()

# These need the apps loaded.
from .runtime.bridge import Bridge  # noqa: E402
from .runtime.lifespan import Lifespan  # noqa: E402
from .runtime.request_log import RequestLog  # noqa: E402
from .runtime.streams import EventStreams  # noqa: E402

application = Lifespan(RequestLog(EventStreams(Bridge(django_application))))
