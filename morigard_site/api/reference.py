"""The OpenAPI document, and the page that shows it."""

import threading

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.decorators import method_decorator
from django.views import View
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from drf_spectacular.views import SpectacularSwaggerSplitView

_making = threading.Lock()
_made: list[bytes] = []


def openapi_document() -> bytes:
    """Made once per process: anyone may ask for it, making it is slow, and two threads cannot make it at once."""
    with _making, translation.override("en"):
        if not _made:
            _made.append(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True)))
    return _made[0]


class SchemaView(View):
    def get(self, request: HttpRequest) -> HttpResponse:
        return HttpResponse(openapi_document(), content_type="application/json")


# Swagger UI styles its elements inline, and draws its icons from data: addresses.
@method_decorator(csp_update({"style-src": ["'self'", "'unsafe-inline'"], "img-src": ["'self'", "data:"]}), "dispatch")
class DocsView(SpectacularSwaggerSplitView):
    authentication_classes = ()
    url = "/api/schema"
