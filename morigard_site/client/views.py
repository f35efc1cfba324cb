from typing import Any

from csp.decorators import csp_replace
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from collection.signup.identities.providers import oidc_providers

TELEGRAM_ORIGIN = "https://web.telegram.org"


def _page(request: HttpRequest) -> HttpResponse:
    return render(request, "client/index.html")


_page_for_telegram: Any = xframe_options_exempt(csp_replace({"frame-ancestors": [TELEGRAM_ORIGIN]})(_page))


@require_safe
def game_page(request: HttpRequest) -> HttpResponse:
    """Telegram's web client shows a Mini App in a frame. No other page may be framed."""
    response: HttpResponse = (_page_for_telegram if settings.TELEGRAM_BOT_TOKEN else _page)(request)
    return response


@require_safe
@never_cache
def sign_in_return_page(request: HttpRequest, provider: str) -> HttpResponse:
    """Where an issuer sends the browser back to. The game reads the answer from the address."""
    if not any(each.name == provider and each.has_button for each in oidc_providers()):
        raise Http404
    return _page(request)
