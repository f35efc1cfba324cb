"""The OpenAPI document, and the page that shows it."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views import View
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from drf_spectacular.views import SpectacularSwaggerSplitView


@cache
def openapi_document() -> bytes:
    """Made once per process: anyone may ask for it, and making it is slow."""
    with translation.override("en"):
        document: bytes = OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True))
    return document


class SchemaView(View):
    def get(self, request: HttpRequest) -> HttpResponse:
        return HttpResponse(openapi_document(), content_type="application/json")


class DocsView(SpectacularSwaggerSplitView):
    authentication_classes = ()
    url = "/api/schema"
