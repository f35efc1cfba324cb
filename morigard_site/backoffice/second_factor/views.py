"""A member of staff's own second factor. Nobody can see or change another's here."""

from base64 import b32encode
from http import HTTPStatus
from textwrap import wrap
from typing import Any, cast

import django_otp
import segno
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django_otp.plugins.otp_totp.models import TOTPDevice
from django_otp.util import random_hex

from collection.accounts.credentials import WrongPassword, confirm_owner
from collection.accounts.models import Player
from collection.accounts.throttles import PasswordGuessThrottle
from collection.core.admin import admin_page
from collection.core.pools import Pool, runs_in
from collection.core.refusals import Refusal
from collection.core.throttling import refund_throttles

from . import actions
from .forms import CodeForm, SetUpForm
from .middleware import next_step
from .models import RecoveryCode

# The key waits in the session until the app proves that it has it, so no other session can learn it.
NEW_KEY = "second_factor_key"
FEW_CODES = 3


@sensitive_post_parameters()
def code_view(request: HttpRequest) -> HttpResponse:
    """The second step of signing in."""
    if not next_step(request.user):
        return redirect(_next_page(request))
    form = CodeForm(_posted(request))
    if form.is_valid():
        try:
            device = actions.check_code(_staff(request), form.cleaned_data["code"])
        except Refusal as refusal:
            form.add_error("code", str(refusal.detail))
        else:
            _mark_verified(request, device)
            if (left := _codes_left(device)) < FEW_CODES:
                warning = _("Recovery codes left: %(count)d. Make new ones under “Second factor”.")
                messages.warning(request, warning % {"count": left})
            return redirect(_next_page(request))
    return _page(request, "code", form=form)


@runs_in(Pool.PASSWORDS)
@sensitive_post_parameters()
def set_up_view(request: HttpRequest) -> HttpResponse:
    staff, form = _staff(request), SetUpForm(_posted(request))
    if actions.device_of(staff):
        return redirect("second_factor")
    key = request.session.setdefault(NEW_KEY, random_hex(20))
    if form.is_valid():
        try:
            _confirm_password(request, form.cleaned_data["password"])
            device, codes = actions.turn_on(staff, key, form.cleaned_data["code"])
        except Refusal as refusal:
            form.add_error("code" if isinstance(refusal, actions.WrongCode) else "password", str(refusal.detail))
        else:
            del request.session[NEW_KEY]
            _mark_verified(request, device)
            return _page(request, "recovery_codes", codes=codes, next=_next_page(request))
    unsaved = TOTPDevice(user=staff, key=key)
    picture = segno.make(unsaved.config_url).svg_inline(light="white", omitsize=True)
    typed_key = " ".join(wrap(b32encode(unsaved.bin_key).decode(), 4))
    return _page(request, "set_up", form=form, picture=picture, key=typed_key, link=unsaved.config_url)


@sensitive_post_parameters()
def manage_view(request: HttpRequest) -> HttpResponse:
    staff, form = _staff(request), CodeForm(_posted(request))
    if (device := actions.device_of(staff)) is None:
        return redirect("second_factor_set_up")
    if form.is_valid():
        try:
            if "turn_off" not in request.POST:
                codes = actions.renew_recovery_codes(staff, form.cleaned_data["code"])
                return _page(request, "recovery_codes", codes=codes, next=reverse("second_factor"))
            actions.turn_off(staff, form.cleaned_data["code"])
        except Refusal as refusal:
            form.add_error("code", str(refusal.detail))
        else:
            messages.success(request, _("Your second factor is off. Delete its entry from the app."))
            return redirect("admin:index")
    return _page(request, "manage", form=form, device=device, codes_left=_codes_left(device))


def _confirm_password(request: HttpRequest, password: str) -> None:
    """So that whoever finds a session open cannot lock its owner out."""
    PasswordGuessThrottle().allow_request(request, None)
    try:
        confirm_owner(_staff(request), password)
    except WrongPassword:
        refund_throttles(request, HTTPStatus.UNAUTHORIZED)
        raise
    refund_throttles(request, HTTPStatus.OK)


def _mark_verified(request: HttpRequest, device: TOTPDevice) -> None:
    request.session.cycle_key()  # a copy of the cookie that was taken earlier stays shut out
    django_otp.login(request, device)


def _codes_left(device: TOTPDevice) -> int:
    return RecoveryCode.objects.filter(device=device).count()


def _page(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    """A session that has a step to pass gets no menu, and none of the admin's scripts."""
    context |= {"has_permission": not next_step(request.user), "required": settings.REQUIRE_SECOND_FACTOR}
    return admin_page(
        request, f"second_factor/{name}.html", _("Second factor"), is_nav_sidebar_enabled=False, **context
    )


def _next_page(request: HttpRequest) -> str:
    wanted = request.GET.get("next", "")
    is_local = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if is_local else reverse("admin:index")


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _staff(request: HttpRequest) -> Player:
    return cast(Player, request.user)  # the admin lets no anonymous user this far
