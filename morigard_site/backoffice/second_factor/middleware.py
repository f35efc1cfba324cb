from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.functional import SimpleLazyObject

from ...api.middleware import Handler
from .actions import device_of

ALWAYS_OPEN = ("admin:login", "admin:logout")


def next_step(user: Any) -> str | None:
    """The address of the page that a session must pass before it opens anything else, if there is one."""
    if not user.is_authenticated or user.is_verified():
        return None
    if device_of(user):
        return reverse("second_factor_code")
    return reverse("second_factor_set_up") if settings.REQUIRE_SECOND_FACTOR else None


def second_factor_middleware(get_response: Handler) -> Handler:
    """Until a session has passed that page, the admin leads there, and any other page takes it for a stranger."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        user = request.user
        if not request.path_info.startswith(reverse("admin:index")):
            # Lazy, so that a page which never asks who is there still reads no session.
            request.user = SimpleLazyObject(lambda: AnonymousUser() if next_step(user) else user)  # type: ignore[assignment]
        elif (step := next_step(user)) and request.path_info not in (step, *map(reverse, ALWAYS_OPEN)):
            return redirect_to_login(request.get_full_path(), step)
        return get_response(request)

    return middleware
