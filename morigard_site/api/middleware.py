"""The short way to an API view. Sessions, CSRF and messages are for the admin, and the API does not pay for them."""

import re
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import Resolver404, ResolverMatch, resolve
from django.urls.converters import UUIDConverter
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation.trans_real import parse_accept_lang_header
from rest_framework.exceptions import NotFound
from rest_framework.response import Response

from collection.accounts.tokens import find_token

from .idempotency import answer_once, is_replayable
from .problems import handle_exception
from .rates.meter import Caller, metered
from .rates.table import limits_on

API_PREFIX = "/api/v1/"

Handler = Callable[[HttpRequest], HttpResponseBase]

_ID = re.compile(UUIDConverter.regex)
_ANY_ID = str(UUID(int=0))
# Django tries its patterns one by one. Paths that differ only in an id need be looked for only once.
_routes: dict[str, ResolverMatch] = {}


def language_for(accept_language: str) -> str:
    for tag, quality in parse_accept_lang_header(accept_language):
        if quality and (language := tag.partition("-")[0]) in ("ru", "en"):
            return language
    return "en"


def api_middleware(get_response: Handler) -> Handler:
    """Middleware that answers API requests itself."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not f"{request.path_info}/".startswith(API_PREFIX):
            return get_response(request)
        language = language_for(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
        if translation.get_language() != language:
            translation.activate(language)
        try:
            response = _answer(request)
        except Exception as error:
            response = handle_exception(error)
        response["Content-Language"] = language
        response["Vary"] = "Accept-Language"
        response.setdefault("Cache-Control", "no-store")
        if not response.streaming and response.status_code not in (204, 304):
            response["Content-Length"] = len(response.content)
        return response

    return middleware


def _find_route(path: str) -> tuple[ResolverMatch, dict[str, Any]]:
    """The route, and the arguments for its view."""
    found = _ID.search(path)
    shape, arguments = (path.replace(found[0], _ANY_ID, 1), {"id": UUID(found[0])}) if found else (path, {})
    if shape not in _routes:
        if (route := resolve(path)).kwargs != arguments:
            return route, route.kwargs
        _routes[shape] = resolve(shape)
    return _routes[shape], arguments


def _answer(request: HttpRequest) -> HttpResponse:
    request.get_host()  # raises for a host that is not allowed
    try:
        route, arguments = _find_route(request.path_info.removesuffix("/"))
    except Resolver404:
        raise NotFound(_("There is no such route, or nothing has that id.")) from None
    request.resolver_match = route

    # Found here, once, for the limits, the idempotency key and the view.
    takes_token = route.func.view_class.authentication_classes  # type: ignore[attr-defined]
    token = find_token(request.META.get("HTTP_AUTHORIZATION", "")) if takes_token else None
    request.token = token  # type: ignore[attr-defined]
    limits = limits_on(request.method or "", route.route, with_token=token is not None)
    return metered(limits, Caller(request, token and token.user_id), lambda: _run(request, route, arguments))


def _run(request: HttpRequest, route: ResolverMatch, arguments: dict[str, Any]) -> HttpResponse:
    def run_view() -> HttpResponse:
        response: HttpResponse = route.func(request, **arguments)
        return response.render() if isinstance(response, Response) else response

    view = route.func.view_class  # type: ignore[attr-defined]
    if request.method == "POST" and "HTTP_IDEMPOTENCY_KEY" in request.META and is_replayable(view):
        return answer_once(request, run_view)
    return run_view()
