from http import HTTPStatus

from django.contrib import admin
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from ..proxies import Handler
from .meter import Caller, RateLimited, metered
from .table import SIGN_IN


def limit_admin_sign_in(get_response: Handler) -> Handler:
    """Middleware. The admin takes the same passwords as the API, so both spend the same guesses."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or request.path_info != reverse("admin:login"):
            return get_response(request)
        try:
            return metered(SIGN_IN, Caller(request, form=request.POST), lambda: get_response(request), _as_the_api)
        except RateLimited as refusal:
            context = {**admin.site.each_context(request), "title": _("Too many attempts"), "refusal": refusal}
            response = render(request, "backoffice/rate_limited.html", context, status=refusal.status_code)
            response["Retry-After"] = refusal.wait
            return response

    return middleware


def _as_the_api(response: HttpResponseBase) -> int:
    """The admin answers a wrong password with its form again."""
    return HTTPStatus.UNAUTHORIZED if response.status_code == HTTPStatus.OK else response.status_code
