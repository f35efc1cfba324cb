from django.http import Http404, HttpRequest, HttpResponseBase

from ..api.proxies import Handler


def refuse_nul_middleware(get_response: Handler) -> Handler:
    """Middleware. The admin looks up parts of an address as they come, and PostgreSQL fails on text with a NUL."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if "\0" in request.path_info or "%00" in request.META.get("QUERY_STRING", ""):
            raise Http404
        return get_response(request)

    return middleware
