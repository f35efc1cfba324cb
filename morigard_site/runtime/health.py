from collections.abc import Callable

from django.db import Error as DatabaseFailure
from django.http import HttpRequest, HttpResponseBase, JsonResponse

from collection.catalog.models import CatalogState

from ..api.problems import Unavailable, problem_response
from .metrics import answer_scraper

Handler = Callable[[HttpRequest], HttpResponseBase]


def answer_probes(get_response: Handler) -> Handler:
    """Middleware. Probes and scrapes come by bare address and plain HTTP, so they are answered before that matters."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        path = request.path_info.removesuffix("/")
        if path == "/readyz" and not _is_ready():
            return problem_response(Unavailable())
        if path in ("/healthz", "/readyz"):
            return JsonResponse({"status": "ok"}, headers={"Cache-Control": "no-store"})
        if path == "/metrics" and "HTTP_AUTHORIZATION" in request.META:
            return answer_scraper(request)
        return get_response(request)

    return middleware


def _is_ready() -> bool:
    try:
        return CatalogState.objects.exists()
    except DatabaseFailure:
        return False
