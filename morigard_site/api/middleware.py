"""Answers API requests without the middleware that only pages need: sessions, CSRF, messages and static files."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from django.utils.translation.trans_real import parse_accept_lang_header
from rest_framework.exceptions import NotFound

from collection.core.throttling import refund_throttles

from .problems import handle_exception

API_PREFIX = "/api/v1/"

Handler = Callable[[HttpRequest], HttpResponseBase]


def language_for(accept_language: str) -> str:
    for tag, quality in parse_accept_lang_header(accept_language):
        if quality and (language := tag.partition("-")[0]) in ("ru", "en"):
            return language
    return "en"


def api_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not f"{request.path_info}/".startswith(API_PREFIX):
            return get_response(request)
        language = language_for(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
        translation.activate(language)
        try:
            response = _call_view(request)
        except Exception as error:
            response = handle_exception(error)
        refund_throttles(request, response.status_code)
        patch_vary_headers(response, ["Accept-Language"])
        response["Content-Language"] = language
        response.setdefault("Cache-Control", "no-store")
        if not response.streaming and response.status_code not in (204, 304):
            response["Content-Length"] = len(response.content)
        return response

    return middleware


def _call_view(request: HttpRequest) -> HttpResponse:
    request.get_host()  # raises for a host that is not allowed
    try:
        route = request.resolver_match = resolve(request.path_info.removesuffix("/"))
    except Resolver404:
        raise NotFound(_("There is no such route, or nothing has that id.")) from None
    response: HttpResponse = route.func(request, *route.args, **route.kwargs)
    return response.render() if isinstance(response, SimpleTemplateResponse) else response
