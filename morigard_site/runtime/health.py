from collections.abc import Callable

from django.db import Error as DatabaseFailure
from django.http import HttpRequest, HttpResponseBase, JsonResponse

from collection.catalog.models import CatalogState

from ..api.problems import Unavailable, problem_response

Handler = Callable[[HttpRequest], HttpResponseBase]


def answer_probes(get_response: Handler) -> Handler:
    """Middleware. Probes come by bare address and plain HTTP, so they are answered before either is checked."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        path = request.path_info.removesuffix("/")
        if path == "/readyz" and not _is_ready():
            return problem_response(Unavailable())
        if path in ("/healthz", "/readyz"):
            return JsonResponse({"status": "ok"}, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _is_ready() -> bool:
    try:
        return CatalogState.objects.exists()
    except DatabaseFailure:
        return False
