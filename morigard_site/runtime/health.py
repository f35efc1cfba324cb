import sys

from django.db import Error as DatabaseFailure
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils import translation
from django.views.defaults import server_error

from collection.catalog.models import CatalogState
from collection.core.refusals import Unavailable

from ..api.middleware import Handler
from ..api.problems import is_database_outage, problem_response
from .disk import DiskCheck
from .metrics import metrics_for_token

_disk = DiskCheck()


def health_check_middleware(get_response: Handler) -> Handler:
    """Probes and scrapes use a bare IP address and plain HTTP, so they are answered before those are checked."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        path = request.path_info.removesuffix("/")
        if path in ("/readyz", "/metrics"):
            translation.deactivate()  # the thread still has the language of its last request
        if path == "/readyz" and not _is_ready():
            return problem_response(Unavailable())
        if path in ("/healthz", "/readyz"):
            return JsonResponse({"status": "ok"}, headers={"Cache-Control": "no-store"})
        if path == "/metrics" and "HTTP_AUTHORIZATION" in request.META:
            return metrics_for_token(request)
        return get_response(request)

    return middleware


def server_error_view(request: HttpRequest) -> HttpResponse:
    """Django's handler500. If the database is down, the answer is 503 and not 500."""
    if not is_database_outage(sys.exception()):
        return server_error(request)
    refusal = Unavailable()
    response = problem_response(refusal)
    if "text/html" in request.headers.get("Accept", ""):
        response.content, response["Content-Type"] = str(refusal.detail), "text/plain; charset=utf-8"
    return response


def _is_ready() -> bool:
    try:
        return CatalogState.objects.exists() and _disk.is_writable()
    except DatabaseFailure:
        return False
