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
            if client := forwarded_address(request.headers.get("x-forwarded-for", "")):
                request.META["REMOTE_ADDR"] = client
            scheme = _from_outermost_proxy(request.headers.get("x-forwarded-proto", "")).lower()
            if scheme in ("http", "https"):
                request.META["wsgi.url_scheme"] = scheme
        return get_response(request)

    return middleware


def forwarded_address(forwarded_for: str) -> str | None:
    client = _from_outermost_proxy(forwarded_for)
    if with_port := _WITH_PORT.fullmatch(client):
        client = with_port[1] or with_port[2]
    with suppress(ValueError):
        return str(ip_address(client))
    return None


def _from_outermost_proxy(values: str) -> str:
    """Each proxy adds a value at the end, or replaces them all."""
    return values.split(",")[-settings.PROXY_COUNT :][0].strip()
