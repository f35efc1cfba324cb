from io import BytesIO
from typing import Any, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from collection.accounts.models import Player
from collection.core.admin import admin_page

from .actions import count_soon
from .counting.days import players
from .models import Dashboard
from .page import SECTIONS, TABLES
from .page.attention import notices
from .page.cards import releases_played
from .page.headlines import headlines
from .page.period import DEFAULT_DAYS, PERIODS, Period, PeriodForm, until_today
from .page.totals import Totals

PERMISSION = "dashboard.view_figures"


def index_view(request: HttpRequest) -> HttpResponse:
    """The dashboard, or Django's list of pages for staff who may not see it."""
    if not request.user.has_perm(PERMISSION):
        return admin.site.index(request)
    staff = cast(Player, request.user)
    form, dashboard = PeriodForm(request.GET), Dashboard.objects.first()
    period = form.cleaned_data["period"] if form.is_valid() else until_today(DEFAULT_DAYS)
    totals = _totals(form, period, dashboard)
    context: dict[str, Any] = {
        "dashboard": dashboard,
        "is_new": not players().exists(),
        "was_filled_in": dashboard and dashboard.filled_in_at and period.first <= dashboard.filled_in_at.date(),
        "notices": [(notice, request.user.has_perm(notice.permission)) for notice in notices(staff)],
        "form": form if form.errors else PeriodForm(initial=period._asdict()),
        "period": period,
        "periods": [(days, period == until_today(days)) for days in PERIODS],
        "releases": releases_played(),
        "release": totals.release,
        "headlines": headlines(totals),
        "sections": [
            (anchor, section.title, [(name, make(totals)) for name, make in section.tables.items()])
            for anchor, section in SECTIONS.items()
        ],
    }
    return admin_page(request, "dashboard/index.html", admin.site.index_title, **context)


def spreadsheet_view(request: HttpRequest, name: str, extension: str) -> HttpResponseBase:
    _require_permission(request)
    # A web process rarely needs openpyxl, or the numpy that it loads.
    from .page.spreadsheets import WRITERS  # noqa: PLC0415

    if name not in TABLES or extension not in WRITERS:
        raise Http404
    form = PeriodForm(request.GET)
    if not form.is_valid():
        return _back_to_the_page(request)  # which says what is wrong
    period = form.cleaned_data["period"]
    totals = _totals(form, period, Dashboard.objects.first())
    about = f"release-{totals.release or 0}" if name == "cards" else f"{period.first}-{period.last}"
    content = WRITERS[extension](TABLES[name](totals))
    return FileResponse(BytesIO(content), as_attachment=True, filename=f"{name}-{about}.{extension}")


@require_POST
def count_view(request: HttpRequest) -> HttpResponse:
    _require_permission(request)
    count_soon()
    messages.info(request, _("Today is being counted again. Reload the page in a few seconds."))
    return _back_to_the_page(request)


def _totals(form: PeriodForm, period: Period, dashboard: Dashboard | None) -> Totals:
    """The cards are those of the release asked for, or else of the newest that has been played."""
    played, wanted = releases_played(), form.cleaned_data.get("release")
    release = wanted if wanted in played else next(iter(played), None)
    return Totals(period, dashboard.first_day if dashboard else timezone.now().date(), release)


def _require_permission(request: HttpRequest) -> None:
    if not request.user.has_perm(PERMISSION):
        raise PermissionDenied


def _back_to_the_page(request: HttpRequest) -> HttpResponse:
    return redirect(reverse("admin:index", query=request.GET))
