from django.conf import settings
from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from collection.accounts.throttles import SIGN_IN_THROTTLES
from collection.core.throttling import RateLimited, refund_throttles

from ..api.middleware import Handler


def time_zone_middleware(get_response: Handler) -> Handler:
    """Pages show and read times in the staff's zone. API requests never come this far, and stay in UTC."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        with timezone.override(settings.STAFF_TIME_ZONE):
            return get_response(request)

    return middleware


def refuse_nul_middleware(get_response: Handler) -> Handler:
    """The admin looks up parts of an address as they come, and PostgreSQL fails on text with a NUL."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if "\0" in request.path_info or "%00" in request.META.get("QUERY_STRING", ""):
            raise Http404
        return get_response(request)

    return middleware


def admin_throttle_middleware(get_response: Handler) -> Handler:
    """The admin takes the same passwords as the API, so its sign-in counts towards the same limits."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or request.path_info != reverse("admin:login"):
            return get_response(request)
        try:
            for throttle in SIGN_IN_THROTTLES:
                throttle().allow_request(request, None)
        except RateLimited as refusal:
            context = {**admin.site.each_context(request), "title": _("Too many attempts"), "refusal": refusal}
            page = render(request, "backoffice/rate_limited.html", context, status=refusal.status_code)
            page["Retry-After"] = refusal.wait
            return page
        response = get_response(request)
        # The admin answers a wrong password with its form again, where the API answers 401.
        refund_throttles(request, 401 if response.status_code == 200 else response.status_code)
        return response

    return middleware
