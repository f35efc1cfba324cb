"""Finds the client's real address. Anyone can send X-Forwarded-For, so only the operator's proxies are trusted."""

import re
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from .middleware import Handler

# Some proxies add the client's port.
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([^:]+):\d+")


def proxy_middleware(get_response: Handler) -> Handler:
    """Puts the client's address and scheme in place of the nearest proxy's."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if settings.PROXY_COUNT:
            client = _from_outermost_proxy(request, "x-forwarded-for")
            if with_port := _WITH_PORT.fullmatch(client):
                client = with_port[1] or with_port[2]
            with suppress(ValueError):
                request.META["REMOTE_ADDR"] = str(ip_address(client))
            if (scheme := _from_outermost_proxy(request, "x-forwarded-proto").lower()) in ("http", "https"):
                request.META["wsgi.url_scheme"] = scheme
        return get_response(request)

    return middleware


def _from_outermost_proxy(request: HttpRequest, name: str) -> str:
    """Each proxy adds a value at the end, or replaces them all."""
    return request.headers.get(name, "").split(",")[-settings.PROXY_COUNT :][0].strip()
