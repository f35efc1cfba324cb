"""The web process.

Django runs as WSGI on a small fixed pool of threads, each with a lasting database connection.
Its own ASGI handler would spend a thread on every open request, and is about half as fast.
"""

import os

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "morigard_site.settings")
django_application = get_wsgi_application()

# These need the apps loaded.
from .runtime.bodies import WholeBodies  # noqa: E402
from .runtime.lifespan import Lifespan  # noqa: E402
from .runtime.streams import EventStreams  # noqa: E402

THREADS = 8

application = Lifespan(EventStreams(WholeBodies(WSGIMiddleware(django_application, workers=THREADS))))  # type: ignore[arg-type]
